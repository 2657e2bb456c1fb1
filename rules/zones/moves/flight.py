"""Fleeing, surrendering, and the chase when a whole side runs (Z25)."""

from collections.abc import Sequence

from rules.api import GM, Choice, ChoiceField, Modifier, Prompt, Refusal, Saying, Text, Values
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

_PURSUIT = (
    Choice("let_go", Text("Let them go"), deed=Text("Let them go")),
    Choice("pursue", Text("Give chase"), deed=Text("Give chase")),
)


def withdraw(draft: Draft, figure: Figure, presence: Presence) -> None:
    """Take the figure out of the fighting: it is now fleeing, gone or has surrendered."""
    stance = draft.fight.state.stances[figure.id]
    if stance.presence == "fighting":
        stance.fled_in = draft.fight.clock
    stance.presence = presence
    stance.cover = "none"
    stance.crossings = {}
    stance.left_zones = []
    stance.end_delay_and_parry()
    ground.release_ties(draft, figure)


class Flee(Action):
    key = "flee"
    rule = "Z25"
    label = Text("Flee")
    listed_when_closed = True
    leaves_cover = True

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        exit_ids = ground.neighbours(fight.state, fight.state.stances[figure.id].zone)
        guarded = [ground.is_guarded_against(fight, figure, zone_id) for zone_id in exit_ids]
        if figure.id in fight.state.hems.values():
            return self.refusal(Text("The figure is hemmed in, and has to get out of that first."))
        # A zone with no neighbours, as on a field of one zone, can still be fled from.
        if exit_ids and all(guarded):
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
    """Ask about pursuit wherever a whole side is running."""
    fight = draft.fight
    stances = fight.state.stances
    fleeing_sides = []
    for figure_id, stance in stances.items():
        side = fight.figures[figure_id].side
        if stance.presence == "fleeing" and side not in fleeing_sides:
            fleeing_sides.append(side)
    for side in fleeing_sides:
        runner_ids = [runner.id for runner in runners(fight, side)]
        # A flight lasts into the next round, and the pursuers are asked only once.
        if not all(stances[runner_id].chased for runner_id in runner_ids):
            fight.state.add_due(Due("pursuit", runner_ids))


def can_be_chased(fight: Fight, figure: Figure) -> bool:
    """Whether the figure is fleeing in plain sight, and a foe is left to pursue it."""
    fleeing = fight.state.stances[figure.id].presence == "fleeing"
    return fleeing and not figure.secret and bool(_pursuers(fight, figure.side))


def _pursuers(fight: Fight, side: str) -> list[Figure]:
    """Return those who could pursue the side. The first speaks for the rest."""
    pursuers = []
    for figure in fight.figures.values():
        can_follow = can_fight(fight, figure) and not figure.is_pinned
        if figure.side != side and not figure.secret and can_follow:
            pursuers.append(figure)
    return _players_first(pursuers)


def _players_first(figures: Sequence[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: not figure.player)


def pursuit_prompt(fight: Fight, due: Due) -> Prompt:
    """Ask the foes of a side that runs whether they give chase."""
    side = fight.figures[due.figures[0]].side
    label = fight.side_label(side)

    def resolve(draft: Draft, values: Values) -> None:
        for runner_id in due.figures:
            fight.state.stances[runner_id].chased = True
        if values.text("pursuit") == "pursue":
            draft.log(PURSUED(side=label))
            fight.state.add_due(Due("escape", due.figures))
        else:
            draft.log(LET_GO(side=label))

    return Prompt(
        "pursuit",
        _pursuers(fight, side)[0].mover,
        Text("All of “{side}” are running", side=label),
        resolve,
        lambda: [ChoiceField("pursuit", Text("Pursuit"), "let_go", lambda: _PURSUIT)],
        rule="Z25",
    )


def escape_prompt(fight: Fight, due: Due) -> Prompt:
    """Ask a side that is pursued for its one check to get away."""
    running = fight.named(due.figures)
    # Not the slowest: who that is can be a secret.
    roller = _players_first(running)[0]
    pursuers = _pursuers(fight, roller.side)
    modifiers = [_speed_modifier(fight, running, pursuers)]
    involved = [*running, *pursuers]

    def notes() -> list[Text]:
        odds = checks.odds(fight, roller, modifiers, partial_counts=True, uses=involved)
        return [odds] if odds else []

    def resolve(draft: Draft, values: Values) -> None:
        result = checks.make(draft, roller, values.roll("roll"), modifiers)
        draft.log(
            ESCAPES[result.grade](side=roller.side_label), result.working(fight), uses=involved
        )
        if result.grade != "failure":
            for figure in running:
                withdraw(draft, figure, "gone")
        elif roller.player:
            # A party that is caught fights on, with the pursuers' seat first from now on (Z25).
            morale.stop_flight(fight, running)
            fight.state.first = turns.turn_of(pursuers[0])
        else:
            for figure in running:
                draft.log(SURRENDERS(figure=figure))
                withdraw(draft, figure, "surrendered")

    return Prompt(
        "escape_check",
        roller.mover,
        Text("“{side}” is pursued: one check for all", side=roller.side_label),
        resolve,
        lambda: [checks.check_field()],
        notes=notes,
        submit=Text("Roll to get away"),
        rule="Z25",
        auto=roller.mover == GM,
    )


def _speed_modifier(
    fight: Fight, running: Sequence[Figure], pursuers: Sequence[Figure]
) -> Modifier:
    """Compare the slowest runner with the fastest pursuer."""
    slowest = min(runner.sheet.speed for runner in running)
    fastest = max(pursuer.sheet.speed for pursuer in pursuers)
    if slowest > fastest:
        return Modifier(fight.options.chase_modifier, _SPEED)
    if slowest < fastest:
        return Modifier(-fight.options.chase_modifier, _SPEED)
    return Modifier(0, _SPEED)
