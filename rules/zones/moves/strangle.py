"""Strangling a foe, and breaking free of that hold (Z19)."""

from collections.abc import Sequence

from rules.api import Effect, Refusal, Saying, Sum, Text, dice, effects
from rules.zones.mechanics import checks, ground, harm, holds
from rules.zones.mechanics.standing import is_held
from rules.zones.moves.attacks import MISSES, Assault, damage_effects, with_damage
from rules.zones.moves.base import Action, Attempt
from rules.zones.moves.blow import Blow
from rules.zones.state import Fight, Figure, Order

SEIZES = Saying("zones.seizes", "{figure} gets a hold on {foe}.", "Z19")
STRANGLES = Saying("zones.strangles", "{figure} strangles {foe}: {damage} damage.", "Z19")
SQUEEZE = Saying("zones.squeeze", "Damage {formula}: {roll}")
PASSES_OUT = Saying("zones.passes_out", "{figure} passes out.", "Z19")
BREAKS_FREE = Saying("zones.breaks_free", "{figure} breaks free.", "Z19")
STAYS_HELD = Saying("zones.stays_held", "{figure} struggles in vain.", "Z19")


class Strangle(Assault):
    key = "strangle"
    rule = "Z19"
    label = Text("Strangle")
    deed = Text("Strangle {aim}")

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        if _has_hold(fight, order):
            return ("damage_strangle",)
        return ("roll", "damage_strangle")

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        if _has_hold(fight, order):
            return Text("needs no check")
        return self.blow(fight, order).odds(armour=False)

    def perform(self, attempt: Attempt) -> None:
        blow = self.blow(attempt.fight, attempt.order)
        if _has_hold(attempt.fight, attempt.order):
            # No protector can step in once the hold is there.
            blow.foe = blow.target
            blow.record(hit=True)
            _squeeze(attempt, blow, to_hit=None)
        else:
            _seize(attempt, blow)


def _seize(attempt: Attempt, blow: Blow) -> None:
    """Roll for a new hold. A partial success only holds; a full one also does damage."""
    result = blow.roll(attempt, armour=False)
    # Reaching for a new victim lets go of the old one, even on a miss.
    holds.let_go(attempt.draft, blow.figure)
    if result.grade == "failure":
        blow.log(attempt, MISSES, blow.working(result))
        return
    attempt.state.holds[blow.figure.id] = blow.foe.id
    attempt.stance.seizing = True
    to_hit = result.working(attempt.fight)
    if result.grade == "partial":
        blow.log(attempt, SEIZES, to_hit)
    else:
        _squeeze(attempt, blow, to_hit)
    holds.shake(attempt.draft, blow.foe)


def _squeeze(attempt: Attempt, blow: Blow, to_hit: Text | None) -> None:
    """Deal the damage of a hold. `to_hit` is the working of the roll that has just won it."""
    options = attempt.fight.options
    formula = dice.parse(options.strangle_damage)
    roll = attempt.roll("damage_strangle", formula)
    bonuses = damage_effects(attempt)

    def reckon(counted: Sequence[Effect]) -> int:
        return max(roll.total + effects.total(counted), options.least_damage)

    amount = reckon(bonuses)
    terms = effects.told(
        bonuses, lambda known: Sum(harm.as_logged(roll), *(effect.term for effect in known))
    )
    working = None
    if to_hit:
        working = with_damage(to_hit, roll, terms)
    elif formula.dice:
        working = SQUEEZE(formula=formula, roll=terms)
    blow.log(attempt, STRANGLES, working, damage=blow.damage_as_told(bonuses, reckon))
    attempt.draft.count_hit(blow.figure, blow.foe)
    # At 0 stamina the victim passes out, and gains no death die (Z19).
    if amount >= blow.foe.health.stamina and blow.foe.health.fate == "standing":
        harm.worsen_fate(blow.foe, "unconscious")
        attempt.draft.log(PASSES_OUT(figure=blow.foe))
    harm.lose_stamina(attempt.draft, blow.foe, amount)


def _has_hold(fight: Fight, order: Order) -> bool:
    return fight.state.holds.get(order.figure) == order.aim


class BreakFree(Action):
    key = "break_free"
    rule = "Z19"
    label = Text("Break free")
    urgent = True
    rare = False
    fields = ("roll",)

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if not is_held(fight, figure):
            return self.refusal(Text("Nobody holds this figure."))
        return None

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure)

    def perform(self, attempt: Attempt) -> None:
        figure = attempt.figure
        result = attempt.check()
        if result.grade == "success":
            ground.end_ties_to(attempt.state.holds, figure)
            attempt.log(BREAKS_FREE(figure=figure), result)
        else:
            attempt.log(STAYS_HELD(figure=figure), result)
