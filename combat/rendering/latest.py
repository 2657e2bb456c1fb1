"""The news above a player's question: what befell their figures, and then the last result.

The players' frame holds everyone's, and each page picks its own.
"""

from collections.abc import Sequence

from msgspec import Struct

from combat.rendering.frame import Frame
from combat.rendering.log import LogEntry, entries
from rules.engine.views import story, summing_up
from rules.engine.views.story import Told
from rules.engine.views.voice import Voice

_MAX_FATES = 2
_MAX_BLOWS = 6
_ROOM_ON_PHONE = 150
"""Characters."""


class News(Struct):
    """It has either `blows`, or the two others. The log has so many `more` sentences."""

    seats: Sequence[str]
    more: int
    blows: Sequence[LogEntry] = ()
    befell: Sequence[LogEntry] = ()
    result: Sequence[LogEntry] = ()


def latest(frame: Frame) -> list[News]:
    """Players without a figure share theirs."""
    if not frame.events:
        return []
    news = []
    onlookers = []
    for seat in frame.table.players:
        own = {figure["id"] for figure in frame.pieces.values() if figure["seat"] == seat.id}
        if own:
            news.append(_news(frame, [seat.id], own))
        else:
            onlookers.append(seat.id)
    if onlookers:
        news.append(_news(frame, onlookers, set()))
    return news


def _news(frame: Frame, seats: Sequence[str], own: set[str]) -> News:
    start = _first_step(frame, seats)
    since = [one for turn in frame.story for one in turn if one.step >= start]
    worth_telling = sum(one.shown not in ("aside", "heading") for one in since)
    if _waits_for_the_app(frame, seats[0]) and (blows := _blows(since, own)):
        return News(seats, worth_telling - len(blows), entries(blows, frame.pieces))

    suffered = [one for one in frame.events if one.step >= start and not own.isdisjoint(one.on)]
    befell = _befell(suffered, frame.say)
    told = {(one.shown, one.on) for one in befell}
    room = _ROOM_ON_PHONE - sum(len(one.text) for one in befell)
    caption = summing_up.caption(_last_result(frame, own), frame.say, room)
    result = [one for one in caption if (one.shown, one.on) not in told]
    return News(
        seats,
        more=max(0, worth_telling - len(befell) - len(result)),
        befell=entries(befell, frame.pieces),
        result=entries(result, frame.pieces),
    )


def _first_step(frame: Frame, seats: Sequence[str]) -> int:
    """News starts at the player's last step. One for whom the GM answers may have none."""
    encounter = frame.table.require_encounter()
    own_steps = [event.step for event in encounter.log.for_players if event.seat in seats]
    lately = [event.step for event in frame.events if event.clock >= encounter.fight.clock - 1]
    return max(own_steps[-1:] + lately[:1], default=0)


def _waits_for_the_app(frame: Frame, seat: str) -> bool:
    """A player who has left rolls to the app reads each blow, where the question would be."""
    encounter = frame.table.require_encounter()
    if encounter.fight.phase != "running" or not encounter.fight.app_rolls_for(seat):
        return False
    return not any(one.seat == seat and not one.unseen for one in encounter.required_prompts)


def _blows(sentences: Sequence[Told], own: set[str]) -> list[Told]:
    grave = [one for one in sentences if one.shown in (*story.BLOWS, "fate")]
    return [one for one in grave if not own.isdisjoint(one.by + one.on)][-_MAX_BLOWS:]


def _befell(events: Sequence[Told], say: Voice) -> list[Told]:
    """The gravest first, and summed up: eight hits must not push the question off a phone."""
    fates = [event for event in events if event.shown == "fate"][-_MAX_FATES:]
    totals = [total for total in summing_up.totals(events) if total.shown in ("hit", "heal")]
    # News of a graze beside a lost leg would only confuse.
    others = [] if fates else [event for event in events if event.shown == "plain"][-1:]
    return [*fates, *(summing_up.in_words(total, say) for total in totals), *others]


def _last_result(frame: Frame, own: set[str]) -> list[Told]:
    """Where several fights go on at once, the player's own is the one whose result counts."""
    news = frame.last_news
    with_me = [one for one in news if not own.isdisjoint(one.by + one.on)]
    is_one_of_many = with_me and not with_me[-1].turn and frame.fight["phase"] == "running"
    # An ability's lines belong together, though each names only its user or one target.
    if is_one_of_many and not any(one.shown == "cause" for one in news):
        return with_me
    return news
