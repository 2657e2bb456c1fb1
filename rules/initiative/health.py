"""Hit points, temporary ones, counters and rests (I1, I5, I6)."""

from msgspec import structs

from rules.api import PUBLIC, Meter, Rest, Saying, Text, dice
from rules.initiative.counters import Counter, Refill, read_counters
from rules.initiative.sheet import Health, Sheet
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
    """A fallen hero still has something to roll for in most games."""
    return figure.player or not has_fallen(figure)


def meter(figure: Figure) -> Meter:
    return Meter(Text("Hit points"), figure.health.hit_points, figure.sheet.maximum)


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
    left = max(0, figure.health.hit_points - amount + absorbed)
    _set(draft, figure, hit_points=left, temporary=figure.health.temporary - absorbed)


def heal(draft: Draft, figure: Figure, amount: int) -> None:
    _set(draft, figure, hit_points=min(figure.health.hit_points + amount, figure.sheet.maximum))


def _set(draft: Draft, figure: Figure, **values: int) -> None:
    had_fallen = has_fallen(figure)
    figure.health = structs.replace(figure.health, **values)
    tell_fall(draft, figure, had_fallen=had_fallen)


def tell_fall(draft: Draft, figure: Figure, *, had_fallen: bool) -> None:
    if has_fallen(figure) != had_fallen:
        draft.log((RISES if had_fallen else FALLS)(figure=figure))


def left_of(figure: Figure, counter: Counter) -> int:
    spent = figure.health.spent.get(counter.name, 0)
    return min(max(0, counter.maximum - spent), counter.maximum)


def refilled(sheet: Sheet, health: Health, *refills: Refill) -> Health:
    """It also forgets the counters that the sheet no longer has."""
    if not health.spent:
        return health
    lasting = {one.name for one in read_counters(sheet.counters) if one.refill not in refills}
    spent = {name: count for name, count in health.spent.items() if name in lasting}
    return structs.replace(health, spent=spent)


def _after_full_rest(sheet: Sheet, health: Health) -> Health:
    return Health(sheet.maximum, spent=refilled(sheet, health, "round", "rest").spent)


RESTS = {
    "full": Rest(Text("A long rest: hit points and counters"), _after_full_rest),
    "counters": Rest(
        Text("Counters only"), lambda sheet, health: refilled(sheet, health, "round", "rest")
    ),
}
