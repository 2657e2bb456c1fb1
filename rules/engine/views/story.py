"""The log as screens tell it: outcome first, the like folded together, in turns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct, structs

from rules.basics.text import Text, counted
from rules.dice import Roll
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event, Name, Phrase, Terms, Versions
from rules.engine.views import listing
from rules.engine.views.fight_views import LogLine, log_line, readable_part
from rules.engine.views.telling import OF_THE_ENGINE, PLAIN, Shown, Telling
from rules.engine.views.voice import Voice

BLOWS = ("hit", "miss", "parry", "heal")
MAX_DICE = 6
MAX_ROLLS = 2


class Told(Struct, frozen=True):
    """One or several events as a sentence. `lines` are those events, each with its working.

    `by` and `on` are ids of figures. `step` only tells apart what one answer has caused, and must
    not reach a player, who could count secret steps by it.
    """

    text: str
    shown: Shown
    by: tuple[str, ...]
    on: tuple[str, ...]
    subject: str
    """The name of whoever did it."""
    amount: int | None
    dice: tuple[tuple[int, ...], ...]
    """The faces of each roll in the working of the line that is `rolled`."""
    rolled: LogLine
    roller: str
    """The name of the figure whose dice they are, if they are any figure's."""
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
    telling = telling_of(rules, phrase)
    amount = _as_read(phrase.facts.get(telling.amount), voice)
    rolls = _faces(working, voice)
    roller = phrase.facts.get(telling.by if telling.rolled_by is None else telling.rolled_by)
    return Told(
        text=line.text,
        shown=telling.shown,
        by=_ids(phrase.facts.get(telling.by)),
        on=_ids(phrase.facts.get(telling.on)),
        subject=voice(phrase.facts.get(telling.by, "?")),
        amount=amount if isinstance(amount, int) else None,
        dice=tuple(faces for faces in rolls if 0 < len(faces) <= MAX_DICE)[:MAX_ROLLS],
        rolled=line,
        roller=voice(roller) if isinstance(roller, Name) else "",
        lines=(line,),
        clock=event.clock,
        turn=voice(event.turn or ""),
        step=step,
        phrase=phrase,
        telling=telling,
    )


def telling_of(rules: AnyRuleSet, phrase: Phrase) -> Telling:
    return rules.tellings.get(phrase.kind) or OF_THE_ENGINE.get(phrase.kind, PLAIN)


def story(events: Iterable[Told], voice: Voice) -> list[Told]:
    """Oldest first, as the events are."""
    told = []
    for _, turn in groupby(events, key=turn_of):
        told += folded(outcomes_first(turn), voice)
    return told


def turn_of(told: Told) -> tuple[int, str]:
    return told.clock, told.turn


def of_last_step(told: Sequence[Told]) -> list[Told]:
    step = max((one.step for one in told), default=0)
    return [one for one in told if one.step == step]


def in_brief(told: Sequence[Told]) -> Text | str:
    """A whole step in a few words."""
    if told and told[0].telling.step_name:
        return told[0].telling.step_name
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


def outcomes_first(events: Iterable[Told]) -> list[Told]:
    """An attempt is told only until it has an outcome. Then it is part of that one's working."""
    told: dict[int, Told] = {}
    attempts: dict[object, int] = {}
    for position, event in enumerate(events):
        if event.by and event.on and event.shown in (*BLOWS, "attempt"):
            key = event.by, event.on, turn_of(event)
            if key in attempts:
                event = _after_attempt(event, told.pop(attempts.pop(key)))
            if event.shown == "attempt":
                attempts[key] = position
        told[position] = event
    return list(told.values())


def folded(events: Iterable[Told], voice: Voice, most: int | None = None) -> list[Told]:
    """An event joins its like anywhere in its step, or else right before it.

    A sentence names at most `most` figures, or ranges of them.
    """
    runs: list[list[Told]] = []
    # Each of these holds the index of the latest run that has such an event.
    of_wording: dict[object, int] = {}
    of_doer: dict[object, int] = {}
    of_target: dict[object, int] = {}
    last_cause = -1
    for event in events:
        wording, doer = _wording(event, voice), (event.by, event.subject)
        # What one figure does stays in its order, and everything stays after what has caused it.
        earliest = max(of_doer.get(doer, -1), last_cause) + 1
        if event.shown == "fate":
            earliest = max(earliest, of_target.get(event.on, 0))
        index = of_wording.get(wording, -1)
        if index >= earliest and (index == len(runs) - 1 or runs[index][-1].step == event.step):
            runs[index].append(event)
        else:
            index = len(runs)
            runs.append([event])
        if wording:
            of_wording[wording] = index
        if event.shown == "cause":
            last_cause = index
        of_doer[doer] = index
        of_target[event.on] = max(index, of_target.get(event.on, 0))
    return [_as_one(run, voice, most) if len(run) > 1 else run[0] for run in runs]


def _after_attempt(outcome: Told, attempt: Told) -> Told:
    rolling = outcome if outcome.dice else attempt
    return structs.replace(
        outcome,
        lines=attempt.lines + outcome.lines,
        dice=rolling.dice,
        rolled=rolling.rolled,
        roller=rolling.roller,
    )


def _wording(told: Told, voice: Voice) -> tuple[str, ...] | None:
    """What the viewer would read of the event in a sentence for several, if it has one."""
    if not told.telling.of_many:
        return None
    template, facts = told.telling.of_many.template, told.phrase.facts
    said = [voice(facts[name]) for name in sorted(facts) if f"{{{name}}}" in template]
    return told.phrase.kind, *said


def _as_one(run: Sequence[Told], voice: Voice, most: int | None) -> Told:
    last = run[-1]
    assert last.telling.of_many
    figures = listing.listed([one.subject for one in run], most)
    facts = {**last.phrase.facts, "figures": figures, "count": len(run)}
    return structs.replace(
        last,
        text=voice(Text(last.telling.of_many.template, **facts)),
        by=tuple(figure_id for one in run for figure_id in one.by),
        on=tuple(dict.fromkeys(figure_id for one in run for figure_id in one.on)),
        dice=(),
        lines=tuple(line for one in run for line in one.lines),
    )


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
