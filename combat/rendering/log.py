"""What the live screens tell of the log: its turns, the last result, and a player's own news."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b
from itertools import groupby

from msgspec import Struct, structs

from combat.auth.actors import Actor
from combat.rendering.filters import View
from combat.selectors.state import StepSummary, TableState
from combat.site.languages import voice
from rules.engine import story
from rules.engine.contract import AnyRuleSet
from rules.engine.story import BLOWS, Told
from rules.engine.views import LogLine
from rules.text import Text

_MAX_BLOWS = 12
_MAX_FATES = 2


class LogEntry(Struct):
    """A sentence of the log. `face` is that of whoever did it."""

    key: str
    text: str
    shown: str
    face: str
    amount: int | None
    dice: Sequence[Sequence[int]]
    rolled: LogLine
    lines: Sequence[LogLine]


class Turn(Struct):
    clock: int
    name: str
    title: str
    entries: list[LogEntry]


class Blow(Struct):
    """What js/blows.js draws. `by` is empty for harm that came from nobody."""

    shown: str
    by: str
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
        return story.story(recent_events(table, actor), voice(actor.language, actor.viewer))

    return table.memoise(("story", actor.is_gm, actor.language), build)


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
        face = doer["face"] if doer and doer["name"] in one.lines[0].text else ""
        listed.append(
            LogEntry(key, one.text, one.shown, face, one.amount, one.dice, one.rolled, one.lines)
        )
    return listed


def last_blows(events: Sequence[Told], figures: Mapping[str, View]) -> dict[str, object]:
    """The context of regions/blows.html: those of the last step, between figures in sight."""
    blows = []
    for event in story.of_last_step(events):
        if event.shown in BLOWS and event.on and event.on[0] in figures:
            attackers = [one for one in event.by if one in figures and one not in event.on]
            blows.append(Blow(event.shown, "".join(attackers), event.on[0], event.amount))
    if not blows:
        return {"key": "", "blows": []}
    # The same miss can end two steps in a row.
    alike = [event for event in events if event.lines == events[-1].lines]
    return {"key": entries(alike, figures)[-1].key, "blows": blows[-_MAX_BLOWS:]}


def own_news(
    table: TableState, actor: Actor, figures: Mapping[str, View], own: Collection[str]
) -> dict[str, object]:
    """The context of regions/latest.html: what befell the player, and then the last result."""
    encounter = table.encounter
    told = recent_story(table, actor)
    if encounter is None or not told:
        return {"befell": [], "result": [], "more": 0}
    own_steps = [event.step for event in encounter.log.for_players if event.seat == actor.seat]
    start = max(own_steps, default=0)
    # A player for whom the GM answers has no last step to count from.
    since = [one for one in told if one.step >= start and one.clock >= encounter.fight.clock - 1]
    on_me = [one for one in since if set(one.on) & set(own)]
    fates = [one for one in on_me if one.shown == "fate"][-_MAX_FATES:]
    hits = [one for one in on_me if one.shown == "hit"]
    # News of a graze beside a lost leg would only confuse.
    others = [] if fates else [one for one in on_me if one.shown in ("plain", "heal")][-1:]
    befell = [*fates, *hits, *others]
    # Where several fights go on at once, the player's own is the one whose result counts.
    last_step = [one for one in story.of_last_step(told) if one.shown != "aside"]
    with_me = [one for one in last_step if set(one.by + one.on) & set(own)]
    is_one_of_many = with_me and not with_me[-1].turn and encounter.fight.phase == "running"
    last = story.last_result(with_me if is_one_of_many else told)
    result = [one for one in last if one not in befell]
    if len(befell) > 1:
        result = result[-1:]
    news = [one for one in since if one.shown not in ("aside", "heading")]
    more = sum(one not in (*befell, *result) for one in news)
    if len(hits) > 1:
        befell = [*fates, *_hits_by_target(hits, own, figures, actor), *others]
    return {"befell": entries(befell, figures), "result": entries(result, figures), "more": more}


def step_name(rules: AnyRuleSet, step: StepSummary, actor: Actor) -> dict[str, str]:
    """A step in `brief`, and `whole`, by the lines that it wrote in this seat's log."""
    say = voice(actor.language, actor.viewer)
    events = [event for event in step.events if actor.is_gm or event.audience != "gm"]
    told = story.story([story.tell(rules, event, say) for event in events], say)
    whole = " ".join(one.text for one in told[:_MAX_BLOWS])
    return {"brief": say(story.in_brief(told)), "whole": whole}


def _hits_by_target(
    hits: Sequence[Told], own: Collection[str], figures: Mapping[str, View], actor: Actor
) -> list[Told]:
    """Eight hits must not push the question off a phone."""
    summed = []
    for target in own:
        taken = [hit for hit in hits if target in hit.on]
        if not taken:
            continue
        last = taken[-1]
        if len(taken) > 1:
            total = sum(hit.amount or 0 for hit in taken)
            name = figures[target]["name"]
            text = Text("{figure} is hit {count} times.", figure=name, count=len(taken))
            if total:
                text = Text("{figure} is hit {count} times: {total} damage.", **text.facts)
                text.facts["total"] = total
            last = structs.replace(last, text=voice(actor.language)(text), amount=total or None)
        if last not in summed:
            summed.append(last)
    return summed
