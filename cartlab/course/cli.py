"""The `cartlab` command. The grader adds its subcommands through an entry point."""

import argparse
import io
import sys
from collections.abc import Callable
from importlib.metadata import entry_points
from pathlib import Path

from cartlab import __version__


def copy(options: argparse.Namespace) -> None:
    from cartlab.course.copying import copy_course

    copy_course(options.folder)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cartlab", description="A course on binary classifiers and CART decision trees."
    )
    parser.add_argument("--version", action="version", version=f"cartlab {__version__}")
    commands = parser.add_subparsers(title="commands", required=True)

    def command(run: Callable[[argparse.Namespace], None], summary: str) -> Callable[..., object]:
        subparser = commands.add_parser(run.__name__, help=summary, description=summary)
        subparser.set_defaults(run=run)
        return subparser.add_argument

    add = command(copy, "write the chapters and homework into a folder, keeping your changes")
    add("folder", type=Path, metavar="DIR")
    for entry in entry_points(group="cartlab.commands"):
        entry.load()(command)
    return parser


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a path may be in any script
    options = make_parser().parse_args(arguments)
    try:
        options.run(options)
    except ModuleNotFoundError as error:
        sys.exit(f'cartlab: {error.name} is missing. In your clone, run: pip install ".[teach]"')
    except (ValueError, RuntimeError, OSError) as error:
        sys.exit(f"cartlab: {error}")
    except KeyboardInterrupt:
        print("Interrupted. Nothing is lost: run the same command to go on.", file=sys.stderr)
        sys.exit(130)
