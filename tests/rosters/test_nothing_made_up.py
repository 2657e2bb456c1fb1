"""A value is read from the file, or the shell and the preview name the figures that lack it."""

import argparse
import json

import pytest

from combat.site.commands import roster
from tests.rosters.reading import read, read_encounters, say, workbook
from tests.rosters.test_obsidian import block, listed
from tests.rosters.trackers import FORD, LEECH, combatant


@pytest.fixture
def shell(tmp_path, capsys):
    """What `kampftisch roster` prints, and its remarks."""

    def run(content, key):
        file = tmp_path / "foes"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        assert roster.run(argparse.Namespace(file=file, ruleset=key)) == 0
        printed, remarks = capsys.readouterr()
        return json.loads(printed), remarks

    return run


def values(printed, *keys):
    return [(one["name"], *(one["sheet"][key] for key in keys)) for one in printed["figures"]]


@pytest.mark.parametrize(
    ("key", "headings", "health", "defence"),
    [
        ("initiative", "HP,AC,Init", "Hit points 10", "Defence 10"),
        ("zones", "HP,AC,Morale", "Stamina 6", "Armour 0"),
        ("melee", "HP,Parry,Attack", "Overall condition 1400", "Parry base 900"),
    ],
)
@pytest.mark.parametrize("nothing", ["", "-", "N/A", "?"])
def test_an_empty_cell_is_named_with_its_figure(shell, key, headings, health, defence, nothing):
    content = f"Name,{headings}\nElk,9,12,8\nImp,{nothing},12,8\nBat,9,{nothing},8"
    _, remarks = shell(content, key)
    assert f"Imp: {health}." in remarks
    assert f"Bat: {defence}." in remarks
    assert "Elk" not in remarks


def test_a_missing_column_is_named_once_for_all(shell):
    _, remarks = shell("Name,HP\nElk,9\nImp,4", "initiative")
    assert remarks == (
        "Not found in the file, and so as for a new figure,"
        " in every row: Defence 10, Initiative 0.\n"
    )


def test_however_many_figures_lack_a_value_each_is_named(shell):
    rows = "".join(f"Imp {number},,12\n" for number in range(60))
    _, remarks = shell(f"Name,HP,AC\nElk,9,12\n{rows}", "initiative")
    assert all(f"Imp {number}" in remarks for number in range(60))


def test_a_file_that_gives_everything_needs_no_remark(shell):
    assert shell("Name,HP,AC,Init\nElk,9,12,1", "initiative")[1] == ""


def test_hit_dice_without_hit_points_are_remarked_on(shell):
    ox = {"name": "Moor ox", "armor_class": 13, "hit_dice": {"value": 5, "hit_points": None}}
    midge = {"name": "Midge", "armor_class": 11, "hit_dice": {"value": None, "hit_points": 1}}
    assert "Moor ox: Hit points 10." in shell(json.dumps([ox, midge]), "initiative")[1]


def test_a_defence_that_a_program_computes_is_remarked_on(shell):
    attributes = {"ac": {"flat": None, "calc": "default"}, "hp": {"value": 3, "max": 8}}
    file = json.dumps({"name": "Warden", "system": {"attributes": attributes}})
    assert "Defence 10" in shell(file, "initiative")[1]


@pytest.mark.parametrize(("key", "health"), [("zones", "stamina"), ("initiative", "hit_points")])
def test_a_short_heading_of_many_meanings_never_wins_over_a_plain_one(shell, key, health):
    printed, remarks = shell("Name,AU,Lebenskraft\nUnke,1,17\nOlm,0,23\nLurch,4,4", key)
    assert [int(one) for _, one in values(printed, health)] == [17, 23, 4]
    assert ("“AU” is not read as “Stamina”, since “Lebenskraft” is." in remarks) == (key == "zones")


def test_it_loses_even_where_the_two_mostly_agree(shell):
    printed, _ = shell("Name,AU,HP\nUnke,4,4\nOlm,5,5\nLurch,1,9", "zones")
    assert values(printed, "stamina") == [("Unke", 4), ("Olm", 5), ("Lurch", 9)]


@pytest.mark.parametrize("key", ["zones", "melee"])
def test_alone_it_is_read_with_a_remark(shell, key):
    assert "“AU” is read as: Stamina." in shell("Name,AU\nUnke,4", key)[1]


def test_an_initiative_bonus_wins_over_what_may_be_a_rolled_initiative(shell):
    printed, _ = shell("name,hp,initiative,initiative_bonus\nElk,9,17,2", "initiative")
    assert values(printed, "initiative") == [("Elk", "2")]


def test_a_part_of_the_initiative_that_is_not_read_is_remarked_on(shell):
    file = json.dumps([{"name": "Elk", "hp": 9, "dex": 12, "initiative": {"proficiency": 1}}])
    remark = "“initiative.proficiency” is not read, though it may change “Initiative”."
    assert remark in shell(file, "initiative")[1]


def test_what_a_notes_own_stat_block_lacks_is_remarked_on(shell):
    printed, remarks = shell(f"```statblock\nname: Elk\nhp: 9\n```\n{block('Elk')}", "initiative")
    assert "in every row: Defence 10, Initiative 0." in remarks
    assert "for Elk: Defence 10, Initiative 0." in printed["encounters"][0]["remarks"][0]


def test_an_armour_class_with_a_description_is_read(shell):
    armour = [{"type": "armor", "value": 15, "desc": "old pot lids"}]
    file = json.dumps([{"name": "Scarecrow", "hit_points": 11, "armor_class": armour}])
    printed, _ = shell(file, "initiative")
    assert values(printed, "hit_points", "defence") == [("Scarecrow", "11", 15)]
    assert "old pot lids" in printed["figures"][0]["sheet"]["stat_block"]


def test_the_dice_of_a_recharge_are_no_damage(shell):
    usage = {"type": "recharge on roll", "dice": "1d6", "min_value": 5}
    actions = [{"name": "Steam", "desc": "14 (4d6) fire damage.", "usage": usage}]
    printed, _ = shell(json.dumps([{"name": "Kettle", "hp": 30, "actions": actions}]), "zones")
    assert values(printed, "damage") == [("Kettle", "4d6")]


def test_a_column_full_of_errors_skips_its_rows(shell):
    printed, _ = shell("Name,HP,AC\nElk,#REF!,12\nImp,#NV,12\nBat,3,12", "initiative")
    assert values(printed, "hit_points") == [("Bat", "3")]


GERMAN = [["Name", "LeP", "RS", "TP"], ["Keiler", 20, 2, "1W6+3"], ["Dachs", 9, 1, "1W4"]]
ENGLISH = [["Monster", "HP", "AC", "Damage"], ["Elk", 13, 16, "2d4"]]


@pytest.mark.parametrize(
    "content",
    [
        workbook(Wald=GERMAN, Wood=ENGLISH),
        "\n".join(";".join(map(str, row)) for row in [*GERMAN, *ENGLISH]),
    ],
    ids=["sheets", "one below the other"],
)
def test_each_table_is_read_by_its_own_headings(shell, content):
    assert values(shell(content, "zones")[0], "stamina", "armour", "damage") == [
        ("Keiler", 20, 2, "1d6+3"),
        ("Dachs", 9, 1, "1d4"),
        ("Elk", 13, 3, "2d4"),
    ]


def test_one_heading_may_mean_something_else_on_another_sheet(shell):
    other = [["Name", "TP", "RS"], ["Elch", 13, 1]]
    printed, remarks = shell(workbook(Wald=GERMAN, Moor=other), "zones")
    assert values(printed, "stamina", "damage")[1:] == [("Dachs", 9, "1d4"), ("Elch", 13, "1d6")]
    assert "“TP (Moor)” can mean hit points or damage. It is read as: Stamina." in remarks


def test_the_running_fight_of_improved_initiative_is_an_encounter(shell):
    running = {"RoundCounter": 4, "Combatants": [combatant("c1", LEECH, CurrentHP=1)]}
    file = {"Creatures.a": LEECH, "ImprovedInitiative.AutoSavedEncounters.default": running}
    (fight,) = shell(json.dumps(file), "initiative")[0]["encounters"]
    (leech,) = fight["figures"]
    assert (leech["sheet"]["hit_points"], leech["health"]["hit_points"]) == ("4", 1)
    assert "This fight was in round 4. Here it begins anew" in fight["remarks"][0]

    running["Combatants"] = []
    assert "encounters" not in shell(json.dumps(file), "initiative")[0]


def test_what_is_not_read_of_improved_initiative_is_named(shell):
    swift = LEECH | {"InitiativeAdvantage": True}
    mira = {"Name": "Mira", "StatBlock": LEECH, "Notes": "long " * 500}
    file = {"Creatures.a": swift, "PersistentCharacters.b": mira, "Spells.c": {"Name": "Glow"}}
    remarks = shell(json.dumps(file), "initiative")[1]
    assert "Spells are not read." in remarks
    assert "Advantage on initiative is not read: Leech." in remarks
    assert "Notes are cut off after 2000 characters." in remarks


def test_the_figures_of_an_encounter_are_named_too():
    (found,) = read_encounters(block("Elk, 9, , 1", "Imp, , 12, 1", "Bat, 1, 12, 1"))
    assert [say(remark).partition(", for ")[2] for remark in found.remarks] == [
        "Imp: Hit points 10.",
        "Elk: Defence 10.",
    ]
    (found,) = read_encounters(json.dumps(FORD), "zones")
    assert "for Leech, Mira: Damage 1d6." in say(found.remarks)


def test_a_name_that_is_found_among_the_samples_is_named():
    (found,) = read_encounters(block("Goblin"), "zones")
    assert "from the samples: Goblin." in say(found.remarks)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (block("{creature: Elk, hp: 5, ac: 13/16}"), [("1", "Elk", "", "5", 13, "2")]),
        (block("2: Elk, 5, ?, 1"), [("2", "Elk", "", "5", 14, "1")]),
        (block("[Elk, '?', 12]"), [("1", "Elk", "", "30", 12, "2")]),
        ("At dusk, `encounter: 3: Elk` come.", [("3", "Elk", "", "30", 14, "2")]),
        (
            "| 1 | `encounter: 1d4: [[Elk]], 2: Imp, 4, 11, hidden, Elk` |",
            [
                ("1d4", "Elk", "", "30", 14, "2"),
                ("2", "Imp", "", "4", 11, "0"),
                ("1", "Elk", "", "30", 14, "2"),
            ],
        ),
    ],
)
def test_what_people_write_in_obsidian(note, expected):
    library = read("Name,HP,AC,Init\nElk,30,14,2", "initiative").figures
    (found,) = read_encounters(note, library=library)
    assert listed(found) == expected


@pytest.mark.parametrize(
    "content",
    [
        "Beasts\nName,HP,Notes\nElk,9,`encounter: 2: Imp`",
        json.dumps([{"name": "Elk", "hp": 9, "notes": "`encounter: 2: Imp`"}]),
    ],
)
def test_a_roster_may_quote_an_inline_encounter(content):
    assert [one.name for one in read(content).figures] == ["Elk"]
