"""With KAMPFTISCH_DEBUG, whatever a developer edits shows on the next load."""

import re
import shutil

import pytest

from tests.cast import Group
from tests.server import ROOT, Server
from tests.system.watching import as_browser

MARK = "just-edited"


def has_groups(fight):
    return any(engagement["groups"] for engagement in fight["board"]["engagements"])


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for folder in ("combat", "locale", "rules", "static", "templates"):
        shutil.copytree(ROOT / folder, copy / folder)
    return copy


@pytest.fixture(scope="module")
def load(checkout):
    """Fetches an address, by default the GM's page of a fight that has its first groups."""
    with (
        Server(checkout / "data", KAMPFTISCH_DEBUG=1, PYTHONPATH=checkout) as server,
        server.http() as http,
    ):
        group = Group(http)
        group.gm.start("melee", "five-orcs")
        as_browser(http, group.gm)
        page = f"/t/{group.code}"
        group.gm.play_defaults(until=has_groups)
        yield lambda address=page: http.get(address).text


@pytest.mark.parametrize(
    ("template", "attribute"),
    [
        ("rules/melee/assets/board.html", 'class="melee'),
        ("rules/melee/assets/parts.html", "data-figures="),
        ("templates/boards/groups.html", "data-group="),
        ("templates/partials/figures.html", "data-figure="),
        ("templates/regions/board.html", 'id="drawing"'),
    ],
)
def test_an_edited_template_shows_without_a_restart_or_a_step(checkout, load, template, attribute):
    file = checkout / template
    original = file.read_text(encoding="utf-8")
    assert MARK not in load()
    try:
        file.write_text(original.replace(attribute, f"{MARK} {attribute}"), encoding="utf-8")
        assert MARK in load()
    finally:
        file.write_text(original, encoding="utf-8")


def test_edited_styles_show_without_a_restart(checkout, load):
    address = re.search(r'href="([^"]+/melee/board.css)"', load())[1]
    assert MARK not in load(address)
    (checkout / "rules/melee/assets/board.css").write_text(f"/* a */ .{MARK}{{}} /* b */")
    assert load(address) == f"/* a */ .{MARK}{{}} /* b */"
