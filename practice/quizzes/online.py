"""What the Moodle and Canvas quizzes share."""

from practice.bank.drills import Drill
from practice.bank.problem import Problem
from practice.bank.question import Question
from practice.bank.writing import number

Bank = dict[Drill, list[Problem]]
# The platforms' own styles draw no lines in a table, and both keep inline styles.
CELL = 'style="border: 1px solid #999; padding: 0.2em 0.6em; text-align: center"'


def with_lines(html: str) -> str:
    html = html.replace("<table>", '<table style="border-collapse: collapse; margin-bottom: 1em">')
    return html.replace("<td>", f"<td {CELL}>").replace("<th>", f"<th {CELL}>")


def title(drill: Drill) -> str:
    return drill.title + " (extra)" * drill.section.is_extra


def letter(problem: Problem, k: int) -> str:
    """Return what stands before part k: "(a) ", or nothing if it is the only part."""
    return f"({'abcdef'[k]}) " * (len(problem.parts) > 1)


def instruction(question: Question) -> str:
    """Say how to answer. Neither platform reads a fraction or a percentage."""
    if isinstance(question.answer, str | int):
        return question.instruction
    return f"Type a decimal number, and not a fraction or a percentage. {question.instruction}"


def solution(problem: Problem, k: int) -> str:
    part = problem.parts[k]
    return f"**{letter(problem, k)}Answer: {number(part.answer)}**\n\n{part.solution}"
