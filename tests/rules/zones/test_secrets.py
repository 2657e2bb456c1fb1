"""Fights that differ only in secrets, and have the same public outcomes, look alike to players."""

import json
import re

import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from rules.testing.table import ANNA, BEN, Table
from rules.zones.ruleset import ZONES
from tests.rules.zones.scene import Scene


def seen(scene, seat=ANNA):
    """All that the seat gets, with ids numbered in the order in which they turn up."""
    prompts = [scene.shown(prompt) for prompt in scene.prompts(seat=seat)]
    text, ids = json.dumps([scene.view(seat), prompts, scene.log(seat)], indent=1), {}
    return re.sub(r"x[0-9a-f]{10}", lambda found: f"#{ids.setdefault(found[0], len(ids))}", text)


def play_alike(scenes, *steps):
    for step in (lambda scene: None, *steps):
        for scene in scenes:
            step(scene)
        for seat in (ANNA, BEN):
            assert seen(scenes[0], seat) == seen(scenes[1], seat)


def doing(*action, **dice):
    return lambda scene: scene.act(*action, **dice)


def answering(*prompt, **values):
    return lambda scene: scene.answer(*prompt, **values)


@pytest.mark.parametrize("disclosure", ["words", "none"])
def test_secret_values_move_no_default_odds_or_working(disclosure):
    def scene(orc, ogre):
        made = Scene(foe_values=disclosure, outnumbered=True, auto_rolls=False)
        return made.foe(**orc).foe("Ogre", **ogre).begin()

    play_alike(
        [
            scene({"stamina": 30, "armour": 1, "skill": 2}, {"stamina": 25, "leader": True}),
            scene({"stamina": 20, "damage": "2d4", "morale": 4}, {"stamina": 40, "armour": 3}),
        ],
        doing("Ada", "attack", "Orc", roll=11, damage=2),
        doing("Bo", "attack", "Orc", roll=3),
        answering("formation", "Orc", roll=9),
        answering("formation", "Ada", roll=4),
        answering("formation", "Bo", roll=3),
        doing("Orc", "attack", "Ada", roll=10, damage=3),
        doing("Ogre", "strangle", "Bo", roll=2),
    )


def test_a_morale_roll_that_holds_does_not_betray_half_stamina():
    options = {"foe_values": "none", "morale_rolls": "roll"}
    scenes = [Scene(**options).foe(stamina=stamina).begin() for stamina in (8, 30)]
    scenes[0].faces = [1, 1]
    play_alike(scenes, doing("Ada", "attack", "Orc", roll=9, damage=5), Scene.idle)
    assert scenes[0].told("Morale holds")


def test_hidden_figures_count_in_nothing_that_players_see():
    def scene(lurkers):
        made = Scene(morale_rolls="ask").foe("Goblin", count=2, stamina=1, minor=True)
        if lurkers:
            made.foe("Goblin", count=lurkers, hidden=True).foe("Spy", side="Heroes", hidden=True)
            made.foe("Wolf", side="Wild", at="Hall", hidden=True)
        return made.begin()

    play_alike(
        [scene(0), scene(3)],
        doing("Ada", "hem_in", "Goblin 2", roll=7),
        doing("Bo", "attack", "Goblin 1", roll=9, damage=2),
        Scene.idle,
        answering("morale_roll", roll=9),
        doing("Ada", "parry"),
    )


def test_a_hidden_figure_is_refused_like_one_that_does_not_exist():
    scene, reasons = Scene().foe().foe("Lurker", hidden=True).begin(), set()
    for aim in (scene.id("Lurker"), "x0123456789"):
        with pytest.raises(Refusal) as refusal:
            scene.answer("action", action=f"attack:{aim}")
        reasons.add((str(refusal.value), refusal.value.rule))
    assert len(reasons) == 1


def test_a_hidden_holder_who_passes_leaves_no_trace():
    scenes = [Scene().foe().foe("Lurker", hidden=True).begin() for _ in range(2)]
    scenes[0].mark("Lurker", holds_delay=True)
    for scene in scenes:
        scene.act("Ada", "attack", "Orc", roll=9, damage=2)
    assert scenes[0].view(ANNA)["board"]["declared"] is None
    scenes[0].answer("preempt", answer="pass")
    assert seen(scenes[0]) == seen(scenes[1])


def test_secret_rolls_show_only_their_outcome():
    scenes = [Scene(secret_rolls=True).foe().begin(GM) for _ in range(2)]
    scenes[0].faces, scenes[1].faces = [4, 4, 3], [6, 5, 3]
    play_alike(scenes, doing("Orc", "attack", "Ada"))
    assert scenes[0].log(ANNA)[-1] == "Orc hits Ada: 3 damage."


@pytest.mark.parametrize("seed", range(3))
def test_the_hidden_orcs_name_reaches_no_player_before_he_appears(seed):
    table = Table(ZONES, "high-priest", seed=seed)
    while table.figure("Grukmaz").hidden:
        prompts = [Scene.shown(table, prompt) for prompt in table.prompts(seat=ANNA)]
        assert "Grukmaz" not in json.dumps([table.view(ANNA), prompts, table.log(ANNA)])
        table.send(table.required()[0])
    assert "Grukmaz" not in repr([ZONES.rulebook, ZONES.samples])
