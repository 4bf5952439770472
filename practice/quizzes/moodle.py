"""Moodle XML, as Moodle's importer reads it in question/format/xml/format.php."""

import base64
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from practice.bank.question import Question
from practice.bank.writing import as_html, question_html
from practice.quizzes.online import Bank, instruction, solution, with_lines


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def add_question(quiz: Element, name: str, question: Question) -> None:
    item = SubElement(quiz, "question", type="multichoice" if question.choices else "numerical")
    add_text(item, "name", name)
    html = question_html(question, "@@PLUGINFILE@@/figure.svg") + as_html(instruction(question))
    text = add_text(item, "questiontext", with_lines(html), format="html")
    if question.figure:
        file = SubElement(text, "file", name="figure.svg", path="/", encoding="base64")
        file.text = base64.b64encode(question.figure.svg.encode()).decode()
    add_text(item, "generalfeedback", with_lines(as_html(solution(question))), format="html")
    if question.choices:
        # Moodle does not shuffle by default, and the right answer is always the first.
        for tag, value in {
            "single": "true",
            "shuffleanswers": "true",
            "answernumbering": "none",
        }.items():
            SubElement(item, tag).text = value
    # Moodle takes the first numerical answer that matches.
    for k, (given, feedback) in enumerate([(question.answer, "Right."), *question.mistakes]):
        shown = given if isinstance(given, str) else f"{float(given):.10g}"
        answer = add_text(item, "answer", shown, fraction="0" if k else "100", format="html")
        add_text(answer, "feedback", as_html(feedback), format="html")
        if not question.choices:
            SubElement(answer, "tolerance").text = str(question.tolerance(given))


def export(bank: Bank, seed: int) -> bytes:
    """Return a question bank with a category for each kind of drill."""
    quiz = Element("quiz")
    for drill, questions in bank.items():
        # A single slash starts a subcategory. Moodle sorts categories by name, hence "01".
        title = drill.title.replace("/", "//")
        path = f"$course$/top/cartlab, seed {seed}/Chapter {drill.chapter:02}/{title}"
        add_text(SubElement(quiz, "question", type="category"), "category", path)
        for k, question in enumerate(questions, 1):
            add_question(quiz, f"{drill.title} {k:02}", question)
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))
