"""The exports, read in the way that each platform reads them, give the bank's answers."""

import base64
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from practice.bank.drills import SITE_SEED, all_drills
from practice.bank.question import Mistake, Question
from practice.quizzes import canvas, exam, moodle
from practice.quizzes.__main__ import MOST_VERSIONS, N_QUIZ_VARIANTS, chapter_numbers, main
from practice.quizzes.online import with_lines

DRILLS = all_drills()
FILES = ["canvas.zip", "exam-key.html", "exam.html", "moodle.xml"]


@pytest.fixture(scope="module")
def bank():
    return {drill: drill.variants(5, 3) for drill in DRILLS}


def questions_of(bank):
    return [question for questions in bank.values() for question in questions]


def typed(question, value):
    """Return what a careful student enters."""
    return value if question.choices else round(float(value), 3)


def moodle_answer(item, given):
    """Return the first answer that matches, as Moodle does."""
    for answer in item.findall("answer"):
        text = answer.findtext("text")
        if item.get("type") == "multichoice":
            if text == given:
                return answer
        elif abs(float(text) - given) <= float(answer.findtext("tolerance")) + 1e-12:
            return answer


def test_moodle_marks_the_answer_and_explains_each_mistake(bank):
    quiz = ElementTree.fromstring(moodle.export(bank, 5))
    items = [item for item in quiz if item.get("type") != "category"]
    for item, question in zip(items, questions_of(bank), strict=True):
        right = moodle_answer(item, typed(question, question.answer))
        assert right is item.find("answer") and right.get("fraction") == "100"
        for value, explanation in question.mistakes:
            wrong = moodle_answer(item, typed(question, value))
            feedback = "".join(ElementTree.fromstring(wrong.findtext("feedback/text")).itertext())
            assert (wrong.get("fraction"), feedback) == ("0", explanation.replace("*", ""))
        assert item.findtext("shuffleanswers") == ("true" if question.choices else None)
        named = re.findall(r'src="@@PLUGINFILE@@/(.*?)"', item.findtext("questiontext/text"))
        files = {f.get("name"): base64.b64decode(f.text) for f in item.findall("questiontext/file")}
        expected = [question.figure.svg.encode()] if question.figure else []
        assert [files[name] for name in named] == expected


def test_moodle_files_each_kind_in_a_category_of_its_own(bank):
    filed = {}
    for item in ElementTree.fromstring(moodle.export(bank, 5)):
        if item.get("type") == "category":
            names = filed.setdefault(item.findtext("category/text"), set())
        else:
            names.add(item.findtext("name/text"))
    assert [len(names) for names in filed.values()] == [3] * len(DRILLS)


def canvas_is_right(item, given):
    (condition,) = [c for c in item.findall(".//{*}respcondition") if c.findtext("{*}setvar")]
    if isinstance(given, str):
        labels = item.findall(".//{*}response_label")
        ids = {label.findtext(".//{*}mattext"): label.get("ident") for label in labels}
        return ids[f"<p>{given}</p>"] == condition.findtext(".//{*}varequal")
    low, high = (float(condition.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
    return low <= given <= high


def test_canvas_draws_one_of_each_kind_and_marks_it(bank, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "canvas.zip").write_bytes(canvas.export(bank, 5))
    assert [path.name for path in tmp_path.iterdir()] == ["canvas.zip"]
    with zipfile.ZipFile(tmp_path / "canvas.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    assert {unquote(file.get("href")) for file in manifest.findall(".//{*}file")} <= set(files)
    quiz_file = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    quiz = ElementTree.fromstring(files[quiz_file])
    assert [n.text for n in quiz.findall(".//{*}selection_number")] == ["1"] * len(DRILLS)
    for item, question in zip(quiz.findall(".//{*}item"), questions_of(bank), strict=True):
        assert canvas_is_right(item, typed(question, question.answer))
        assert not any(canvas_is_right(item, typed(question, m.value)) for m in question.mistakes)
        text = item.findtext(".//{*}mattext")
        assert ("<table" in text) == ("| --- |" in question.text) and "**" not in text
        shown = [files[name] for name in re.findall(r'src="%24IMS-CC-FILEBASE%24/(.*?)"', text)]
        assert shown == ([question.figure.svg.encode()] if question.figure else [])


def test_every_kind_has_enough_variants_that_the_site_does_not_show():
    for drill in DRILLS:
        unseen = drill.unseen_variants(1, N_QUIZ_VARIANTS + MOST_VERSIONS)
        assert not {q.shown for q in unseen} & {q.shown for q in drill.variants(SITE_SEED)}


def test_an_exam_is_spread_over_the_chapters():
    chosen = exam.choose_kinds([d for d in DRILLS if d.chapter in (1, 5, 8)], 6, seed=3)
    assert [drill.chapter for drill in chosen] == [1, 1, 5, 5, 8, 8]


def test_the_command_writes_versions_of_chosen_chapters_and_their_key(tmp_path):
    def written(seed):
        options = f"--seed {seed} --chapters 5,12 --versions 2 --questions 4"
        main([*options.split(), "--out", str(tmp_path)])
        assert sorted(path.name for path in tmp_path.iterdir()) == FILES
        return [(tmp_path / name).read_text(encoding="utf-8") for name in FILES[1:]]

    key, paper, xml = written(7)
    assert [key, paper, xml] == written(7) and paper != written(8)[1]
    labels = [f"{version}{k}" for version in "AB" for k in range(1, 5)]
    assert re.findall(r"<h2>(\w+)", paper) == re.findall(r"<h2>(\w+)", key) == labels
    assert set(re.findall(r"\(chapter (\d+)\)", key)) == {"5", "12"}
    assert set(re.findall(r"/Chapter (\d+)/", xml)) == {"05", "12"}
    assert len(set(re.findall(r"</h2>(.*?)</article>", paper, re.DOTALL))) == 8
    assert "Known mistakes" in key and "Known mistakes" not in paper
    on_paper = re.findall(r"</h2>\n(.*?)\n<(?:ul class|p class)", paper, re.DOTALL)
    online = [each.text for each in ElementTree.fromstring(xml).iterfind(".//questiontext/text")]
    plain = [with_lines(text) for text in on_paper if "<img" not in text]
    assert plain and not [text for text in plain if any(each.startswith(text) for each in online)]


def test_the_key_gives_a_choice_its_letter_on_the_paper_and_text_stays_text():
    question = Question("?", "x < 2", "", [Mistake("<b>", "Not <i>."), Mistake("y", "No.")], str)
    papers = [{DRILLS[0]: question}]
    paper, key = exam.papers_page(papers), exam.key_page(papers, 1)
    assert re.findall("<li>(.*)</li>", paper) == ["(a) &lt;b&gt;", "(b) x &lt; 2", "(c) y"]
    assert "<td>(b) x &lt; 2</td>" in key and "<b>(a) &lt;b&gt;</b>: Not &lt;i&gt;." in key


@pytest.mark.parametrize("text", ["1-3,8", "1 - 3, 8,", "8 1–3", "1,2,3,8,8"])
def test_chapters_are_read_as_people_type_them(text):
    assert chapter_numbers(text) == {1, 2, 3, 8}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--seed 0", "Choose another seed"),
        ("--chapters 15", "'15' is not a chapter"),
        ("--chapters 4-2", "like this: 1-4,8"),
        ("--chapters 1-99999999999", "is not a chapter"),
        ("--chapters 12 --questions 9", "ask for 1 to 2 questions"),
        ("--versions 0", "invalid choice"),
    ],
)
def test_bad_options_are_named_and_nothing_is_written(arguments, message, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([*arguments.split(), "--out", str(tmp_path)])
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())
