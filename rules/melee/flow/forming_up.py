"""From a call to a position: each member is asked, and then each makes a check (M21, M23)."""

from collections.abc import Iterator

from rules.engine.fields import Choice, ChoiceField, Field
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import Viewer
from rules.melee.display import chances
from rules.melee.mechanics import checks, positions
from rules.melee.mechanics.fighters import engagement_of, plays_itself
from rules.melee.moves import calls
from rules.melee.moves.base import Turn
from rules.melee.state import Call, Engagement, Fighter, Melee, MeleeDraft, Position, Result
from rules.text import Saying, Text

HELD_BACK = Saying("melee.call.failed", "{figure} cannot get clear, so nobody moves.", "M23")
NOT_ABOVE = Saying("melee.working.position", "{total} is not above {best}")


def invitation_prompts(fight: Melee) -> Iterator[Prompt]:
    for call in fight.state.calls:
        for member in fight.named(call.position.members):
            engagement = engagement_of(fight.state, member.id)
            if member.id not in call.ready and _can_answer(member, engagement):
                yield _invitation(fight, call, member, engagement)


def _can_answer(member: Fighter, engagement: Engagement | None) -> bool:
    if engagement is None:
        return True
    has_turn = engagement.lone == member.id and engagement.initiative == "lone"
    one_group = len(engagement.groups) == 1
    return has_turn and one_group and engagement.step == "strike" and not engagement.acted


def _invitation(fight: Melee, call: Call, member: Fighter, engagement: Engagement | None) -> Prompt:
    position = call.position

    def fields() -> list[Field]:
        answers = [Choice("yes", Text("Join in")), Choice("no", Text("Fight on as you are"))]
        return [ChoiceField("answer", Text("Your answer"), "yes", lambda: answers)]

    def notes() -> list[Text]:
        said = [Text("Joining takes the place of your blow. You move once all are ready.")]
        if position.sheltered:
            said.append(positions.SHELTER(figures=fight.named(position.sheltered)))
        return said

    def resolve(draft: MeleeDraft, values: Values) -> None:
        if values.text("answer") == "no":
            calls.decline(draft, member)
            return
        calls.mark_ready(draft, call, member)
        if engagement:
            Turn(fight, engagement, member, ()).hold_blow(draft)

    name, members = positions.NAMES[position.kind](), fight.named(position.members)
    return Prompt(
        "join_position",
        member.mover,
        Text("{position}: {members}?", position=name, members=members),
        resolve,
        fields,
        figure=member.id,
        about=str(fight.clock),
        notes=notes,
        rule="M23",
        basis=(position.kind, position.members, position.sheltered),
        auto=plays_itself(fight, member),
    )


def _complete(fight: Melee) -> list[Call]:
    return [one for one in fight.state.calls if len(one.ready) == len(one.position.members)]


def _tested(fight: Melee, call: Call) -> dict[str, list[str]]:
    """The members who must get clear, each with his opponents."""
    if not fight.options.position_checks:
        return {}
    return {
        member: engagement.opponents_of(member)
        for member in call.position.members
        if (engagement := engagement_of(fight.state, member))
    }


def ids_needing_results(fight: Melee) -> Iterator[str]:
    """Everyone whose standing result a position check needs."""
    for call in _complete(fight):
        for opponents in _tested(fight, call).values():
            yield from opponents


def check_prompts(fight: Melee) -> Iterator[Prompt]:
    for call in _complete(fight):
        yield from _checks(fight, call)


def _checks(fight: Melee, call: Call) -> Iterator[Prompt]:
    tested = _tested(fight, call)

    def notes(viewer: Viewer) -> list[Text]:
        return [
            _demand(fight, viewer, one, _best(fight, tested[one.id]))
            for one in fight.named(tested)
            if one.mover == viewer.seat
        ]

    return checks.formation_prompts(
        fight,
        tested,
        call.checks,
        f"{fight.clock}.{call.position.members[0]}",
        notes,
        kind="position_check",
        title=Text("Get clear of your opponents"),
        rule="M23",
    )


def _best(fight: Melee, opponents: list[str]) -> Result:
    results = [fight.state.results[one] for one in opponents]
    return Result(max(one.total for one in results), any(one.secret for one in results))


def _demand(fight: Melee, viewer: Viewer, member: Fighter, best: Result) -> Text:
    if not chances.may_read(viewer, best):
        return Text("{figure} must beat the best result of the opponents.", figure=member)
    demand = Text("{figure} must beat {best}", figure=member, best=best.total)
    options = fight.options
    if options.odds:
        chance = checks.formation(fight, member).chance(best.total + 1)
        if chance:
            return Text("{demand} · {chance}", demand=demand, chance=chance)
    return demand


def close_calls(draft: MeleeDraft) -> list[Position]:
    """The positions that come about. A call lapses once nobody holds his blow for it."""
    fight, state = draft.fight, draft.fight.state
    complete = _complete(fight)
    passed = [call for call in complete if _all_get_clear(draft, call)]
    state.calls = [call for call in state.calls if call not in complete and _is_kept(fight, call)]
    for call in state.calls:
        call.ready, call.checks = [], {}
    return [call.position for call in passed]


def _is_kept(fight: Melee, call: Call) -> bool:
    return any(engagement_of(fight.state, one) for one in call.ready)


def _all_get_clear(draft: MeleeDraft, call: Call) -> bool:
    for member, opponents in _tested(draft.fight, call).items():
        check, best = call.checks[member], _best(draft.fight, opponents)
        if check.total <= best.total:
            draft.log(
                HELD_BACK(figure=draft.fight.figures[member]),
                NOT_ABOVE(total=check.total, best=best.total),
                secret=check.secret or best.secret,
            )
            return False
    return True
