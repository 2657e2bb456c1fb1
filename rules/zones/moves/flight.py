"""Fleeing, surrendering, and the chase when a whole side runs (Z25)."""

from collections.abc import Sequence

from rules.engine.checks import Modifier
from rules.engine.fields import Choice, ChoiceField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Refusal, Saying, Text
from rules.zones.flow import turns
from rules.zones.mechanics import checks, ground, morale
from rules.zones.mechanics.standing import can_fight, is_broken, runners
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Draft, Due, Fight, Figure, Order, Presence

FLEES = Saying("zones.flees", "{figure} flees.", "Z25")
SURRENDERS = Saying("zones.surrenders", "{figure} surrenders.", "Z23")
GONE = Saying("zones.gone", "{figure} is gone.", "Z25")
PURSUED = Saying("zones.pursued", "“{side}” is on the run, and is pursued.", "Z25")
LET_GO = Saying("zones.let_go", "“{side}” is on the run, and nobody follows.", "Z25")
ESCAPES = {
    "success": Saying("zones.escape.away", "“{side}” gets away.", "Z25"),
    "partial": Saying("zones.escape.drops", "“{side}” gets away, but drops gear or loot.", "Z25"),
    "failure": Saying("zones.escape.caught", "“{side}” is caught.", "Z25"),
}
_SPEED = Saying("zones.term.speed", "speed")()

_PURSUIT = (Choice("let_go", Text("Let them go")), Choice("pursue", Text("Give chase")))


def withdraw(draft: Draft, figure: Figure, presence: Presence) -> None:
    stance = draft.fight.state.stances[figure.id]
    if stance.presence == "fighting":
        stance.fled_in = draft.fight.clock
    stance.presence, stance.cover = presence, "none"
    stance.delayed = stance.holds_delay = stance.parrying = False
    ground.release_ties(draft, figure)


class Flee(Action):
    key = "flee"
    rule = "Z25"
    label = Text("Flee")
    leaves_cover = True

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        exits = ground.neighbours(fight.state, fight.state.stances[figure.id].zone)
        barred = exits and all(ground.is_guarded_against(fight, figure, zone) for zone in exits)
        if barred or figure.id in fight.state.hems.values():
            return self.refusal(Text("Foes block every way out."))
        return None

    def perform(self, attempt: Attempt) -> None:
        attempt.log(FLEES(figure=attempt.figure))
        withdraw(attempt.draft, attempt.figure, "fleeing")


class Surrender(Action):
    key = "surrender"
    rule = "Z23"
    label = Text("Surrender")

    def perform(self, attempt: Attempt) -> None:
        if is_broken(attempt.fight, attempt.figure):
            attempt.draft.reveal(attempt.figure)
        attempt.log(SURRENDERS(figure=attempt.figure))
        withdraw(attempt.draft, attempt.figure, "surrendered")


def notice_routs(draft: Draft) -> None:
    fight, stances = draft.fight, draft.fight.state.stances
    fleeing = (one for one, stance in stances.items() if stance.presence == "fleeing")
    for side in dict.fromkeys(fight.figures[one].side for one in fleeing):
        running = runners(fight, side)
        if not all(stances[one.id].chased for one in running):
            fight.state.add_due(Due("pursuit", [one.id for one in running]))


def can_be_chased(fight: Fight, figure: Figure) -> bool:
    """Whether there is still a chase to be had with this figure."""
    fleeing = fight.state.stances[figure.id].presence == "fleeing"
    return fleeing and not figure.secret and bool(_pursuers(fight, figure.side))


def _pursuers(fight: Fight, side: str) -> list[Figure]:
    """Player figures first: one of them speaks for the rest."""
    others = (one for one in fight.figures.values() if one.side != side and not one.secret)
    return sorted((one for one in others if can_fight(fight, one)), key=lambda one: not one.player)


def pursuit_prompt(fight: Fight, due: Due) -> Prompt:
    side = fight.figures[due.figures[0]].side

    def resolve(draft: Draft, values: Values) -> None:
        for runner in due.figures:
            fight.state.stances[runner].chased = True
        pursued = values.text("pursuit") == "pursue"
        draft.log((PURSUED if pursued else LET_GO)(side=side))
        if pursued:
            fight.state.add_due(Due("escape", due.figures))

    return Prompt(
        "pursuit",
        _pursuers(fight, side)[0].mover,
        Text("All of “{side}” are running", side=side),
        resolve,
        lambda: [ChoiceField("pursuit", Text("Pursuit"), "let_go", lambda: _PURSUIT)],
        rule="Z25",
    )


def escape_prompt(fight: Fight, due: Due) -> Prompt:
    running = fight.named(due.figures)
    # Not the slowest: who that is can be a secret.
    roller = next((one for one in running if one.player), running[0])
    pursuers = _pursuers(fight, roller.side)
    modifiers, involved = _speed(fight, running, pursuers), [*running, *pursuers]

    def notes() -> list[Text]:
        odds = checks.odds(fight, roller, modifiers, partial_counts=True, uses=involved)
        return [odds] if odds else []

    def resolve(draft: Draft, values: Values) -> None:
        result = checks.make(fight, roller, values.roll("roll"), modifiers)
        draft.log(ESCAPES[result.grade](side=roller.side), result.working(fight), uses=involved)
        if result.grade != "failure":
            for figure in running:
                withdraw(draft, figure, "gone")
        elif roller.player:
            morale.stop_flight(fight, running)
            fight.state.first = turns.turn_of(pursuers[0])
        else:
            for figure in running:
                draft.log(SURRENDERS(figure=figure))
                withdraw(draft, figure, "surrendered")

    return Prompt(
        "escape_check",
        roller.mover,
        Text("“{side}” is pursued: one check for all", side=roller.side),
        resolve,
        lambda: [checks.check_field()],
        notes=notes,
        rule="Z25",
        auto=roller.mover == GM,
    )


def _speed(fight: Fight, running: Sequence[Figure], pursuers: Sequence[Figure]) -> list[Modifier]:
    lead = min(one.sheet.speed for one in running) - max(one.sheet.speed for one in pursuers)
    return [Modifier(((lead > 0) - (lead < 0)) * fight.options.chase_modifier, _SPEED)]
