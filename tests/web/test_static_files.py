"""Styles and scripts reach the browser as they are written, compressed, with no build step."""

import gzip
import re

import pytest
from django.test import Client

from combat.rendering.templating import versioned_static
from combat.site import folders, static_files
from rules.registry import RULESETS, assets_of

ASSETS = {key: assets_of(rules) for key, rules in RULESETS.items()}


@pytest.fixture(autouse=True)
def _as_in_production(settings):
    settings.WHITENOISE_AUTOREFRESH = False


def test_every_style_and_script_is_served_as_written_and_for_good():
    files = {
        path.relative_to(folders.STATIC).as_posix(): path
        for path in folders.STATIC.rglob("*")
        if path.suffix in (".css", ".js")
    }
    for key, assets in ASSETS.items():
        files[f"rulesets/{key}/board.css"] = assets / "board.css"
    assert {"js/morph.js", "rulesets/zones/board.css"} <= set(files)

    client = Client()
    for name, path in files.items():
        reply = client.get(versioned_static(name))
        assert reply.getvalue() == path.read_bytes(), name
        packed = client.get(versioned_static(name), headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(packed.getvalue()) == path.read_bytes(), name
        assert "immutable" in reply["Cache-Control"]
        assert reply["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("name", ["board.html", "de.po"])
def test_a_rule_sets_other_assets_are_not_served(name):
    assert (ASSETS["melee"] / name).exists()
    assert Client().get(versioned_static(f"rulesets/melee/{name}")).status_code == 404


def test_any_edit_gives_all_files_a_new_address(tmp_path):
    module = tmp_path / "js" / "imported.js"
    module.parent.mkdir()
    module.write_text("export const a = 1;")
    before = static_files.version([tmp_path])
    module.write_text("export const a = 2;")
    assert static_files.version([tmp_path]) != before


def test_no_colour_needs_a_browser_newer_than_ios_16_0():
    folders_with_styles = [folders.STATIC, *ASSETS.values()]
    sheets = [path for folder in folders_with_styles for path in folder.rglob("*.css")]
    assert len(sheets) > 5
    for path in sheets:
        rules = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        assert not re.search(r"light-dark\(|color-mix\(|oklch\(", rules), path.name
