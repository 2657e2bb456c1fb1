"""I5: a hidden figure's turn tells players nothing."""

import re
from itertools import product

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.figures import GM, PUBLIC
from rules.engine.storage import formats
from rules.engine.views import story
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.initiative.ruleset import INITIATIVE
from rules.testing.table import ANNA, BEN
from tests.properties import seeded
from tests.rules.initiative.scene import Scene, each_ordering


def as_players_see(scene):
    """Without ids, which differ between two tables."""
    say = Voice(PUBLIC)
    asked = [prompt_view(one, "", say) for one in scene.prompts() if one.seat != GM]
    waiting_for = sorted({one.seat for one in scene.required() if not one.unseen})
    told = [story.tell(INITIATIVE, one, say) for one in scene.events if one.audience != "gm"]
    log = [(one.clock, one.turn, one.text) for one in told]
    whose_turn = say(INITIATIVE.turn_name(scene.fight) or "")
    seen = [scene.view(ANNA), log, asked, waiting_for, whose_turn, scene.outcome.harmless]
    return re.sub(r"x[0-9a-f]{10}", "id", str(seen))


def all_that_players_see(scene, rounds=2):
    moments = [as_players_see(scene)]
    while scene.fight.clock <= rounds:
        scene.turns(1)
        moment = as_players_see(scene)
        if moment != moments[-1]:
            moments.append(moment)
    return moments


@pytest.mark.parametrize("turns", ["figures", "sides", "picked"])
@pytest.mark.parametrize("foes", [{"Orc": 15, "Wolf": 13}, {"Orc": 22, "Wolf": 5}, {}])
@pytest.mark.parametrize("lurking_at", [25, 17, 14, 7, 1])
def test_wherever_it_stands_players_see_what_they_would_without_it(turns, foes, lurking_at):
    results = {"Ada": 20, "Bo": 10, **foes}
    haunted = Scene({"turns": turns}, hidden=["Lurker"], **results, Lurker=lurking_at)
    plain = Scene({"turns": turns}, **results)
    for scene in (haunted, plain):
        for name, ends_at in product(results, ("start", "end")):
            scene.answer(
                "add_condition", name, text=ends_at, counted_in=scene.id(name), ends_at=ends_at
            )
    assert all_that_players_see(haunted) == all_that_players_see(plain)


def public_moves(scene):
    """What can be done about figures in sight, by kind and name."""
    moves = {}
    for prompt in scene.prompts():
        figure = scene.fight.figures.get(prompt.figure)
        if prompt.kind in ("end_turn", "wait", "step_in") and not figure.secret:
            moves[prompt.kind, figure.name] = prompt
    return moves


def typed_rolls(scene, prompt, results):
    names = [field.name for field in prompt.form]
    return {one: {"total": results[scene.fight.figures[one].name]} for one in names}


@pytest.mark.slow
@each_ordering
@seeded(8)
@given(random=st.randoms(use_true_random=False))
def test_twins_look_alike_however_slowly_the_gm_plays_the_hidden(options, random):
    names = ["Ada", "Bo", "Orc", "Wolf"][: random.randint(2, 4)]
    hidden = ["Lurker", "Shade"]
    results = dict(zip([*hidden, *names], random.sample(range(1, 21), 6), strict=False))
    options = options | {"auto_rolls": False, "kinds_together": False}
    haunted = Scene(options, hidden=hidden, **results)
    plain = Scene(options, **{name: results[name] for name in names})

    for _ in range(20):
        play_hidden(haunted, all_of_it=random.random() < 0.5)
        assert as_players_see(haunted) == as_players_see(plain)
        if plain.prompts("roll_initiative"):
            for scene in (haunted, plain):
                for seat in (GM, ANNA, BEN):
                    for prompt in scene.prompts("roll_initiative", seat=seat):
                        scene.send(prompt, typed_rolls(scene, prompt, results))
            continue
        move = random.choice(sorted(public_moves(plain)))
        for scene in (haunted, plain):
            prompt = public_moves(scene)[move]
            scene.send(prompt, picking_in_sight(scene, prompt))


def play_hidden(scene, *, all_of_it):
    """At least those turns that players are waiting for."""
    while True:
        turns = [one for one in scene.required() if one.kind == "end_turn"]
        hidden = [one for one in turns if scene.fight.figures[one.figure].secret]
        if not hidden or (hidden[0].unseen and not all_of_it):
            return
        scene.send(hidden[0], picking_in_sight(scene, hidden[0]))


def picking_in_sight(scene, prompt):
    """A GM who picks the next figure picks the same one at both tables."""
    choices = [one.value for field in prompt.form for one in field.listed()]
    in_sight = [one for one in choices if not scene.fight.figures[one].secret]
    return {"next": in_sight[0]} if in_sight else {}


def test_stepping_in_during_a_hidden_turn_looks_as_it_would_without_it():
    seen = []
    for lurker in ({"Lurker": 15}, {}):
        scene = Scene(hidden=["Lurker"], Ada=20, Wolf=13, Bo=10, **lurker)
        scene.answer("wait", "Ada")
        scene.answer("step_in", "Ada")
        seen.append(all_that_players_see(scene))
    assert seen[0] == seen[1]


def test_a_disguised_figure_rolls_with_those_that_it_passes_for():
    scene = Scene({"kinds_together": True}, begin=False)
    scene.enter("Goblin", count=2)
    scene.enter("Demon", initiative=9)
    scene.answer("edit_figure", "Demon", shown_name="Goblin")
    scene.answer("begin")
    assert len(set(scene.fight.state.results.values())) == 1


def test_a_hidden_figures_roll_does_not_take_a_players_undo_away():
    scene = Scene({"roll_each_round": True}, hidden=["Lurker"], Lurker=20, Ada=15)
    scene.turns(2)
    assert scene.outcome.harmless


def test_a_hidden_figure_does_not_overrule_who_was_picked_to_begin():
    scene = Scene({"turns": "picked"}, hidden=["Lurker"], Ada=20, Bo=10, Lurker=5)
    scene.turns(1)
    scene.answer("end_turn", "Bo", next=scene.id("Bo"))
    assert (scene.fight.clock, scene.up()) == (2, ["Lurker", "Bo"])


def test_between_two_players_the_gm_plays_it_while_the_second_is_up():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=15, Bo=10, Orc=5)
    scene.turns(1)
    assert (scene.up(), scene.seems_up(BEN)) == (["Lurker", "Bo"], ["Bo"])
    assert scene.turns(6) == "Lurker Bo Orc | Ada Lurker Bo"


def test_revealed_in_its_turn_it_is_up_alone_and_the_other_goes_on_afterwards():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=15, Bo=10, Orc=5)
    scene.turns(1)
    scene.answer("reveal_figure", "Lurker")
    assert scene.seems_up(BEN) == ["Lurker"]
    assert scene.turns(3) == "Lurker Bo Orc |"


def test_after_one_of_the_gms_figures_the_next_player_waits_for_it():
    scene = Scene(hidden=["Lurker"], Orc=20, Lurker=15, Bo=10)
    scene.turns(1)
    assert (scene.up(), scene.seems_up(BEN)) == (["Lurker"], ["Orc"])


def test_before_one_of_the_gms_figures_the_gm_sees_it_up_and_the_other_next():
    scene = Scene(hidden=["Lurker"], Lurker=20, Orc=15, Bo=10)
    assert (scene.seems_up(GM), scene.seems_up(BEN)) == (["Lurker"], ["Orc"])
    assert [scene.names(slot["figures"]) for slot in scene.view()["order"]] == [["Lurker"], ["Orc"]]


def test_a_turn_that_is_still_open_when_the_round_ends_is_not_lost():
    scene = Scene(hidden=["Lurker"], Ada=20, Bo=10, Lurker=5)
    assert scene.turns(6) == "Ada Bo | Lurker Ada Bo | Lurker"


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("counted_in", ["rounds", "its turns"])
def test_last_in_the_round_it_has_its_conditions_for_as_many_turns_as_they_last(rounds, counted_in):
    scene = Scene(hidden=["Lurker"], Ada=20, Bo=10, Lurker=5)
    tied = {"counted_in": scene.id("Lurker")} if counted_in == "its turns" else {}
    scene.answer("add_condition", "Lurker", text="blessed", duration=rounds, **tied)
    blessed_turns = 0
    while scene.fight.clock < 5:
        blessed_turns += scene.up()[0] == "Lurker" and bool(scene.conditions("Lurker"))
        scene.turns(1)
    assert blessed_turns == rounds


def test_its_late_turn_does_not_count_for_the_new_round():
    scene = Scene(hidden=["Lurker"], Ada=20, Bo=10, Lurker=5)
    scene.answer("add_condition", "Ada", text="cold", duration=2, counted_in=scene.id("Lurker"))
    assert scene.turns(3) == "Ada Bo | Lurker"
    assert scene.conditions("Ada") == ["cold"]


def test_giving_it_the_turn_interrupts_nobody():
    scene = Scene(hidden=["Lurker"], Ada=20, Bo=10, Lurker=5)
    before = as_players_see(scene)
    scene.answer("give_turn", "Lurker")
    assert (scene.up(), as_players_see(scene)) == (["Lurker", "Ada"], before)


def test_rounds_do_not_run_on_past_it_when_all_players_are_on_automatic():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=5)
    scene.answer("automatic")
    assert scene.fight.clock == 1


def test_players_are_not_told_that_the_gm_is_asked_about_its_concentration():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=5)
    scene.answer("add_condition", "Ada", text="held", kept_by=scene.id("Lurker"))
    before = as_players_see(scene)
    scene.adjust("1", "Lurker")
    assert scene.prompts("concentration")
    assert as_players_see(scene) == before


def test_a_stored_fight_in_which_the_next_figure_only_seemed_to_be_up_plays_on():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=15, Wolf=13, Bo=10)
    scene.turns(1)
    stored = msgspec.json.decode(formats.dump(scene.fight))
    stored["revision"] = 0
    stored["state"]["round"] |= {"active": [scene.id("Lurker")], "announced": scene.id("Wolf")}
    scene.fight = formats.load(INITIATIVE, msgspec.json.encode(stored))
    assert scene.seems_up() == ["Wolf"]
    assert scene.turns(3) == "Lurker Wolf Bo |"


def test_a_player_picks_the_next_only_among_those_in_sight():
    scene = Scene({"turns": "picked"}, hidden=["Lurker"], Ada=20, Lurker=15, Bo=10, Orc=5)
    choices = scene.prompt("end_turn").form[0].listed()
    assert scene.names(choice.value for choice in choices) == ["Bo", "Orc"]
    assert scene.turns(2) == "Ada Bo"


def test_a_dragged_figure_does_not_take_a_hidden_ones_number():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=15, Bo=10)
    scene.drag("Ada", "Lurker")
    assert 15 not in [row["result"] for row in scene.view(ANNA)["board"]["rows"]]


def test_with_only_hidden_foes_left_the_gm_is_asked_as_if_there_were_none():
    scene = Scene(hidden=["Lurker"], Ada=20, Lurker=15, Orc=5)
    scene.adjust("99", "Orc")
    assert "Still hidden" in str(scene.prompt("one_side_left").notes()[0])
