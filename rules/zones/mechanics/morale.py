"""When the GM's figures roll for morale, and what comes of it (Z21, Z23, Z24)."""

from collections.abc import Iterable, Iterator, Sequence

from rules.api import (
    GM,
    GM_VIEWER,
    PUBLIC,
    Field,
    FlagField,
    Prompt,
    RollField,
    Saying,
    Text,
    Values,
    chance_to_reach,
)
from rules.zones.mechanics import checks
from rules.zones.mechanics.standing import can_fight, is_beaten
from rules.zones.sheet import FEARLESS
from rules.zones.state import Cause, Draft, Due, Fight, Figure

HOLDS = Saying("zones.morale.holds", "Morale holds: {figures}.", "Z23")
BREAKS = Saying(
    "zones.morale.breaks", "Morale breaks: {figures}. Next round: flee or surrender.", "Z23"
)
WAIVED = Saying("zones.morale.waived", "The GM waives the morale roll: {figures}.", "Z23")
WORKING = Saying("zones.morale.working", "{roll} against morale {morale} ({cause})")
UNSHAKEN = Saying("zones.morale.unshaken", "{figure} is not impressed.", "Z21")
COWED = Saying("zones.morale.cowed", "{figure} will not dare attack {wielder} next round.", "Z21")
RUN_ON = Saying("zones.rally.run_on", "The flight goes on: {figures}.", "Z24")

CAUSES: dict[Cause, Text] = {
    "first_loss": Saying("zones.cause.first_loss", "first loss")(),
    "half": Saying("zones.cause.half", "half of the side is lost")(),
    "leader": Saying("zones.cause.leader", "the leader is lost")(),
    "hurt": Saying("zones.cause.hurt", "alone and at half stamina")(),
    "called": Saying("zones.cause.called", "called by the GM")(),
    "weapon": Saying("zones.cause.weapon", "morale weapon")(),
    "rally": Saying("zones.cause.rally", "rallying call")(),
}


def is_subject_to_morale(fight: Fight, figure: Figure) -> bool:
    """Whether a morale roll could change anything for the figure."""
    # Player figures make no morale rolls (Z23).
    if figure.player or figure.secret or is_beaten(figure):
        return False
    return fight.state.stances[figure.id].presence in ("fighting", "fleeing")


def call_for_rolls(fight: Fight, figures: Iterable[Figure], cause: Cause) -> None:
    """Queue one morale roll for each kind of figure (Z23)."""
    groups: dict[tuple[str, str, int], list[str]] = {}
    for figure in figures:
        # Figures of one kind can be edited apart, and one roll needs one side and one morale.
        alike = (figure.kind, figure.side, figure.sheet.morale)
        groups.setdefault(alike, []).append(figure.id)
    for figure_ids in groups.values():
        fight.state.add_due(Due("morale", figure_ids, cause=cause))


def roll_apart(fight: Fight, figure: Figure) -> None:
    """Take the figure out of each open roll that it shares, and give it one of its own."""
    for due in list(fight.state.dues):
        if due.kind == "morale" and figure.id in due.figures and len(due.figures) > 1:
            due.figures.remove(figure.id)
            call_for_rolls(fight, [figure], due.cause)


def frighten(draft: Draft, figure: Figure, wielder: Figure) -> None:
    """Queue the morale roll that a hit with a morale weapon causes (Z21)."""
    if is_subject_to_morale(draft.fight, figure) and figure.sheet.morale < FEARLESS:
        draft.fight.state.add_due(Due("morale", [figure.id], cause="weapon", wielder=wielder.id))
    else:
        draft.log(UNSHAKEN(figure=figure))


def notice_shocks(fight: Fight, fallen: Sequence[Figure]) -> None:
    """At the end of a round, call for the rolls that its losses have made due."""
    sides: dict[str, list[Figure]] = {}
    # Secret figures neither roll nor count towards the size of their side.
    for figure in fight.seen_by(PUBLIC):
        sides.setdefault(figure.side, []).append(figure)
    for side, members in sides.items():
        new_causes = []
        for mark, cause in _shocks(fight, side, members, fallen):
            if mark not in fight.state.shocks:
                fight.state.shocks.append(mark)
                new_causes.append(cause)
        if new_causes and fight.options.morale_rolls != "never":
            shaken = [figure for figure in members if _still_rolls(fight, figure)]
            # Several causes in one round make only one roll (Z23).
            call_for_rolls(fight, shaken, new_causes[0])


def _shocks(
    fight: Fight, side: str, members: Sequence[Figure], fallen: Sequence[Figure]
) -> Iterator[tuple[str, Cause]]:
    """Yield each cause that holds for the side, with a mark that keeps it from counting twice."""
    lost = [figure for figure in fallen if figure.side == side and not figure.secret]
    for figure in members:
        if fight.state.stances[figure.id].fled_in == fight.clock:
            lost.append(figure)
    for figure in lost:
        if figure.sheet.leader:
            yield f"leader:{figure.id}", "leader"
    if lost:
        fighting = [figure for figure in members if can_fight(fight, figure)]
        if 2 * len(fighting) <= len(members):
            yield f"half:{side}", "half"
        yield f"first_loss:{side}", "first_loss"
    if len(members) == 1:
        [loner] = members
        if 2 * loner.health.stamina <= loner.sheet.stamina:
            yield f"hurt:{loner.id}", "hurt"


def _still_rolls(fight: Fight, figure: Figure) -> bool:
    """Whether a loss on its side makes the figure roll for morale."""
    if figure.player or figure.sheet.morale >= FEARLESS:
        return False
    if not can_fight(fight, figure) or fight.state.stances[figure.id].breaks_in:
        return False
    # Enough passed rolls end the rolling for the whole kind (Z23).
    return fight.state.passes.get(figure.kind, 0) < fight.options.morale_passes


def morale_roll_prompt(fight: Fight, due: Due) -> Prompt:
    """Ask the GM for one morale roll, which holds for all the figures of the due."""
    figures = fight.named(due.figures)
    morale = figures[0].sheet.morale

    def fields() -> list[Field]:
        return [
            RollField("roll", Text("Morale roll"), formula=checks.TWO_DICE),
            FlagField("waive", Text("Waive it: they hold")),
        ]

    def notes() -> list[Text]:
        why = Text("Morale {morale}; cause: {cause}", morale=morale, cause=CAUSES[due.cause])
        if not fight.shows_odds(GM_VIEWER):
            return [why]
        return [why, Text("{chance} to fail", chance=chance_to_reach(checks.TWO_DICE, morale + 1))]

    def resolve(draft: Draft, values: Values) -> None:
        if values.flag("waive"):
            draft.log(WAIVED(figures=figures), gm_only=True)
            # For the other causes, `_pass` would count the waived roll as a passed one.
            if due.cause in ("weapon", "rally"):
                _pass(draft, due, figures, None)
            return
        roll = values.roll("roll")
        working = WORKING(roll=roll, morale=morale, cause=CAUSES[due.cause])
        if roll.total <= morale:
            _pass(draft, due, figures, working)
        else:
            _fail(draft, due, figures, working, roll.total - morale)

    return Prompt(
        "morale_roll",
        GM,
        Text("Morale roll: {figures}", figures=figures),
        resolve,
        fields,
        notes=notes,
        submit=Text("Roll for morale"),
        rule="Z21" if due.cause == "weapon" else "Z23",
        auto=fight.options.morale_rolls != "ask",
    )


def _pass(draft: Draft, due: Due, figures: Sequence[Figure], working: Text | None) -> None:
    """Apply and log a passed morale roll."""
    fight = draft.fight
    if due.cause == "weapon":
        draft.log(UNSHAKEN(figure=figures[0]), working, uses=figures)
    elif due.cause == "rally":
        stop_flight(fight, figures)
        draft.log(HOLDS(figures=figures), working, uses=figures)
    else:
        kind = figures[0].kind
        fight.state.passes[kind] = fight.state.passes.get(kind, 0) + 1
        # That a roll was due at all would tell of a leader, or of half stamina.
        draft.log(HOLDS(figures=figures), working, gm_only=not fight.knows(PUBLIC, *figures))


def _fail(draft: Draft, due: Due, figures: Sequence[Figure], working: Text, margin: int) -> None:
    """Apply and log a morale roll that has failed by `margin`."""
    fight = draft.fight
    if due.cause == "rally":
        line = RUN_ON(figures=figures)
    # A narrow failure against a morale weapon only cows the figure; a worse one routs it (Z21).
    elif due.cause == "weapon" and margin < fight.options.panic_margin:
        fight.state.stances[figures[0].id].cowed_next.append(due.wielder)
        line = COWED(figure=figures[0], wielder=fight.figures[due.wielder])
    else:
        break_morale(fight, figures)
        line = BREAKS(figures=figures)
    draft.log(line, working, uses=figures)


def break_morale(fight: Fight, figures: Iterable[Figure]) -> None:
    for figure in figures:
        stance = fight.state.stances[figure.id]
        # A failed roll binds from the following round (Z23), and a second puts nothing off.
        if not stance.breaks_in:
            stance.breaks_in = fight.clock + 1


def stop_flight(fight: Fight, figures: Iterable[Figure]) -> None:
    """Bring the figures back into the fight, with their morale restored."""
    for figure in figures:
        stance = fight.state.stances[figure.id]
        stance.presence = "fighting"
        stance.breaks_in = 0
        stance.fled_in = 0
        stance.chased = False
