"""Imports run one way: down the map in docs/architecture.md, and down each other package's own."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# From the top down. A part may import itself, and the parts after it.
LAYERS = {
    "cartlab": """
        course lab __init__ explore plot forest trees cart tree_inputs logistic svm two_class
        scaling importance cross_validation metrics sampling estimator datasets draws impurity
        midpoints columns
    """,
    "cartlab_grader": """
        commands by_hand releasing grading marking following results platforms running notebooks
        shared __init__
    """,
    "practice": "quizzes page bank __init__",
    "tools": "draw_cover site refresh_notebooks __init__",
}


def imports(package):
    """Yield each file of a package with the full name of each thing that it imports, anywhere."""
    for path in sorted((ROOT / package).rglob("*.py")):
        file = path.relative_to(ROOT)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file} has a relative import"
                yield from ((file, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize("package", LAYERS)
def test_imports_run_down_the_layers(package):
    layers, upward = LAYERS[package].split(), []
    for file, name in imports(package):
        own = file.parts[1].removesuffix(".py")
        assert own in layers, f"Give {file} a place in LAYERS."
        top, part, *_ = [*name.split("."), "__init__"]
        part = part if part in layers else "__init__"
        if top == package and layers.index(part) < layers.index(own):
            upward.append(f"{file.as_posix()} imports {name}")
    assert upward == []


@pytest.mark.parametrize("package", LAYERS)
def test_a_package_imports_no_other_but_cartlab(package):
    others = set(LAYERS) - {package, "cartlab"}
    assert [file for file, name in imports(package) if name.split(".")[0] in others] == []


def test_the_grader_takes_only_the_version_the_checks_and_whole_files_from_cartlab():
    taken = {name for _, name in imports("cartlab_grader") if name.split(".")[0] == "cartlab"}
    others = {name for name in taken if not name.startswith("cartlab.course.checks")}
    assert others == {"cartlab.__version__", "cartlab.course.files.write_whole"}
