"""The real scripts in a small checkout, with stand-ins for pip and for the commands they start."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import ROOT, wait_until

STAND_INS = Path(__file__).parent / "stand_ins"
COMMAND = """
import json, os, sys
print(json.dumps({"arguments": sys.argv[1:], "folder": os.getcwd(), "pid": os.getpid()}))
sys.exit(7 if "fail" in sys.argv else 0)
"""
OFFLINE = """
WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError(...)'
ERROR: No matching distribution found for hatchling>=1.27
"""

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs signals or `exec`.")


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "scripts", folder / "scripts")
        self.write("pyproject.toml", "")
        self.write("constraints.txt", "Django==5.2.20\n")
        self.write("locale/de/app.po", "")
        self.write("combat/__main__.py", COMMAND)
        self.write("pytest.py", COMMAND)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def start(self, script, *arguments):
        return subprocess.Popen(
            [sys.executable, self.folder / "scripts" / script, *arguments],
            cwd=self.folder.parent,
            env=os.environ | {"PYTHONPATH": str(STAND_INS), "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, script="serve", *arguments, status=0):
        """What the command saw. If the set-up is to fail, its message."""
        process = self.start(script, *arguments)
        output, errors = process.communicate(timeout=120)
        assert process.returncode == status, errors
        assert "Traceback" not in errors
        return json.loads(output) if output else errors

    def installs(self):
        return (self.folder / "pip-calls").read_text(encoding="utf-8").splitlines()

    def site_packages(self):
        return next(self.folder.glob(".venv/**/site-packages"))


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "Jörgs Tisch [Łódź]")


def test_a_command_keeps_its_arguments_folder_and_exit_code(checkout, tmp_path):
    (tmp_path / "combat.py").write_text("raise SystemExit('not ours')", encoding="utf-8")
    seen = checkout.run("serve", "--data-dir", 'für "uns" alle', "")
    assert seen["arguments"] == ["serve", "--data-dir", 'für "uns" alle', ""]
    assert tmp_path.samefile(seen["folder"])
    assert checkout.run("kampftisch", "fail", status=7)["arguments"] == ["fail"]


def test_the_tests_run_in_the_checkout_and_quick_leaves_out_the_slow_ones(checkout):
    seen = checkout.run("test", "--quick", "-n0")
    assert checkout.folder.samefile(seen["folder"])
    assert seen["arguments"][-5:] == [
        "--dist=loadfile",
        "--no-loadscope-reorder",
        "-m",
        "not slow",
        "-n0",
    ]
    assert "not slow" not in checkout.run("test")["arguments"]


def test_pip_runs_only_when_something_is_missing_or_has_changed(checkout):
    for script in ("serve", "serve", "test", "serve", "test"):
        checkout.run(script)
    assert [call.split()[-1] for call in checkout.installs()] == [".", ".[dev]"]

    checkout.write("locale/de/app.po", "# neu")
    checkout.run()
    checkout.run("test")
    checkout.write("constraints.txt", "Django==5.2.21\n")
    checkout.run()
    (upgrading,) = checkout.installs()[2:]
    assert "--upgrade" in upgrading


def test_an_update_that_drops_a_dependency_keeps_the_rule_sets_that_were_installed(checkout):
    checkout.run()
    rule_set = checkout.site_packages() / "brawl"
    rule_set.mkdir()
    checkout.write("constraints.txt", "Jinja2==3.1.6\n")
    checkout.run()
    assert rule_set.exists()


def test_a_moved_checkout_starts_without_installing(checkout, tmp_path):
    checkout.run()
    (link,) = checkout.site_packages().glob("*.pth")
    assert link.read_bytes().isascii()
    checkout.folder = checkout.folder.rename(tmp_path / "elsewhere")
    assert checkout.run()["arguments"] == ["serve"]
    assert len(checkout.installs()) == 1


@pytest.mark.parametrize("lost", ["pyvenv.cfg", "[bS]*/python*", "**/django", "installed.json"])
def test_a_damaged_environment_is_mended(checkout, lost):
    checkout.run()
    for path in list(checkout.folder.glob(f".venv/{lost}")):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    assert checkout.run()["arguments"] == ["serve"]
    assert len(checkout.installs()) == 2


@pytest.mark.parametrize(
    ("output", "message"),
    [(OFFLINE, "Connect to the internet"), ("ERROR: No space left\nnote: …", "No space left")],
)
def test_a_failed_install_says_why_and_the_next_start_tries_again(checkout, output, message):
    checkout.write("pip-says", output)
    assert message in checkout.run(status=1)
    assert "ERROR" in (checkout.folder / ".venv" / "install.log").read_text(encoding="utf-8")
    (checkout.folder / "pip-says").unlink()
    assert checkout.run()["arguments"] == ["serve"]


def test_an_environment_that_cannot_be_made_is_named(checkout):
    checkout.write(".venv", "a file in its place")
    assert ".venv could not be made" in checkout.run(status=1)


@posix_only
def test_the_command_takes_over_the_process_and_so_gets_its_signals(checkout):
    process = checkout.start("serve")
    output, _ = process.communicate(timeout=120)
    assert json.loads(output)["pid"] == process.pid


@posix_only
def test_ending_the_set_up_ends_pip(checkout):
    checkout.write("pip-hangs", "")
    process = checkout.start("serve")
    pip = int(wait_until((checkout.folder / "pip-hangs").read_bytes, "pip to start"))
    process.terminate()
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 128 + signal.SIGTERM
    assert "Traceback" not in errors
    with pytest.raises(ProcessLookupError):
        os.kill(pip, 0)
