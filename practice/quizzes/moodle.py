"""Moodle XML, as Moodle's importer reads it in question/format/xml/format.php."""

import base64
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from practice.bank.problem import Problem
from practice.bank.question import Question, Value
from practice.bank.writing import as_html, question_html
from practice.quizzes.online import Bank, instruction, letter, solution, title, with_lines

FIGURE = "figure.svg"


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def answers(question: Question) -> list[tuple[Value, str, str]]:
    """Return each value, its text and its feedback. Moodle takes the first that matches."""
    pairs = [(question.answer, "Right."), *question.mistakes]
    return [(v, v if isinstance(v, str) else f"{float(v):.10g}", said) for v, said in pairs]


def gap(question: Question) -> str:
    """Return one part of an "embedded answers" question, as question/type/multianswer reads it."""
    options = []
    for value, text, feedback in answers(question):
        margin = "" if question.choices else f":{question.tolerance(value)}"
        mark = "=" if value == question.answer else "%0%"
        options.append(f"{mark}{escape(text, quote=False)}{margin}#{escape(feedback, quote=False)}")
    form = "MULTICHOICE_VS" if question.choices else "NUMERICAL"  # vertical and shuffled
    return f"<div>{{{question.marks}:{form}:{'~'.join(options)}}}</div>\n"


def add_answers(item: Element, question: Question) -> None:
    SubElement(item, "defaultgrade").text = str(question.marks)
    if question.choices:
        # Moodle does not shuffle by default, and the right answer is always the first.
        settings = {"single": "true", "shuffleanswers": "true", "answernumbering": "none"}
        for tag, setting in settings.items():
            SubElement(item, tag).text = setting
    for k, (value, text, feedback) in enumerate(answers(question)):
        answer = add_text(
            item, "answer", escape(text, quote=False), fraction="0" if k else "100", format="html"
        )
        add_text(answer, "feedback", as_html(feedback), format="html")
        if not question.choices:
            SubElement(answer, "tolerance").text = str(question.tolerance(value))


def add_problem(quiz: Element, name: str, problem: Problem) -> None:
    first, *later = problem.parts
    form = "cloze" if later else "multichoice" if first.choices else "numerical"
    item = SubElement(quiz, "question", type=form)
    add_text(item, "name", name)
    html = question_html(problem if later else first, f"@@PLUGINFILE@@/{FIGURE}")
    for k, part in enumerate(problem.parts if later else []):
        html += as_html(f"{letter(problem, k)}{part.text} {instruction(part)}") + gap(part)
    if not later:
        html += as_html(instruction(first))
    text = add_text(item, "questiontext", with_lines(html), format="html")
    if figure := problem.figure or first.figure:
        file = SubElement(text, "file", name=FIGURE, path="/", encoding="base64")
        file.text = base64.b64encode(figure.svg.encode()).decode()
    solutions = "\n\n".join(solution(problem, k) for k in range(len(problem.parts)))
    add_text(item, "generalfeedback", with_lines(as_html(solutions)), format="html")
    if not later:
        add_answers(item, first)


def export(bank: Bank, name: str) -> bytes:
    """Return a question bank with a category for each kind of drill."""
    quiz = Element("quiz")
    for drill, problems in bank.items():
        # A single slash starts a subcategory. Moodle sorts categories by name, hence "01".
        levels = (name, f"Chapter {drill.chapter:02}", title(drill))
        path = "/".join(["$course$/top", *(level.replace("/", "//") for level in levels)])
        add_text(SubElement(quiz, "question", type="category"), "category", path)
        for k, problem in enumerate(problems, 1):
            add_problem(quiz, f"{drill.title} {k:02}", problem)
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))
