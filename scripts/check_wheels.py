"""Check that the set-up needs no compiler, on each system and Python that docs/install.md names.

    .venv/bin/python -m scripts.check_wheels

It resolves with the set-up's own options. uv stands in for pip, which cannot be told to read a
dependency's conditions as another system would.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from uv import find_uv_bin

from scripts.bootstrap import ROOT, packages, pythons

SYSTEMS = {
    "Windows x64": ("x86_64-pc-windows-msvc", ""),
    "macOS 12, Intel": ("x86_64-apple-darwin", "12.0"),
    "macOS 15, Intel": ("x86_64-apple-darwin", "15.0"),
    "macOS 12, Apple": ("aarch64-apple-darwin", "12.0"),
    "macOS 15, Apple": ("aarch64-apple-darwin", "15.0"),
    "Linux x64": ("x86_64-manylinux_2_28", ""),
    "Linux ARM64": ("aarch64-manylinux_2_28", ""),
}
"""uv's name for each, and the version of macOS."""

TESTED_FALLBACKS = {
    "autobahn==24.4.2",
    "autobahn==25.9.1",
    "cryptography==48.0.1",
    "pyopenssl==26.2.0",
}
"""To add one, install it and run tests/system/test_sizes.py and test_notifications.py."""

_AT_ONCE = 4
# Looked up before the threads start: in Python 3.11 `sysconfig` is not safe for them.
_UV = find_uv_bin()


class Unresolved(Exception):
    pass


def resolve(system: str, python: str, *wanted: str) -> dict[str, str]:
    platform, macos = SYSTEMS[system]
    command = [_UV, "pip", "compile", "--quiet", "--system-certs"]
    command += ["--python", sys.executable, "--python-version", python]
    command += ["--python-platform", platform, *wanted]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise Unresolved(done.stderr.strip()[-1000:] or f"uv ended with code {done.returncode}.")
    return packages.versions_in(done.stdout)


def fallbacks(versions: dict[str, str]) -> set[str]:
    """All that is not as pinned. Without a pin, a package would not be held to its wheels."""
    pins = packages.pins()
    return {f"{name}=={version}" for name, version in versions.items() if pins.get(name) != version}


def resolution_faults(folder: Path, system: str, python: str) -> list[str]:
    target = f"{system}, Python {python}"
    project = ["pyproject.toml", f"--constraint={folder / 'ceilings.txt'}", *packages.wheels_only()]
    try:
        resolve(system, python, str(folder / "builders.txt"), "--only-binary=:all:")
        older = fallbacks(resolve(system, python, *project))
        older |= fallbacks(resolve(system, python, *project, "--extra=dev"))
    except Unresolved as error:
        return [f"{target}: {error}"]
    sys.stdout.write(f"{target}: {', '.join(sorted(older)) or 'as pinned'}\n")
    return [
        f"{target}: {untested} is neither in constraints.txt nor a tested fallback."
        for untested in sorted(older - TESTED_FALLBACKS)
    ]


def write_requirements(folder: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    # Hatchling asks for `editables` in an editable install.
    builders = [*project["build-system"]["requires"], "editables"]
    (folder / "builders.txt").write_text("\n".join(builders), encoding="utf-8")
    (folder / "ceilings.txt").write_text(packages.ceilings(), encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(_AT_ONCE) as pool:
        folder = Path(name)
        write_requirements(folder)
        checks = []
        for system, python in product(SYSTEMS, sorted(pythons.VERSIONS)):
            checks.append(pool.submit(resolution_faults, folder, system, python))
        faults = [fault for check in checks for fault in check.result()]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
