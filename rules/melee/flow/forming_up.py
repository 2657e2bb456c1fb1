"""From a call to a position: each member is asked, and then each makes a check (M21, M23)."""

from collections.abc import Iterator

from rules.api import PUBLIC, Choice, ChoiceField, Field, Prompt, Saying, Text, Values, Viewer
from rules.melee.display import chances
from rules.melee.mechanics import checks, positions
from rules.melee.mechanics.fighters import engagement_of, takes_defaults
from rules.melee.moves import calls
from rules.melee.moves.base import Turn
from rules.melee.state import Call, Engagement, Fighter, Melee, MeleeDraft, Position, Result

HELD_BACK = Saying("melee.call.failed", "{figure} cannot get clear, so nobody moves.", "M23")
NOT_ABOVE = Saying("melee.working.position", "{total} is not above {best}")


def invitation_prompts(fight: Melee) -> Iterator[Prompt]:
    """Ask each member of a call who is not ready yet, and could be, whether he joins in."""
    for call in fight.state.calls:
        for member in fight.named(call.position.members):
            engagement = engagement_of(fight.state, member.id)
            if member.id not in call.ready and _can_answer(member, engagement):
                yield _invitation_prompt(fight, call, member, engagement)


def _can_answer(member: Fighter, engagement: Engagement | None) -> bool:
    """Whether the member is free, or has a blow to hold (M21) against a single group (M23)."""
    if member.is_pinned:
        return False
    if engagement is None:
        return True
    has_initiative = engagement.lone == member.id and engagement.initiative == "lone"
    has_yet_to_act = engagement.step == "strike" and not engagement.acted
    return has_initiative and has_yet_to_act and len(engagement.groups) == 1


def _invitation_prompt(
    fight: Melee, call: Call, member: Fighter, engagement: Engagement | None
) -> Prompt:
    position = call.position

    def fields() -> list[Field]:
        answers = [
            Choice("yes", Text("Join in"), deed=Text("Take the position")),
            Choice("no", Text("Fight on as you are"), deed=Text("Fight on")),
        ]
        return [ChoiceField("answer", Text("Your answer"), "yes", lambda: answers)]

    def notes() -> list[Text]:
        lines = [Text("Joining takes the place of your blow. You move once all are ready.")]
        if position.sheltered:
            lines.append(positions.SHELTER(figures=fight.named(position.sheltered)))
        return lines

    def resolve(draft: MeleeDraft, values: Values) -> None:
        if values.text("answer") == "no":
            calls.decline(draft, member)
            return
        calls.mark_ready(draft, call, member)
        if engagement:
            Turn(fight, engagement, member, others=()).hold_blow(draft)

    name = positions.NAMES[position.kind]()
    members = fight.named(position.members)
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
        auto=takes_defaults(fight, member),
    )


def _complete_calls(fight: Melee) -> list[Call]:
    """The calls whose members are all ready."""
    return [call for call in fight.state.calls if len(call.ready) == len(call.position.members)]


def _opponents_to_beat(fight: Melee, call: Call) -> dict[str, list[str]]:
    """Map the id of each member who needs a position check to the ids of his opponents."""
    if not fight.options.position_checks:
        return {}
    opponents = {}
    for member_id in call.position.members:
        engagement = engagement_of(fight.state, member_id)
        if engagement:
            opponents[member_id] = engagement.opponents_of(member_id)
    return opponents


def ids_needing_results(fight: Melee) -> Iterator[str]:
    """The ids of all opponents whose standing result a position check has to beat."""
    for call in _complete_calls(fight):
        for opponent_ids in _opponents_to_beat(fight, call).values():
            yield from opponent_ids


def check_prompts(fight: Melee) -> Iterator[Prompt]:
    """Ask the members of each complete call for their position checks."""
    for call in _complete_calls(fight):
        yield from _check_prompts_of(fight, call)


def _check_prompts_of(fight: Melee, call: Call) -> Iterator[Prompt]:
    opponents = _opponents_to_beat(fight, call)

    def notes(viewer: Viewer) -> list[Text]:
        lines = []
        for member in fight.named(opponents):
            if member.mover == viewer.seat:
                best = _best_result(fight, opponents[member.id])
                lines.append(_must_beat_note(fight, viewer, member, best))
        return lines

    return checks.formation_prompts(
        fight,
        opponents.keys(),
        call.checks,
        f"{fight.clock}.{call.position.members[0]}",
        notes,
        kind="position_check",
        title=Text("Get clear of your opponents"),
        submit=Text("Roll to get clear"),
        rule="M23",
    )


def _best_result(fight: Melee, opponent_ids: list[str]) -> Result:
    """The highest standing result of these opponents."""
    results = [fight.state.results[opponent_id] for opponent_id in opponent_ids]
    # Even an open best result would tell that a secret one is no higher.
    secret = any(result.secret for result in results)
    best = max(result.total for result in results)
    return Result(best, secret, unseen=best - max(result.seen_by(PUBLIC) for result in results))


def _must_beat_note(fight: Melee, viewer: Viewer, member: Fighter, best: Result) -> Text:
    if not chances.may_read(viewer, best):
        return Text("{figure} must beat the best result of the opponents.", figure=member)
    demand = Text("{figure} must beat {best}", figure=member, best=best.seen_by(viewer))
    if fight.options.odds:
        # A tie is not enough (M23).
        chance = checks.formation(fight, member).known_to(viewer).chance(best.seen_by(viewer) + 1)
        if chance:
            return Text("{demand} · {chance}", demand=demand, chance=chance)
    return demand


def close_calls(draft: MeleeDraft) -> list[Position]:
    """Judge the calls at the end of a second, and return the positions that come about."""
    fight = draft.fight
    complete = _complete_calls(fight)
    new_positions = []
    for call in complete:
        if _judge_checks(draft, call):
            new_positions.append(call.position)
    waiting = []
    for call in fight.state.calls:
        if call not in complete and _is_waited_for(fight, call):
            # Each second of waiting costs a blow, so everyone is asked again (M21).
            call.ready = []
            call.checks = {}
            waiting.append(call)
    fight.state.calls = waiting
    return new_positions


def _is_waited_for(fight: Melee, call: Call) -> bool:
    """Whether an engaged member has held his blow for the call. If none has, the call lapses."""
    return any(engagement_of(fight.state, member_id) for member_id in call.ready)


def _judge_checks(draft: MeleeDraft, call: Call) -> bool:
    """Return whether every member has passed his position check, and log the first who has not."""
    for member_id, opponent_ids in _opponents_to_beat(draft.fight, call).items():
        result = call.checks[member_id]
        best = _best_result(draft.fight, opponent_ids)
        if result.total <= best.total:
            draft.log(
                HELD_BACK(figure=draft.fight.figures[member_id]),
                NOT_ABOVE(total=result.logged, best=best.logged),
                secret=result.secret or best.secret,
            )
            return False
    return True
