"""Taking opponents off an ally, for as long as all still form one group (M22)."""

from collections.abc import Iterator, Sequence

from rules.engine.fields import Choice, ChoicesField, Field
from rules.engine.values import Values
from rules.grouping import form_groups
from rules.melee.mechanics import engagements, groups
from rules.melee.mechanics.fighters import engagement_of
from rules.melee.moves.base import Manoeuvre, ManoeuvreSet, Turn
from rules.melee.state import Engagement, Fighter, Melee, MeleeDraft
from rules.text import Refusal, Saying, Text

REACHES = Saying("melee.take_over.tries", "{figure} moves to take over {foes}.", "M22")
TAKES = Saying("melee.take_over.takes", "{figure} takes over {foe}.", "M22")
FAILS = Saying("melee.take_over.fails", "{figure} cannot keep {foe} in the same group.", "M22")

_WHOM = Text("Whom to take over")
_SPLITS = Refusal(Text("That would make a second group."), "M22")
_NOBODY = Refusal(Text("Only opponents of an ally who fights alone nearby."), "M22")


def _is_on_offer(fight: Melee, taker: Fighter, foe: Fighter, theirs: Engagement | None) -> bool:
    if theirs is None or theirs.apart or foe.side == taker.side:
        return False
    ally, *more = theirs.opponents_of(foe.id)
    return not more and ally != taker.id and fight.figures[ally].side == taker.side


def _candidates(turn: Turn) -> list[tuple[Fighter, bool]]:
    """Each with whether the results that everyone knows already rule him out."""
    if turn.engagement.apart or len(turn.engagement.groups) > 1:
        return []
    return [
        (one, bool(theirs and turn.is_settled(theirs) and _visibly_splits(turn, [one.id])))
        for one, theirs in turn.others
        if _is_on_offer(turn.fight, turn.fighter, one, theirs)
    ]


def _visibly_splits(turn: Turn, foes: Sequence[str]) -> bool:
    everyone, results = [*turn.engagement.fighters, *foes], turn.fight.state.results
    if any(one not in results or results[one].secret for one in everyone):
        return False
    return _splits(turn.fight, everyone)


def _splits(fight: Melee, lone_and_many: Sequence[str]) -> bool:
    lone, *many = (fight.state.results[one].total for one in lone_and_many)
    return len(form_groups(many, lone)) > 1


def _objection(turn: Turn) -> Refusal | None:
    ruled_out = [splits for _, splits in _candidates(turn)]
    if not all(ruled_out):
        return None
    return turn.objection_to_several_groups("M22") or (_SPLITS if ruled_out else _NOBODY)


def _fields(turn: Turn) -> list[Field]:
    candidates = _candidates(turn)
    first = next((one for one, splits in candidates if not splits), None)
    if first is None:
        return []

    def choices() -> list[Choice]:
        return [
            Choice(one.id, one, figure=one.id, closed=_SPLITS if splits else None)
            for one, splits in candidates
        ]

    return [
        ChoicesField(
            "foes",
            _WHOM,
            [first.id],
            choices,
            explain=lambda _: _NOBODY,
            conditional=True,
        )
    ]


def _play(draft: MeleeDraft, turn: Turn, values: Values) -> None:
    foes = values.picks("foes")
    if not foes:
        raise Refusal(Text("Pick whom to take over."), "M22", "foes")
    turn.require_standing(turn.fight.named(foes), "M22")
    if _visibly_splits(turn, foes):
        raise _SPLITS
    turn.fight.state.take_overs[turn.fighter.id] = foes
    draft.log(REACHES(figure=turn.fighter, foes=turn.fight.named(foes)))
    turn.hold_blow(draft)


MANOEUVRES = ManoeuvreSet(
    (
        Manoeuvre(
            "take_over",
            Text("Take over opponents"),
            Text("Draw an ally's opponents into your one group."),
            _play,
            _objection,
            ("foes",),
        ),
    ),
    _fields,
)


def ids_needing_results(fight: Melee) -> Iterator[str]:
    """Everyone whose standing result a take-over needs."""
    for taker, foes in fight.state.take_overs.items():
        if engagement := engagement_of(fight.state, taker):
            yield from engagement.fighters
            yield from foes


def carry_out(draft: MeleeDraft) -> None:
    """In roster order, so that it does not matter who answered first."""
    fight, planned = draft.fight, draft.fight.state.take_overs
    fight.state.take_overs = {}
    for taker in fight.figures.values():
        for foe in fight.named(planned.get(taker.id, ())):
            _take(draft, taker, foe)


def _take(draft: MeleeDraft, taker: Fighter, foe: Fighter) -> None:
    fight, state = draft.fight, draft.fight.state
    own = engagement_of(state, taker.id)
    if own is None or own.lone != taker.id:
        return
    if not _is_on_offer(fight, taker, foe, engagement_of(state, foe.id)):
        return
    if _splits(fight, [*own.fighters, foe.id]):
        draft.log(FAILS(figure=taker, foe=foe))
        return
    draft.log(TAKES(figure=taker, foe=foe))
    result = state.results[foe.id]
    engagements.withdraw(draft, foe.id)
    state.results[foe.id] = result
    if own.struck:
        own.struck.append(foe.id)
    engagements.add_opponents(draft, own, taker.id, [foe.id])
    groups.form_when_ready(draft, own)
