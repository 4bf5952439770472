"""Finding each student's notebook in what a learning platform hands over."""

import tracemalloc
import unicodedata
import zipfile

import pytest

from cartlab_grader.platforms.files import Ungradable
from cartlab_grader.platforms.submissions import choose_notebook, open_class
from tests.support.classroom import SOLVED, as_bytes, filled, hand_in, zip_up

CHAPTER = {"cells": [{"id": "setup", "cell_type": "code", "source": "1", "metadata": {}}]}


@pytest.fixture(scope="module")
def work(quiz):
    return filled(quiz, SOLVED)


def found(quiz, path, encoding="utf-8"):
    """Return, by student, the file chosen or the status that says why none was."""
    results = {}
    with open_class(path, encoding) as students:
        for student, files in students.items():
            try:
                results[student] = choose_notebook(quiz, files)[0].parts[-1]
            except Ungradable as problem:
                results[student] = problem.args[0]
    return results


@pytest.mark.parametrize("pack", [hand_in, zip_up])
@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("Ada Lovelace/final (really).ipynb", "Ada Lovelace"),
        ("ada/quiz/quiz.ipynb", "ada"),
        ("J. R. Smith.IPYNB", "J. R. Smith"),
        ("ada.ipynb.json", "ada"),
        ("陳小明.ipynb", "陳小明"),
        (unicodedata.normalize("NFD", "김민준/quiz.ipynb"), "김민준"),
        ("Ada Lovelace_4711_assignsubmission_file_/quiz.ipynb", "Ada Lovelace_4711"),
        ("Ada Lovelace_4711_assignsubmission_file_quiz.ipynb", "Ada Lovelace_4711"),
        ("lovelaceada_LATE_4711_998877_quiz-1.ipynb", "lovelaceada_4711"),
        ("Quiz 1_alove_attempt_2025-03-01-09-15-00_my_quiz.ipynb", "alove"),
    ],
)
def test_students_are_named_as_platforms_name_them(quiz, work, tmp_path, pack, name, student):
    assert list(found(quiz, pack(tmp_path / "class", {name: work}))) == [student]


@pytest.mark.parametrize(
    "names",
    [
        ["ada/quiz.ipynb", "ada/quiz-Copy1.ipynb"],
        ["ada/quiz.ipynb", "ada.ipynb"],
        ["ada.ipynb", "ada (1).ipynb"],
        ["ada_4711_998877_quiz.ipynb", "ada_4711_998899_quiz-1.ipynb"],
    ],
)
def test_two_candidates_are_reported(quiz, work, tmp_path, names):
    results = found(quiz, hand_in(tmp_path, dict.fromkeys(names, work)))
    assert list(results.values()) == ["several notebooks"]


def test_clutter_and_other_notebooks_are_no_candidates(quiz, work, tmp_path):
    files = {
        "download/ada/mine.ipynb": work,
        "download/ada/.ipynb_checkpoints/mine-checkpoint.ipynb": work,
        "download/ada/chapter.ipynb": CHAPTER,
        "download/bob/chapter.ipynb": CHAPTER,
        "download/cy/quiz.pdf": b"%PDF",
        "download/di/": b"",
        "download/ed/work.zip": zip_up(tmp_path / "own.zip", {"a/b.ipynb": work}).read_bytes(),
        "__MACOSX/download/ada/._mine.ipynb": b"\0",
    }
    assert found(quiz, zip_up(tmp_path / "class.zip", files)) == {
        "ada": "mine.ipynb",
        "bob": "wrong notebook",
        "cy": "no notebook",
        "di": "no notebook",
        "ed": "b.ipynb",
    }


def test_a_zip_of_one_students_folder_is_not_taken_for_a_class(quiz, work, tmp_path):
    files = {f"Ada_4711_assignsubmission_file/{name}.ipynb": work for name in ("a", "b")}
    assert found(quiz, zip_up(tmp_path / "late.zip", files)) == {"Ada_4711": "several notebooks"}


@pytest.mark.parametrize(
    "content",
    [b"", b'{"cells": [', b"\xff\xfe\x00", b"[]", b'{"cells": [1]}', b"[" * 10**5],
    ids=["empty", "cut short", "binary", "no cells", "odd cell", "deep"],
)
def test_a_corrupt_file_is_unreadable(quiz, tmp_path, content):
    files = {"ada.ipynb": content, "bob.zip": content}
    assert found(quiz, hand_in(tmp_path, files)) == {"ada": "unreadable", "bob": "unreadable"}


def test_a_zip_bomb_is_not_unpacked(quiz, work, tmp_path):
    path = zip_up(tmp_path / "class.zip", {"ada.ipynb": work})
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bzip.ipynb", as_bytes(work), zipfile.ZIP_BZIP2)
        for number in range(51):
            archive.writestr(f"many/{number}.ipynb", as_bytes(CHAPTER))
        with archive.open("bomb.ipynb", "w") as member:
            for _ in range(200):
                member.write(b" " * 10**6)
    tracemalloc.start()
    results = found(quiz, path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100 * 10**6
    assert results == {
        "ada": "ada.ipynb",
        "bomb": "too large",
        "bzip": "unreadable",
        "many": "too large",
    }


def test_names_in_a_legacy_encoding_need_the_option(quiz, work, tmp_path):
    path = zip_up(tmp_path / "class.zip", {"XXXXXX.ipynb": work})
    path.write_bytes(path.read_bytes().replace(b"XXXXXX", "김민준".encode("cp949")))
    with pytest.raises(ValueError, match="--zip-encoding cp949"):
        found(quiz, path)
    assert list(found(quiz, path, "cp949")) == ["김민준"]
