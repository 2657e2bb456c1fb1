"""Installed as a user would, into a new environment that holds nothing of the checkout."""

import re

import pytest

from tests.cast import Group
from tests.server import ROOT, free_port, missing
from tests.system.programs import program
from tests.system.watching import as_browser, play_on
from tests.wheel import build_wheel, installer


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Replaces Kampftisch in one environment, whose dependencies are fetched only once."""
    return installer(tmp_path_factory.mktemp("environment"))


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


def test_the_wheel_serves_styles_scripts_and_german(install, brand_new, tmp_path):
    command = install(build_wheel(tmp_path))

    assert_serves_everything(brand_new, command)
    url = f"postgres://127.0.0.1:{free_port()}/kampftisch"
    assert "`server` extra" in brand_new.refusal("serve", command=command, DATABASE_URL=url)


def test_an_install_from_git_serves_styles_scripts_and_german(install, on_sqlite):
    program("git", "git")
    if not (ROOT / ".git").exists():
        missing("The git repository", "Run the tests in a clone.")
    assert_serves_everything(on_sqlite, install(f"git+{ROOT.resolve().as_uri()}"))
