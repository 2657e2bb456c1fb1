"""The book's XP budget for an encounter, the XP that it gives, and what a forecast omits (I17)."""

from collections.abc import Mapping

from rules.api import Saying, Text, counted
from rules.initiative import health
from rules.initiative.fifth import defaults, words
from rules.initiative.fifth.block import Action, Block
from rules.initiative.fifth.figures import block_of
from rules.initiative.fifth.reading import blocks
from rules.initiative.state import Fight, Figure

EARNED = Saying("initiative.5e.xp", "The fallen foes are worth {total} XP, {each} a hero.", "I17")

# fmt: off
_BUDGETS: Mapping[int, tuple[int, int, int]] = dict(enumerate([
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100),
    (600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600),
    (1600, 2300, 3100), (1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400),
    (2900, 4900, 6200), (3300, 5400, 7800), (3800, 6100, 9800), (4500, 7200, 11_700),
    (5000, 8700, 14_200), (5500, 10_700, 17_200), (6400, 13_200, 22_000),
], 1))
"""For one hero of each level: of a low, a moderate and a high difficulty."""
# fmt: on
_DIFFICULTIES = (Text("low"), Text("moderate"), Text("high"), Text("beyond high"))
_MOST_NAMED = 5


def rating(fight: Fight) -> Text | None:
    heroes, foes = _heroes_and_foes(fight)
    if not heroes or not foes:
        return None
    if all(block.xp is None for block in foes):
        return Text("The book cannot rate this, since no foe has a challenge rating.")
    total = sum(block.xp or 0 for block in foes)
    levels = [block_of(hero).level or 0 for hero in heroes]
    lacking = [hero for hero, level in zip(heroes, levels, strict=True) if level not in _BUDGETS]
    if lacking:
        rated = Text(
            "By the book: {total} XP. For a budget, add a level to the stat block of: {heroes}.",
            total=total,
            heroes=[hero.name_label for hero in lacking],
        )
    else:
        budgets = [_BUDGETS[level] for level in levels]
        low, moderate, high = (sum(column) for column in zip(*budgets, strict=True))
        rated = Text(
            "By the book: {difficulty}, with {total} XP. The party's budgets are {low} (low),"
            " {moderate} (moderate) and {high} (high).",
            difficulty=_DIFFICULTIES[sum(total > budget for budget in (low, moderate, high))],
            total=total,
            low=low,
            moderate=moderate,
            high=high,
        )
    if unrated := sum(block.xp is None for block in foes):
        return counted(
            "{rating} {count} foe has no challenge rating, and is not counted.",
            "{rating} {count} foes have no challenge rating, and are not counted.",
            unrated,
            rating=rated,
        )
    return rated


def reward(fight: Fight) -> Text | None:
    heroes = [figure for figure in fight.figures.values() if figure.player]
    own_sides = {hero.side for hero in heroes}
    total = 0
    for figure in fight.figures.values():
        if health.has_fallen(figure) and figure.side not in own_sides and not figure.secret:
            total += block_of(figure).xp or 0
    return EARNED(total=total, each=total // len(heroes)) if total and heroes else None


def left_out(fight: Fight) -> Text:
    """Figures with the same stat block count once."""
    texts = {figure.sheet.stat_block for figure in fight.figures.values()}
    texts |= {reserve.blueprint.sheet.get("stat_block", "") for reserve in fight.challengers()}
    actions: list[Action] = []
    unused: list[object] = []
    for block in map(blocks.read, sorted(texts)):
        actions += block.actions
        unused += [
            words.unread(block, one) for one in block.actions if not defaults.is_ever_used(one)
        ]
    used = [action for action in actions if defaults.is_ever_used(action)]
    if len(unused) > _MOST_NAMED:
        unused[_MOST_NAMED:] = ["…"]
    text = Text("Actions and traits played: {used} of {total}.", used=len(used), total=len(actions))
    if partly := sum(bool(action.left_to_gm) for action in used):
        text = Text("{text} Only in part: {number}.", text=text, number=partly)
    if unused:
        text = Text("{text} Left out: {names}.", text=text, names=unused)
    idle = []
    for figure in fight.figures.values():
        is_armed = figure.abilities or any(map(defaults.is_ever_used, block_of(figure).actions))
        if health.has_health(figure) and not is_armed:
            idle.append(figure.name_label)
    if idle:
        text = Text("{text} Without any attack: {names}.", text=text, names=[*dict.fromkeys(idle)])
    return text


def _heroes_and_foes(fight: Fight) -> tuple[list[Figure], list[Block]]:
    """With the reserves that are to arrive."""
    heroes = [figure for figure in fight.figures.values() if figure.player]
    own_sides = {hero.side for hero in heroes}
    foes = []
    for figure in fight.figures.values():
        if figure.side not in own_sides and health.has_health(figure):
            foes.append(block_of(figure))
    for reserve in fight.challengers():
        waiting = reserve.blueprint
        if waiting.side not in own_sides:
            foes += [blocks.read(waiting.sheet.get("stat_block", ""))] * waiting.count
    return heroes, foes
