"""Fights that an earlier revision of the rule set has stored."""

import pytest

from rules.engine.storage import formats
from rules.zones.ruleset import ZONES
from tests.rules.zones.scene import Scene

# Ada has spent two of three actions on a wall, and has a hold on the orc.
REVISION_0 = b"""{
  "format": 1, "ruleset": "zones", "salt": "salt", "phase": "running", "clock": 3,
  "options": {"poison_dice": 2, "strangle_damage": "1d4"},
  "seats": [{"id": "gm", "name": ""}, {"id": "s1", "name": "Anna"}],
  "figures": {
    "a": {"id": "a", "kind": "k1", "origin": "a", "name": "Ada", "side": "Heroes",
          "player": true, "seat": "s1", "sheet": {"stamina": 20}, "health": {"stamina": 20}},
    "o": {"id": "o", "kind": "k2", "origin": "o", "name": "Orc", "side": "Foes",
          "sheet": {"stamina": 20}, "health": {"stamina": 20}}
  },
  "state": {
    "zones": [{"id": "y", "name": "Yard"}, {"id": "h", "name": "Hall"}],
    "borders": [{"ends": ["y", "h"], "actions": 3}],
    "stances": {"a": {"zone": "y", "crossing": "h", "progress": 2}, "o": {"zone": "y"}},
    "holds": {"a": "o"}, "first": "s1", "active": "s1"
  }
}"""


def stored():
    scene = Scene()
    scene.fight = formats.load(ZONES, REVISION_0)
    return scene


def test_a_stored_crossing_goes_on_where_it_was():
    scene = stored()
    assert scene.stance("Ada").crossings == {"h": 2}
    scene.act("Ada", "move", "Hall")
    assert scene.where("Ada") == "Hall"


def test_a_stored_fight_keeps_its_holds_and_numbers():
    scene = stored()
    assert scene.marks("Orc") == ["held fast"]
    assert scene.fight.options.strangle_damage == "1d4"
    scene.answer("deal_harm", figures=["a"], harm="poison")
    assert scene.shown(scene.prompt("poison_check"))["fields"][1]["formula"] == "2d6"


@pytest.mark.parametrize("revision", [0, 1])
@pytest.mark.parametrize(("named", "bonus"), [(b"", 2), (b'"cover_bonus": 3, ', 3)])
def test_a_stored_fight_keeps_the_cover_that_it_was_played_with(revision, named, bonus):
    snapshot = REVISION_0.replace(b'"options": {', b'"revision": %d, "options": {' % revision)
    snapshot = snapshot.replace(b'"options": {', b'"options": {' + named)
    assert formats.load(ZONES, snapshot).options.cover_bonus == bonus


def test_new_fights_get_todays_cover_unless_a_house_rule_names_another():
    scene = Scene()
    scene.reload()
    assert scene.fight.options.cover_bonus == 1
    assert formats.load_house_rules(ZONES, {"revision": 1}) == {}
    assert formats.load_house_rules(ZONES, {"revision": 1, "cover_bonus": 2}) == {"cover_bonus": 2}
