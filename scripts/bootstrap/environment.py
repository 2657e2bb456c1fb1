"""Makes `.venv`, mends it, and installs again when the dependencies change."""

from __future__ import annotations

import hashlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from . import ROOT, SetupFailed, packages, pythons

FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

_RECORD = FOLDER / "installed.json"
_CEILINGS = FOLDER / "ceilings.txt"
_LOG = FOLDER / "install.log"

_PROBE = """
import importlib.util, json, sys, sysconfig
if sys.version_info >= (3, 11) and sys.prefix != sys.base_prefix:
    if importlib.util.find_spec("pip"):
        print(json.dumps(sysconfig.get_path("purelib")))
"""
_NETWORK_TROUBLE = re.compile(r"connection broken|ConnectionError|ProxyError|SSLError|timed out")


def prepare(*, dev: bool) -> None:
    """If all is in place, this costs one start of Python, and needs no network."""
    record = _read_record()
    site = _site_packages()
    if site is None or not _packages_in(site).issuperset(record.get("packages", [])):
        site = _create()
        record = {}

    dependencies = _digest("pyproject.toml", "constraints.txt")
    if record.get("dependencies") == dependencies and (record.get("dev") or not dev):
        return
    _say("Installing into .venv. The first time takes a minute.")
    _install(".[dev]" if dev else ".")
    _link_checkout(site)
    pinned = _packages_in(site) & set(packages.pins())
    record = {"dependencies": dependencies, "dev": dev, "packages": sorted(pinned)}
    _RECORD.write_text(json.dumps(record), encoding="utf-8")


def _read_record() -> dict[str, Any]:
    """It is written last, so an installation that broke off has none, or an outdated one."""
    try:
        return dict(json.loads(_RECORD.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}


def _site_packages() -> Path | None:
    """None if the environment's Python is missing, does not start, is too old or has no pip."""
    answer = pythons.output_of([str(PYTHON), "-P", "-c", _PROBE])
    if not answer.startswith('"'):
        return None
    return Path(json.loads(answer))


def _packages_in(site: Path) -> set[str]:
    return {packages.canonical(path.name) for path in site.glob("*")}


def _digest(*names: str) -> str:
    digest = hashlib.sha256()
    for name in names:
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def _create() -> Path:
    python = pythons.find()
    if FOLDER.exists():
        _say(".venv is incomplete or no longer works, so it is made anew. No table is kept there.")
    done = _run([*python, "-m", "venv", "--clear", str(FOLDER)])
    site = _site_packages()
    if done.returncode or site is None:
        raise SetupFailed(
            f"{FOLDER} could not be made: {_last_line(done.stdout)}\n"
            "Stop whatever runs from it and delete it, or move Kampftisch to a folder of your own."
        )
    return site


def _install(project: str) -> None:
    _CEILINGS.write_text(packages.ceilings(), encoding="utf-8")
    # Without upgrading, pip would be content with whatever older version is there.
    options = ["--upgrade", "--upgrade-strategy=eager", *packages.wheels_only()]
    options += ["--constraint", str(_CEILINGS.relative_to(ROOT)), "--editable", project]
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--no-input"]
    done = _run([*pip, "install", "--prefer-binary", *options])
    _LOG.write_text(done.stdout, encoding="utf-8")
    if not done.returncode:
        return
    if _NETWORK_TROUBLE.search(done.stdout):
        problem = "The packages could not be downloaded. Connect to the internet, and start again."
    else:
        problem = (
            f"The packages could not be installed: {_last_line(done.stdout)}\n"
            "Stop Kampftisch if it is running, delete .venv, and start again."
        )
    raise SetupFailed(f"{problem}\nThe details are in {_LOG}.")


def _link_checkout(site: Path) -> None:
    """Put a relative path in place of the absolute one by which the environment finds our code.

    Python 3.11 reads this file in the locale's encoding, which on Windows garbles an umlaut. A
    relative path has none, and stays right when the folder is moved.
    """
    for link in site.glob("*kampftisch*.pth"):
        link.write_text(os.path.relpath(ROOT, site.resolve()) + "\n", encoding="utf-8")


def _run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=ROOT,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def _last_line(output: str) -> str:
    """The last error, if there is one: pip follows its errors with notes."""
    lines = [line.strip() for line in output.strip().splitlines()] or ["no reason was given"]
    errors = [line for line in lines if line.startswith("ERROR")]
    return (errors or lines)[-1]


def _say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)
