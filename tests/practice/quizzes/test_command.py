"""The command writes a paper and its key, and loses nothing."""

import re
import shlex
import zipfile
from dataclasses import replace
from html import unescape

import pytest
from bs4 import BeautifulSoup

from practice.bank.problem import Problem
from practice.bank.question import Mistake, Question
from practice.quizzes import __main__ as command
from practice.quizzes import exam
from practice.quizzes.options import PROGRAM, chapter_numbers
from tests.practice.on_site import DRILLS

FILES = ["canvas.zip", "exam-key.html", "exam.html", "moodle.xml"]


def run(folder, arguments):
    """Return the key, the papers and the Moodle file."""
    command.main([*shlex.split(arguments), "--out", str(folder)])
    return [(folder / name).read_text(encoding="utf-8") for name in FILES[1:]]


def test_the_options_of_earlier_releases_write_the_same_four_files(tmp_path):
    arguments = "--seed 7 --chapters 12,14 --versions 2 --questions 3"
    key, paper, xml = run(tmp_path, arguments)
    assert [key, paper, xml] == run(tmp_path, arguments)
    assert sorted(path.name for path in tmp_path.iterdir()) == FILES
    labels = [f"{version}{k}" for version in "AB" for k in range(1, 4)]
    assert re.findall(r"<h2>(\w+)", paper) == re.findall(r"<h2>(\w+)", key) == labels
    assert (
        set(re.findall(r"; chapter (\d+)", key))
        == set(re.findall(r"/Chapter (\d+)/", xml))
        == {"12", "14"}
    )
    assert "Known mistake" in key and "Known mistake" not in paper


def test_a_paper_has_its_heading_and_written_reasons_and_the_key_accounts_for_every_mark(
    tmp_path, monkeypatch
):
    (tmp_path / "_config.yml").write_text("title: Trees <& woods>\n", encoding="utf-8")
    monkeypatch.setattr(command, "BOOK", tmp_path)
    arguments = (
        "--kinds scores-to-a-decision,high-accuracy --minutes 10 --versions 1 --date '3 May'"
    )
    key, paper = (BeautifulSoup(page, "html.parser") for page in run(tmp_path, arguments)[:2])
    assert paper.h1.text == key.h1.text == "Trees <& woods>"
    assert all(fact in paper.header.text for fact in ("3 May", "10 minutes", "Total: 10 marks"))
    assert sum(map(int, re.findall(r"\[(\d) marks?\]", paper.text))) == 10
    assert len(paper.select(".lines")) == 1 and "makes fewer" not in paper.text
    letters = "".join(mark.text for mark in key.select(".scheme b"))
    assert len(letters) == 10 and set(letters) == set("MAR")
    assert "accept their TP / (their TP + their FP)" in key.text


def test_a_drawn_seed_is_only_on_the_key_whose_command_makes_the_paper_again(tmp_path):
    key, paper, xml = run(tmp_path / "first", "--kinds recall")
    (seed,) = set(re.findall(r"The seed is <b>(\d+)", key))
    with zipfile.ZipFile(tmp_path / "first" / "canvas.zip") as archive:
        online = xml + "".join(archive.read(name).decode() for name in archive.namelist())
    assert int(seed) > 10**9 and seed not in paper + online
    again = unescape(re.search(f"<code>{PROGRAM}(.*?)</code>", key)[1])
    assert (
        run(tmp_path / "second", again)[1] == paper != run(tmp_path / "third", "--kinds recall")[1]
    )


def test_earlier_papers_are_kept_and_the_command_says_where(tmp_path, capsys):
    papers = [run(tmp_path, "--kinds recall")[1] for _ in range(3)]
    for k in (1, 2):
        assert sorted(path.name for path in (tmp_path / f"earlier-{k}").iterdir()) == FILES
        assert (tmp_path / f"earlier-{k}" / "exam.html").read_text("utf-8") == papers[k - 1]
    assert str(tmp_path / "earlier-2") in capsys.readouterr().out


def test_the_key_finds_a_choice_where_each_version_prints_it_and_text_stays_text():
    right = "x < 2, which is a long choice"
    question = Question("?", right, "", [Mistake("<b>", "No."), Mistake("y", "No.")])
    papers = [{replace(DRILLS[0], marks=1): Problem("", [question])}] * 8
    sitting = exam.Exam("Title", "Exam", "", 1, papers, 1, "")
    lists = BeautifulSoup(exam.papers_page(sitting), "html.parser").select(".choices")
    orders = [[item.text for item in each.select("li")[1:]] for each in lists]
    assert all(sorted(order) == question.choices for order in orders)
    rows = BeautifulSoup(exam.key_page(sitting), "html.parser").select(".row span:first-of-type")
    assert [row.text.strip() for row in rows] == [
        f"{right} (box {o.index(right) + 1})" for o in orders
    ]
    boxes = [order.index(right) for order in orders]
    assert sorted(boxes[:3]) == sorted(boxes[3:6]) == [0, 1, 2]


def test_each_version_prints_whole_on_an_even_number_of_pages(tmp_path, page, faults):
    run(tmp_path, "--seed 3 --chapters 1,6,8 --minutes 35 --versions 2")
    for name in ("exam.html", "exam-key.html"):
        page.goto((tmp_path / name).as_uri())
        counts = page.locator("section").evaluate_all("all => all.map(s => s.children.length)")
        assert len(counts) == 2 and not any(count % 2 for count in counts)
        assert page.locator(".body").evaluate_all(
            "all => all.every(b => b.scrollHeight <= b.clientHeight)"
        )
        for size in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == sum(counts)
    assert faults == []


def test_the_list_names_every_kind_and_writes_nothing(tmp_path, capsys):
    command.main(["--list", "--out", str(tmp_path)])
    names = [line.split()[1] for line in capsys.readouterr().out.splitlines()[1:]]
    assert names == [drill.name for drill in DRILLS] and not list(tmp_path.iterdir())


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
        ("--chapters 12 --minutes 50", "gives only"),
        ("--chapters 12 --minutes 1", "take at least"),
        ("--kinds gini-gain,base-rate --minutes 5", "at least 9 minutes"),
        ("--kinds recall --minutes 50", "only 2 minutes"),
        ("--questions 30 --minutes 10", "take at least"),
        ("--kinds gini", "gini-impurity or gini-gain"),
        ("--after hw9", "hw6"),
        ("--minutes 0", "above 0"),
        ("--versions 0", "invalid choice"),
    ],
)
def test_bad_options_are_named_and_nothing_is_written(arguments, message, tmp_path, capsys):
    with pytest.raises(SystemExit):
        run(tmp_path, arguments)
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())
