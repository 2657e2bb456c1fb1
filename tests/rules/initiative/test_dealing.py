"""I6 and I8: rolled and proposed harm on its way to its targets."""

import pytest

from combat.site.languages import voice
from rules.basics.figures import GM, GM_VIEWER, Viewer
from rules.engine.mechanics import roster
from rules.engine.views import fight_views
from rules.initiative.ruleset import INITIATIVE
from rules.initiative.stat_block import rollables
from rules.testing.table import ANNA, Table
from tests.rules.initiative.scene import Scene

BITE = (
    "Bite. +5 to hit. Hit: 6 (1d6 + 3) slashing damage plus 2 (1d4) acid damage.\n"
    "Claw. Hit: 1 slashing damage, or 1d8 damage with both.\n"
    "Lick. Heals 1d4."
)
ATTACK, SLASH, ACID, CLAW, BOTH_CLAWS, LICK = "012345"


@pytest.fixture
def scene():
    scene = Scene(begin=False)
    for name, result in [("Orc", 20), ("Ada", 15)]:
        scene.enter(name, result, stat_block=BITE, hit_points=50)
    scene.answer("begin")
    return scene


def tap(scene, roll, *faces, at=(), **values):
    scene.faces = list(faces)
    scene.answer("roll_stat", "Orc", roll=roll, figures=[scene.id(one) for one in at], **values)
    assert scene.faces == []


def details(scene):
    return INITIATIVE.details(scene.fight, scene.figure("Orc"), voice("en", GM_VIEWER))


@pytest.mark.parametrize(
    ("proposed", "typed", "left"), [("+7", "9", 39), ("+7", "-9", 21), ("7", "9", 21)]
)
def test_a_number_over_a_proposal_goes_the_way_that_was_proposed(scene, proposed, typed, left):
    scene.adjust("20", "Ada")
    scene.answer("propose_harm", "Ada", figures=[scene.id("Ada")], amount=proposed)
    scene.answer("proposed_harm", amount=typed)
    assert scene.hit_points("Ada") == left


def test_so_does_a_number_over_rolled_healing(scene):
    scene.adjust("20", "Orc")
    tap(scene, LICK, 2)
    scene.answer("deal_roll", figures=[scene.id("Orc")], amount="9")
    assert scene.hit_points("Orc") == 39


def test_a_bonus_on_damage_counts_once_for_a_hit_in_two_parts(scene):
    scene.answer("add_condition", "Orc", text="raging", modifies="damage", amount="+2")
    tap(scene, SLASH, 1, at=["Ada"])
    tap(scene, ACID, 1, at=["Ada"])
    assert scene.hit_points("Ada") == 50 - (1 + 3 + 2) - 1
    tap(scene, CLAW, at=["Ada"])
    tap(scene, BOTH_CLAWS, 1, at=["Ada"])
    assert scene.hit_points("Ada") == 43 - (1 + 2) - (1 + 2)


def test_critical_holds_for_both_parts_of_a_hit_and_no_longer(scene):
    tap(scene, SLASH, 1, 1, at=["Ada"], mode="critical")
    tap(scene, ACID, 1, 1, at=["Ada"])
    tap(scene, SLASH, 1, at=["Ada"])
    assert scene.hit_points("Ada") == 50 - 5 - 2 - 4


def test_the_stat_block_shows_for_how_long_critical_holds(scene):
    tap(scene, SLASH, 1, 1, mode="critical")
    assert details(scene).mode == "critical"
    tap(scene, ACID, 1, mode="plain")
    assert details(scene).mode == "plain"


def test_both_parts_are_dealt_together_and_only_once(scene):
    tap(scene, SLASH, 4)
    tap(scene, ACID, 2)
    scene.answer("deal_roll", figures=[scene.id("Ada")])
    assert (scene.hit_points("Ada"), scene.figure("Orc").hits_dealt) == (41, 1)
    assert scene.prompts("deal_roll") == []


def test_a_player_proposes_a_roll_once(scene):
    scene.faces = [4]
    scene.send(scene.prompt("roll_stat", "Ada", ANNA), {"roll": SLASH})
    scene.send(scene.prompt("deal_roll", seat=ANNA), {"figures": [scene.id("Orc")]})
    assert (scene.hit_points("Orc"), scene.prompts("deal_roll")) == (50, [])
    scene.answer("proposed_harm")
    assert scene.hit_points("Orc") == 43


@pytest.mark.parametrize(
    "later",
    [
        lambda scene: scene.turns(2),
        lambda scene: scene.answer("edit_figure", "Orc", stat_block="+1, and 9d6 damage"),
        lambda scene: scene.answer("edit_figure", "Orc", stat_block="+1"),
    ],
)
def test_a_roll_lapses_with_its_round_or_its_text(scene, later):
    tap(scene, SLASH, 4)
    later(scene)
    assert (details(scene).last_roll, scene.prompts("deal_roll")) == (None, [])


def with_a_wolf_for_one_round():
    scene = Scene(Ada=20, Orc=15)
    scene.answer("add_figures", name="Wolf", ally_of=scene.id("Ada"), stays=1, result="10")
    return scene


def test_a_proposal_lapses_with_the_ally_that_it_is_for():
    scene = with_a_wolf_for_one_round()
    scene.answer("propose_harm", "Ada", figures=[scene.id("Wolf")], amount="+3")
    scene.turns(3)
    assert scene.required_kinds() == [("end_turn", ANNA)]


def test_a_proposal_lapses_with_the_ally_that_made_it():
    scene = with_a_wolf_for_one_round()
    scene.turns(2)
    scene.answer("propose_harm", "Wolf", figures=[scene.id("Orc")], amount="3")
    scene.turns(1)
    assert scene.required_kinds() == [("end_turn", ANNA)]


def test_an_open_ability_lapses_with_the_ally_that_used_it():
    scene = with_a_wolf_for_one_round()
    scene.answer("add_ability", "Wolf", name="Howl", words="It howls.", targets="self")
    scene.answer("use_ability", "Wolf")
    assert len(scene.required()) == 2
    scene.turns(3)
    assert scene.required_kinds() == [("end_turn", ANNA)]


def test_a_roll_from_an_examples_stat_block_is_named_in_each_readers_language():
    table = Table(INITIATIVE, "goblin-ambush")
    table.answer("begin")
    table.answer("roll_stat", "Fighter", roll="0")
    told = [
        fight_views.log_line(table.events[-1], voice(one, Viewer(GM))).text for one in ("en", "de")
    ]
    assert ["Broadsword" in told[0], "Breitschwert" in told[1]] == [True, True]


@pytest.mark.parametrize("sample", INITIATIVE.samples, ids=lambda sample: str(sample.name))
def test_every_roll_of_a_sample_has_the_name_that_its_german_stat_block_gives_it(sample):
    table = Table(INITIATIVE)
    table.amend(lambda draft: roster.add_sample(INITIATIVE, draft, sample))
    german = voice("de")
    choices = table.prompt("roll_stat").form[0].listed()
    listed = rollables(german(sample.sheet_texts["stat_block"]))
    for choice, rollable in zip(choices, listed, strict=True):
        assert german(choice.label).startswith(rollable.label)


def test_a_part_that_was_not_dealt_still_can_be_when_the_next_has_been(scene):
    tap(scene, SLASH, 1)
    tap(scene, ACID, 1, at=["Ada"])
    scene.answer("deal_roll", figures=[scene.id("Ada")])
    assert scene.hit_points("Ada") == 50 - 1 - 4


@pytest.mark.parametrize(("secret", "left"), [("+10", 33), ("-3", 46)])
def test_a_secret_effect_counts_in_the_damage_that_a_player_proposes(scene, secret, left):
    curse = {"text": "cursed", "modifies": "damage", "amount": secret, "secret": True}
    scene.answer("add_condition", "Ada", **curse)
    scene.faces = [4]
    scene.send(scene.prompt("roll_stat", "Ada", ANNA), {"roll": SLASH})
    scene.send(scene.prompt("deal_roll", seat=ANNA), {"figures": [scene.id("Orc")]})
    assert (
        "proposes 7 damage"
        in fight_views.log_line(scene.events[-1], voice("en", Viewer(ANNA))).text
    )
    scene.answer("proposed_harm")
    assert scene.hit_points("Orc") == left
