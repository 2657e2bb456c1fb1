"""The engine's own tools for the GM, in every rule set."""

import unicodedata

import pytest

from rules.basics.figures import GM_VIEWER
from rules.basics.text import Refusal
from rules.engine import play
from rules.registry import RULESETS
from rules.testing.table import ANNA, Table
from tests.rules.toy import TOY

HEALTH = {"melee": "condition", "zones": "stamina"}


def hurt_hero(key):
    table = Table(RULESETS[key])
    table.add("Alrik", "Heroes", seat=ANNA, sheet={HEALTH[key]: 20})
    table.answer("set_health", "Alrik", **{HEALTH[key]: 10})
    return table


@pytest.mark.parametrize("key", HEALTH)
@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("+5", 15),
        ("-3", 7),
        ("\u2212 3", 7),
        ("5", 5),
        (5, 5),
        ("999", 20),
        ("+99", 20),
        ("-99", 0),
    ],
)
def test_a_number_sets_health_and_a_sign_changes_it_within_its_bounds(key, typed, left):
    table = hurt_hero(key)
    table.answer("set_health", "Alrik", **{HEALTH[key]: typed})
    assert getattr(table.figure("Alrik").health, HEALTH[key]) == left


@pytest.mark.parametrize("typed", [-3, "+", "+-3", "+five"])
def test_anything_else_is_no_health(typed):
    with pytest.raises(Refusal, match="whole number"):
        hurt_hero("zones").answer("set_health", "Alrik", stamina=typed)


def test_what_counts_up_from_zero_can_be_raised():
    table = hurt_hero("zones")
    table.answer("set_health", "Alrik", death_dice="+2")
    assert table.figure("Alrik").health.death_dice == 2


def test_a_condition_ends_though_the_figure_whose_turns_it_counts_has_fallen():
    table = Table(TOY, "schoolyard")
    for name in ("Pia", "Max", "Snowman 2"):
        table.answer("edit_figure", name, coats=9)
    table.answer("begin")
    counted_in = table.id("Snowman 1")
    table.answer("add_condition", "Pia", text="cold", duration=1, counted_in=counted_in)
    table.answer("set_health", "Snowman 1", dry=0)
    table.play_defaults(until=lambda: table.fight.clock == 2)
    assert "Pia loses a condition: cold." in table.log()


def labels_after(*additions):
    table = Table(TOY)
    for name, count in additions:
        table.add(name, "Foes", count=count)
    return [figure.label(GM_VIEWER) for figure in table.fight.figures.values()]


def test_numbering_skips_a_number_that_is_part_of_a_name():
    assert labels_after(("Ork", 2), ("Ork 3", 1), ("Ork", 1)) == [f"Ork {n}" for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    "additions",
    [
        [("Ork", 3), ("Ork 2", 1)],
        [("Ork 1", 1), ("Ork", 2)],
        [("Ork", 1), ("Ork 2", 1), ("Ork", 2)],
    ],
)
def test_no_two_figures_look_alike_in_whichever_order_they_come(additions):
    labels = labels_after(*additions)
    assert len(set(labels)) == len(labels)


def test_a_hidden_figures_name_leaves_no_gap_in_the_numbers():
    table = Table(TOY)
    table.add("Ork 2", "Foes", hidden=True)
    table.add("Ork", "Foes", count=2)
    assert [figure.number for figure in table.fight.figures.values()] == [0, 1, 2]


@pytest.mark.parametrize(
    ("key", "beaten"), [("melee", {"condition": 0}), ("zones", {"stamina": 0, "fate": "out"})]
)
def test_begin_warns_of_a_hero_who_is_out_already(key, beaten):
    table = hurt_hero(key)
    table.add("Orc", "Foes")
    assert len(table.prompt("begin").notes()) == 1
    table.answer("set_health", "Alrik", **beaten)
    assert table.prompt("begin").notes()[0].facts["figure"].name == "Alrik"


@pytest.mark.parametrize("name", ["דוד", "سيف", "a\u202eb"])
def test_a_name_from_right_to_left_does_not_turn_the_sentence_round(name):
    table = Table(TOY)
    table.add(name, "Foes", count=2)
    depth = 0
    outside = ""
    for character in table.log()[0]:
        direction = unicodedata.bidirectional(character)
        depth += {"LRI": 1, "FSI": 1, "PDI": -1}.get(direction, 0)
        if depth == 0 and direction != "PDI":
            outside += character
    assert name in table.log()[0]
    assert outside == "Added: ."


EDITING = ("edit_figure", "edit_own_figure", "set_health", "give_figure", "settings")


@pytest.mark.parametrize("key", RULESETS)
@pytest.mark.parametrize("seed", range(2))
def test_an_editing_form_that_is_saved_untouched_changes_nothing_at_any_moment(key, seed):
    rules = RULESETS[key]
    table = Table(rules, next(iter(rules.examples)), seed=seed)
    tried = set()
    # Where defaults never finish the fight, three rounds of it will do.
    while table.fight.phase != "finished" and (rules.plays_itself or table.fight.clock < 4):
        forms = [prompt for prompt in table.prompts() if prompt.kind in EDITING]
        for prompt in table.random.sample(forms, 4):
            present = {field.name: field.default for field in prompt.form}
            outcome = play.apply(
                rules, table.fight, play.Answer(prompt.key, "gm", present), table.die
            )
            assert play.changes_nothing(table.fight, outcome), prompt.key
            tried.add(prompt.kind)
        table.send(table.required()[0])
    assert tried == set(EDITING)


@pytest.mark.parametrize(
    ("key", "example", "hero", "foe", "kind", "values"),
    [
        ("melee", "five-orcs", "Trantor", "Orc 5", "send_off", {}),
        ("zones", "high-priest", "Fighter", "Goblin 1", "situation", {"presence": "gone"}),
    ],
)
def test_a_condition_ends_though_the_figure_whose_turns_it_counts_has_left(
    key, example, hero, foe, kind, values
):
    table = Table(RULESETS[key], example)
    table.answer("begin")
    table.answer("add_condition", hero, text="dazed", duration=1, counted_in=table.id(foe))
    table.answer(kind, foe, **values)
    table.play_defaults(until=lambda: table.fight.clock == 2)
    assert f"{hero} loses a condition: dazed." in table.log()
