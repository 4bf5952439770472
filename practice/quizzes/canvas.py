"""A Canvas quiz in QTI 1.2, written by text2qti from its own plain-text format.

A group draws one question, and two groups cannot draw the same story. So each part of a problem
has its own group, which repeats the story and gives the answers to the earlier parts.
"""

from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import GroupStart, Quiz

from practice.bank.problem import Problem
from practice.bank.writing import as_html, number
from practice.quizzes.online import Bank, instruction, letter, solution, title, with_lines

EXACT = 0.001  # The margin of a count. With no margin, text2qti refuses the answer 0.


def entry(mark: str, text: str) -> str:
    """Return one entry of text2qti's format: a mark, and text that is indented under it."""
    return f"{mark:4}{indent(text.strip(), ' ' * 4).lstrip()}\n"


def html(markdown: str) -> str:
    return with_lines(as_html(markdown))


def question_entries(problem: Problem, k: int, figure_file: Path) -> str:
    question = problem.parts[k]
    earlier = [
        f"{letter(problem, j)}{part.text}\n\n*Answer: {number(part.answer)}*"
        for j, part in enumerate(problem.parts[:k])
    ]
    asked = letter(problem, k) + question.text
    text = html("\n\n".join([problem.text, *earlier, asked, instruction(question)]))
    if figure := problem.figure or question.figure:
        # text2qti packs only the images that are given in Markdown.
        figure_file.write_text(figure.svg, encoding="utf-8")
        text = f"![{figure.alt}](<{figure_file.as_posix()}>)\n\n{text}"
    entries = f"Points: {question.marks}\n" + entry("1.", text)
    entries += entry("...", html(solution(problem, k)))
    if not isinstance(question.answer, str):
        margin = question.tolerance(question.answer) or EXACT
        return entries + entry("=", f"{float(question.answer):.10g} +- {margin}")
    feedback = dict(question.mistakes)
    for choice in question.choices:
        entries += entry("*a)" if choice == question.answer else "a)", choice)
        entries += entry("...", feedback.get(choice, "Right."))
    return entries


def share(problems: list[Problem], k: int) -> list[Problem]:
    """Return the variants for part k. No other part has them, since it would give answers away."""
    own = problems[k :: len(problems[0].parts)]
    # text2qti refuses two questions that read the same, as two may until a later part.
    return list({problem.shown[: k + 2]: problem for problem in own}.values())


def export(bank: Bank, name: str) -> bytes:
    """Return the zip of one quiz, which draws one variant of each part of each kind."""
    text, titles = f"Quiz title: {' '.join(name.split())}\nShuffle answers: true\n\n", []
    with TemporaryDirectory() as folder:
        for drill, problems in bank.items():
            for k, part in enumerate(problems[0].parts):
                titles.append(f"{drill.chapter}. {title(drill)} {letter(problems[0], k)}".strip())
                text += f"GROUP\npick: 1\npoints per question: {part.marks}\n\n"
                for j, problem in enumerate(share(problems, k), 1):
                    figure_file = Path(folder, f"{drill.name}-{k}-{j}.svg")
                    text += f"Title: {titles[-1]} {j:02}\n"
                    text += question_entries(problem, k, figure_file)
                text += "END_GROUP\n\n"
        # Config.load() would write a settings file in the home folder, and is not needed.
        quiz = Quiz(text, config=Config())
    # text2qti calls every group "Group", and adds the points of the variants that are not drawn.
    groups = [each.group for each in quiz.questions_and_delims if isinstance(each, GroupStart)]
    for group, group_title in zip(groups, titles, strict=True):
        group.title_xml = escape(group_title)
    quiz.points_possible = sum(group.points_per_question for group in groups)
    return bytes(QTI(quiz).zip_bytes())
