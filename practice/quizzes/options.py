"""The options of the command, read as people type them."""

import argparse
import re
from difflib import get_close_matches
from pathlib import Path

from practice.bank.drills import SITE_SEED, Drill, all_drills
from practice.quizzes import homework
from practice.quizzes.choosing import N_QUESTIONS

PROGRAM = "python -m practice.quizzes"
MOST_VERSIONS = 8


def chapter_numbers(text: str) -> set[int]:
    """Read a list such as "1-4,8"."""
    known, chosen = {drill.chapter for drill in all_drills()}, set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip(", ")):
        ends = [int(end) for end in part.split("-")] if re.fullmatch(r"\d+(-\d+)?", part) else []
        if not ends or not known.issuperset(ends) or ends[0] > ends[-1]:
            raise argparse.ArgumentTypeError(
                f"{part!r} is not a chapter from 1 to {max(known)}, or a range of them. "
                "Write the chapters like this: 1-4,8"
            )
        chosen |= set(range(ends[0], ends[-1] + 1))
    return chosen


def named_kinds(text: str) -> list[Drill]:
    """Read a list such as "base-rate,gini-gain"."""
    known = {drill.name: drill for drill in all_drills()}
    names = re.split(r"[,\s]+", text.lower().replace("_", "-").strip(", "))
    for name in names:
        if name not in known:
            near = [k for k in known if name and name in k] or get_close_matches(name, known)
            guess = f" Did you mean {' or '.join(near[:4])}?" if near else ""
            raise argparse.ArgumentTypeError(
                f"there is no kind {name!r}.{guess} --list shows them all."
            )
    return [known[name] for name in names]


def positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0.")
    return int(text)


def seed(text: str) -> int:
    if int(text) == SITE_SEED:
        raise argparse.ArgumentTypeError(
            f"the website's drills use the seed {SITE_SEED}. Choose another seed."
        )
    return int(text)


def parser(description: str) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(PROGRAM, description=description)
    add = made.add_argument
    add("--list", action="store_true", help="list the kinds of question, and write nothing")
    add("--chapters", type=chapter_numbers, help="such as 1-4,8 (all)")
    add("--kinds", type=named_kinds, nargs="+", default=[], help="kinds that the paper must ask")
    add(
        "--after",
        type=str.lower,
        choices=homework.AFTER,
        help=f"{homework.MINUTES} minutes on what this homework practised",
    )
    add("--minutes", type=positive, help="the time allowed, which the questions fill")
    add("--questions", type=positive, help=f"on each paper ({N_QUESTIONS}, if no time is given)")
    add("--extras", action="store_true", help="also ask about the extra sections")
    add("--versions", type=int, default=3, choices=range(1, MOST_VERSIONS + 1), help="papers (3)")
    add("--date", default="", help="printed as you type it (a line to write on)")
    add("--seed", type=seed, help="decides the questions (drawn at random, and printed on the key)")
    add("--out", type=Path, default=Path("dist/quizzes"), help="the folder (dist/quizzes)")
    return made
