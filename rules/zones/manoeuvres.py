"""Flanking, hemming in, parrying, protecting and tending the dying (Z5, Z11-Z13, Z27)."""

from msgspec import structs

from rules.text import Refusal, Saying, Text
from rules.zones import checks, ground, reach
from rules.zones.action import Action, Attempt
from rules.zones.checks import Modifier
from rules.zones.standing import takes_part
from rules.zones.state import Fight, Figure, Order

FLANKS = Saying("zones.flanks", "{figure} flanks {foe}.", "Z11")
TURNS = Saying("zones.turns", "{figure} turns and is no longer flanked.", "Z11")
HEMS = Saying("zones.hems", "{figure} hems {foe} in.", "Z5")
SLIPS = Saying("zones.slips", "{figure} fails to hem {foe} in.", "Z5")
PARRIES = Saying("zones.parries", "{figure} parries.", "Z12")
PROTECTS = Saying("zones.protects", "{figure} protects {ally}.", "Z13")
SAVES = Saying("zones.saves", "{figure} saves the life of {ally}.", "Z27")
CANNOT_HELP = Saying("zones.cannot_help", "{figure} cannot help {ally} yet.", "Z27")
_NUMBERS = Saying("zones.term.numbers", "greater numbers")()

_ALLY_ELSEWHERE = Text("The ally must be in the same zone.")
_NOT_DYING = Text("That ally is not dying.")


def _contact_bar(fight: Fight, figure: Figure, order: Order) -> Refusal | None:
    foe = fight.figures[order.aim]
    return reach.absence_bar(fight, foe) or reach.melee_bar(fight, figure, foe)


def _is_beside(fight: Fight, figure: Figure, ally: str) -> bool:
    stances = fight.state.stances
    present = stances[ally].presence in ("fighting", "surrendered")
    return present and stances[ally].zone == stances[figure.id].zone


class Flank(Action):
    key, rule, label = "flank", "Z11", Text("Flank")
    aimed_at = "foe"
    sought = leaves_cover = True

    def bar(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.state.flanks.get(figure.id) == order.aim:
            return self.refusal(Text("The figure is in that foe's flank already."))
        return _contact_bar(fight, figure, order)

    def perform(self, attempt: Attempt) -> None:
        attempt.state.flanks[attempt.figure.id] = attempt.order.aim
        attempt.log(FLANKS(figure=attempt.figure, foe=attempt.target))


class TurnRound(Action):
    key, rule, label = "turn", "Z11", Text("Turn to face the flanker")
    rare = False

    def bar(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        flanked = figure.id in fight.state.flanks.values()
        return None if flanked else self.refusal(Text("Nobody flanks this figure."))

    def perform(self, attempt: Attempt) -> None:
        state, figure = attempt.state, attempt.figure
        state.flanks = {one: foe for one, foe in state.flanks.items() if foe != figure.id}
        attempt.log(TURNS(figure=figure))


class HemIn(Action):
    key, rule, label = "hem_in", "Z5", Text("Hem in")
    aimed_at = "foe"
    leaves_cover = True
    fields = ("roll",)

    def bar(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.state.hems.get(figure.id) == order.aim:
            return self.refusal(Text("The figure hems that foe in already."))
        return _contact_bar(fight, figure, order)

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure, self._modifiers(fight, figure, fight.figures[order.aim]))

    def perform(self, attempt: Attempt) -> None:
        figure, foe = attempt.figure, attempt.target
        check = attempt.check(self._modifiers(attempt.fight, figure, foe))
        if check.grade == "success":
            attempt.state.hems[figure.id] = foe.id
        attempt.log((HEMS if check.grade == "success" else SLIPS)(figure=figure, foe=foe), check)

    def _modifiers(self, fight: Fight, figure: Figure, foe: Figure) -> list[Modifier]:
        sides = [
            one.side
            for one in fight.figures.values()
            if (one is figure or not one.hidden)
            and takes_part(fight, one)
            and not ground.distance(fight.state, foe, one)
        ]
        surplus = sides.count(figure.side) - sides.count(foe.side)
        return [(min(max(surplus, 0), fight.options.hem_limit), _NUMBERS)]


class Parry(Action):
    key, rule, label = "parry", "Z12", Text("Parry blows")
    rare = False

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return Text("armour +{bonus}", bonus=fight.options.parry_bonus)

    def perform(self, attempt: Attempt) -> None:
        attempt.stance.parrying = True
        attempt.log(PARRIES(figure=attempt.figure))


class Protect(Action):
    key, rule, label = "protect", "Z13", Text("Protect")
    aimed_at = "ally"
    leaves_cover = True

    def bar(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        ally = fight.figures[order.aim]
        if not _is_beside(fight, figure, ally.id):
            return self.refusal(_ALLY_ELSEWHERE)
        if ally.hidden or (fight.state.stances[ally.id].out and ally.health.fate != "unconscious"):
            return self.refusal(Text("Nobody can attack that ally now."))
        return None

    def perform(self, attempt: Attempt) -> None:
        attempt.stance.cover = "none"
        attempt.state.protects[attempt.figure.id] = attempt.order.aim
        attempt.log(PROTECTS(figure=attempt.figure, ally=attempt.target))


class Tend(Action):
    key, rule, label = "tend", "Z27", Text("Tend the dying")
    aimed_at = "ally"
    rare = False
    fields = ("roll",)

    def bar(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        if fight.figures[order.aim].health.fate != "dying":
            return self.refusal(_NOT_DYING)
        stances = fight.state.stances
        beside = stances[order.aim].zone == stances[figure.id].zone
        return None if beside else self.refusal(_ALLY_ELSEWHERE)

    def detail(self, fight: Fight, figure: Figure, order: Order) -> Text | None:
        return checks.odds(fight, figure, partial_counts=True)

    def perform(self, attempt: Attempt) -> None:
        ally, check = attempt.target, attempt.check()
        if check.grade != "failure":
            ally.health = structs.replace(ally.health, fate="out")
            attempt.state.stances[ally.id].dies_in = 0
        line = CANNOT_HELP if check.grade == "failure" else SAVES
        attempt.log(line(figure=attempt.figure, ally=ally), check)
