"""After any overrule at any moment, the board, the parry prompts and the harm agree.

What is expected is worked out here from the board alone, without the code that is under test.
"""

import copy
import random
from collections import Counter
from contextlib import suppress

import pytest

from rules.basics.figures import GM_VIEWER
from rules.basics.text import Refusal
from rules.engine.views.voice import Voice
from rules.melee.ruleset import MELEE
from rules.testing.random_play import random_value
from tests.rules.melee.field import Field
from tests.rules.melee.test_random_play import check_melee

OVERRULES = (
    *("set_result", "set_group", "set_places", "set_series", "set_blow", "set_initiative"),
    *("regroup", "set_position", "leave_position", "move_fighter", "send_off", "bring_back"),
    *("set_health", "edit_figure", "hide_figure", "reveal_figure", "remove_figure", "parry_order"),
)
STEPS = 60


def brawl(chance):
    """Nobody falls unless the GM says so, and nothing but blows costs condition."""
    flags = ("typed_hits", "typed_harm", "typed_breaks", "positions_cover_back")
    options = {flag: chance.random() < 0.4 for flag in flags}
    sturdy = {"condition": 90_000}
    heroes = ("Trantor", "Gloron")[: chance.randint(1, 2)]
    field = Field(8, heroes, sturdy, sturdy, seed=chance.random(), stamina_cost=0, **options)
    return field.begin(chance.choice([None, "Heroes"]))


def overrule(field, chance):
    """Make one overrule of a random kind, if it is not refused."""
    prompts = [one for one in field.prompts() if one.kind in OVERRULES and not one.required]
    kind = chance.choice(sorted({one.kind for one in prompts}))
    prompt = chance.choice([one for one in prompts if one.kind == kind])
    values = {one.name: random_value(one, chance) for one in prompt.fields()}
    if kind == "set_result":
        values = {"result": chance.randrange(0, 8000, 100)}
    elif kind == "edit_figure":
        values = {"weapon": values["weapon"], "armour": values["armour"]}
    elif kind == "set_position":
        lone_ids = [one.lone for one in field.fight.state.engagements]
        values = {"position": "wall", "members": lone_ids[:1]}
    field.send(prompt, values)


def expected_needs(card):
    """The need of each blow that can be parried, by its attacker (M11)."""
    attacks = {
        blow["attacker"]: blow["attack"]
        for blow in card["blows"]
        if blow["parryable"] and blow["outcome"] != "miss"
    }
    needs = {}
    if card["lone"] in attacks:
        needs[card["lone"]] = attacks[card["lone"]]
    carry = 0
    for group in card["groups"]:
        in_group = [one for one in group if one in attacks]
        needs |= {one: attacks[one] + carry for one in in_group}
        carry += max((attacks[one] for one in in_group), default=0)
    return needs


def check_strikers(engagement, card):
    """Those who are shown with a place have struck, and nobody else has (M7, M15)."""
    if len(card["many"]) == 1:
        return
    blows = [blow for blow in card["blows"] if blow["attacker"] != card["lone"]]
    may_strike = set(card["places"])
    if card["initiative"] == "many":
        must_strike = {one for one in may_strike if engagement.series[one]}
    else:
        may_strike &= {one for group in card["groups"][2:] for one in group}
        must_strike = may_strike
    assert must_strike <= {blow["attacker"] for blow in blows}
    for blow in blows:
        if blow["parry"] is None:
            assert blow["attacker"] in may_strike
            assert blow["parryable"] == (not card["behind"])


def parry_prompts(field, card):
    fighters = (card["lone"], *card["many"])
    return [one for one in field.required() if one.kind == "parry" and one.figure in fighters]


def check_needs(field, card, needs):
    shown = {}
    for blow in card["blows"]:
        if blow["needed"] is not None:
            shown[blow["attacker"]] = int(str(blow["needed"]).split("=")[-1])
    assert shown == needs
    asked = {}
    for prompt in parry_prompts(field, card):
        for one in prompt.fields():
            asked[one.name] = int(Voice(GM_VIEWER)(one.label).split()[-1])
    rolled = {blow["attacker"] for blow in card["blows"] if blow["parry"] is not None}
    assert asked == {one: need for one, need in needs.items() if one not in rolled}


def check_harm(field, engagement, card, needs, chance):
    """On a copy, parry each blow just well enough or just too badly, and count the harm."""
    before, field = field.fight, copy.copy(field)
    field.events = []
    parries = {blow["attacker"]: blow["parry"] for blow in card["blows"]}
    for prompt in parry_prompts(field, card):
        totals = {
            one.name: max(0, needs[one.name] - chance.randint(0, 1)) for one in prompt.fields()
        }
        parries |= totals
        field.send(prompt, {name: {"total": total} for name, total in totals.items()})
    for prompt in field.prompts("verdict"):
        if prompt.about.startswith(f"{before.clock}.{engagement.number}."):
            field.send(prompt)
    harm = Counter()
    for blow in card["blows"]:
        attacker, target = before.named([blow["attacker"], blow["target"]])
        holds = attacker.id in needs and parries[attacker.id] >= needs[attacker.id]
        if blow["outcome"] != "miss" and not holds:
            harm[target.id] += max(0, attacker.sheet.force - target.sheet.armour)
    for fighter in before.named(engagement.fighters):
        left = max(0, fighter.health.condition - harm[fighter.id])
        assert field.fight.figures[fighter.id].health.condition == left


def check_agreement(field, chance):
    """Check each engagement that waits for parries or a verdict. Return how many there are."""
    waiting = [one for one in field.fight.state.engagements if one.step in ("parry", "harm")]
    waiting = [one for one in waiting if one.groups]
    if not waiting:
        return 0
    board = Voice(GM_VIEWER).worded(MELEE.board(field.fight, GM_VIEWER))
    cards = {card["number"]: card for card in board["engagements"]}
    for engagement in waiting:
        card = cards[engagement.number]
        needs = expected_needs(card)
        check_strikers(engagement, card)
        check_needs(field, card, needs)
        check_harm(field, engagement, card, needs, chance)
    return len(waiting)


@pytest.mark.parametrize("first_seed", range(0, 12, 3))
def test_board_prompts_and_harm_agree_after_any_overrule(first_seed):
    checked = 0
    for seed in range(first_seed, first_seed + 3):
        chance = random.Random(seed)
        field = brawl(chance)
        for _ in range(STEPS):
            if field.fight.phase == "finished":
                break
            has_blows = any(one.blows for one in field.fight.state.engagements)
            if chance.random() < (0.6 if has_blows else 0.15):
                with suppress(Refusal):
                    overrule(field, chance)
            else:
                field.send(chance.choice(field.required()))
            check_melee(field)
            checked += check_agreement(field, chance)
    assert checked >= 20, "too few moments had blows under way to show anything"
