"""The exports, read in the way that each platform reads them, give the bank's answers."""

import base64
import html
import io
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from practice.quizzes import canvas, moodle
from tests.practice.on_site import DRILLS, ON_SITE

BANK = {d: ON_SITE[d.name][: max(2, len(ON_SITE[d.name][0].parts))] for d in DRILLS}
PROBLEMS = [problem for problems in BANK.values() for problem in problems]


def typed(question, value):
    """Return what a careful student enters."""
    return value if question.choices else round(float(value), question.places)


def pictures(problem):
    return [figure.svg.encode() for _, figure in problem.shown if figure]


def moodle_parts(item):
    """Return each part's marks, and its answers as (text, tolerance, is right, feedback)."""
    if item.get("type") != "cloze":
        answers = [
            (
                answer.findtext("text"),
                answer.findtext("tolerance"),
                answer.get("fraction") == "100",
                "".join(ElementTree.fromstring(answer.findtext("feedback/text")).itertext()),
            )
            for answer in item.findall("answer")
        ]
        assert item.findtext("shuffleanswers") == (
            "true" if item.get("type") == "multichoice" else None
        )
        return [(item.findtext("defaultgrade"), answers)]
    parts, text = [], item.findtext("questiontext/text")
    for marks, form, options in re.findall(r"\{(\d+):(NUMERICAL|MULTICHOICE_VS):(.*?)\}", text):
        answers = []
        for option in options.split("~"):
            mark, answer, feedback = re.fullmatch("(=|%0%)(.+?)#(.*)", option).groups()
            value, tolerance = answer.split(":") if form == "NUMERICAL" else (answer, None)
            answers.append((value, tolerance, mark == "=", html.unescape(feedback)))
        parts.append((marks, answers))
    return parts


def moodle_verdict(answers, given):
    """Return the verdict of the first answer that matches, as Moodle does."""
    for text, tolerance, *verdict in answers:
        if tolerance is None:
            if html.unescape(text) == given:
                return verdict
        elif abs(float(text) - given) <= float(tolerance) + 1e-12:
            return verdict


@pytest.fixture(scope="module")
def moodle_items():
    return list(ElementTree.fromstring(moodle.export(BANK, "Trees / woods")))


def test_moodle_marks_each_part_and_explains_each_mistake(moodle_items):
    items = [item for item in moodle_items if item.get("type") != "category"]
    for item, problem in zip(items, PROBLEMS, strict=True):
        for (marks, answers), part in zip(moodle_parts(item), problem.parts, strict=True):
            assert int(marks) == part.marks
            assert moodle_verdict(answers, typed(part, part.answer)) == [True, "Right."]
            for value, explanation in part.mistakes:
                assert moodle_verdict(answers, typed(part, value)) == [False, explanation]
        named = re.findall(r'src="@@PLUGINFILE@@/(.*?)"', item.findtext("questiontext/text"))
        files = {f.get("name"): base64.b64decode(f.text) for f in item.findall("questiontext/file")}
        assert [files[name] for name in named] == pictures(problem)


def test_moodle_files_each_kind_in_a_category_of_its_own(moodle_items):
    filed = {}
    for item in moodle_items:
        if item.get("type") == "category":
            names = filed.setdefault(item.findtext("category/text"), set())
        else:
            names.add(item.findtext("name/text"))
    assert [len(names) for names in filed.values()] == [len(each) for each in BANK.values()]
    assert all(path.startswith("$course$/top/Trees // woods/Chapter ") for path in filed)


def canvas_is_right(item, given):
    (condition,) = [c for c in item.findall(".//{*}respcondition") if c.findtext("{*}setvar")]
    if isinstance(given, str):
        labels = item.findall(".//{*}response_label")
        ids = {label.findtext(".//{*}mattext"): label.get("ident") for label in labels}
        return ids[f"<p>{given}</p>"] == condition.findtext(".//{*}varequal")
    low, high = (float(condition.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
    return low <= given <= high


@pytest.fixture(scope="module")
def canvas_files(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home := tmp_path_factory.mktemp("home")))
        archive = zipfile.ZipFile(io.BytesIO(canvas.export(BANK, "Trees & woods")))
    assert list(home.iterdir()) == []
    return {name: archive.read(name) for name in archive.namelist()}


def canvas_groups(files):
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    assert {unquote(file.get("href")) for file in manifest.findall(".//{*}file")} <= set(files)
    quiz_file = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    return ElementTree.fromstring(files[quiz_file]).findall(".//{*}section/{*}section")


def test_canvas_draws_one_variant_of_each_part_and_marks_it(canvas_files):
    wanted = [(each, k) for each in BANK.values() for k in range(len(each[0].parts))]
    for group, (problems, k) in zip(canvas_groups(canvas_files), wanted, strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for item, problem in zip(group.findall("{*}item"), canvas.share(problems, k), strict=True):
            part, text = problem.parts[k], item.findtext(".//{*}mattext")
            assert [canvas_is_right(item, typed(part, value)) for value in part.values] == [
                True
            ] + [False] * len(part.mistakes)
            assert ("<table" in text) == (
                "| --- |" in problem.text + part.text
            ) and "**" not in text
            assert text.count("Answer: ") == k
            names = re.findall(r'src="%24IMS-CC-FILEBASE%24/(.*?)"', text)
            assert [canvas_files[name] for name in names] == pictures(problem)


def test_canvas_names_its_groups_and_adds_only_the_points_that_a_student_can_earn(canvas_files):
    groups = canvas_groups(canvas_files)
    assert len({group.get("title") for group in groups}) == len(groups)
    assert groups[0].get("title") == f"1. {DRILLS[0].title}"
    (meta,) = [ElementTree.fromstring(v) for k, v in canvas_files.items() if "_meta" in k]
    totals = {float(total.text) for total in meta.findall(".//{*}points_possible")}
    points = sum(float(group.findtext(".//{*}points_per_item")) for group in groups)
    assert totals == {points} == {sum(drill.marks for drill in DRILLS)}
    assert meta.findtext("{*}title") == "Trees & woods"
