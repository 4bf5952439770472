"""Until the marker asks, the page is sent nothing that says whose an answer is."""

import json
import re
from dataclasses import replace

import pytest

from cartlab_grader.by_hand.names import hide_in_text
from cartlab_grader.results.records import Record, load_records
from cartlab_grader.shared import Student
from tests.grader.memos import memo, record_of
from tests.support.classroom import type_in


def test_no_view_has_a_name_or_a_key_and_the_order_is_not_that_of_the_names(paper, out, start):
    for name in ("Eve Zorn", "Fay Yule"):
        record_of(paper, name, f"{memo(0)}\n\nFrom {name}").save(out)
    in_file = replace(record_of(paper, "Gus Xu", ""), answers={"essay": "Gus Xu/memo.pdf"})
    replace(in_file, file_remarks=['Under "Explain", look in Gus Xu/memo.pdf.']).save(out)
    tab, sent, order = start(), [], []
    everyone = load_records(out, "quiz").values()
    tab.send(action="go", step="previous")
    while tab.answer:
        sent.append(json.dumps(tab.view))
        named = tab.send(action="go", step="here", names=True)["reading"]
        order += [each.student for each in everyone if each.student in named]
        tab.send(action="go", step="next")
    assert "<mark>" in tab.view["reading"]
    assert sorted(order) == sorted(each.student for each in everyone) != order
    telling = [word for each in everyone for word in (*each.student.split(), each.key[1:])]
    assert not re.findall(rf"\b({'|'.join(telling)})\b", " ".join([*sent, json.dumps(tab.view)]))


def test_a_comment_is_offered_again_unless_it_names_its_student(out, tab):
    comments = {"Ada Lovelace": "Well done, Ada!\nCount people.", "Bob Ray": "Why?\nCount people."}
    type_in(out, {name: {"comment": text} for name, text in comments.items()})
    assert tab.open("Cyd Moss").answer["comments"] == ["Count people.", "Why?"]


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("May Park_12", "By may park, who may go.", "By [name], who may go."),
        ("May Park_12", "May I add this? Park the car.", "May I add this? Park the car."),
        ("May Park_12", "Yours,\nMay", "Yours,\n[name]"),
        ("tess", "signed TESS", "signed [name]"),
        ("May Park_12", r"C:\Users\may\hw1.py", r"C:\Users\[name]\hw1.py"),
        ("leeann_108", "Ann Lee (S20417) finds 108.", "[name] ([name]) finds 108."),
        ("leeann_108", "Thanks, Ann", "Thanks, [name]"),
        ("obrienjo_7", "Jo O'Brien wrote this.", "[name] wrote this."),
        ("陳小明", "陳小明 says so.", "[name] says so."),
    ],
)
def test_a_name_is_hidden_and_the_answer_is_not(name, text, shown):
    record = Record("quiz", name, "graded", identity=Student(name, ids=["108", "S20417"]))
    assert hide_in_text(text, [record]) == shown
