"""Write the drills as quizzes for Moodle and Canvas, and as exam papers."""

import argparse
import re
from pathlib import Path

from practice.bank.drills import SITE_SEED, all_drills
from practice.quizzes import canvas, exam, moodle

N_QUIZ_VARIANTS = 20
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


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m practice.quizzes", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1, help="a whole number that decides the questions (1)")
    add("--chapters", type=chapter_numbers, help="such as 1-4,8 (all)")
    add("--versions", type=int, default=3, choices=range(1, MOST_VERSIONS + 1), help="papers (3)")
    add("--questions", type=int, help="on each paper (12, or one of each kind if that is fewer)")
    add("--out", type=Path, default=Path("dist/quizzes"), help="the folder (dist/quizzes)")
    options = parser.parse_args(arguments)
    if options.seed == SITE_SEED:
        parser.error(f"the website's drills use the seed {SITE_SEED}. Choose another seed.")
    drills = [d for d in all_drills() if not options.chapters or d.chapter in options.chapters]
    n_questions = min(12, len(drills)) if options.questions is None else options.questions
    if not 1 <= n_questions <= len(drills):
        parser.error(
            f"these chapters have {len(drills)} kinds, so ask for 1 to {len(drills)} questions."
        )

    # The papers get the variants after the quizzes', so no student has met them online.
    drawn = {d: d.unseen_variants(options.seed, N_QUIZ_VARIANTS + options.versions) for d in drills}
    bank = {drill: questions[:N_QUIZ_VARIANTS] for drill, questions in drawn.items()}
    kinds = exam.choose_kinds(drills, n_questions, options.seed)
    papers = [{d: drawn[d][N_QUIZ_VARIANTS + k] for d in kinds} for k in range(options.versions)]
    files = {
        "moodle.xml": moodle.export(bank, options.seed),
        "canvas.zip": canvas.export(bank, options.seed),
        "exam.html": exam.papers_page(papers).encode(),
        "exam-key.html": exam.key_page(papers, options.seed).encode(),
    }
    options.out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (options.out / name).write_bytes(content)
    print(f"Wrote {', '.join(files)} to {options.out}, from the seed {options.seed}.")
    print(f"Quizzes: {len(drills)} kinds, with {N_QUIZ_VARIANTS} variants of each.")
    print(f"Exam: {n_questions} questions, in {options.versions} versions.")


if __name__ == "__main__":
    main()
