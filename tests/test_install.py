"""Build the sdist and a wheel from it, install that in a new environment, and use the course.

pip fetches the dependencies, so that one missing from pyproject.toml is noticed.
"""

import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

from cartlab.course.copying import copy_course
from tests.support.classroom import ON_THIS_SYSTEM, SOLVED, filled, hand_in, read_grades, set_quiz
from tests.support.leaks import ROOT, leaks

pytestmark = pytest.mark.slow

# As on a machine whose locale is not UTF-8, and with no way back to the checkout.
ENVIRONMENT = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
ENVIRONMENT.pop("PYTHONPATH", None)


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")


def install(home, *packages):
    pip = [sys.executable, "-m", "pip", "--python", home, "install", "--no-compile"]
    run(*pip, "-c", ROOT / "constraints.txt", *packages, cwd=home)


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, cwd=ROOT)
    return folder


@pytest.fixture(scope="module")
def scripts(dist, tmp_path_factory):
    """The folder of commands of a new environment that holds the wheel and nbval."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home)
    folder = Path(sysconfig.get_path("scripts", "venv", vars={"base": str(home)}))
    install(home, *dist.glob("*.whl"), "nbval")
    return folder


@pytest.fixture(scope="module")
def course(scripts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    run(scripts / "cartlab", "copy", "my course", cwd=folder, env=ENVIRONMENT)
    return folder / "my course"


def test_the_packages_hold_the_course_and_no_secret(dist):
    with zipfile.ZipFile(*dist.glob("*.whl")) as wheel, tarfile.open(*dist.glob("*.gz")) as sdist:
        files = {name: wheel.read(name) for name in wheel.namelist()}
        files |= {each.name: sdist.extractfile(each).read() for each in sdist if each.isfile()}
    assert "cartlab/py.typed" in files
    assert not [name for name in files if re.search(r"(?<!chapters)/homework/", name)]
    assert not [name for name, data in files.items() if leaks(data.decode(errors="replace"))]


def test_the_wheel_gives_the_same_copy_as_a_clone(course, tmp_path):
    def contents(folder):
        files = [path for path in folder.rglob("*") if path.is_file()]
        return {path.relative_to(folder): path.read_bytes() for path in files}

    copy_course(tmp_path)
    assert contents(course) == contents(tmp_path)


def test_the_wheel_switches_on_the_server_extension(scripts):
    setting = scripts.parent / "etc/jupyter/jupyter_server_config.d/cartlab.json"
    assert setting.read_bytes() == (ROOT / "cartlab/course/server.json").read_bytes()


def test_without_the_extra_the_grader_is_listed_and_says_what_to_install(scripts, tmp_path):
    def said(*arguments):
        command = [scripts / "cartlab", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True)

    assert b"{copy,release,grade,mark}" in said("--help").stdout
    assert b'pip install ".[teach]"' in said("release").stderr
    assert b'pip install ".[teach]"' in said("grade", "hw1", "--out", "out").stderr


def test_the_wheels_grader_grades(dist, tmp_path):
    """The wheel is unpacked ahead of the clone, so that the extra need not be installed again."""
    with zipfile.ZipFile(*dist.glob("*.whl")) as wheel:
        wheel.extractall(tmp_path / "wheel")
    hand_in(tmp_path / "in", {"ada.ipynb": filled(set_quiz(tmp_path), SOLVED)})
    command = [sys.executable, "-m", "cartlab.course", "grade", "quiz", "in", "--out", "out"]
    command += ON_THIS_SYSTEM
    run(*command, cwd=tmp_path, env=ENVIRONMENT | {"PYTHONPATH": str(tmp_path / "wheel")})
    assert read_grades(tmp_path / "out")["ada"]["score"] == "5"


def test_a_copied_chapter_gives_its_stored_outputs(scripts, course):
    """Of the extra `notebooks`, a chapter needs only scikit-learn."""
    install(scripts.parent, "scikit-learn")
    command = ["-m", "pytest", "--nbval", "--nbval-current-env", "01-confusion-matrix.ipynb"]
    run(scripts / "python", *command, cwd=course, env=ENVIRONMENT)
