"""The log as screens show it: sentences in turns, and the names of steps."""

from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from itertools import groupby

from msgspec import Struct

from combat.auth.actors import Actor
from combat.rendering.filters import View
from combat.rendering.frame import Frame
from combat.selectors.state import StepSummary
from combat.site.languages import voice
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.views import story
from rules.engine.views.fight_views import LogLine
from rules.engine.views.story import Told
from rules.engine.views.voice import Voice

_MAX_NAMED = 12


class LogEntry(Struct):
    """A sentence of the log. `face` and `portrait` are those of whoever did it."""

    key: str
    text: str
    shown: str
    face: str
    portrait: str
    amount: int | None
    dice: Sequence[Sequence[int]]
    rolled: LogLine
    roller: str
    lines: Sequence[LogLine]


class Turn(Struct):
    clock: int
    name: str
    title: str
    entries: list[LogEntry]


def recent_turns(frame: Frame, least: int) -> list[Turn]:
    """The last `least` sentences or more: whole turns, so that a step only appends to them.

    Once a fight has begun, its preparation is left out.
    """
    encounter = frame.table.encounter
    if encounter is None:
        return []
    told: list[Told] = []
    for turn in reversed(frame.story):
        if len(told) >= least or not (turn[0].clock or encounter.fight.phase == "setup"):
            break
        told[:0] = [one for one in turn if one.shown != "heading"]
    # A turn of a crowd is cut short.
    return turns(encounter.rules, told[-2 * least :], frame.pieces, frame.say)


def turns(
    rules: AnyRuleSet, told: Sequence[Told], figures: Mapping[str, View], say: Voice
) -> list[Turn]:
    """Oldest first."""
    listed = []
    for (clock, name), pairs in groupby(
        zip(told, entries(told, figures), strict=True), key=lambda pair: story.turn_of(pair[0])
    ):
        title = say(rules.clock_name(clock) if clock else Text("Preparation"))
        listed.append(Turn(clock, name, title, [entry for _, entry in pairs]))
    return listed


def entries(told: Sequence[Told], figures: Mapping[str, View]) -> list[LogEntry]:
    """Their keys come from what they say, so they last, and betray no step in between."""
    listed = []
    repeats: Counter[str] = Counter()
    for one in told:
        said = f"{one.clock}{one.lines[0].text}{one.lines[0].working}"
        repeats[said] += 1
        key = blake2b(f"{said}{repeats[said]}".encode(), digest_size=4).hexdigest()
        doer = figures.get(next(iter(one.by or one.on), ""))
        # A figure that has since taken another name must not be recognised by its old lines.
        if doer is None or doer["name"] not in one.lines[0].text:
            doer = {"face": "", "portrait": ""}
        entry = LogEntry(
            key=key,
            text=one.text,
            shown=one.shown,
            face=doer["face"],
            portrait=doer["portrait"],
            amount=one.amount,
            dice=one.dice,
            rolled=one.rolled,
            roller=one.roller,
            lines=one.lines,
        )
        listed.append(entry)
    return listed


def step_name(rules: AnyRuleSet, step: StepSummary, actor: Actor) -> dict[str, str]:
    """A step in `brief`, and `whole`, by the lines that it wrote in this seat's log."""
    say = voice(actor.language, actor.viewer)
    events = [event for event in step.events if actor.is_gm or event.audience != "gm"]
    # A step that has a name of its own needs no counting, and may be a whole fight.
    if events and story.telling_of(rules, events[0].line).step_name:
        events = events[:_MAX_NAMED]
    told = story.story([story.tell(rules, event, say) for event in events], say)
    whole = " ".join(one.text for one in told[:_MAX_NAMED])
    return {"brief": say(story.in_brief(told)), "whole": whole}
