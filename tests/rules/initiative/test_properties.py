"""Whatever happens to the order, nobody gets two turns in a round, and nobody loses one."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.text import Refusal
from rules.initiative.ruleset import INITIATIVE
from rules.testing.random_play import check_invariants, play_randomly, random_value
from rules.testing.table import Table
from tests.properties import seeded
from tests.rules.initiative.scene import Scene, each_ordering

MEDDLING = ["wait", "step_in", "place_figures", "remove_figure", "set_initiative", "give_turn"]
MEDDLING += ["hide_figure", "reveal_figure", "preset"]


class Referee:
    """Counts turns from the answers alone, and so knows nothing of how the rules keep track."""

    def __init__(self, scene):
        self.scene = scene
        self.turns = Counter()
        self.owed = set(scene.fight.figures)
        self.overdue = set()
        self.rounds = 0
        self.history = []

    def step(self, act, ends_turn_of=None):
        fight = self.scene.fight
        self.history.append((fight, self.turns.copy(), set(self.owed), set(self.overdue)))
        act()
        if ends_turn_of in self.overdue:
            self.overdue.remove(ends_turn_of)
        elif ends_turn_of:
            self.turns[ends_turn_of] += 1
            assert self.turns[ends_turn_of] == 1, "a second turn"
        present = set(self.scene.fight.figures)
        self.owed &= present
        # Whoever has been told that it is up is owed that turn, even as a newcomer.
        if self.scene.fight.clock == fight.clock:
            self.owed |= self.told_to_act()
            return
        assert self.scene.fight.clock == fight.clock + 1, "a whole round was skipped"
        # The round does not wait for a hidden figure, but the GM is still asked about its turn.
        still_up = self.told_to_act()
        hidden = {one.id for one in self.scene.fight.figures.values() if one.secret}
        self.overdue = still_up & hidden & (self.owed - set(self.turns))
        assert self.owed <= set(self.turns) | self.overdue, "a lost turn"
        self.turns, self.owed = Counter(), present
        self.rounds += 1

    def told_to_act(self):
        return {one.figure for one in self.scene.required() if one.kind == "end_turn"}

    def undo(self):
        if self.history:
            self.scene.fight, self.turns, self.owed, self.overdue = self.history.pop()


def meddle(scene, random):
    kind = random.choice(MEDDLING)
    prompts = scene.prompts(kind)
    if not prompts or (kind == "remove_figure" and len(scene.fight.figures) < 3):
        return
    prompt = random.choice(prompts)
    with suppress(Refusal):
        scene.send(prompt, {field.name: random_value(field, random) for field in prompt.form})


@pytest.mark.slow
@each_ordering
@seeded(25)
@given(random=st.randoms(use_true_random=False))
def test_nobody_gets_two_turns_in_a_round_or_loses_one(options, random):
    scene = Scene(options, Ada=None, Bo=None, Orc=None, Wolf=None, Bat=None)
    referee = Referee(scene)

    def answer():
        prompt = random.choice(scene.required())
        values = {field.name: random_value(field, random) for field in prompt.form}
        values = values if prompt.kind == "end_turn" else {}
        ended = prompt.figure if prompt.kind == "end_turn" else None
        referee.step(lambda: scene.send(prompt, values), ended)

    def add():
        side = random.choice(["Heroes", "Foes", "Third"])
        referee.step(lambda: scene.answer("add_figures", name="Imp", side=side))

    def interfere():
        referee.step(lambda: meddle(scene, random))

    for _ in range(60):
        random.choice(
            [answer, answer, answer, interfere, interfere, interfere, add, referee.undo]
        )()
    rounds = referee.rounds
    for _ in range(200):
        if referee.rounds < rounds + 2:
            answer()
    assert referee.rounds == rounds + 2
    check_invariants(scene)


@pytest.mark.slow
@each_ordering
@seeded(6)
@given(random=st.randoms(use_true_random=False))
def test_any_play_keeps_the_fight_whole_and_its_secrets(options, random):
    table = Table(INITIATIVE, "goblin-ambush", **options)
    play_randomly(table, random, steps=50, optional=0.6)
