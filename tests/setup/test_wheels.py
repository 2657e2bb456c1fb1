"""Which versions pip takes, and that the check of all systems agrees, on a made-up index."""

import json
import subprocess
import sys
import zipfile

import pytest

from scripts import check_wheels
from scripts.bootstrap import packages

PROJECT = """
[build-system]
requires = []
[project]
name = "game"
version = "1"
dependencies = ["dice>=2"]
optional-dependencies = {dev = []}
"""


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """The project needs `dice`, pinned at 3. Returns a function that adds a wheel to the index."""
    (tmp_path / "pyproject.toml").write_text(PROJECT, encoding="utf-8")
    (tmp_path / "constraints.txt").write_bytes(b"dice==3\r\n")
    (tmp_path / "uv.toml").write_text(
        'no-index = true\nfind-links = ["."]\nno-cache = true', encoding="utf-8"
    )
    (tmp_path / "dice-3.tar.gz").touch()
    monkeypatch.setattr(packages, "ROOT", tmp_path)
    monkeypatch.setattr(check_wheels, "ROOT", tmp_path)
    check_wheels.write_requirements(tmp_path)

    def publish(name, version, platform="any", needs=None):
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        if needs:
            metadata += f"Requires-Dist: {needs}\n"
        with zipfile.ZipFile(tmp_path / f"{name}-{version}-py3-none-{platform}.whl", "w") as wheel:
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", metadata)
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\n")

    publish("editables", 1)
    return publish


def faults(folder, system):
    return "\n".join(check_wheels.resolution_faults(folder, system, "3.13"))


@pytest.mark.parametrize(("wheels", "taken"), [((2, 3, 4), "3"), ((1, 2, 4), "2")])
def test_pip_takes_the_pin_or_else_the_last_wheel_before_it(publish, tmp_path, wheels, taken):
    for version in wheels:
        publish("dice", version)
    command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--report=-", "dice"]
    command += [
        "--no-index",
        "--find-links=.",
        "--constraint=ceilings.txt",
        *packages.wheels_only(),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    (chosen,) = json.loads(done.stdout)["install"]
    assert chosen["metadata"]["version"] == taken


def test_the_check_finds_a_system_without_a_wheel_and_an_untested_fallback(publish, tmp_path):
    publish("dice", 3, "win_amd64")
    publish("dice", 3, "macosx_15_0_arm64")
    publish("dice", 2, "macosx_11_0_arm64")
    assert faults(tmp_path, "Windows x64") == faults(tmp_path, "macOS 15, Apple") == ""
    assert "dice==2 is neither" in faults(tmp_path, "macOS 12, Apple")
    assert "No solution" in faults(tmp_path, "macOS 12, Intel")


def test_the_check_sees_what_only_windows_needs(publish, tmp_path):
    publish("dice", 3, needs="cup; sys_platform == 'win32'")
    publish("cup", 1)
    assert faults(tmp_path, "Linux x64") == ""
    assert "cup==1 is neither" in faults(tmp_path, "Windows x64")
