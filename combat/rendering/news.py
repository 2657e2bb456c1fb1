"""What has just happened: the marks on the board, the shared screen's caption, a player's news."""

from collections.abc import Sequence

from msgspec import Struct

from combat.auth.actors import Actor
from combat.rendering.frame import Frame
from combat.rendering.log import LogEntry, entries
from combat.selectors.state import EncounterState
from rules.engine.views import story, summing_up
from rules.engine.views.story import Told
from rules.engine.views.voice import Voice

_MAX_ARROWS = 12
_MAX_FATES = 2
_MAX_BLOWS = 6
_ROOM_ON_TELEVISION = 220
_ROOM_ON_PHONE = 150
"""Characters."""


class Mark(Struct):
    """What js/blows.js draws on a figure. `by` is empty for harm that came from nobody."""

    shown: str
    by: list[str]
    on: str
    amount: int | None


def last_blows(frame: Frame) -> dict[str, object]:
    """The context of regions/blows.html: what the last step came to for each figure in sight."""
    events = frame.events if frame.fight["phase"] == "running" else ()
    figures = frame.pieces
    totals = [
        total for total in summing_up.totals(story.of_last_step(events)) if total.on in figures
    ]
    if not totals:
        return {"key": "", "marks": []}
    is_crowded = sum(len(total.by) for total in totals) > _MAX_ARROWS
    marks = []
    for total in totals:
        attackers = [] if is_crowded else [one for one in total.by if one in figures]
        marks.append(Mark(total.shown, attackers, total.on, total.amount))
    # The same miss can end two steps in a row.
    alike = [event for event in events if event.lines == events[-1].lines]
    return {"key": entries(alike, figures)[-1].key, "marks": marks}


def caption(frame: Frame) -> list[LogEntry]:
    """The last result, as the shared screen tells it."""
    news = frame.last_news if frame.fight["phase"] == "running" else []
    return entries(summing_up.caption(news, frame.say, _ROOM_ON_TELEVISION), frame.pieces)


def own_news(frame: Frame, actor: Actor, own: set[str]) -> dict[str, object]:
    """The context of regions/latest.html: what befell the player, and then the last result."""
    encounter, events, figures, say = frame.table.encounter, frame.events, frame.pieces, frame.say
    if encounter is None or not events:
        return {"befell": [], "result": [], "blows": [], "more": 0}
    own_steps = [event.step for event in encounter.log.for_players if event.seat == actor.seat]
    # A player for whom the GM answers has no last step to count from.
    lately = [event.step for event in events if event.clock >= encounter.fight.clock - 1]
    start = max(own_steps[-1:] + lately[:1], default=0)
    since = [one for turn in frame.story for one in turn if one.step >= start]
    worth_telling = sum(one.shown not in ("aside", "heading") for one in since)
    if blows := _blows_while_waiting(encounter, actor, since, own):
        listed = entries(blows, figures)
        return {"befell": [], "result": [], "blows": listed, "more": worth_telling - len(blows)}

    befell = _befell(
        [one for one in events if one.step >= start and not own.isdisjoint(one.on)], say
    )

    news = frame.last_news
    # Where several fights go on at once, the player's own is the one whose result counts.
    with_me = [one for one in news if own & set(one.by + one.on)]
    is_one_of_many = with_me and not with_me[-1].turn and encounter.fight.phase == "running"
    # An ability's lines belong together, though each names only its user or one target.
    if is_one_of_many and not any(one.shown == "cause" for one in news):
        news = with_me
    told = {(one.shown, one.on) for one in befell}
    room = _ROOM_ON_PHONE - sum(len(one.text) for one in befell)
    result = [one for one in summing_up.caption(news, say, room) if (one.shown, one.on) not in told]

    return {
        "befell": entries(befell, figures),
        "result": entries(result, figures),
        "blows": [],
        "more": max(0, worth_telling - len(befell) - len(result)),
    }


def _blows_while_waiting(
    encounter: EncounterState, actor: Actor, since: Sequence[Told], own: set[str]
) -> list[Told]:
    """A player who has left rolls to the app reads each blow, where the question would be."""
    is_asked = any(prompt.seat == actor.seat for prompt in encounter.required_prompts)
    if (
        is_asked
        or encounter.fight.phase != "running"
        or not encounter.fight.app_rolls_for(actor.seat)
    ):
        return []
    grave = (*story.BLOWS, "fate")
    return [one for one in since if one.shown in grave and own & set(one.by + one.on)][-_MAX_BLOWS:]


def _befell(events: Sequence[Told], say: Voice) -> list[Told]:
    """The gravest first, and summed up: eight hits must not push the question off a phone."""
    fates = [event for event in events if event.shown == "fate"][-_MAX_FATES:]
    totals = [total for total in summing_up.totals(events) if total.shown in ("hit", "heal")]
    # News of a graze beside a lost leg would only confuse.
    others = [] if fates else [event for event in events if event.shown == "plain"][-1:]
    return [*fates, *(summing_up.in_words(total, say) for total in totals), *others]
