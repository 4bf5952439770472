"""A Canvas quiz in QTI 1.2, written by text2qti from its own plain-text format."""

from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from practice.bank.question import Question
from practice.bank.writing import as_html
from practice.quizzes.online import Bank, instruction, solution, with_lines

EXACT = 0.001  # The margin of a count. With no margin, text2qti refuses the answer 0.


def entry(mark: str, text: str) -> str:
    """Return one entry of text2qti's format: a mark, and text that is indented under it."""
    return f"{mark:4}{indent(text.strip(), ' ' * 4).lstrip()}\n"


def html(markdown: str) -> str:
    return with_lines(as_html(markdown))


def question_entries(title: str, question: Question, figure_file: Path) -> str:
    text = html(f"{question.text}\n\n{instruction(question)}")
    if question.figure:  # text2qti packs only the images that are given in Markdown.
        figure_file.write_text(question.figure.svg, encoding="utf-8")
        text = f"![{question.figure.alt}](<{figure_file.as_posix()}>)\n\n{text}"
    entries = f"Title: {title}\n" + entry("1.", text) + entry("...", html(solution(question)))
    if not isinstance(question.answer, str):
        margin = question.tolerance(question.answer) or EXACT
        return entries + entry("=", f"{float(question.answer):.10g} +- {margin}")
    feedback = dict(question.mistakes)
    for choice in question.choices:
        entries += entry("*a)" if choice == question.answer else "a)", choice)
        entries += entry("...", feedback.get(choice, "Right."))
    return entries


def export(bank: Bank, seed: int) -> bytes:
    """Return the zip of one quiz, which draws one variant of each kind of drill."""
    text = f"Quiz title: cartlab, seed {seed}\nShuffle answers: true\n\n"
    with TemporaryDirectory() as folder:
        for drill, questions in bank.items():
            text += "GROUP\npick: 1\npoints per question: 1\n\n"
            for k, question in enumerate(questions, 1):
                title = f"{drill.chapter}. {drill.title} {k:02}"
                text += question_entries(title, question, Path(folder, f"{drill.name}-{k}.svg"))
            text += "END_GROUP\n\n"
        # Config.load() would write a settings file in the home folder, and is not needed.
        return bytes(QTI(Quiz(text, config=Config())).zip_bytes())
