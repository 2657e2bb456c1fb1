"""An edit or an overrule says what has changed, and tells players no secret by that."""

import pytest

from combat.site.languages import voice
from rules.basics.figures import GM, GM_VIEWER
from rules.engine.events import Event, Phrase, Quote
from rules.engine.storage import formats
from rules.engine.views import fight_views
from rules.testing.table import ANNA
from tests.rules.melee.field import Field, example_of_the_source
from tests.rules.zones.scene import Scene


def last(table, words, seat=GM):
    return [line for line in table.log(seat) if words in line][-1]


def in_german(event):
    (stored,) = formats.load_events(formats.dump([event]))
    return fight_views.log_line(stored, voice("de", GM_VIEWER)).text


def test_an_edit_names_each_value_before_and_after_in_the_readers_language():
    scene = Scene().foe().begin()
    scene.answer("edit_figure", "Orc", stamina=9, damage="2d4", leader=True)
    assert scene.log()[-1] == (
        "Orc is edited. Stamina: 20 → 9; Damage: 1d6 → 2d4; Leader: no → yes"
    )
    assert "Ausdauer: 20 → 9; Schaden: 1W6 → 2W4; Anführer: nein → ja" in in_german(
        scene.events[-1]
    )


@pytest.mark.parametrize(
    ("kind", "figure", "values", "said"),
    [
        ("set_health", "Ada", {"stamina": 17}, "Stamina left: 20 → 17"),
        ("set_health", "Ada", {"stamina": "-3"}, "takes 3 damage (20 → 17)"),
        ("edit_own_figure", "Ada", {"armour": 2}, "Armour: 0 → 2"),
        ("situation", "Orc", {"cover": "full"}, "Cover: No cover → Full cover"),
        ("edit_zone", None, {"name": "Court"}, "Name: Yard → Court"),
        ("set_border", None, {"obstacle": "Gate"}, "Obstacle, if any: – → Gate"),
        ("set_border", None, {"guarded_actions": 3}, "(While foes guard it): 1 → 3"),
        ("set_order", None, {"first": GM}, "Who opens each round: Anna → GM"),
    ],
)
def test_everyone_reads_what_is_open(kind, figure, values, said):
    scene = Scene().foe().begin()
    scene.answer(kind, figure, **values)
    assert last(scene, said, ANNA) == last(scene, said)


@pytest.mark.parametrize(
    ("kind", "figure", "values", "said"),
    [
        ("settings", None, {"odds": False}, "Show chances: yes → no"),
        ("notes", None, {"notes": "A trap"}, "Notes: – → A trap"),
        ("death_table", None, {"wording_1": "Ouch"}, "Your wording (1–3: A graze): – → Ouch"),
        ("edit_figure", "Ada", {"notes": "Cursed"}, "GM notes: changed"),
        ("edit_figure", "Orc", {"shown_name": "Monk"}, "Name shown to players: – → Monk"),
        ("set_health", "Orc", {"stamina": 7}, "Stamina left: 20 → 7"),
        ("situation", "Orc", {"actions_left": 1}, "Actions left: 3 → 1"),
        ("situation", "Spy", {"unaware": True}, "Unaware: no → yes"),
        ("add_ability", "Orc", {"name": "Roar"}, "Abilities: – → Roar"),
    ],
)
def test_only_the_gm_reads_what_is_secret(kind, figure, values, said):
    scene = Scene(foe_values="words").foe(actions=3).foe("Spy", hidden=True).begin()
    scene.answer(kind, figure, **values)
    assert last(scene, said)
    assert not [line for line in scene.log(ANNA) if "→" in line or said in line]


def test_players_read_the_open_part_of_an_overrule_under_the_shown_name():
    scene = Scene(foe_values="none").foe(actions=3).foe("Lich").begin()
    scene.answer("edit_figure", "Lich", shown_name="Monk")
    scene.answer("situation", "Ada", flanks=scene.id("Lich"))
    scene.answer("situation", "Orc", actions_left=2, unaware=True)
    assert scene.log(ANNA)[-2:] == [
        "The GM changes the situation of Ada. Is in the flank of: Nobody → Monk",
        "The GM changes the situation of Orc. Unaware: no → yes",
    ]


def test_an_edited_ability_is_named():
    scene = Scene()
    scene.answer("add_ability", "Ada", name="Roar")
    scene.answer("edit_ability", "Ada", uses=2)
    assert scene.log()[-1].endswith("Roar – Uses: 0 → 2")


def test_long_notes_are_cut_to_where_they_differ():
    scene = Scene()
    scene.answer("notes", notes="word\n" * 100 + "north")
    scene.answer("notes", notes="word\n" * 100 + "south")
    assert scene.log()[-1].endswith("Notes: …word word word north → …word word word south")


def test_a_melee_overrule_says_what_it_changes():
    field = example_of_the_source()
    field.answer("set_scene", wall=True)
    field.answer("set_series", 1, blows=1)
    field.answer("set_result", 2, result=1250)
    for said in ("There is a wall: no → yes", "Blows left: 4 → 1", "Check result: 1300 → 1250"):
        assert last(field, said, ANNA)


def test_a_secret_result_stays_secret_when_it_is_overruled():
    field = Field(3, secret_rolls=True).begin().form("Trantor", 2400, 1100, 1700, 1000)
    field.answer("set_group", 3, group="1")
    field.answer("set_result", 2, result=1650)
    assert last(field, "1700 → 1650")
    assert last(field, "steps in for Orc 2", ANNA).endswith("Set the formation result.")
    # Orc 2 has the better result, and still comes second.
    assert last(field, "steps in for Orc 3", ANNA).endswith("Orc 3 → Orc 1, Orc 2")


def test_a_line_of_an_earlier_version_reads_as_it_did():
    old = Event(Phrase("fight.settings", {}), 1, "gm")
    assert fight_views.log_line(old, voice("en", GM_VIEWER)).text == "The GM changes the settings."


def test_an_imported_label_is_no_format_string():
    assert (
        voice("en")(Quote("{a.__class__} {a:>9} {a}", facts={"a": 1})) == "{a.__class__} {a:>9} 1"
    )


def test_an_overruled_result_betrays_no_secret_effect():
    field = Field(3).begin()
    field.answer(
        "add_condition", "Trantor", text="hex", modifies="checks", amount="-100", secret=True
    )
    field.form("Trantor", 2400, 1100, 1700, 1000)
    field.answer("set_result", "Trantor", result=2200)
    assert last(field, "Check result: 2300 → 2200", GM)
    assert last(field, "Check result: 2400 → 2300", ANNA)
