"""Styles and scripts reach the browser as they are written."""

import pytest
from django.test import Client

from combat.rendering.templating import versioned_static
from combat.site import folders, static_files


@pytest.fixture(autouse=True)
def _as_in_production(settings):
    settings.WHITENOISE_AUTOREFRESH = False


def test_every_style_and_script_is_served_unaltered_and_for_good():
    files = {
        path.relative_to(folders.STATIC).as_posix(): path
        for path in folders.STATIC.rglob("*")
        if path.suffix in (".css", ".js")
    }
    for key, assets in folders.RULESET_ASSETS.items():
        files[f"{key}/board.css"] = assets / "board.css"
    assert {"js/morph.js", "zones/board.css"} <= set(files)

    client = Client()
    for name, path in files.items():
        reply = client.get(versioned_static(name))
        assert reply.getvalue() == path.read_bytes()
        assert "immutable" in reply["Cache-Control"]


@pytest.mark.parametrize("name", ["board.html", "de.po"])
def test_a_rule_sets_other_assets_are_not_served(name):
    assert (folders.RULESET_ASSETS["melee"] / name).exists()
    assert Client().get(versioned_static(f"melee/{name}")).status_code == 404


def test_any_edit_gives_all_files_a_new_address(tmp_path):
    module = tmp_path / "js" / "imported.js"
    module.parent.mkdir()
    module.write_text("export const a = 1;")
    before = static_files.version([tmp_path])
    module.write_text("export const a = 2;")
    assert static_files.version([tmp_path]) != before
