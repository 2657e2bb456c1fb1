"""When a rule set renames what it stores, every place that holds it follows."""

import json
from typing import Annotated

import pytest
from msgspec import Struct

from combat.models import Table
from combat.selectors import tables
from rules.api import Card, Meter
from rules.basics.text import Text
from rules.engine.editable import Editable
from rules.engine.fight import TableOptions
from rules.engine.storage.upgrades import Upgrade
from rules.registry import RULESETS
from tests.rules.toy import Snowballs
from tests.web.browser import Browser
from tests.web.test_archive import import_table, send_table


class OldOptions(TableOptions, frozen=True, kw_only=True):
    wind: Annotated[int, Editable(Text("Wind"))] = 0


class Before(Snowballs):
    options_type = OldOptions


class Sheet(Struct, frozen=True):
    skill: Annotated[int, Editable(Text("Skill"), 0, 9)] = 0
    coats: Annotated[int, Editable(Text("Coats"), 1, 9)] = 2


class Health(Struct, frozen=True):
    warm: Annotated[int, Editable(Text("Warm coats"), 0, 9)]


class Options(TableOptions, frozen=True, kw_only=True):
    gale: Annotated[int, Editable(Text("Gale"))] = 0
    slush: Annotated[bool, Editable(Text("Slush"))] = True


def renaming(old, new):
    return lambda stored: {new if key == old else key: value for key, value in stored.items()}


class After(Snowballs):
    sheet_type, health_type, options_type = Sheet, Health, Options
    upgrades = (
        Upgrade(sheet=renaming("aim", "skill"), options=renaming("wind", "gale")),
        Upgrade(
            health=renaming("dry", "warm"),
            fight=lambda old: old | {"options": old["options"] | {"slush": False}},
        ),
    )

    def fresh_health(self, sheet):
        return Health(sheet.coats)

    def is_out(self, fight, figure):
        return not figure.health.warm

    def card(self, fight, figure):
        return Card([Meter(Text("Warm coats"), figure.health.warm, figure.sheet.coats)])


def install(monkeypatch, rules):
    monkeypatch.setitem(RULESETS, "toy", rules)
    for code in Table.objects.values_list("code", flat=True):
        tables.forget(code)


@pytest.fixture
def gm(group, monkeypatch):
    """The GM of a table that was played under the old rules, with a hurt hero."""
    install(monkeypatch, Before())
    browser = Browser(group.gm)
    browser.submit("library/toy/new", {"value.name": "Yeti", "value.aim": "7"})
    browser.submit("party/toy/new", {"value.name": "Pia", "value.aim": "5"})
    group.gm.start("toy")
    group.gm.answer("settings", wind=3)
    group.gm.answer("set_health", "Pia", dry=1)
    return group.gm


def export(gm):
    return Browser(gm).read("export").encode()


def settings_of(gm):
    return {field["name"]: field["default"] for field in gm.prompt("settings")["fields"]}


def assert_pia_is_whole(gm):
    pia = gm.figure("Pia")
    assert (pia["sheet"]["skill"], pia["meters"][0]["value"]) == (5, 1)


@pytest.mark.parametrize("way", ["in place", "exported before", "exported after"])
def test_snapshots_library_party_and_house_rules_are_all_upgraded(gm, monkeypatch, way):
    old_file = export(gm)
    install(monkeypatch, After())
    if way != "in place":
        gm = import_table(old_file if way == "exported before" else export(gm))

    assert_pia_is_whole(gm)
    assert (settings_of(gm)["gale"], settings_of(gm)["slush"]) == (3, False)
    assert "<dt>Skill</dt><dd>7</dd>" in Browser(gm).read("library/toy")
    gm.start("toy")
    assert_pia_is_whole(gm)
    assert (settings_of(gm)["gale"], settings_of(gm)["slush"]) == (3, True)


def test_a_change_after_the_upgrade_keeps_the_rest(gm, monkeypatch):
    install(monkeypatch, After())
    gm.answer("edit_figure", "Pia", notes="brave")
    gm.answer("settings", odds=False)
    gm.start("toy")
    assert_pia_is_whole(gm)
    assert (settings_of(gm)["gale"], settings_of(gm)["odds"]) == (3, False)


def test_what_a_later_revision_stored_is_refused_with_a_message(gm, monkeypatch):
    install(monkeypatch, After())
    gm.answer("edit_figure", "Pia", notes="brave")
    new_file = export(gm)
    install(monkeypatch, Before())
    assert "newer version" in gm.get().body["message"]
    assert b"newer version" in Browser(gm).get(f"/t/{gm.code}/party/toy").content
    assert "newer version" in send_table(json.loads(new_file)).json()["message"]
