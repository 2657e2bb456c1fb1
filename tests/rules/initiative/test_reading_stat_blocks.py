"""I8: what can be rolled in a stat block, and which of it is damage."""

import pytest

from rules.initiative import stat_block
from rules.initiative.sheet import MAX_STAT_BLOCK
from rules.initiative.stat_block import rollables
from tests.rules.initiative.scene import Scene


def read(text):
    return [(str(one.formula), one.use) for one in rollables(text)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Schaden 2+1W6", [("1d6+2", "damage")]),
        ("INI 11+1W6", [("1d6+11", "other")]),
        ("Hit: 7 (1d8 +\n3) piercing damage", [("1d8+3", "damage")]),
        ("Hit: 7 (1d8\n+ 3) piercing damage", [("1d8+3", "damage")]),
        ("Sling 1d4 damage\n+3 to hit", [("1d4", "damage"), ("3", "attack")]),
        ("Level 3 - 2d6 damage", [("2d6", "damage")]),
        ("Hit: 1 piercing damage", [("1", "damage")]),
        ("Treffer: 1 Stichschaden plus 2 (1W4) Giftschaden", [("1", "damage"), ("1d4", "damage")]),
        ("Waffe: Knüppel, Schaden 3", [("3", "damage")]),
        ("If it takes 14 damage or less, or 25 or more damage at once", []),
        ("a lasting -1 penalty", []),
        ("It gains a +2 bonus to AC, or +1 to its AC, and has a +1 longsword", []),
        ("einen Malus von \u22121 und einen +2-Bonus", []),
        ("It has a +7 bonus to hit", [("7", "attack")]),
    ],
)
def test_a_number_is_read_as_its_sentence_means_it(text, found):
    assert read(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "takes 10 (3d6) fire damage",
        "2d6 points of cold damage",
        "1d6 Acid, Cold, or Fire damage",
        "1d8 + 3 piercing\ndamage",
        "5 (1W6+2)\nHiebschaden",
        "7 (2W6) gleißenden oder nekrotischen Schaden",
        "Force damage equal to 1d8",
        "Feuerschaden in Höhe von 3W6",
        "Damage: 1d8",
        "Dmg 1d8",
        "Hit: 7 (1d8 + 3)",
        "Säbel: AT 12 PA 8 TP 1W6+3",
        "1W6 SP",
        "Melee longsword +5 (1d8+3/19-20)",
        "Bite +4 to hit, 1d6",
        "Breath 3d6 fire",
    ],
)
def test_dice_are_damage_where_the_text_says_so(text):
    assert rollables(text)[-1].use == "damage"


@pytest.mark.parametrize(
    "text",
    [
        "It lasts 1d4 hours",
        "It calls 3d6 wolves that deal no damage",
        "It calls 1d4 fire elementals",
        "On a hit: 1d4 rounds of fire damage",
        "Sie nimmt 1W4 Runden Schaden",
        "It subtracts 1d4 from damage rolls",
        "It reduces the damage by 1d10",
        "1d4 Strength damage",
        "After 1d4 days it regains all its hit points",
        "Hit Points 13 (3d8)\nDamage Immunities poison",
        "TP 7 (2W6)\nSchadensresistenzen Feuer",
        "RK 13, TP 2W8",
        "Number appearing 1d6\nDamage: by weapon",
        "Sie erhält 2W4 temporäre Trefferpunkte",
        "Jeder Kopf hat 2W6 Trefferpunkte",
        "Treasure 2d6",
        "Ork\nTrefferpunkte: 2W8+2\nRüstung 3",
        "It prevents 2d6 damage",
        "Der Schild absorbiert 4 (1W8) Feuerschaden",
    ],
)
def test_any_other_dice_only_roll(text):
    assert [one.use for one in rollables(text)] == ["other"]


@pytest.mark.parametrize(
    "text", ["Heals 2d4 + 3.", "regains 10 (3d6) hit points", "erhält 2W8 Trefferpunkte zurück"]
)
def test_healing_is_known_by_its_usual_words(text):
    assert [one.use for one in rollables(text)] == ["healing"]


def test_dice_that_are_no_damage_leave_the_selected_figures_alone():
    scene = Scene(Ada=20)
    scene.enter("Vampire", 5, stat_block="It calls 3d6 wolves.")
    scene.answer("roll_stat", "Vampire", figures=[scene.id("Ada")])
    assert scene.hit_points("Ada") == 10


@pytest.mark.parametrize("unit", ["1w ", "+1 ", "1w damage ", "-1 penalty "])
def test_each_number_is_judged_by_a_bounded_stretch_of_text(unit, monkeypatch):
    judged = []
    use = stat_block._use

    def noting(formula, before, after, *more):
        judged.append(len(before) + len(after))
        return use(formula, before, after, *more)

    monkeypatch.setattr(stat_block, "_use", noting)
    rollables.__wrapped__(unit * (MAX_STAT_BLOCK // len(unit)))
    assert 0 < max(judged) <= 2 * stat_block.CONTEXT
    assert len(judged) <= 2 * stat_block.MAX_ROLLS


def test_listing_the_prompts_reads_no_stat_block_through():
    scene = Scene(Ada=20)
    scene.enter("Orc", 5, stat_block="1w " * 2600)
    rollables.cache_clear()
    assert scene.prompts("roll_stat")
    assert rollables.cache_info().misses == 0


def test_a_block_has_a_bounded_number_of_lines_and_rolls_and_keeps_all_its_text():
    text = "1w\n" * 2600
    lines = stat_block.lines_of(text)
    assert (len(lines), len(rollables(text))) == (stat_block.MAX_LINES, stat_block.MAX_ROLLS)
    assert " ".join(lines).split() == text.split()
