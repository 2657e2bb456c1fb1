"""Taking opponents off an ally, for as long as all still form one group (M22)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.api import (
    GM_VIEWER,
    PUBLIC,
    Choice,
    ChoicesField,
    Field,
    Refusal,
    Saying,
    Text,
    Values,
    Viewer,
    grouping,
)
from rules.melee.mechanics import engagements, groups
from rules.melee.mechanics.fighters import engagement_of
from rules.melee.moves.base import Manoeuvre, ManoeuvreSet, Turn
from rules.melee.state import Engagement, Fighter, Melee, MeleeDraft

REACHES = Saying("melee.take_over.tries", "{figure} moves to take over {foes}.", "M22")
TAKES = Saying("melee.take_over.takes", "{figure} takes over {foe}.", "M22")
FAILS = Saying("melee.take_over.fails", "{figure} cannot keep {foe} in the same group.", "M22")

_WHOM = Text("Whom to take over")
_SPLITS = Refusal(Text("That would make a second group."), "M22")
_NOBODY = Refusal(Text("Only opponents of an ally who fights alone nearby."), "M22")


class _Candidate(NamedTuple):
    """A foe within reach. He is `ruled_out` if open results show that he makes a second group."""

    foe: Fighter
    ruled_out: bool


def _is_within_reach(
    fight: Melee, taker: Fighter, foe: Fighter, foe_engagement: Engagement | None
) -> bool:
    """Whether the foe fights nearby against a single opponent, who is an ally of the taker."""
    if foe_engagement is None or foe_engagement.apart or foe.side == taker.side:
        return False
    opponent_ids = foe_engagement.opponents_of(foe.id)
    if len(opponent_ids) > 1:
        return False
    opponent = fight.figures[opponent_ids[0]]
    return opponent.id != taker.id and opponent.side == taker.side


def _candidates(turn: Turn) -> list[_Candidate]:
    if not turn.can_reach_others:
        return []
    candidates = []
    for foe, foe_engagement in turn.others:
        if foe_engagement and _is_within_reach(turn.fight, turn.fighter, foe, foe_engagement):
            ruled_out = turn.knows_formation_of(foe_engagement) and _visibly_splits(turn, [foe.id])
            candidates.append(_Candidate(foe, ruled_out))
    return candidates


def _visibly_splits(turn: Turn, foe_ids: Sequence[str]) -> bool:
    """Whether results that everyone knows show that these foes would make a second group."""
    results = turn.fight.state.results
    for fighter_id in [*turn.engagement.fighters, *foe_ids]:
        # A refusal that rested on a secret result would betray it.
        if fighter_id not in results or results[fighter_id].secret:
            return False
    return _splits(turn.fight, turn.engagement, foe_ids, PUBLIC)


def _splits(
    fight: Melee, engagement: Engagement, foe_ids: Sequence[str], viewer: Viewer = GM_VIEWER
) -> bool:
    """Whether the many would form more than one group with these foes among them (M3)."""
    results = fight.state.results
    totals = [results[fighter_id].seen_by(viewer) for fighter_id in [*engagement.many, *foe_ids]]
    return len(grouping.form_groups(totals, results[engagement.lone].seen_by(viewer))) > 1


def _objection(turn: Turn) -> Refusal | None:
    candidates = _candidates(turn)
    if any(not candidate.ruled_out for candidate in candidates):
        return None
    if candidates:
        return turn.objection_to_several_groups("M22") or _SPLITS
    return turn.objection_to_several_groups("M22") or _NOBODY


def _fields(turn: Turn) -> list[Field]:
    candidates = _candidates(turn)
    possible_ids = [foe.id for foe, ruled_out in candidates if not ruled_out]
    if not possible_ids:
        return []

    def choices() -> list[Choice]:
        listed = []
        for foe, ruled_out in candidates:
            objection = _SPLITS if ruled_out else None
            listed.append(Choice(foe.id, foe, figure=foe.id, closed=objection))
        return listed

    default = [possible_ids[0]]
    return [
        ChoicesField("foes", _WHOM, default, choices, explain=lambda _: _NOBODY, conditional=True)
    ]


def _plan_take_over(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    """Note whom the fighter wants to take over. `carry_out` moves them when the second ends."""
    foe_ids = values.picks("foes")
    if not foe_ids:
        raise Refusal(Text("Pick whom to take over."), "M22", "foes")
    foes = turn.fight.named(foe_ids)
    if _visibly_splits(turn, foe_ids):
        raise _SPLITS
    turn.fight.state.take_overs[turn.fighter.id] = foe_ids
    draft.log(REACHES(figure=turn.fighter, foes=foes))
    turn.hold_blow(draft)


MANOEUVRES = ManoeuvreSet(
    (
        Manoeuvre(
            "take_over",
            Text("Take over opponents"),
            Text("Draw an ally's opponents into your one group."),
            _plan_take_over,
            _objection,
            shows=("foes",),
        ),
    ),
    _fields,
)


def ids_needing_results(fight: Melee) -> Iterator[str]:
    """The ids of all fighters whose standing result a take-over needs."""
    for taker_id, foe_ids in fight.state.take_overs.items():
        engagement = engagement_of(fight.state, taker_id)
        if engagement:
            yield from engagement.fighters
            yield from foe_ids


def carry_out(draft: MeleeDraft) -> None:
    """Carry out the take-overs that were planned in this second."""
    fight = draft.fight
    planned = fight.state.take_overs
    fight.state.take_overs = {}
    # In roster order, so that it does not matter who answered first.
    for taker in fight.figures.values():
        for foe in fight.named(planned.get(taker.id, ())):
            _take_over(draft, taker, foe)


def _take_over(draft: MeleeDraft, taker: Fighter, foe: Fighter) -> None:
    """Move one foe into the taker's engagement, if that is still possible."""
    fight = draft.fight
    state = fight.state
    engagement = engagement_of(state, taker.id)
    if engagement is None or engagement.lone != taker.id:
        return
    if not _is_within_reach(fight, taker, foe, engagement_of(state, foe.id)):
        return
    if _splits(fight, engagement, [foe.id]):
        draft.log(FAILS(figure=taker, foe=foe))
        return
    draft.log(TAKES(figure=taker, foe=foe))
    # The foe brings his standing result along (M22), which `withdraw` would drop.
    result = state.results[foe.id]
    engagements.withdraw(draft, foe.id)
    state.results[foe.id] = result
    # He becomes a legal target. While nobody has struck, every opponent is one anyway (M16).
    if engagement.struck:
        engagement.struck.append(foe.id)
    engagements.add_opponents(draft, engagement, taker.id, [foe.id])
    groups.form_when_ready(draft, engagement)
