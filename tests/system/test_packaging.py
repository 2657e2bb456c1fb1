"""Installed as a user would, into a new environment that holds nothing of the checkout."""

import re
import subprocess
import sys

import pytest

from tests.cast import Group
from tests.server import ROOT, free_port, missing
from tests.system.programs import program
from tests.system.watching import as_browser, play_on


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Replaces Kampftisch in one environment, whose dependencies are fetched only once."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]

    def from_source(source):
        run(*pip, "uninstall", "--yes", "kampftisch")
        run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", source)
        return (str(folder / "bin" / "kampftisch"),)

    return from_source


def assert_serves_everything(installation, command):
    with installation.server(command=command) as server, server.http() as http:
        home = http.get("/").text
        linked = re.findall(r'(?:href|src)="(/(?:assets|static)/[^"]+)"', home)
        linked += [icon["src"] for icon in http.get("/manifest.webmanifest").json()["icons"]]
        replies = {address: http.get(address) for address in linked}
        assert [address for address, one in replies.items() if not one.is_success] == []
        kinds = {one.headers["Content-Type"].split(";")[0] for one in replies.values() if one.text}
        assert {"text/css", "text/javascript"} <= kinds

        group = Group(http)
        play_on(group.gm)
        as_browser(http, group.anna)
        page = http.get(f"/t/{group.code}", headers={"Accept-Language": "de"}).text
        assert '<html lang="de"' in page
        assert "Aufstellung" in page


def test_the_wheel_serves_styles_scripts_and_german(install, on_sqlite, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    command = install(wheel)

    assert_serves_everything(on_sqlite, command)
    url = f"postgres://127.0.0.1:{free_port()}/kampftisch"
    assert "`server` extra" in on_sqlite.refusal("serve", command=command, DATABASE_URL=url)


def test_an_install_from_git_serves_styles_scripts_and_german(install, on_sqlite):
    program("git", "git")
    if not (ROOT / ".git").exists():
        missing("The git repository", "Run the tests in a clone.")
    assert_serves_everything(on_sqlite, install(f"git+{ROOT.resolve().as_uri()}"))
