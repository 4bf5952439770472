"""The reference page describes everything that cartlab makes public, and links to its source."""

import importlib
import inspect
import re
from functools import cache, cached_property
from pkgutil import resolve_name

import pytest
from bs4 import BeautifulSoup
from matplotlib.axes import Axes

MODULES = ["cartlab", "cartlab.course", "cartlab.datasets", "cartlab.explore"]
MODULES += ["cartlab.impurity", "cartlab.plot"]
# These say that they take the parameters of other classes.
SHARES = {
    "cartlab.RegressionTree": ["cartlab.ClassificationTree"],
    "cartlab.ClassificationForest": ["cartlab.ClassificationTree"],
    "cartlab.RegressionForest": ["cartlab.ClassificationTree", "cartlab.ClassificationForest"],
}


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def reference(site):
    return site / "chapters/appendix/api.html"


@pytest.fixture(scope="module")
def entries(reference):
    return {entry["id"]: entry for entry in parsed(reference).select("dt.py[id]")}


def public():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def members(cls):
    """Return a class's public methods and properties, inherited ones too."""
    kinds = (property, cached_property, classmethod)
    fields = getattr(cls, "__dataclass_fields__", {})  # A field's default may be a function.
    return {
        name: member
        for name, member in inspect.getmembers_static(cls)
        if not name.startswith("_") and name not in fields
        if inspect.isfunction(member) or isinstance(member, kinds)
    }


def test_the_reference_says_what_oob_means(reference):
    assert "out-of-bag" in parsed(reference).get_text()


def test_every_public_name_has_an_entry(entries):
    names = {name for name, value in public() if not inspect.ismodule(value)}
    assert names - set(entries) == set()
    assert {name for name, value in public() if inspect.ismodule(value)} <= set(MODULES)


def test_every_method_has_an_entry_under_one_of_the_classes_that_share_it(entries):
    shown = [
        members(resolve_name(owner)).get(name)
        for owner, _, name in (entry.rpartition(".") for entry in entries)
        if owner in entries
    ]
    missing = [
        f"{owner}.{name}"
        for owner, cls in public()
        if inspect.isclass(cls)
        for name, member in members(cls).items()
        if inspect.unwrap(member) not in map(inspect.unwrap, shown)
    ]
    assert missing == []


def test_every_function_class_and_member_links_to_its_definition(entries, reference):
    for name, entry in entries.items():
        if "data" not in entry.parent["class"]:  # viewcode has no anchors for constants
            link = entry.select_one("a:has(.viewcode-link)")
            assert link, name
            file, _, anchor = link["href"].partition("#")
            code = parsed(reference.parent / file).find(id=anchor).get_text()
            assert re.search(r"(?:def|class) (\w+)", code)[1] == name.rpartition(".")[2]


def test_every_parameter_is_described_in_its_entry_or_among_the_common_ones(entries, reference):
    def named(name):
        text = entries[name].find_next_sibling("dd").select(":scope > p code")
        return {word for code in text for word in re.findall(r"\w+", code.get_text())}

    table = parsed(reference).select("#common-parameters td:first-child code")
    common, missing = {code.get_text() for code in table}, []
    for name, entry in entries.items():
        described = common.union(*map(named, [name, *SHARES.get(name, [])]))
        parameters = {each.get_text() for each in entry.select(".sig-param > .n")}
        missing += [f"{name}: {each}" for each in parameters - described]
    assert missing == []


def test_every_function_says_what_it_returns():
    """The reference says once that every plot returns its Axes."""
    functions = {name: value for name, value in public() if inspect.isfunction(value)}
    for owner, cls in public():
        for name, member in members(cls).items() if inspect.isclass(cls) else ():
            if not isinstance(member, property | cached_property):
                functions[f"{owner}.{name}"] = getattr(cls, name)
    silent = [
        name
        for name, function in functions.items()
        if inspect.signature(function).return_annotation not in (None, Axes)
        and not re.search(
            "(?i)return|result|tell whether", inspect.getdoc(function).split(">>>")[0]
        )
    ]
    assert silent == []
