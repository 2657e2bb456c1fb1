from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from msgspec import ValidationError, convert

from rules.basics.text import Refusal
from rules.engine.editable import revised
from rules.zones.mechanics.weapons import Weapon, read_weapons
from rules.zones.options import Options
from rules.zones.ruleset import ZONES
from rules.zones.sheet import Sheet, weapons_of
from tests.rules.zones.scene import Scene


@pytest.mark.parametrize(
    ("roll", "kind"),
    [(8, "gets_through"), (7, "stumbles"), (6, "stumbles"), (5, "held_back")],
)
def test_z1_eight_succeeds_six_and_seven_are_partial_and_five_fails(roll, kind):
    scene = Scene().foe()
    scene.answer("set_border", start=scene.zone("Yard"), end=scene.zone("Hall"), check=True)
    scene.begin().act("Ada", "move", "Hall", roll=roll)
    assert scene.kinds()[-1] == f"zones.{kind}"


def test_z1_a_typed_total_is_the_dice_alone():
    scene = Scene(ada={"skill": 2}).foe().begin()
    with pytest.raises(Refusal, match="13 is not possible"):
        scene.act("Ada", "attack", "Orc", roll=13)
    scene.act("Ada", "attack", "Orc", roll=4, damage=1)
    assert "4 (typed) + 2 combat skill = 6" in scene.log()[-1]


def test_z1_a_partial_success_cannot_be_set_above_a_full_one():
    with pytest.raises(Refusal, match="partial success"):
        revised(Options(), {"partial": 9})


def test_z2_a_figure_carries_several_weapons_with_their_own_dice():
    scene = Scene(ada={"weapons": "Maul 2d10 two-handed"}).foe().begin()
    scene.act("Ada", "attack", "Orc", 1, roll=8, damage_1=17)
    assert scene.health("Orc").stamina == 3


def test_z2_a_weapon_that_the_figure_lacks_is_refused():
    assert Scene().foe().begin().refused("Ada", "attack", "Orc", 3) == "Z2"


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        ("Dagger 1d4 piercing", Weapon("Dagger", "1d4", piercing=True)),
        ("Dolch: 1W4 + 1, Stichwaffe", Weapon("Dolch", "1d4+1", piercing=True)),
        ("Sword +1 (d8)", Weapon("Sword +1", "1d8")),
        ("Pfeil W6 Reichweite 3 tödliches Gift", Weapon("Pfeil", "1d6", 3, poison="deadly")),
        ("Fackel 1w4 Moralwaffe", Weapon("Fackel", "1d4", morale_weapon=True)),
        ("Spear 1d6 thrown and polearm", Weapon("Spear", "1d6", 1, "polearm")),
    ],
)
def test_z2_weapons_are_read_as_people_write_them(line, weapon):
    assert read_weapons(line) == (weapon,)


@pytest.mark.parametrize("text", ["Dagger", "1d4", "Dagger 1d4 pircing", "Club 1d0", "A d4;" * 7])
def test_z2_a_weapon_that_cannot_be_read_is_refused_in_forms_and_files(text):
    with pytest.raises(Refusal):
        revised(Sheet(), {"weapons": text})
    with pytest.raises(ValidationError):
        convert({"weapons": text}, Sheet)


def test_z2_the_main_weapon_takes_its_traits_from_the_sheet():
    assert weapons_of(Sheet(damage="1d8", range=2, piercing=True)) == (
        Weapon("", "1d8", 2, piercing=True),
    )


@pytest.mark.parametrize(("armour_class", "armour"), [(8, 0), (10, 0), (11, 1), (12, 1), (15, 3)])
def test_a_d20_creature_gets_half_its_armour_class_above_ten(armour_class, armour):
    values = ZONES.sheet_from_d20(7, armour_class, "1d6+2")
    assert values == {"stamina": 7, "armour": armour, "damage": "1d6+2"}


def test_editing_a_sheet_keeps_the_harm_that_was_done():
    scene = Scene().foe().begin()
    scene.answer("set_health", "Ada", stamina=9)
    harm = scene.figure("Ada").sheet.stamina - 9
    scene.answer("edit_figure", "Ada", stamina=30)
    scene.answer("edit_figure", "Bo", stamina=30)
    assert (scene.health("Ada").stamina, scene.health("Bo").stamina) == (30 - harm, 30)


def test_the_rulebook_has_every_rule():
    ids = [rule.id for chapter in ZONES.rulebook.chapters for rule in chapter.rules]
    assert ids == [f"Z{number}" for number in range(1, 33)]


def test_the_examples_weapons_have_the_same_traits_in_german():
    with (Path(__file__).parents[3] / "rules" / "zones" / "assets" / "de.po").open("rb") as file:
        german = read_po(file)
    for line in ("Dagger 1d4 piercing", "Torch 1d4 morale"):
        [english], [translated] = read_weapons(line), read_weapons(german[line].string)
        assert translated[1:] == english[1:]
        assert translated.name != english.name


def test_the_rulebook_says_whose_each_rule_is():
    rules = {rule.id: rule for chapter in ZONES.rulebook.chapters for rule in chapter.rules}

    def origins(rule_id):
        return {str(clause.origin) for clause in rules[rule_id].clauses}

    assert origins("Z2") == {"Source", "House rule"}
    assert origins("Z26") == {"Source"}
    assert origins("Z28") == {"House rule"}
    assert "departs from the source" in str(rules["Z28"].clauses[0].text)
    for rule_id in ("Z1", "Z3", "Z13"):
        assert any("another post" in str(clause.text) for clause in rules[rule_id].clauses)


@pytest.mark.parametrize(
    ("line", "name", "damage"),
    [
        ("Axt 1W+2", "Axt", "1d6+2"),
        ("Keule 2W", "Keule", "2d6"),
        ("Musket 1d8!+1 range 2", "Musket", "1d8!+1"),
        ("3D blade 1d4", "3D blade", "1d4"),
    ],
)
def test_a_weapon_takes_short_and_exploding_dice(line, name, damage):
    (weapon,) = read_weapons(line)
    assert (weapon.name, weapon.damage) == (name, damage)
