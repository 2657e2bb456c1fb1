"""What the live screens tell of the log: its turns, the last result, and a player's own news."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b
from itertools import groupby

from msgspec import Struct

from combat.auth.actors import Actor
from combat.rendering.filters import View
from combat.selectors.state import EncounterState, StepSummary, TableState
from combat.site.languages import voice
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.views import story, summing_up
from rules.engine.views.fight_views import LogLine
from rules.engine.views.story import Told
from rules.engine.views.voice import Voice

_MAX_ARROWS = 12
_MAX_NAMED = 12
_MAX_FATES = 2
_MAX_BLOWS = 6
_MAX_FOLDED = 600
"""Lines: enough for a spell on the largest crowd, with a check, harm and a fall for each."""
_ROOM_ON_TELEVISION = 220
_ROOM_ON_PHONE = 150
"""Characters."""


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


class Mark(Struct):
    """What js/blows.js draws on a figure. `by` is empty for harm that came from nobody."""

    shown: str
    by: list[str]
    on: str
    amount: int | None


def recent_events(table: TableState, actor: Actor) -> list[Told]:
    """One for each event, before any are folded."""
    encounter = table.encounter
    if encounter is None:
        return []
    events = encounter.log.for_gm if actor.is_gm else encounter.log.for_players

    def build() -> list[Told]:
        return [event.told(encounter.rules, actor.is_gm, actor.language) for event in events]

    return table.memoise(("events", actor.is_gm, actor.language), build)


def recent_story(table: TableState, actor: Actor) -> list[Told]:
    def build() -> list[Told]:
        events = recent_events(table, actor)[-_MAX_FOLDED:]
        return story.story(events, voice(actor.language, actor.viewer))

    return table.memoise(("story", actor.is_gm, actor.language), build)


def recent_turns(
    table: TableState, actor: Actor, figures: Mapping[str, View], limit: int
) -> list[Turn]:
    """The last `limit` sentences. Once a fight has begun, its preparation is left out."""
    encounter = table.encounter
    if encounter is None:
        return []
    told = [one for one in recent_story(table, actor) if one.shown != "heading"]
    if encounter.fight.phase != "setup":
        told = [one for one in told if one.clock]
    return turns(encounter.rules, told[-limit:], figures, actor)


def turns(
    rules: AnyRuleSet, told: Sequence[Told], figures: Mapping[str, View], actor: Actor
) -> list[Turn]:
    """Oldest first."""
    say = voice(actor.language)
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


def last_blows(events: Sequence[Told], figures: Mapping[str, View]) -> dict[str, object]:
    """The context of regions/blows.html: what the last step came to for each figure in sight."""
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


def caption(table: TableState, actor: Actor, figures: Mapping[str, View]) -> list[LogEntry]:
    """The last result, as the shared screen tells it."""
    say = voice(actor.language, actor.viewer)
    return entries(summing_up.caption(_last_news(table, actor), say, _ROOM_ON_TELEVISION), figures)


def own_news(
    table: TableState, actor: Actor, figures: Mapping[str, View], own: Collection[str]
) -> dict[str, object]:
    """The context of regions/latest.html: what befell the player, and then the last result."""
    encounter = table.encounter
    events = recent_events(table, actor)
    if encounter is None or not events:
        return {"befell": [], "result": [], "blows": [], "more": 0}
    own_steps = [event.step for event in encounter.log.for_players if event.seat == actor.seat]
    # A player for whom the GM answers has no last step to count from.
    lately = [event.step for event in events if event.clock >= encounter.fight.clock - 1]
    start = max(own_steps[-1:] + lately[:1], default=0)
    say = voice(actor.language, actor.viewer)
    own = set(own)
    since = [one for one in recent_story(table, actor) if one.step >= start]
    worth_telling = sum(one.shown not in ("aside", "heading") for one in since)
    if blows := _blows_while_waiting(encounter, actor, since, own):
        listed = entries(blows, figures)
        return {"befell": [], "result": [], "blows": listed, "more": worth_telling - len(blows)}

    befell = _befell([one for one in events if one.step >= start and own & set(one.on)], say)

    news = _last_news(table, actor)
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


def _last_news(table: TableState, actor: Actor) -> list[Told]:
    key = ("news", actor.is_gm, actor.language)
    return table.memoise(key, lambda: summing_up.last_news(recent_events(table, actor)))


def _befell(events: Sequence[Told], say: Voice) -> list[Told]:
    """The gravest first, and summed up: eight hits must not push the question off a phone."""
    fates = [event for event in events if event.shown == "fate"][-_MAX_FATES:]
    totals = [total for total in summing_up.totals(events) if total.shown in ("hit", "heal")]
    # News of a graze beside a lost leg would only confuse.
    others = [] if fates else [event for event in events if event.shown == "plain"][-1:]
    return [*fates, *(summing_up.in_words(total, say) for total in totals), *others]
