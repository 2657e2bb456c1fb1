"""T2: a condition lasts as long as it says, whenever it is put on and whoever falls."""

from collections import Counter

import msgspec
import pytest

from rules.basics.figures import GM, GM_VIEWER
from rules.engine.storage import formats
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.testing.table import ANNA
from tests.rules.initiative.scene import Scene, each_ordering
from tests.rules.melee.field import Field
from tests.rules.table_play.fights import Skirmish, each_game
from tests.rules.zones.scene import Scene as Zones

EVERYONE = ("Ada", "Orc", "Bo", "Wolf")


def four(options=None, **how):
    return Scene(options, Ada=20, Orc=15, Bo=10, Wolf=5, **how)


def marks(table, name, seat=GM):
    return next(one["marks"] for one in table.view(seat)["figures"] if one["name"] == name)


@each_ordering
@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("turns_before", range(4))
def test_a_blessing_in_mid_round_reaches_each_figure_once_a_round(options, rounds, turns_before):
    scene = four(options)
    scene.turns(turns_before)
    also = [scene.id(name) for name in EVERYONE[1:]]
    scene.answer("add_condition", "Ada", text="blessed", duration=rounds, also=also)
    blessed_turns = Counter()
    while scene.fight.clock < 4:
        prompt = scene.required()[0]
        if prompt.kind == "end_turn" and scene.fight.figures[prompt.figure].conditions:
            blessed_turns.update(scene.names([prompt.figure]))
        scene.send(prompt)
    assert blessed_turns == dict.fromkeys(EVERYONE, rounds)


def test_in_zones_one_who_blesses_herself_has_it_for_her_next_action():
    scene = Zones().foe().begin()
    blessing = {"text": "blessed", "modifies": "attack", "amount": "+2", "duration": 1}
    scene.answer("add_ability", "Ada", name="Pray", targets="self", **blessing)
    scene.act("Ada", "ability:0")
    scene.idle()
    scene.act("Ada", "attack", "Orc", roll={"total": 2})
    assert "+ 2 blessed" in scene.told("Ada misses")[0]
    assert scene.figure("Ada").conditions == ()


def test_in_a_melee_one_who_has_struck_has_it_for_his_next_blow():
    field = Field(1, auto_rolls=False).begin("Heroes")
    field.answer("attack", "Trantor", attack={"total": 1500})
    blessing = {"text": "blessed", "modifies": "attack", "amount": "+300", "duration": 1}
    field.answer("add_condition", "Trantor", **blessing)
    field.type("parry", {"Trantor": 900})
    field.play_defaults(until=lambda: field.fight.clock == 3)
    assert "".join(field.log()).count("+ 300 blessed") == 1
    assert field.figure("Trantor").conditions == ()


def test_a_shield_of_one_round_is_there_when_a_foe_that_has_acted_is_up_again():
    scene = four()
    scene.turns(2)
    scene.answer("add_condition", "Bo", text="shield", modifies="defence", amount="+2", duration=1)
    scene.turns(3)
    assert (scene.up(), scene.conditions("Bo")) == (["Orc"], ["shield"])
    scene.turns(3)
    assert scene.conditions("Bo") == []


def test_a_wound_that_bleeds_for_two_rounds_harms_twice_whenever_it_is_dealt():
    scene = four()
    scene.turns(2)
    scene.answer("add_condition", "Ada", text="cut", modifies="health", amount="-1", duration=2)
    scene.turns(14)
    assert scene.hit_points("Ada") == 8


@pytest.mark.parametrize("ends_at", ["start", "end"])
@pytest.mark.parametrize("turns_before", [0, 1, 2])
@pytest.mark.parametrize("how", ["falls", "is removed"])
def test_poison_ends_in_the_same_round_if_its_maker_is_gone(how, turns_before, ends_at):
    last_rounds = []
    for is_gone in (False, True):
        scene = four()
        scene.turns(turns_before)
        turns = {"counted_in": scene.id("Orc"), "ends_at": ends_at, "duration": 10}
        scene.answer("add_condition", "Ada", text="poisoned", **turns)
        if is_gone and how == "falls":
            scene.adjust("99", "Orc")
        elif is_gone:
            scene.answer("remove_figure", "Orc")
        scene.play_defaults(until=lambda scene=scene: not scene.conditions("Ada"), limit=60)
        last_rounds += [one.clock for one in scene.events if one.line.kind == "condition.ends"]
    assert last_rounds[0] == last_rounds[1] >= 10


@each_game
@pytest.mark.parametrize("how", ["falls", "is removed"])
def test_it_runs_on_in_every_game(key, how):
    fight = Skirmish(key, orcs=1)
    fight.add(
        "Wolf", "Foes", sheet={"melee": {"condition": 9000}}.get(key, {"stamina": 90, "morale": 12})
    )
    fight.begin()
    fight.answer("add_condition", "Ada", text="held", duration=3, counted_in=fight.id("Orc"))
    if how == "is removed":
        fight.answer("remove_figure", "Orc")
    else:
        fight.answer("set_health", "Orc", **{"melee": {"condition": 0}}.get(key, {"fate": "out"}))
    fight.until_clock(3)
    assert fight.conditions("Ada") == ["held"]
    fight.until_clock(4)
    assert fight.conditions("Ada") == []


def test_a_fight_that_was_stored_in_mid_round_does_not_count_that_round_twice():
    scene = four()
    scene.answer("add_condition", "Bo", text="held", duration=2, counted_in=scene.id("Ada"))
    scene.turns(1)
    stored = msgspec.json.decode(formats.dump(scene.fight)) | {"revision": 0}
    del stored["figures"][scene.id("Bo")]["conditions"][0]["last_counted"]
    scene.fight = formats.load(scene.rules, msgspec.json.encode(stored))
    scene.turns(3)
    assert (scene.up(), scene.conditions("Bo")) == (["Ada"], ["held"])


@pytest.mark.parametrize(
    ("ends_at", "turns", "mark"),
    [
        ("start", 4, "dazed (until Orc starts a turn)"),
        ("next_end", 5, "dazed (until Orc ends a turn)"),
    ],
)
def test_a_recent_one_ends_at_the_same_moment_and_says_when(ends_at, turns, mark):
    scene = four()
    scene.answer("add_condition", "Ada", text="dazed", counted_in=scene.id("Orc"), ends_at=ends_at)
    scene.turns(1)
    form = prompt_view(scene.prompt("add_condition", "Bo"), "", Voice(GM_VIEWER))
    assert form["fields"][0]["choices"][1]["label"] == mark
    scene.answer("add_condition", "Bo", recent="0")
    assert marks(scene, "Bo", ANNA) == [mark]
    scene.turns(turns - 1)
    assert scene.conditions("Bo") == ["dazed"]
    scene.turns(1)
    assert scene.conditions("Bo") == []


def test_one_is_not_offered_again_once_the_figure_whose_turns_it_counts_has_left():
    scene = four()
    scene.answer("add_condition", "Ada", text="dazed", counted_in=scene.id("Orc"))
    scene.answer("remove_figure", "Orc")
    assert "recent" not in [field.name for field in scene.prompt("add_condition", "Bo").form]


def test_a_mark_names_no_hidden_figure_and_none_that_has_fallen():
    scene = four(hidden=["Orc"])
    scene.answer("add_condition", "Ada", text="cold", counted_in=scene.id("Orc"), duration=2)
    assert marks(scene, "Ada") == ["cold (until Orc ends 2 more turns)"]
    assert marks(scene, "Ada", ANNA) == ["cold (2 left)"]
    scene.adjust("99", "Orc")
    assert marks(scene, "Ada") == ["cold (2 left)"]


def test_one_who_sits_out_comes_back_with_the_conditions_that_nobody_had_to_keep_up():
    scene = four()
    scene.answer("add_condition", "Bo", text="poisoned", duration=2, counted_in=scene.id("Orc"))
    scene.answer("add_condition", "Bo", text="held", kept_by=scene.id("Wolf"))
    scene.answer("absent_figure", "Bo", mode="sits_out")
    scene.answer("remove_figure", "Orc")
    scene.turns(4)
    scene.answer("reserve")
    assert marks(scene, "Bo") == ["poisoned (2 left)"]
