"""Hit points, temporary ones, counters and rests (I1, I5, I6)."""

from msgspec import structs

from rules.api import PUBLIC, Meter, Rest, Saying, Text, dice
from rules.initiative.counters import Counter, Refill, read_counters
from rules.initiative.fifth import uses
from rules.initiative.sheet import DEATH_SAVES, MAX_HIT_POINTS, Health, Sheet
from rules.initiative.state import Draft, Figure

ROLLED = Saying("initiative.hit_points", "Hit points of {figure}: {total}.", "I1")
DICE = Saying("initiative.working.dice", "{formula}: {roll}")
ABSORBED = Saying("initiative.absorbed", "Temporary hit points of {figure} take {amount}.", "I6")
FALLS = Saying("initiative.falls", "{figure} falls.", "I5")
RISES = Saying("initiative.rises", "{figure} is no longer down.", "I5")


def has_health(figure: Figure) -> bool:
    return figure.sheet.maximum > 0


def has_fallen(figure: Figure) -> bool:
    return figure.health.hit_points <= 0 and has_health(figure)


def gets_turns(figure: Figure) -> bool:
    """A fallen hero still has something to roll for in most games, until it is stable or dead."""
    if not has_fallen(figure):
        return True
    return figure.player and max(figure.health.successes, figure.health.failures) < DEATH_SAVES


def hit_points(figure: Figure) -> int:
    return figure.health.hit_points or -figure.health.below_zero


def meter(figure: Figure) -> Meter:
    return Meter(Text("Hit points"), hit_points(figure), figure.sheet.maximum)


def roll_hit_points(draft: Draft, figure: Figure) -> None:
    """Turn the dice on its sheet into a number. The harm that it has taken stays."""
    formula = dice.parse(figure.sheet.hit_points)
    if not formula.pools:
        return
    roll = draft.roll_for(formula, secret=True)
    total = max(1, roll.total)
    harm = figure.sheet.maximum - figure.health.hit_points
    left = 0 if has_fallen(figure) else max(1, total - harm)
    figure.sheet = structs.replace(figure.sheet, hit_points=str(total))
    figure.health = structs.replace(figure.health, hit_points=left)
    draft.log(ROLLED(figure=figure, total=total), DICE(formula=formula, roll=roll), gm_only=True)


def harm(draft: Draft, figure: Figure, amount: int) -> None:
    absorbed = min(amount, figure.health.temporary)
    if absorbed:
        is_open = draft.fight.knows(PUBLIC, figure)
        draft.log(ABSORBED(figure=figure, amount=absorbed), gm_only=not is_open)
    figure.health = structs.replace(figure.health, temporary=figure.health.temporary - absorbed)
    _set(draft, figure, hit_points(figure) - amount + absorbed)


def heal(draft: Draft, figure: Figure, amount: int) -> None:
    """It does nothing for the dead, whom only the GM can bring back."""
    if not figure.health.has_failed_thrice:
        _set(draft, figure, min(hit_points(figure) + amount, figure.sheet.maximum))


def _set(draft: Draft, figure: Figure, left: int) -> None:
    options = draft.fight.options
    goes_below = options.below_zero and not options.is_fifth and has_health(figure)
    below_zero = min(max(0, -left), MAX_HIT_POINTS) if goes_below else 0
    had_fallen = has_fallen(figure)
    figure.health = structs.replace(figure.health, hit_points=max(0, left), below_zero=below_zero)
    if has_fallen(figure) != had_fallen:
        figure.health = structs.replace(figure.health, successes=0, failures=0)
    tell_fall(draft, figure, had_fallen=had_fallen)


def tell_fall(draft: Draft, figure: Figure, *, had_fallen: bool) -> None:
    if has_fallen(figure) != had_fallen:
        draft.log((RISES if had_fallen else FALLS)(figure=figure))


def left_of(figure: Figure, counter: Counter) -> int:
    spent = figure.health.spent.get(counter.name, 0)
    return min(max(0, counter.maximum - spent), counter.maximum)


def spend(figure: Figure, counter_name: str, count: int = 1) -> None:
    spent = dict(figure.health.spent)
    spent[counter_name] = spent.get(counter_name, 0) + count
    figure.health = structs.replace(figure.health, spent=_without_zeros(spent))


def _without_zeros(spent: dict[str, int]) -> dict[str, int]:
    return {name: count for name, count in spent.items() if count > 0}


def refilled(sheet: Sheet, health: Health, *refills: Refill) -> Health:
    """It also forgets the counters that the sheet no longer has."""
    if not health.spent:
        return health
    counters = [*read_counters(sheet.counters), *uses.counters_in(sheet.stat_block).values()]
    lasting = {one.name for one in counters if one.refill not in refills}
    spent = {name: count for name, count in health.spent.items() if name in lasting}
    return structs.replace(health, spent=spent)


def _with_counters_back(sheet: Sheet, health: Health) -> Health:
    return refilled(sheet, health, "round", "turn", "short", "rest")


def _after_long_rest(sheet: Sheet, health: Health) -> Health:
    if health.has_failed_thrice:
        return health
    return Health(sheet.maximum, spent=_with_counters_back(sheet, health).spent)


def _after_short_rest(sheet: Sheet, health: Health) -> Health:
    """A hero at 0 comes round. Then it spends each Hit Die whose whole average it can use."""
    if health.has_failed_thrice or not sheet.maximum:
        return health
    spent = dict(refilled(sheet, health, "round", "turn", "short").spent)
    left = max(1, health.hit_points)
    if hit_dice := uses.counters_in(sheet.stat_block).get(uses.HIT_DICE):
        average = max(1, sheet.maximum // hit_dice.maximum)
        used = spent.get(uses.HIT_DICE, 0)
        count = max(0, min(hit_dice.maximum - used, (sheet.maximum - left) // average))
        spent[uses.HIT_DICE] = used + count
        left += count * average
    return Health(left, health.temporary, _without_zeros(spent))


RESTS = {
    "short": Rest(
        Text("A short rest: Hit Dice at their average, and uses per rest"), _after_short_rest
    ),
    "full": Rest(Text("A long rest: hit points and counters"), _after_long_rest),
    "counters": Rest(
        Text("A rest without healing: only counters, such as spell slots"), _with_counters_back
    ),
}
