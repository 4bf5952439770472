"""A misread file gets a message with the column, a value and a remedy; clean data gets none."""

import io

import pandas as pd
import polars as pl
import pytest

from cartlab.columns import read_features

pytestmark = pytest.mark.filterwarnings("error")


def read(text, **options):
    return read_features(pd.read_csv(io.StringIO(text), **options))


@pytest.mark.parametrize(
    ("text", "message", "remedy", "first_row"),
    [
        ('a,b\n"1,5",2\n"2,5",3', "'a'.*'1,5'.*decimal=','", {"decimal": ","}, [1.5, 2]),
        ('a,b\n"1,200",2\n900,3', "'a'.*'1,200'.*thousands=','", {"thousands": ","}, [1200, 2]),
        ("a,b\n1,2\n?,3\n?,4", r"'a'.*na_values=\['\?'\]", {"na_values": ["?"]}, [1, 2]),
        ("a;b\n1;2\n3;4", "one column, 'a;b'.*'1;2'.*sep=';'", {"sep": ";"}, [1, 2]),
        ("a\tb\n1\t2", r"one column.*sep='\\t'", {"sep": "\t"}, [1, 2]),
        ("a;b\n1;4,5", "one column.*sep=';'", {"sep": ";", "decimal": ","}, [1, 4.5]),
        ("Survey,,\na,b,c\nx,y,z", "'Survey'.*skiprows", {"skiprows": 1}, [0, 0, 0]),
        ("sep=,\na,b\n1,2", "'sep='.*skiprows", {"skiprows": 1}, [1, 2]),
    ],
)
def test_the_remedy_in_the_error_works(text, message, remedy, first_row):
    with pytest.raises(ValueError, match=message):
        read(text)
    assert read(text, **remedy).values[0].tolist() == first_row


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        (["$1,200", "$900"], "$1,200"),
        (["12%", "7.5%"], "12%"),
        (["1 200", "900"], "1 200"),
        (["−3", "4"], "−3"),
        (["1", "2"], "1"),
        ([1.5, 2, "#DIV/0!"], "#DIV/0!"),
        ([f"{length} mm" for length in range(30, 45)], "30 mm"),
    ],
)
def test_numbers_as_text_are_refused_unless_declared_categories(values, shown):
    X = pd.DataFrame({"price": values * 2})
    with pytest.raises(ValueError, match=r"'price' holds numbers as text.*category") as caught:
        read_features(X)
    assert repr(shown) in str(caught.value)
    assert set(read_features(X.astype("category")).columns[0].levels) == set(values)


def test_numbers_as_bytes_are_refused_too():
    with pytest.raises(ValueError, match="numbers as text"):
        read_features([[b"1.5"], [b"2"]])


@pytest.mark.parametrize(
    "value",
    [
        *["2024-01-31", "31/01/2024", "1/31/24", "31.01.2024", "2024-01-31T09:30:00Z", "2024-01"],
        *["Jan 31, 2024", "31 January 2024", "31-Jan-24", "2024년 1월 31일", "2024. 1. 31."],
        pd.Timestamp("2024-01-31"),
        pd.Timestamp("2024-01-31", tz="UTC"),
        pd.Timestamp("2024-01-31").date(),
    ],
    ids=str,
)
def test_dates_are_refused(value):
    for frame in (pd.DataFrame, pl.DataFrame):
        with pytest.raises(ValueError, match=r"'seen' holds dates.*24.*dt\.year"):
            read_features(frame({"seen": [value, None]}))


@pytest.mark.parametrize("reader", [pd.read_csv, pl.read_csv])
def test_a_repeated_name_that_the_reader_renamed_gets_a_warning(reader):
    with pytest.warns(UserWarning, match=r"may be a second 'age'.*drop"):
        table = read_features(reader(io.StringIO("age,b,age\n1,2,3")))
    assert table.values.tolist() == [[1, 2, 3]]


@pytest.mark.parametrize("reader", [pd.read_csv, pl.read_csv])
def test_row_numbers_get_a_warning(reader):
    with pytest.warns(UserWarning, match="row numbers, such as 7.*index_col=0"):
        read_features(reader(io.StringIO(",a\n7,1\n3,1\n4,2")))


def test_identifiers_get_a_warning():
    with pytest.warns(UserWarning, match="'name' has 30 different.*'guest 0'.*drop"):
        read_features({"name": [f"guest {i}" for i in range(30)]})


@pytest.mark.parametrize(
    "levels",
    [
        ["A+", "A-", "A"],
        ["1st", "2nd", "3rd"],
        ["<30", "30-39", ">39"],
        ["10-19", "20-29"],
        ["April", "May", "June"],
        ["market 12", "junior 10"],
        ["red", "green", "?"],
        ["남", "여"],
        ["constant"],
    ],
)
def test_ordinary_categories_pass_in_silence(levels):
    assert read_features({"x": levels * 10}).columns[0].levels == tuple(sorted(levels))
