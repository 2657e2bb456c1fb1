import random

import pytest

from rules.basics.figures import GM_VIEWER
from rules.engine.fight import FightSeat
from rules.engine.views.voice import Voice
from rules.testing.random_play import play_randomly
from rules.testing.table import ANNA, BEN, SEATS, Table
from rules.zones.flow import rounds
from rules.zones.mechanics.standing import has_action
from rules.zones.moves import actions
from rules.zones.ruleset import ZONES

SEEDS = range(8)


def brawl(seed, **options):
    """Three sides in one zone, armed with everything that the rules know."""
    table = Table(ZONES, seed=seed, **options)
    kit = "Dagger 1d4 piercing poisoned\nTorch 1d4 morale\nSling 1d4 range 2"
    table.add("Ada", "Heroes", seat=ANNA, sheet={"stamina": 9, "weapons": kit, "attacks": 2})
    table.add("Bo", "Heroes", seat=BEN, sheet={"armour": 2, "actions": 2, "piercing": True})
    table.add("Cy", "Heroes", player=True)
    table.add("Squire", "Heroes", sheet={"morale": 5})
    table.add("Goblin", "Horde", count=4, sheet={"stamina": 3, "minor": True, "armour": 1})
    table.add("Chief", "Horde", sheet={"leader": True, "size": "two_handed", "weapons": kit})
    table.add("Lurker", "Wild", hidden=True, sheet={"poison": "deadly", "speed": 1})
    table.answer("add_zone", name="Thicket", cover="full")
    table.answer("begin")
    return table


def shuffler(dice):
    def reseat(table):
        if dice.random() < 0.05:
            seats = [*SEATS, FightSeat("s3", "Cleo")][: dice.randint(2, 4)]
            table.reseat(dice.sample(seats, len(seats)))
            assert table.fight.phase != "running" or table.required()

    return reseat


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_of_the_example_never_gets_stuck(seed):
    table = Table(ZONES, "high-priest", seed=seed, outnumbered=seed % 2 == 1)
    dice = random.Random(seed)
    play_randomly(table, dice, steps=70, also=shuffler(dice))


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_with_both_options_and_three_sides_never_gets_stuck(seed):
    table = brawl(seed, outnumbered=True, partial_results=True, auto_rolls=seed % 2 == 0)
    dice = random.Random(seed)
    play_randomly(table, dice, steps=80, optional=0.15, also=shuffler(dice))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_figure_acts_more_or_less_often_than_its_actions_allow(seed, monkeypatch):
    """Counted where actions are carried out, apart from what the rules themselves keep."""
    taken, checked = {}, []
    carry_out, close = actions.carry_out, rounds.close

    def counting(draft, order, **how):
        assert not draft.fight.figures[order.figure].is_stopped
        if not draft.fight.state.stances[order.figure].strikes_left:
            key = draft.fight.clock, order.figure
            taken[key] = taken.get(key, 0) + 1
            assert taken[key] <= draft.fight.figures[order.figure].sheet.actions
        carry_out(draft, order, **how)

    def checking(draft):
        fight = draft.fight
        for figure in () if fight.state.closing else fight.figures.values():
            stance = fight.state.stances[figure.id]
            if not stance.out and stance.presence == "fighting" and not figure.is_stopped:
                name = Voice(GM_VIEWER)(figure)
                assert taken.get((fight.clock, figure.id)) == figure.sheet.actions, name
                assert not has_action(fight, figure)
                checked.append(name)
        close(draft)

    monkeypatch.setattr(actions, "carry_out", counting)
    monkeypatch.setattr(rounds, "close", checking)
    table = brawl(seed, outnumbered=seed % 2 == 0, partial_results=seed % 3 == 0)
    # These three are the GM's ways to grant or take an action on purpose.
    overruling = {"situation", "edit_figure", "edit_own_figure"}
    offered = table.prompts
    table.prompts = lambda *some: [one for one in offered(*some) if one.kind not in overruling]
    dice = random.Random(seed)
    play_randomly(table, dice, steps=80, optional=0.2, also=shuffler(dice))
    assert checked
