"""Notice a file that was misread, before it becomes a model that is quietly wrong."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from cartlab.columns.containers import distinct, holds_numbers
from cartlab.columns.identifiers import DROP, NO_NAME, are_identifiers
from cartlab.columns.messages import listing, show, warn
from cartlab.columns.spellings import has_twins

NUMBER = re.compile(r"[\s$€£¥₩(+−-]*[.,]?\d[\d\s.,'’]*(e[+-]?\d+)?[\s%$€£)-]*", re.IGNORECASE)
WITH_UNIT = re.compile(r"[−-]?\d[\d.,]* ?([^\d\s.,]{1,8}[23]?)")  # 39.1 mm, 101 m2
CODE = re.compile(r"[^#]*\d.*")  # 3+ or PC 17599, but not the spreadsheet's #DIV/0!
VERSION = re.compile(r"\d{1,3}\.\d\d?\.\d|(?=.*\.\d\d?\b)\d+(\.\d+){3}")  # 1.2.3, 10.1.20.5
MISSING = re.compile(r"[\W_]*(n[./]?[ad]|nan|null|nil|none|missing|unknown|#.*)?[\W_]*", re.I)

# pandas would also take "1st", "T1", "3-5" and "May" for dates, so the forms are written out.
YEAR, DAY = r"(1[5-9]|2[01])\d\d", r"(0?[1-9]|[12]\d|3[01])(st|nd|rd|th)?"
NAMED = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t|t?ember|ober)?"
MONTH, AND = rf"(0?[1-9]|1[0-2]|{NAMED})", r"[-/.] ?"
DATE_FORMS = (
    rf"({YEAR}|\d\d){AND}{MONTH}{AND}{DAY}",  # 2024-01-31, 2023/Nov/16
    rf"({DAY}{AND}{MONTH}|{MONTH}{AND}{DAY}){AND}({YEAR}|\d\d)",  # 31.1.24, 1/31/2024
    rf"({DAY}[ -]?)?{NAMED}\.?[ /-]?{YEAR}",  # 31 January 2024, 31JAN2024
    rf"({YEAR} |{DAY}[ -])?{NAMED}\.?[ /-]({DAY}|\d\d)|{DAY}[ /-]{NAMED}",  # Jan 31, 31-Jan
    rf"{YEAR}[-/](0\d|1[0-2]|{NAMED})$|(0?[1-9]|1[0-2])[-/]{YEAR}$",  # 2024-01, 1/2024
    rf"{YEAR}[年년].*",  # 2024年
)
WEEKDAY = r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
DATE = re.compile(rf"\s*{WEEKDAY}({'|'.join(DATE_FORMS)})(\b|T).*", re.IGNORECASE)
DATE_TYPES = {"datetime64", "datetime", "date", "period"}
TIME = re.compile(r"\s*(\d+:\d\d(:[\d.]+)? ?([ap]m)?|\d+ ?h ?\d+ ?m(in)?)\s*", re.IGNORECASE)
TIME_TYPES = {"time", "timedelta64", "timedelta"}

TOTAL = re.compile(r"all|(grand )?totals?|sum|합계|總計|总计|合計|合计", re.IGNORECASE)
FEWEST_TERMS = 10  # A few numbers can add up to another by chance.
EXACT = 2**53  # From here upwards, floats skip some whole numbers.
INSIST = 'If the values are really categories, say so with astype("category").'


def check_header(frame: pd.DataFrame) -> None:
    """Refuse a wrong separator and a title row, and warn of a copied column."""
    if frame.shape[1] == 1:
        _check_separator(str(frame.columns[0]), str(frame.iloc[0, 0]))
    unnamed = [name for name in frame if NO_NAME.fullmatch(str(name))]
    headed_by_text = [name for name in unnamed if infer_dtype(frame[name].dropna()) == "string"]
    if "sep=" in frame or len(headed_by_text) >= max(2, frame.shape[1] / 2):
        raise ValueError(
            f"The columns are named {listing(frame.columns, 3)}, so a line such as a title "
            "stands above the real names. Skip it: pd.read_csv(..., skiprows=1) skips one line."
        )
    for name in frame:
        # pandas reads a second "age" as "age.1", and polars as "age_duplicated_0".
        original = re.sub(r"(\.1|_duplicated_0)$", "", str(name))
        if original != str(name) and original in frame and name not in unnamed:
            warn(f"Column {show(name)} may be a second {show(original)}. If it is a copy, drop it.")


def _check_separator(name: str, first: str) -> None:
    for separator in ";\t|,":
        # Decimal commas can cut every semicolon out of a row, but not out of the header.
        if separator in name.replace(", ", " ") and (separator in first or separator in ";\t"):
            raise ValueError(
                f"The whole table is in one column, {show(name)}, with values such as "
                f"{show(first)}. Read the file with pd.read_csv(..., sep={separator!r})."
            )


def check_not_dates(series: pd.Series, levels: list[Any], where: str) -> None:
    """Refuse dates and times, whether parsed or still text."""
    kind = infer_dtype(series)
    times = levels if kind in TIME_TYPES else _matching(TIME, levels)
    if times and 2 * len(times) >= len(levels):
        how = ": column.dt.total_seconds() / 60" if kind == "timedelta64" else ""
        raise ValueError(
            f"{where} holds times, such as {show(str(times[0]))}. Replace each by a number, such "
            f"as the number of minutes{how}. {INSIST}"
        )
    dates = levels if kind in DATE_TYPES else _matching(DATE, levels)
    if dates and 2 * len(dates) >= len(levels) and not _matching(VERSION, levels):
        raise ValueError(
            f"{where} holds dates, such as {show(str(dates[0]))}. Drop it, or replace "
            f'it by a number, such as pd.to_datetime(column, format="mixed").dt.year. {INSIST}'
        )


def check_not_numbers(levels: list[Any], n_rows: int, where: str, otherwise: str = INSIST) -> None:
    """Refuse numbers that arrived as text, which would otherwise lose their order."""
    levels = [level.decode("latin-1") if isinstance(level, bytes) else level for level in levels]
    if _matching(VERSION, levels):
        return
    numbers = {v for v in levels if isinstance(v, int | float)} | set(_matching(NUMBER, levels))
    measures = [level for level in _matching(WITH_UNIT, levels) if level not in numbers]
    measures = measures if len(measures) >= 10 else []  # "1st" and "2nd" are fair categories.
    if 2 * (len(numbers) + len(measures)) < len(levels):
        return
    units = sorted({WITH_UNIT.sub(r"\1", measure).lower() for measure in measures})
    is_code = len(units) > 3 or any(re.fullmatch(r"0\d+(-\w+)?", str(each)) for each in levels)
    if is_code and are_identifiers(len(levels), n_rows):
        raise ValueError(f"{where} holds codes, such as {show(levels[0])}. {DROP} {otherwise}")
    if len(units) <= 3:  # With more endings than this, as in seats 12A to 12F, they are no units.
        value, remedy = _advice(levels, numbers | set(measures), units, otherwise)
        raise ValueError(f"{where} holds numbers as text, with values such as {value}. {remedy}")


def _advice(
    levels: list[Any], numbers: set[Any], units: list[str], otherwise: str
) -> tuple[str, str]:
    """Return a value that shows why the numbers are text, and the remedies, the likeliest first."""
    parsed = pd.to_numeric(pd.Series(levels, dtype=object), errors="coerce")
    unread = [level for level, failed in zip(levels, parsed.isna(), strict=True) if failed]
    others = [level for level in unread if level not in numbers]
    words = [level for level in others if not MISSING.fullmatch(str(level))]
    value = show((words or others or unread or levels)[0])
    are_many_codes = len(_matching(CODE, words)) >= 0.1 * len(levels)
    if words and (len(numbers) <= 10 or are_many_codes):  # as in 2, 4, more
        return value, (
            f"{otherwise} If they are quantities, correct such cells, or skip a row of units "
            "under the names with skiprows=[1]."
        )
    if words:
        remedy = f"Correct these cells: {listing(words)}. If they mark missing values, read the "
        remedy += f"file with na_values={others[:20]}. For a row of units, use skiprows=[1]."
    elif others:
        remedy = f"If it marks a missing value, read the file with na_values={others[:20]}."
    elif not unread:
        remedy = "Before you split the rows, convert the whole column with pd.to_numeric(column, "
        remedy += 'errors="coerce"). A cell that is no number then counts as a missing value.'
    elif len(units) > 1 or (units and len(unread) < len(levels) and units[0] in ("k", "m")):
        remedy = f"Its values have different units, such as {listing(units)}. Convert them to one."
    elif re.fullmatch(r"-?[\d.,]+", str(unread[0])):
        remedy = "Give pd.read_csv decimal=',' for 1,5 or thousands=',' for 1,200.5. "
        remedy += "For 1.200,5 it needs both decimal=',' and thousands='.'."
    else:
        remedy = "With column.str.replace, remove the symbols and any thousands separator, so that "
        remedy += "$1,200 or 1.200 € becomes 1200. Change a decimal comma to a point, and a minus "
        remedy += "sign to a hyphen. Then use pd.to_numeric."
    return value, f"{remedy} {otherwise}"


def as_numbers(series: pd.Series, where: str, remedy: str) -> np.ndarray:
    """Return numbers of any type as floats, with nan for a missing value. Refuse anything else."""
    if not holds_numbers(series) and not holds_numbers(series := series.astype(object)):
        found = distinct(series, where)
        check_not_numbers(found, len(series), where, remedy)
        raise ValueError(f"{where} must hold numbers, but holds {show(found[-1])}. {remedy}")
    return series.to_numpy(dtype=float, na_value=np.nan)


def refuse_totals(values: np.ndarray, names: Sequence[Any]) -> None:
    """Refuse a table of numbers whose last row is the sum of the others, in any column."""
    if len(values) <= FEWEST_TERMS:
        return
    with np.errstate(all="ignore"):
        for at in np.flatnonzero(values[-1] >= np.nansum(values[:FEWEST_TERMS], axis=0)).tolist():
            terms, last = np.nan_to_num(values[:-1, at]), values[-1, at]
            are_many = np.count_nonzero(terms) >= FEWEST_TERMS and abs(terms).max() < 0.4 * last
            if are_many and np.isclose(terms.sum(), last, rtol=1e-4, atol=0):
                raise ValueError(
                    f"The last value of {show(names[at])}, {last:g}, is the sum of all the others, "
                    "so the last row holds totals. Drop it with table = table.iloc[:-1]. If it is "
                    "a case, shuffle the rows with table.sample(frac=1)."
                )


def warn_of_dummies(names: Sequence[str], n_rows: int) -> None:
    """Warn of a faulty column of text that pd.get_dummies has hidden from the other checks."""
    levels_of = defaultdict(list)
    for name in names:
        column, _, level = name.rpartition("_")
        levels_of[column].append(level)
    for column, levels in levels_of.items():
        if has_twins(levels):
            fault = "has two spellings of one value"
        elif len(levels) <= 20 or all(level.isdigit() for level in levels):
            continue
        elif 2 * sum(len(_matching(form, levels)) for form in (NUMBER, DATE)) >= len(levels):
            fault = "holds numbers or dates as text"
        elif are_identifiers(len(levels), n_rows):
            fault = "holds names or IDs"
        else:
            continue
        warn(
            f"pd.get_dummies seems to have made {len(levels):,} columns from {show(column)}, which "
            f"{fault}: {listing(levels)}. Correct or drop that column before you encode it."
        )


def check_large(series: pd.Series, floats: np.ndarray, where: str) -> None:
    """Refuse an infinity, and large numbers that became equal as floats."""
    if (infinite := np.isinf(floats)).any():
        raise ValueError(
            f"{where} holds {floats[infinite][0]} at position {infinite.argmax()}. Make it "
            "finite or drop the row. In X it may be missing: X.replace([np.inf, -np.inf], np.nan)."
        )
    if (abs(floats) >= EXACT).any() and pd.Series(floats).nunique() < series.nunique():
        raise ValueError(
            f"{where} has numbers that differ only after the 15th digit, and would count as equal. "
            "Subtract the same large number from all of them. If they are IDs, drop the column. "
            "If the last digits do not matter, use astype(float)."
        )


def _matching(pattern: re.Pattern[str], levels: list[Any]) -> list[Any]:
    return [level for level in levels if isinstance(level, str) and pattern.fullmatch(level)]
