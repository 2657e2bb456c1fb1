"""Finding a Python, and what a system without one is told."""

import ast
import sys

import pytest

from scripts.bootstrap import SetupFailed, pythons
from tests.server import ROOT


def python_after(code):
    """The command of this Python, bent to pass for another."""
    return [sys.executable, "-c", f"import sys; {code}; exec(sys.argv[2])"]


TOO_OLD = python_after("sys.version_info = (3, 9, 6)")
WITHOUT_VENV = python_after("sys.version_info = (3, 12, 3); sys.modules['ensurepip'] = None")
ABSENT = ["no-such-python"]


def test_the_first_python_that_will_do_is_taken(monkeypatch):
    found = [TOO_OLD, ABSENT, WITHOUT_VENV, [sys.executable], [sys.executable, "-B"]]
    monkeypatch.setattr(pythons, "candidates", lambda: found)
    assert pythons.find() == [sys.executable]


def test_debian_is_told_which_package_it_lacks(monkeypatch):
    monkeypatch.setattr(pythons, "candidates", lambda: [TOO_OLD, WITHOUT_VENV])
    with pytest.raises(SetupFailed, match=r"apt install python3\.12-venv"):
        pythons.find()


@pytest.mark.parametrize(
    ("system", "tried", "advice"),
    [("win32", "py", "winget"), ("darwin", "python3.13", "brew"), ("linux", "python3.11", "apt")],
)
def test_each_system_is_searched_and_advised_in_its_own_way(monkeypatch, system, tried, advice):
    programs = []
    monkeypatch.setattr(pythons, "output_of", lambda command: programs.append(command[0]) or "")
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(SetupFailed, match=advice):
        pythons.find()
    assert tried in programs


def test_the_scripts_parse_on_an_old_python():
    scripts = [ROOT / "scripts" / name for name in ("benchmark", "kampftisch", "serve", "test")]
    for path in [*scripts, *(ROOT / "scripts" / "bootstrap").glob("*.py")]:
        assert ast.parse(path.read_bytes(), path.name, feature_version=(3, 7)).body
