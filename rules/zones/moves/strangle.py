"""Strangling a foe, and breaking free of that hold (Z19)."""

from rules import dice
from rules.text import Refusal, Saying, Text
from rules.zones.mechanics import checks, harm
from rules.zones.mechanics.standing import is_held
from rules.zones.moves.attacks import MISSES, WITH_DAMAGE, Assault
from rules.zones.moves.base import Action, Attempt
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

    def field_names(self, fight: Fight, figure: Figure, order: Order) -> tuple[str, ...]:
        return ("damage_strangle",) if _has_hold(fight, order) else ("roll", "damage_strangle")

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        if _has_hold(fight, order):
            return Text("needs no check")
        return self.blow(fight, order).odds(armour=False)

    def perform(self, attempt: Attempt) -> None:
        blow, to_hit = self.blow(attempt.fight, attempt.order), None
        if _has_hold(attempt.fight, attempt.order):
            blow.foe = blow.target
            blow.record(hit=True)
        else:
            result = blow.roll(attempt, armour=False)
            attempt.state.holds.pop(blow.figure.id, None)
            if result.grade == "failure":
                blow.log(attempt, MISSES, blow.working(result))
                return
            attempt.state.holds[blow.figure.id] = blow.foe.id
            attempt.state.holds.pop(blow.foe.id, None)
            to_hit = result.working(attempt.fight)
            if result.grade == "partial":
                blow.log(attempt, SEIZES, to_hit)
                return
        formula = dice.parse(attempt.fight.options.strangle_damage)
        roll = attempt.roll("damage_strangle", formula)
        amount = max(roll.total, attempt.fight.options.least_damage)
        working = SQUEEZE(formula=formula, roll=roll)
        if to_hit:
            working = WITH_DAMAGE(to_hit=to_hit, formula=formula, sum=roll)
        blow.log(attempt, STRANGLES, working, damage=amount)
        attempt.draft.count_hit(blow.figure, blow.foe)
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
    rare = False
    fields = ("roll",)

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        return None if is_held(fight, figure) else self.refusal(Text("Nobody holds this figure."))

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure)

    def perform(self, attempt: Attempt) -> None:
        state, figure, result = attempt.state, attempt.figure, attempt.check()
        if result.grade == "success":
            state.holds = {one: held for one, held in state.holds.items() if held != figure.id}
        attempt.log(
            (BREAKS_FREE if result.grade == "success" else STAYS_HELD)(figure=figure), result
        )
