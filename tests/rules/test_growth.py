"""Work grows no faster than the fight does, and one step is never more than so much."""

import pytest

from rules import dice
from rules.basics.chance import ways
from rules.engine import play
from rules.engine.mechanics.roster import MAX_FIGURES
from rules.engine.storage import formats
from rules.registry import RULESETS
from rules.testing.table import ANNA, Table
from rules.zones.mechanics import ground
from tests.rules.crowds import BOLT, CURE, STORM, STURDY, all_abilities, calls
from tests.rules.zones.scene import Scene

MOST_STEP_BYTES = 2**20


def battle(key, figures, ability, **options):
    """Two sides of one size, both the GM's, and Anna's hero."""
    table = Table(RULESETS[key], **options)
    alike = {"sheet": STURDY[key], "abilities": all_abilities(ability)}
    table.add("Ada", "Town", seat=ANNA, **alike)
    table.add("Guard", "Town", count=figures // 2 - 1, **alike)
    table.add("Orc", "Foes", count=figures // 2, **alike)
    table.answer("begin")
    return table


def growth(measure):
    """1 if the work is in proportion to the figures, and 4 if it is to their square."""
    return measure(MAX_FIGURES) / measure(MAX_FIGURES // 4) / 4


@pytest.mark.parametrize("key", RULESETS)
@pytest.mark.parametrize("ability", [BOLT, CURE, STORM], ids=["bolt", "cure", "storm"])
def test_listing_the_prompts_as_every_write_does(key, ability):
    def measure(figures):
        table = battle(key, figures, ability, auto_rolls=False)
        return calls(lambda: list(play.prompts(table.rules, table.fight)))

    assert growth(measure) < 1.1


@pytest.mark.slow
@pytest.mark.parametrize("key", RULESETS)
def test_the_answers_that_follow_and_the_view_of_them(key):
    def measure(figures):
        table = battle(key, figures, BOLT, auto_rolls=False)
        # That one answer sorts all figures into the order, one by one.
        table.play_defaults(until=lambda: not table.prompts("roll_initiative"))

        def answer_and_look():
            table.send(table.required()[0])
            table.prompts()
            table.view()

        return max(calls(answer_and_look) for _ in range(3))

    assert growth(measure) < 1.3


def storms():
    """The GM's turn, in which each of 199 figures is about to harm 100."""
    table = battle("zones", MAX_FIGURES, STORM)
    table.play_defaults(until=lambda: table.prompts("order_many"))
    return table


@pytest.mark.parametrize("kind", ["play_on", "order_many"])
def test_a_step_has_a_limit(kind):
    table = storms()
    table.answer(kind)
    assert len(formats.dump(table.outcome.events)) < MOST_STEP_BYTES
    assert table.required()


def test_so_has_one_that_plays_for_those_on_automatic():
    table = Table(RULESETS["zones"])
    alike = {"sheet": STURDY["zones"], "abilities": all_abilities(STORM)}
    table.add("Guard", "Town", seat=ANNA, count=100, **alike)
    table.add("Orc", "Foes", count=100, **alike)
    table.answer("begin", first=ANNA)
    table.answer("automatic")
    assert len(formats.dump(table.outcome.events)) < MOST_STEP_BYTES


def test_an_order_for_many_goes_on_in_the_next_step_and_nobody_is_left_out():
    scene = Scene().foe("Guard", side="Town", count=30, stamina=999)
    entry = {"zone": scene.zone("Hall")}
    scene.add("Mage", "Foes", count=30, entry=entry, abilities=all_abilities(STORM))
    scene.answer("remove_figure", "Ada")
    scene.answer("remove_figure", "Bo")
    scene.begin("gm").answer("order_many")
    assert scene.fight.clock == 1
    assert all(prompt.auto for prompt in scene.required())
    scene.play_defaults(until=lambda: scene.fight.clock == 2)
    assert scene.kinds().count("ability.used_on") == 30


def test_playing_on_says_after_how_many_answers_it_has_stopped():
    table = storms()
    table.answer("play_on")
    kinds = [event.line.kind for event in table.outcome.events]
    count = table.outcome.events[-1].line.facts["count"]
    # The order for many, and then two for each storm: its user's, and its targets'.
    assert count - 2 * kinds.count("ability.used_on") in (0, 1)
    assert table.log()[-1] == f"Playing on stops after {count} answers."


def test_an_ability_that_reaches_nobody_says_so_and_is_not_used():
    scene = Scene().foe(at="Crypt").begin()
    scene.answer("add_ability", "Ada", name="Bolt", uses=1, **BOLT)
    action = scene.shown(scene.prompt("use_ability", "Ada"))["fields"][0]
    assert [one["reason"] for one in action["closed"]] == [
        "Nobody that it could affect is within its range."
    ]
    before = scene.fight
    scene.answer("use_ability", "Ada")
    assert play.changes_nothing(before, scene.outcome)


def test_the_form_of_one_who_faces_a_side_that_runs():
    """Whether the whole side runs decides about the range to each of them."""

    def measure(figures):
        scene = Scene().foe(count=figures - 2).begin("gm")
        scene.answer("add_ability", "Ada", name="Bolt", range=1, **BOLT)
        scene.answer("order_many", order="flee")
        return calls(lambda: scene.shown(scene.prompt("use_ability", "Ada")))

    assert growth(measure) < 1.1


def test_a_distance_does_not_go_through_all_borders():
    class Counted(tuple):
        looks = 0

        def __hash__(self):
            Counted.looks += 1
            return super().__hash__()

        def __iter__(self):
            Counted.looks += 1
            return super().__iter__()

    scene = Scene().foe(at="Crypt", count=50).begin()
    scene.fight.state.borders = Counted(scene.fight.state.borders)
    ada, _, *orcs = scene.fight.figures.values()
    assert {ground.distance(scene.fight.state, ada, orc) for orc in orcs} == {3}
    assert Counted.looks == 1


def test_a_chance_is_not_counted_for_dice_that_would_take_long():
    assert ways(dice.parse("3d100"))
    assert ways(dice.parse("14d40")) is None
