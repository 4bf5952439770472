"""Write the drills as exam papers with their key, and as quizzes for Moodle and Canvas."""

import argparse
import hashlib
import secrets
import shlex
from collections.abc import Sequence

import yaml

from practice.bank.drills import BOOK, Drill, all_drills, on_site
from practice.bank.writing import counted
from practice.quizzes import canvas, exam, homework, moodle
from practice.quizzes.choosing import ImpossibleError, Request, choose_kinds, minutes_of
from practice.quizzes.folder import write_run
from practice.quizzes.options import PROGRAM, named_kinds, parser
from practice.quizzes.versions import parallel

N_QUIZ_VARIANTS = 20
SEED_DIGITS = 18  # far too many seeds for a student to try


def course_title() -> str:
    return str(yaml.safe_load((BOOK / "_config.yml").read_text(encoding="utf-8"))["title"])


def listing(drills: Sequence[Drill]) -> str:
    lines = [f"{'chapter':8}{'kind':25}{'marks':6}{'minutes':8}{'':23}title"]
    for d in drills:
        place = "extra" if d.section.is_extra else "core, main" if d.main else "core"
        notes = f"{'reasoning' if d.reasoning else 'calculation':12}{place:11}"
        lines.append(f"{d.chapter:<8}{d.name:25}{d.marks:<6}{d.minutes:<8}{notes}{d.title}")
    return "\n".join(lines)


def request_of(options: argparse.Namespace) -> Request:
    required = list(dict.fromkeys(drill for named in options.kinds for drill in named))
    preferred = named_kinds(homework.AFTER[options.after]) if options.after else []
    chapters, minutes = options.chapters, options.minutes
    if options.after and not (minutes or options.questions):
        minutes = homework.MINUTES
    if not chapters and not required:
        chapters = {drill.chapter for drill in preferred or all_drills()}
    others = [drill for drill in all_drills() if drill.chapter in (chapters or ())]
    return Request(required, preferred, others, minutes, options.questions, options.extras)


def command_of(options: argparse.Namespace, seed: int) -> str:
    """Return the command that makes the same paper again."""
    settings = {
        "seed": seed,
        "chapters": ",".join(map(str, sorted(options.chapters or ()))),
        "kinds": ",".join(drill.name for named in options.kinds for drill in named),
    } | {
        name: getattr(options, name)
        for name in ("after", "minutes", "questions", "versions", "date")
    }
    words = [
        word for name, value in settings.items() if value for word in (f"--{name}", str(value))
    ]
    return f"{PROGRAM} {shlex.join(words + ['--extras'] * options.extras)}"


def files_of(
    options: argparse.Namespace, request: Request, kinds: list[Drill], seed: int
) -> dict[str, bytes]:
    online = request.others if options.chapters or not (options.kinds or options.after) else []
    bank = {
        drill: drill.variants(seed, N_QUIZ_VARIANTS, on_site(drill))
        for drill in all_drills()
        if drill in online or drill in kinds
    }
    # No student has met a paper's questions, on the website or in a quiz of this seed.
    drawn = {d: parallel(d, seed, options.versions, on_site(d) + bank[d]) for d in kinds}
    sitting = exam.Exam(
        title=course_title(),
        occasion=f"Quiz after homework {options.after[2:]}" if options.after else "Exam",
        date=options.date,
        minutes=request.minutes or minutes_of(kinds),
        papers=[{d: drawn[d][k] for d in kinds} for k in range(options.versions)],
        seed=seed,
        command=command_of(options, seed),
    )
    # Students see a quiz's name, and with the seed they could print the papers.
    name = f"{sitting.title}, set {hashlib.sha256(str(seed).encode()).hexdigest()[:4].upper()}"
    return {
        "moodle.xml": moodle.export(bank, name),
        "canvas.zip": canvas.export(bank, name),
        "exam.html": exam.papers_page(sitting).encode(),
        "exam-key.html": exam.key_page(sitting).encode(),
    }


def main(arguments: list[str] | None = None) -> None:
    reader = parser(__doc__)
    options = reader.parse_args(arguments)
    request = request_of(options)
    if options.list:
        print(listing([*request.required, *request.preferred] or request.others))
        return
    seed = options.seed or 1 + secrets.randbelow(10**SEED_DIGITS)
    try:
        kinds = choose_kinds(request, seed)
    except ImpossibleError as error:
        reader.error(f"{error} --list shows the kinds and their minutes.")
    files = files_of(options, request, kinds, seed)
    try:
        kept = write_run(options.out, files)
    except OSError as error:
        reader.error(
            f"cannot write {error.filename}: {error.strerror}. Close the file if it is open, or "
            "give another folder with --out."
        )
    print(listing(kinds))
    print(
        f"\nThe exam has {counted(len(kinds), 'question')}, for "
        f"{counted(sum(d.marks for d in kinds), 'mark')} and about "
        f"{counted(minutes_of(kinds), 'minute')}, in {counted(options.versions, 'version')}."
    )
    if missed := sorted((options.chapters or set()) - {drill.chapter for drill in kinds}):
        print(f"It is too short to ask about these chapters: {', '.join(map(str, missed))}.")
    print(f"Wrote {', '.join(files)} to {options.out}, from the seed {seed}.")
    if kept:
        print(f"The files of the run before are now in {kept}.")


if __name__ == "__main__":
    main()
