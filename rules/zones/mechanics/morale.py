"""When the GM's figures roll for morale, and what comes of it (Z21, Z23, Z24)."""

from collections.abc import Iterable, Iterator, Sequence

from rules.chance import chance_to_reach
from rules.engine.fields import Field, FlagField, RollField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM, GM_VIEWER, PUBLIC
from rules.text import Saying, Text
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
    if figure.player or figure.secret or is_beaten(figure):
        return False
    return fight.state.stances[figure.id].presence in ("fighting", "fleeing")


def call_for_rolls(fight: Fight, figures: Iterable[Figure], cause: Cause) -> None:
    """One roll for each kind."""
    kinds: dict[tuple[str, str, int], list[str]] = {}
    for figure in figures:
        kinds.setdefault((figure.kind, figure.side, figure.sheet.morale), []).append(figure.id)
    for ids in kinds.values():
        fight.state.add_due(Due("morale", ids, cause=cause))


def frighten(draft: Draft, figure: Figure, wielder: Figure) -> None:
    if is_subject_to_morale(draft.fight, figure) and figure.sheet.morale < FEARLESS:
        draft.fight.state.add_due(Due("morale", [figure.id], cause="weapon", wielder=wielder.id))
    else:
        draft.log(UNSHAKEN(figure=figure))


def notice_shocks(fight: Fight, fallen: Sequence[Figure]) -> None:
    """At the end of a round, call for the rolls that its losses have made due."""
    state, sides = fight.state, dict[str, list[Figure]]()
    for figure in fight.seen_by(PUBLIC):
        sides.setdefault(figure.side, []).append(figure)
    for side, members in sides.items():
        shocks = _shocks(fight, side, members, [one for one in fallen if one.side == side])
        fresh = {mark: cause for mark, cause in shocks if mark not in state.shocks}
        state.shocks += fresh
        if fresh and fight.options.morale_rolls != "never":
            shaken = (one for one in members if _still_rolls(fight, one))
            call_for_rolls(fight, shaken, next(iter(fresh.values())))


def _shocks(
    fight: Fight, side: str, members: Sequence[Figure], fallen: Sequence[Figure]
) -> Iterator[tuple[str, Cause]]:
    """Each cause that holds now, with the mark that keeps it from counting twice."""
    stances = fight.state.stances
    left = [one for one in members if stances[one.id].fled_in == fight.clock]
    lost = [one for one in (*fallen, *left) if not one.secret]
    for figure in lost:
        if figure.sheet.leader:
            yield f"leader:{figure.id}", "leader"
    if lost and 2 * sum(can_fight(fight, one) for one in members) <= len(members):
        yield f"half:{side}", "half"
    if lost:
        yield f"first_loss:{side}", "first_loss"
    if len(members) == 1 and 2 * members[0].health.stamina <= members[0].sheet.stamina:
        yield f"hurt:{members[0].id}", "hurt"


def _still_rolls(fight: Fight, figure: Figure) -> bool:
    steady = can_fight(fight, figure) and not fight.state.stances[figure.id].breaks_in
    tested = fight.state.passes.get(figure.kind, 0) >= fight.options.morale_passes
    return steady and not tested and not figure.player and figure.sheet.morale < FEARLESS


def morale_roll_prompt(fight: Fight, due: Due) -> Prompt:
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
            if due.cause in ("weapon", "rally"):
                _hold(draft, due, figures, None)
            return
        roll = values.roll("roll")
        working = WORKING(roll=roll, morale=morale, cause=CAUSES[due.cause])
        if roll.total <= morale:
            _hold(draft, due, figures, working)
        else:
            _fail(draft, due, figures, working, roll.total - morale)

    return Prompt(
        "morale_roll",
        GM,
        Text("Morale roll: {figures}", figures=figures),
        resolve,
        fields,
        notes=notes,
        rule="Z21" if due.cause == "weapon" else "Z23",
        auto=fight.options.morale_rolls != "ask",
    )


def _hold(draft: Draft, due: Due, figures: Sequence[Figure], working: Text | None) -> None:
    fight = draft.fight
    if due.cause == "weapon":
        draft.log(UNSHAKEN(figure=figures[0]), working, uses=figures)
    elif due.cause == "rally":
        stop_flight(fight, figures)
        draft.log(HOLDS(figures=figures), working, uses=figures)
    else:
        fight.state.passes[figures[0].kind] = fight.state.passes.get(figures[0].kind, 0) + 1
        # That a roll was due at all would tell of a leader, or of half stamina.
        draft.log(HOLDS(figures=figures), working, gm_only=not fight.knows(PUBLIC, *figures))


def _fail(draft: Draft, due: Due, figures: Sequence[Figure], working: Text, margin: int) -> None:
    fight = draft.fight
    if due.cause == "rally":
        line = RUN_ON(figures=figures)
    elif due.cause == "weapon" and margin < fight.options.panic_margin:
        fight.state.stances[figures[0].id].cowed_next.append(due.wielder)
        line = COWED(figure=figures[0], wielder=fight.figures[due.wielder])
    else:
        for stance in (fight.state.stances[figure.id] for figure in figures):
            stance.breaks_in = stance.breaks_in or fight.clock + 1
        line = BREAKS(figures=figures)
    draft.log(line, working, uses=figures)


def stop_flight(fight: Fight, figures: Iterable[Figure]) -> None:
    for stance in (fight.state.stances[figure.id] for figure in figures):
        stance.presence, stance.breaks_in, stance.fled_in, stance.chased = "fighting", 0, 0, False
