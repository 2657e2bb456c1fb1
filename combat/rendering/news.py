"""What has just happened: the marks on the board, and the shared screen's caption."""

from msgspec import Struct

from combat.rendering.frame import Frame
from combat.rendering.log import LogEntry, entries
from rules.engine.views import story, summing_up

_MAX_ARROWS = 12
_ROOM_ON_TELEVISION = 220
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
