"""The log as screens tell it: outcome first, the like folded together, in turns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct, structs

from rules.dice import Roll
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event, Name, Phrase, Terms, Versions
from rules.engine.telling import OF_THE_ENGINE, PLAIN, Shown, Telling
from rules.engine.views import LogLine, log_line, readable_part
from rules.engine.voice import Voice
from rules.text import Text, counted

BLOWS = ("hit", "miss", "parry", "heal")
MAX_DICE = 6
MAX_ROLLS = 2
_SHORTEST_RANGE = 3
_NUMBER = re.compile("[0-9]{1,6}")


class Told(Struct, frozen=True):
    """One or several events as a sentence. `lines` are those events, each with its working.

    `by` and `on` are ids of figures. `step` only tells apart what one answer has caused, and must
    not reach a player, who could count secret steps by it.
    """

    text: str
    shown: Shown
    by: tuple[str, ...]
    on: tuple[str, ...]
    amount: int | None
    dice: tuple[tuple[int, ...], ...]
    """The faces of each roll in the working of the line that is `rolled`."""
    rolled: LogLine
    lines: tuple[LogLine, ...]
    clock: int
    turn: str
    step: int
    phrase: Phrase
    telling: Telling


def tell(rules: AnyRuleSet, event: Event, voice: Voice, step: int = 0) -> Told:
    """The event has to be one that the voice's viewer may read."""
    line = log_line(event, voice)
    phrase, working = readable_part(event, voice.viewer)
    assert line
    assert phrase
    telling = rules.tellings.get(phrase.kind) or OF_THE_ENGINE.get(phrase.kind, PLAIN)
    amount = _as_read(phrase.facts.get(telling.amount), voice)
    rolls = _faces(working, voice)
    return Told(
        text=line.text,
        shown=telling.shown,
        by=_ids(phrase.facts.get(telling.by)),
        on=_ids(phrase.facts.get(telling.on)),
        amount=amount if isinstance(amount, int) else None,
        dice=tuple(faces for faces in rolls if 0 < len(faces) <= MAX_DICE)[:MAX_ROLLS],
        rolled=line,
        lines=(line,),
        clock=event.clock,
        turn=voice(event.turn or ""),
        step=step,
        phrase=phrase,
        telling=telling,
    )


def story(events: Iterable[Told], voice: Voice) -> list[Told]:
    """Oldest first, as the events are."""
    told = []
    for _, turn in groupby(events, key=turn_of):
        told += _folded(_outcomes_first(turn), voice)
    return told


def turn_of(told: Told) -> tuple[int, str]:
    return told.clock, told.turn


def of_last_step(told: Sequence[Told]) -> list[Told]:
    step = max((one.step for one in told), default=0)
    return [one for one in told if one.step == step]


def last_result(told: Sequence[Told]) -> list[Told]:
    """What matters most of the last step that has any news: its cause, a blow, and its end."""
    news = [one for one in told if one.shown != "aside"] or told
    last = of_last_step(news)
    if not last:
        return []
    ending = ([one for one in last if one.shown == "fate"] or last)[-1]
    blows = [one for one in last if one.shown in BLOWS]
    hits = [one for one in blows if one.shown == "hit"]
    decisive = [one for one in hits if set(one.on) & set(ending.on)]
    causes = [one for one in last if one.shown == "cause"]
    picked = [*causes[-1:], *(decisive or hits or blows)[-1:], ending]
    return [one for one in last if any(one is other for other in picked)]


def in_brief(told: Sequence[Told]) -> Text | str:
    """A whole step in a few words."""
    news = [one for one in told if one.shown != "aside"] or told[-1:]
    struck = [
        one for one in news if one.shown in (*BLOWS, "attempt") and one.by not in ((), one.on)
    ]
    blows = sum(len(one.by) for one in struck)
    moves = sum(len(one.by) for one in news if one.shown == "move")
    if len(news) > 2 and blows + moves > 1:
        rest = sum(one.shown != "move" for one in news) - len(struck)
        parts = [
            counted("{count} blow", "{count} blows", blows),
            counted("{count} move", "{count} moves", moves),
            counted("{count} other event", "{count} other events", rest),
        ]
        return Text("{text}", text=[part for part in parts if part.facts["count"]])
    if len(news) > 1:
        first = news[0].text.removesuffix(".")
        return counted(
            "{first}, and {count} more event",
            "{first}, and {count} more events",
            len(news) - 1,
            first=first,
        )
    return news[0].text if news else Text("the last answer")


def _outcomes_first(events: Iterable[Told]) -> list[Told]:
    """An attempt is told only until it has an outcome. Then it is part of that one's working."""
    told: list[Told] = []
    attempts: dict[object, Told] = {}
    for event in events:
        if event.by and event.on and event.shown in (*BLOWS, "attempt"):
            attempt = attempts.pop((event.by, event.on), None)
            if attempt:
                told.remove(attempt)
                rolling = event if event.dice else attempt
                lines = attempt.lines + event.lines
                event = structs.replace(
                    event, lines=lines, dice=rolling.dice, rolled=rolling.rolled
                )
            if event.shown == "attempt":
                attempts[event.by, event.on] = event
        told.append(event)
    return told


def _folded(events: Iterable[Told], voice: Voice) -> list[Told]:
    runs: list[list[Told]] = []
    for event in events:
        run = _run_to_join(runs, event, voice) if event.telling.of_many else None
        if run:
            run.append(event)
        else:
            runs.append([event])
    return [_as_one(run, voice) if len(run) > 1 else run[0] for run in runs]


def _run_to_join(runs: Sequence[list[Told]], event: Told, voice: Voice) -> list[Told] | None:
    """The like of an event may be anywhere in its step, or else right before it."""
    for run in reversed(runs):
        if run is not runs[-1] and run[-1].step != event.step:
            break
        # What one figure does stays in its order.
        if any(
            one.by == event.by and _subject(one, voice) == _subject(event, voice) for one in run
        ):
            break
        if _are_alike(run[0], event, voice):
            return run
        # A fall stays after the blow that caused it.
        if event.shown == "fate" and any(one.on == event.on for one in run):
            break
    return None


def _subject(told: Told, voice: Voice) -> str:
    return voice(told.phrase.facts.get(told.telling.by, "?"))


def _are_alike(one: Told, other: Told, voice: Voice) -> bool:
    """Whether the viewer reads the same in all that their common sentence would say."""
    if one.phrase.kind != other.phrase.kind or not one.telling.of_many:
        return False
    said = [name for name in one.phrase.facts if f"{{{name}}}" in one.telling.of_many.template]
    return all(
        voice(one.phrase.facts[name]) == voice(other.phrase.facts.get(name)) for name in said
    )


def _as_one(run: Sequence[Told], voice: Voice) -> Told:
    last = run[-1]
    assert last.telling.of_many
    names = [_subject(one, voice) for one in run]
    facts = {**last.phrase.facts, "figures": _listed(names), "count": len(run)}
    return structs.replace(
        last,
        text=voice(Text(last.telling.of_many.template, **facts)),
        by=tuple(figure_id for one in run for figure_id in one.by),
        on=tuple(dict.fromkeys(figure_id for one in run for figure_id in one.on)),
        dice=(),
        lines=tuple(line for one in run for line in one.lines),
    )


def _listed(names: Sequence[str]) -> Text:
    """Such as "Goblin 1 to 3, Orc 2 and Ogre"."""
    parts: list[object] = []
    for series in _numbered_series(names):
        if len(series) < _SHORTEST_RANGE:
            parts += series
        else:
            number = series[-1].rpartition(" ")[2]
            parts.append(Text("{first} to {number}", first=series[0], number=number))
    if len(parts) == 1:
        return Text("{text}", text=parts[0])
    return Text("{others} and {last}", others=parts[:-1], last=parts[-1])


def _numbered_series(names: Sequence[str]) -> list[list[str]]:
    series: list[list[str]] = []
    following = None
    for name in names:
        if name == following:
            series[-1].append(name)
        else:
            series.append([name])
        kind, _, number = name.rpartition(" ")
        following = f"{kind} {int(number) + 1}" if _NUMBER.fullmatch(number) else None
    return series


def _ids(fact: object) -> tuple[str, ...]:
    return (fact.id,) if isinstance(fact, Name) and fact.id else ()


def _as_read(fact: object, voice: Voice) -> object:
    if isinstance(fact, Versions):
        return fact.real if voice.viewer.is_gm else fact.shown
    return fact


def _faces(fact: object, voice: Voice) -> Iterator[tuple[int, ...]]:
    """The faces of each roll in a working, as far as the viewer reads it."""
    match _as_read(fact, voice):
        case Roll(faces=faces):
            yield faces
        case Phrase(facts=facts):
            yield from _faces(list(facts.values()), voice)
        case Terms(terms=terms):
            yield from _faces([term.value for term in terms], voice)
        case list(parts):
            for part in parts:
                yield from _faces(part, voice)
