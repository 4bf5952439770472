"""Python's errors in plain words."""

import re
from difflib import get_close_matches
from types import FrameType

# The first pattern that matches "Kind: message" wins. Its groups fill the advice.
ADVICE = {
    r"EndlessLoop": "This loop does not end, so it was stopped. Something must change in each "
    "turn, until the loop's condition is false. Also, do not add to a list while you loop over it.",
    r"EndlessRecursion|RecursionError": "The function calls itself without end, so it was "
    "stopped. It needs a case that returns with no new call. Each call must get a smaller problem.",
    r"SyntaxError: invalid (?:non-printable )?character (\S+)": "Python does not know the "
    "character {0}. Type brackets, commas, quotes and spaces with an English keyboard.",
    r"SyntaxError: expected ':'": "A line that starts with `def`, `if`, `else`, `for` or `while` "
    "must end with a colon.",
    r"SyntaxError: .*Maybe you meant '=='": "To compare two values, write `==`. One `=` stores a "
    "value.",
    r"SyntaxError: .*(?:never closed|unmatched|does not match)": "The brackets do not match. Each "
    "opening bracket needs a closing bracket of the same kind.",
    r"SyntaxError: unterminated": "A string has an opening quote, but no closing quote.",
    r"SyntaxError: 'return' outside": "This `return` is outside the function. Indent it, which "
    "means: put spaces before it.",
    r"IndentationError: expected an indented": "After a line that ends with a colon, there must "
    "be a line of code that starts four spaces further to the right.",
    r"IndentationError|TabError": "The spaces at the start of this line do not fit the lines "
    "above. Lines of one block start in the same column. Use four spaces for each level.",
    r"SyntaxError": "Python cannot read this line. Look for a missing comma, bracket or operator, "
    "here or in the line above.",
    r"UnboundLocalError: .*variable '(\w+)'": "`{0}` is used before it has a value. Give it a "
    "value first. If `{0}` is also the name of a function, choose another name for the variable.",
    r"NameError: name '(\w+)'": "Python does not know the name `{0}`. Check its spelling, and give "
    "it a value before this line. If it is meant as a string, put it in quotes.",
    r"ModuleNotFoundError": "That library is not here. The lab needs only plain Python.",
    r"ZeroDivisionError": "This divides by zero. Is a list empty, or is a count 0?",
    r"KeyError: (.*)": "The dictionary has no key `{0}`.",
    r"IndexError": "This asks for a position that the list does not have. The positions go from 0 "
    "to the length minus 1.",
    r"TypeError: .*for \^": "In Python, a square is `x ** 2`. The sign `^` means something else.",
    r"TypeError: (\w+)\(\) (?:missing|takes)": "`{0}` gets the wrong number of arguments. Compare "
    "the call with its `def` line, and keep that line as it is in the starter.",
    r".*'ellipsis'": "Replace `...` with your own code.",
    r".*NoneType": "A value here is `None`. A function with no `return` gives `None`, and so do "
    "`.sort()` and `.append()`.",
    r"TypeError: .* not callable": "Round brackets call a function, but this value is not one. "
    "To look in a list or a dictionary, use square brackets. Do not give a variable the name of a "
    "function, such as `sum` or `gain`.",
    r"TypeError: .*(?:'function'|'method'|builtin_function)": "This uses a function as if it were "
    "its result. Call it, with round brackets and its arguments.",
    r"TypeError: list indices": "A list needs a whole number in its square brackets. Only a "
    "dictionary, such as one row, takes a name there.",
    r"TypeError: 'set' object": "A set has no order and no positions. `sorted` makes it a list.",
    r"TypeError: .*not iterable": "This needs a list or a pair, but it got one value. To loop over "
    "the positions of a list, write `for i in range(len(values)):`.",
    r"TypeError: .*unhashable": "A list or a row is used where one label or one number is needed.",
    r"TypeError": "A value here is of the wrong kind, such as a string in place of a number. "
    "Use `print` to see the values.",
    r"ValueError: .* to unpack": "The number of names on the left does not match the number of "
    "values that they get.",
    r"AttributeError: 'dict' object has no attribute '(\w+)'": "A dictionary has no `.{0}`. To "
    'use a key, write it in square brackets and quotes, as in `node["left"]`.',
    r"AttributeError: '(\w+)' object has no attribute '(\w+)'": "This value is a `{0}`, which has "
    "no `.{1}`.",
    r"EOFError": "The lab cannot read from the keyboard. Use the function's arguments.",
    r"SystemExit": "This ends the whole program. To leave a function, use `return`.",
    r"MemoryError": "This uses all the memory. Does a list grow without end?",
    r"": "Python stopped at this line. Use `print` above it to see the values.",
}


def as_python_says(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {message}"[:300]


def in_plain_words(error: BaseException, frame: FrameType | None) -> str:
    """Explain an error. `frame` is the reader's function in which it happened, if there is one."""
    if isinstance(error, SyntaxError) and re.match(r" *\.\.\. *\w", error.text or ""):
        return "Remove the three dots `...`. They only show where your code goes."
    if type(error) is NameError and error.name and frame:
        known = [name for name in (*frame.f_locals, *frame.f_globals) if name[0] != "_"]
        if close := get_close_matches(error.name, known, n=1, cutoff=0.8):
            return f"Python does not know the name `{error.name}`. Did you mean `{close[0]}`?"
    matches = ((re.match(pattern, as_python_says(error)), text) for pattern, text in ADVICE.items())
    return next(text.format(*found.groups()) for found, text in matches if found)
