"""I1 and I6 to I9: health, counters, conditions, the stat block and the end."""

import pytest

from combat.site.languages import voice
from rules import dice
from rules.basics.figures import GM, Viewer
from rules.basics.text import Refusal
from rules.engine.danger import forecast
from rules.initiative.counters import Counter, read_counters
from rules.initiative.ruleset import INITIATIVE
from rules.initiative.stat_block import rollables
from rules.testing.table import ANNA, BEN, Table
from tests.rules.initiative.scene import Scene

CLUB = "Club. Melee attack: +5 to hit. Hit: 10 (2d6 + 3) damage.\nSaves: Dex +1, Wis -2"


def three(options=None, **how):
    return Scene(options, Ada=20, Orc=15, Bo=10, **how)


def test_the_example_has_four_heroes_four_goblins_with_one_hidden_and_a_boss():
    figures = list(Table(INITIATIVE, "goblin-ambush").fight.figures.values())
    goblins = [one for one in figures if one.name == "Goblin"]
    assert [sum(one.player for one in figures), len(goblins), len(figures)] == [4, 4, 9]
    assert [sum(one.hidden for one in goblins), sum(one.is_boss for one in figures)] == [1, 1]


@pytest.mark.parametrize("sample", INITIATIVE.samples, ids=lambda sample: str(sample.name))
def test_a_samples_german_rolls_and_counts_what_its_english_does(sample):
    german = {name: voice("de")(text) for name, text in sample.sheet_texts.items()}

    def essence(stat_block, counters=""):
        rolls = [(one.formula, one.use) for one in rollables(stat_block)]
        return rolls, [counter[1:] for counter in read_counters(counters)]

    assert essence(**german) == essence(sample.sheet.stat_block, sample.sheet.counters)


def test_dice_for_hit_points_are_rolled_for_each_figure_and_only_the_gm_is_told():
    scene = Scene(Ada=20)
    scene.faces = [1, 2, 6, 6]
    scene.enter("Orc", 5, count=2, hit_points="2W6+1")
    meters = [figure["meters"][0] for figure in scene.view()["figures"][1:]]
    assert [(one["value"], one["maximum"]) for one in meters] == [(4, 4), (13, 13)]
    assert not [line for line in scene.log(ANNA) if "hit points" in line]


def test_temporary_hit_points_go_first_and_health_stops_at_both_ends():
    scene = three()
    scene.answer("set_health", "Ada", temporary=4)
    scene.adjust("7", "Ada")
    assert (scene.hit_points("Ada"), scene.figure("Ada").health.temporary) == (7, 0)
    scene.adjust("+50", "Ada")
    scene.answer("set_health", "Ada", hit_points=99)
    assert scene.hit_points("Ada") == 10
    scene.adjust("50", "Ada")
    assert (scene.hit_points("Ada"), scene.log(BEN)[-1]) == (0, "Ada falls.")


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Spell slots 4", ("Spell slots", 4, "rest")),
        ("Level 2 slots: 3/day", ("Level 2 slots", 3, "rest")),
        ("Legendary actions: 3 per round", ("Legendary actions", 3, "round")),
        ("Astralenergie 30, Rast", ("Astralenergie", 30, "rest")),
        ("Wards 1 per long rest", ("Wards", 1, "rest")),
        ("Pfeile 20 (nie)", ("Pfeile", 20, "never")),
    ],
)
def test_a_counter_is_read_as_people_write_it(line, read):
    assert read_counters(line) == (Counter(*read),)


@pytest.mark.parametrize(
    "text",
    ["Slots", "4", "Slots 0", "Slots 3 weekly", "A 1\na 2", "\n".join(f"{c} 1" for c in "ABCDEFG")],
)
def test_what_is_no_counter_is_refused(text):
    with pytest.raises(Refusal):
        three().answer("edit_figure", "Ada", counters=text)


def test_counters_refill_each_round_with_a_rest_or_never():
    scene = Scene(begin=False)
    scene.enter("Ada", 9, counters="Reactions 2 round\nSlots 2 rest\nArrows 2 never")
    scene.answer("begin")

    def left():
        return [meter["value"] for meter in scene.view(BEN)["figures"][0]["meters"][1:]]

    for counter in "012":
        scene.send(scene.prompt("count", seat=ANNA), {"counter": counter})
    with pytest.raises(Refusal, match="only 1 left"):
        scene.answer("count", counter="2", change=-2)
    assert left() == [1, 1, 1]
    scene.turns(1)
    assert left() == [2, 1, 1]
    scene.answer("end_fight")
    scene.answer("rest")
    assert left() == [2, 2, 1]


@pytest.mark.parametrize(
    ("verdict", "left"),
    [({}, 3), ({"answer": "halve"}, 7), ({"amount": "2"}, 8), ({"answer": "decline"}, 10)],
)
def test_the_gm_accepts_halves_changes_or_declines_proposed_harm(verdict, left):
    scene = three()
    scene.answer("propose_harm", "Bo", figures=[scene.id("Orc")], amount="7")
    assert (scene.hit_points("Orc"), scene.required_kinds()[0]) == (10, ("proposed_harm", GM))
    scene.answer("proposed_harm", **verdict)
    assert (scene.hit_points("Orc"), scene.required_kinds()) == (left, [("end_turn", ANNA)])


def test_of_several_targets_some_can_get_half_and_some_nothing():
    scene = three(Wolf=4, Bat=3)
    orc, wolf, bat = ids = [scene.id(name) for name in ("Orc", "Wolf", "Bat")]
    scene.answer("propose_harm", "Ada", figures=ids, amount="7")
    scene.answer("proposed_harm", halved=[wolf], spared=[bat])
    assert [figure.health.hit_points for figure in scene.fight.named([orc, wolf, bat])] == [
        3,
        7,
        10,
    ]


def test_a_condition_can_last_until_the_end_of_the_next_turn_of_whoever_is_up():
    scene = three()
    scene.answer(
        "add_condition", "Orc", text="dazed", counted_in=scene.id("Ada"), ends_at="next_end"
    )
    scene.turns(3)
    assert scene.conditions("Orc") == ["dazed"]
    scene.turns(1)
    assert scene.conditions("Orc") == []


def test_proposals_are_limited_and_end_with_their_target():
    scene = three()
    for _ in range(3):
        scene.answer("propose_harm", "Ada", figures=[scene.id("Orc")], amount="1")
    with pytest.raises(Refusal, match="Wait until"):
        scene.answer("propose_harm", "Ada", figures=[scene.id("Orc")], amount="1")
    scene.answer("remove_figure", "Orc")
    assert scene.prompts("proposed_harm") == []


@pytest.mark.parametrize(("ends_at", "turns"), [("start", 2), ("end", 3)])
def test_a_condition_ends_at_the_start_or_the_end_of_a_chosen_figures_turn(ends_at, turns):
    scene = three()
    scene.answer("add_condition", "Orc", text="dazed", counted_in=scene.id("Bo"), ends_at=ends_at)
    scene.turns(turns - 1)
    assert scene.conditions("Orc") == ["dazed"]
    scene.turns(1)
    assert scene.conditions("Orc") == []


def test_a_turn_that_is_put_off_begins_only_once():
    scene = three()
    when = {"counted_in": scene.id("Orc"), "ends_at": "start", "duration": 2}
    scene.answer("add_condition", "Ada", text="shielded", **when)
    scene.turns(1)
    scene.answer("wait")
    scene.turns(2)
    assert scene.conditions("Ada") == ["shielded"]


def test_a_usual_condition_is_offered_by_name_and_read_in_each_language():
    scene = three()
    assert "stunned" in map(str, scene.prompt("add_condition").form[0].suggestions)
    scene.answer("add_condition", "Orc", text="Stunned")
    assert voice("de")(scene.figure("Orc").conditions[0].label) == "betäubt"


def concentrating(**condition):
    scene = three()
    also = [scene.id("Ada")]
    scene.answer(
        "add_condition", "Orc", text="held", kept_by=scene.id("Bo"), also=also, **condition
    )
    return scene


@pytest.mark.parametrize(("answer", "kept"), [("keep", ["held"]), ("lose", [])])
def test_harm_to_whoever_keeps_a_condition_up_brings_a_reminder(answer, kept):
    scene = concentrating()
    scene.answer("set_health", "Bo", temporary=9)
    scene.adjust("3", "Bo", "Ada")
    assert scene.required_kinds() == [("concentration", BEN), ("end_turn", ANNA)]
    scene.answer("concentration", answer=answer)
    assert (scene.conditions("Orc"), scene.conditions("Ada")) == (kept, kept)
    assert scene.required_kinds() == [("end_turn", ANNA)]


@pytest.mark.parametrize(
    "end",
    [lambda scene: scene.adjust("99", "Bo"), lambda scene: scene.answer("remove_figure", "Bo")],
)
def test_its_fall_or_removal_ends_the_condition_without_a_question(end):
    scene = concentrating()
    scene.adjust("1", "Bo")
    end(scene)
    assert (scene.conditions("Orc"), scene.required_kinds()) == ([], [("end_turn", ANNA)])


def test_a_signed_change_of_hit_points_counts_as_harm():
    scene = concentrating()
    scene.answer("set_health", "Bo", temporary=2, hit_points="-3")
    assert (scene.hit_points("Bo"), scene.figure("Bo").health.temporary) == (9, 0)
    assert scene.required_kinds()[0] == ("concentration", BEN)


def test_concentration_does_not_tell_of_harm_that_players_cannot_see():
    scene = three({"foe_values": "none"})
    scene.answer("add_condition", "Ada", text="held", kept_by=scene.id("Orc"))
    scene.answer("add_condition", "Orc", text="ill", modifies="health", amount="-1", secret=True)
    scene.turns(3)
    scene.answer("concentration")
    assert not [line for line in scene.log(ANNA) if "oncentration" in line]


def test_only_the_gm_is_asked_about_a_secret_condition():
    scene = concentrating(secret=True)
    scene.adjust("1", "Bo")
    assert scene.required_kinds()[0] == ("concentration", GM)
    scene.answer("concentration", answer="lose")
    assert "oncentrat" not in str([scene.log(BEN), scene.view(BEN)])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            CLUB,
            [
                ("5", "Club", "attack"),
                ("2d6+3", "Club", "damage"),
                ("1", "Dex", "check"),
                ("-2", "Wis", "check"),
            ],
        ),
        ("Hit Points 13 (3d8)", [("3d8", "Points", "other")]),
        ("STR 8 (\u22121) DEX 14 (+2)", [("-1", "STR", "check"), ("2", "DEX", "check")]),
        (
            "Säbel: AT 12 TP 1W6+3, Axt TP 2W+1",
            [("1d6+3", "Säbel", "damage"), ("2d6+1", "Säbel", "damage")],
        ),
        ("Breath (Recharge 5\u20136). A 15-foot cone, level-3, 20/60 ft., +50%, 0d6, sword12", []),
    ],
)
def test_dice_and_signed_bonuses_are_found_and_nothing_else(text, found):
    assert [(str(one.formula), one.label, one.use) for one in rollables(text)] == found


@pytest.mark.parametrize(
    "formula",
    ["2d10*100", "2d6\u00d72", "2W6x2", "1d6 + -1", "4d6kh3", "d%", "(1d6+1)*10", "2d6 + 1200"],
)
def test_a_formula_is_rolled_whole_or_not_at_all(formula):
    assert [one.formula for one in rollables(f"Loot. {formula} coins")] == [dice.parse(formula)]


@pytest.mark.parametrize(
    "text",
    [
        "2W6 heiliger Schaden",
        "Schwert: 1W6+3 Trefferpunkte",
        "3d6 damage and its hit points maximum drops",
        "1d20+3 damage",
    ],
)
def test_damage_is_known_by_its_usual_words(text):
    assert [one.use for one in rollables(text)] == ["damage"]


def with_clubs(options=None):
    scene = Scene(options, begin=False)
    for name, result in [("Orc", 20), ("Ada", 15), ("Bo", 10)]:
        scene.enter(name, result, stat_block=CLUB, hit_points=20)
    scene.answer("begin")
    return scene


def test_a_bonus_rolls_with_the_tables_dice_and_with_the_figures_effects():
    scene = with_clubs()
    scene.answer("add_condition", "Ada", text="blessed", modifies="attack", amount="+2")
    scene.answer("add_condition", "Ada", text="hexed", modifies="checks", amount="-1", secret=True)
    scene.faces = [11]
    scene.send(scene.prompt("roll_stat", "Ada", ANNA), {"roll": "0"})
    assert scene.log(GM)[-1].startswith("Ada rolls 1d20+5 for Club: 17")
    assert scene.log(ANNA)[-1] == "Ada rolls 1d20+5 for Club: 18 [16 (rolled 11) + 2 blessed]"
    own = INITIATIVE.details(scene.fight, scene.figure("Ada"), voice("en", Viewer(ANNA)))
    assert own.last_roll.total == 18


@pytest.mark.parametrize(
    ("roll", "mode", "total", "natural"),
    [
        ("0", "advantage", 11, 6),
        ("0", "disadvantage", 7, 2),
        ("0", "critical", 7, 2),
        ("1", "critical", 19, None),
        ("1", "advantage", 11, None),
    ],
)
def test_advantage_is_for_checks_and_a_critical_hit_for_damage(roll, mode, total, natural):
    scene = with_clubs()
    scene.faces = [2, 6, 3, 5]
    scene.answer("roll_stat", "Orc", roll=roll, mode=mode)
    made = scene.fight.state.last_rolls[GM]
    assert (made.total, made.natural) == (total, natural)


def test_damage_goes_straight_to_the_selected_figures_and_nothing_else_does():
    scene = with_clubs()
    selected = [scene.id(name) for name in ("Orc", "Ada", "Bo")]
    scene.faces = [20, 2, 4]
    for roll in "01":
        scene.answer("roll_stat", "Orc", roll=roll, figures=selected)
    assert [scene.hit_points(name) for name in ("Orc", "Ada", "Bo")] == [20, 11, 11]


def test_a_foes_stat_block_stays_the_gms_even_with_its_values_open():
    scene = with_clubs({"foe_values": "exact"})
    scene.faces = [7]
    scene.answer("roll_stat", "Orc", roll="0")
    assert scene.log(ANNA)[-1] == "Orc rolls: 12"
    orc, ada, _ = scene.view(ANNA)["figures"]
    assert (orc["sheet"].keys(), ada["sheet"]["stat_block"]) == (
        {"hit_points", "defence", "initiative"},
        CLUB,
    )
    assert INITIATIVE.details(scene.fight, scene.figure("Orc"), voice("en", Viewer(ANNA))) is None


def test_effects_change_the_defence_in_the_list_as_far_as_they_are_known():
    scene = three()
    scene.answer("add_condition", "Ada", text="shield", modifies="defence", amount="+5")
    scene.answer("add_condition", "Ada", text="hex", modifies="defence", amount="-1", secret=True)
    defences = [[row["defence"] for row in scene.view(seat)["board"]["rows"]] for seat in (GM, BEN)]
    assert defences == [[14, 10, 10], [15, None, 10]]


def test_a_fight_begins_with_one_side_and_defaults_never_finish_it():
    scene = Scene(Ada=20)
    assert scene.turns(2) == "Ada | Ada |"
    assert scene.prompts("play_on") == []
    with pytest.raises(Refusal, match="no forecast"):
        forecast.check(three().fight, INITIATIVE)


def test_when_one_side_is_left_the_gm_is_asked_once():
    scene = three()
    scene.adjust("99", "Orc")
    scene.answer("one_side_left")
    assert scene.turns(3) == "Ada Bo | Ada"
    assert scene.prompts("one_side_left") == []
    scene.enter("Wolf", 1)
    scene.adjust("99", "Wolf")
    scene.answer("one_side_left", answer="end")
    assert (scene.fight.phase, scene.fight.winner) == ("finished", "Heroes")
