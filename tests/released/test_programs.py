"""A program written against any release keeps working: its names, commands, seeds and addresses."""

import inspect
import re
from pkgutil import resolve_name

import pytest

from cartlab.course.cli import make_parser
from tests.released import cases, interface
from tests.released.cases import FIXTURES, each_entry, each_release, pinned


def accepts_old_calls(old, new):
    """Tell whether each old parameter is as it was, and in its place, and new ones are optional."""
    in_order = [each for each in old if each[1] != "KEYWORD_ONLY"]
    added = [each for each in new if each not in old]
    return (
        new[: len(in_order)] == in_order
        and all(each in new for each in old)
        and all(default is not None or kind.startswith("VAR_") for _, kind, default in added)
    )


@each_release()
def test_every_public_name_takes_what_it_took(release):
    for name, old in pinned(release, "names.json").items():
        if old == "class":  # Only cartlab makes these.
            assert inspect.isclass(resolve_name(name)), name
        elif old == "value":
            assert interface.describe(name) == "value", name
        else:
            assert accepts_old_calls(old, interface.describe(name)), name


@pytest.mark.parametrize(
    ("changed", "is_safe"),
    [
        (lambda a, b=1, c=2: 0, True),
        (lambda a, b=2: 0, False),
        (lambda a, c=2, b=1: 0, False),
        (lambda a, *, b=1: 0, False),
        (lambda a, b=1, *, c: 0, False),
        (lambda x, b=1: 0, False),
    ],
)
def test_a_changed_signature_is_noticed(changed, is_safe):
    old = interface.parameters(lambda a, b=1: 0)
    assert accepts_old_calls(old, interface.parameters(changed)) == is_safe


@each_entry("commands.json")
def test_every_command_takes_what_it_took(release, kind, old):
    new = interface.commands(make_parser())[kind]
    assert [each for each in new if each in old] == old
    added = [each for each in new if each not in old]
    assert all(spelling.startswith("-") and not required for spelling, required, _ in added)


@each_release()
@pytest.mark.parametrize("kind", cases.labels())
def test_a_seed_gives_class_labels_the_same_split_and_folds(release, kind):
    y, old = cases.labels()[kind], pinned(release, "samples.json")
    for seed in cases.SEEDS:
        assert cases.sampled(y, seed) == old[f"{kind}, seed {seed}"]


@each_release()
def test_every_page_keeps_its_address(release, site):
    pages = (FIXTURES / release / "pages.txt").read_text(encoding="utf-8").split()
    assert pages and [page for page in pages if not (site / page).is_file()] == []


@each_entry("anchors.json", since="1.1.0")
def test_every_section_of_a_chapter_keeps_its_address(release, kind, old, site):
    anchors = re.findall(r'\sid="([^"]+)"', (site / kind).read_text(encoding="utf-8"))
    assert old and [anchor for anchor in old if anchor not in anchors] == []
