"""A step told whole: what it comes to for each figure, and a caption that says so.

All of it is made of events as one viewer reads them, so a sum tells nothing that the log does not.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from msgspec import Struct, structs

from rules.basics.text import Saying, Text
from rules.engine.views import listing, story
from rules.engine.views.story import Told
from rules.engine.views.telling import Shown
from rules.engine.views.voice import MINUS, Voice

MARKED = (*story.BLOWS, "resists")
_SUMMED_UP = (*MARKED, "succumbs", "cause", "arrival", "fate")
_NAMES_IN_A_LIST = (12, 8, 5, 3, 2, 1)
"""A caption takes the first of these with which it fits."""
_MAX_SENTENCES = 3
_MAX_MISSES = 2


class Total(Struct):
    """All events of one sort that befell the figure `on`, such as its hits."""

    shown: Shown
    on: str
    events: list[Told]

    @property
    def amount(self) -> int | None:
        """None unless the viewer reads every amount: a part must not pass for the whole.

        Harm counts as dealt, so with what goes beyond 0 and what temporary hit points take.
        Less would tell players how much a foe had left. Healing counts as far as it helps.
        """
        total = None
        for event in self.events:
            if event.amount is not None:
                total = (total or 0) + event.amount
            elif not event.telling.harmless:
                return None
        return total

    @property
    def by(self) -> tuple[str, ...]:
        doers = [doer for event in self.events for doer in event.by if doer != self.on]
        return tuple(dict.fromkeys(doers))


def totals(events: Iterable[Told]) -> list[Total]:
    """The events must not be folded. Harm and healing are never set off against each other."""
    found: dict[tuple[Shown, str], Total] = {}
    for event in events:
        if event.shown in MARKED and event.on:
            key = event.shown, event.on[0]
            found.setdefault(key, Total(*key, [])).events.append(event)
    # Whoever has withstood only half of it is told by its harm.
    for shown, figure_id in list(found):
        if shown == "hit":
            found.pop(("resists", figure_id), None)
    return list(found.values())


def in_words(total: Total, voice: Voice) -> Told:
    """A figure's hits, or its healing, as one sentence."""
    last = total.events[-1]
    if len(total.events) == 1:
        return last
    facts = {"figure": _target(last, voice), "count": len(total.events), "total": total.amount}
    if total.shown == "heal" and total.amount:
        text = Text("{figure} is healed {count} times, by {total} in all.", **facts)
    elif total.shown == "heal":
        text = Text("{figure} is healed {count} times.", **facts)
    elif total.amount:
        text = Text("{figure} is hit {count} times: {total} damage.", **facts)
    else:
        text = Text("{figure} is hit {count} times.", **facts)
    return _reworded(last, voice(text), by=total.by, amount=total.amount)


def last_news(events: Sequence[Told]) -> list[Told]:
    """The events of the last step that has more than asides."""
    news = [event for event in story.outcomes_first(events) if event.shown != "aside"]
    return story.of_last_step(news)


def caption(news: Sequence[Told], voice: Voice, room: int) -> list[Told]:
    """A step in a few sentences. To fit `room` characters, its lists name fewer figures."""
    if not news:
        return []
    summed = totals(news)
    for most in _NAMES_IN_A_LIST:
        sentences = _Caption(news, summed, voice, most).sentences()
        if sum(len(sentence.text) for sentence in sentences) <= room:
            break
    # The events of older logs do not say whom they befell, so nothing sums them up.
    return sentences or [news[-1]]


class _Caption:
    """No list in it names more than `most` figures, or runs of them."""

    def __init__(
        self, news: Sequence[Told], summed: Sequence[Total], voice: Voice, most: int
    ) -> None:
        self._news = news
        self._totals = summed
        self._voice = voice
        self._most = most

    def sentences(self) -> list[Told]:
        changes = [*self._amounts("hit"), *self._amounts("heal")]
        if not changes:
            changes = self._folded(self._shown("miss", "parry"))[-_MAX_MISSES:]
        return [*self._arrivals(), *self._abilities(), *changes, *(self._fates() or self._end())]

    def _arrivals(self) -> list[Told]:
        """One sentence for each way to arrive. Most of them name their figures in a list."""
        lists: dict[str, list[Told]] = {}
        one_by_one = []
        for event in self._shown("arrival"):
            if event.telling.of_many:
                one_by_one.append(event)
            else:
                lists.setdefault(event.phrase.kind, []).append(event)
        listed = [self._with_short_list(alike, "figures") for alike in lists.values()]
        return [*listed, *self._folded(one_by_one)]

    def _abilities(self) -> list[Told]:
        causes = [one for one in self._shown("cause") if "ability" in one.phrase.facts]
        if not causes:
            # The ability was used in an earlier step, and its checks name it.
            return self._folded(self._shown("resists", "succumbs"))[-_MAX_SENTENCES:]
        if len(causes) > 1:
            names = dict.fromkeys(self._voice(one.phrase.facts["ability"]) for one in causes)
            text = Text("Used: {abilities}.", abilities=listing.listed(list(names), self._most))
            return [_reworded(causes[-1], self._voice(text))]
        unharmed = [total.events[-1] for total in self._totals if total.shown == "resists"]
        return [self._with_short_list(causes, "targets"), *self._folded(unharmed)]

    def _amounts(self, shown: Shown) -> list[Told]:
        summed = [total for total in self._totals if total.shown == shown]
        once = [total.events[0] for total in summed if len(total.events) == 1]
        repeated = [total for total in summed if len(total.events) > 1]
        sentences = self._folded(once)
        if len(sentences) + len(repeated) > _MAX_SENTENCES:
            return [self._as_list(summed)]
        return [*sentences, *(in_words(total, self._voice) for total in repeated)]

    def _as_list(self, summed: Sequence[Total]) -> Told:
        """Such as "Harmed: Ada (-12); Orc 1 to 3 (-9); 4 more.", the largest amount first."""
        is_harm = summed[0].shown == "hit"
        names: dict[int | None, list[str]] = {}
        for total in sorted(summed, key=lambda total: -(total.amount or 0)):
            names.setdefault(total.amount, []).append(_target(total.events[-1], self._voice))
        parts = []
        left = len(summed)
        for amount in list(names)[: self._most]:
            figures = listing.listed(sorted(names[amount], key=listing.by_number), self._most)
            signed = f"{MINUS if is_harm else '+'}{amount}"
            parts.append(self._voice(figures) + ("" if amount is None else f" ({signed})"))
            left -= len(names[amount])
        if left:
            parts.append(self._voice(listing.more(left)))
        text = Text("Harmed: {figures}.") if is_harm else Text("Healed: {figures}.")
        text.facts["figures"] = "; ".join(parts)
        on = tuple(total.on for total in summed)
        return _reworded(summed[-1].events[-1], self._voice(text), on=on, amount=None)

    def _fates(self) -> list[Told]:
        """Each figure's last fall, or else its last fate. Of too many, the falls are listed."""
        fates = self._shown("fate")
        falls = {event.on: event for event in fates if event.telling.falls}
        latest = {event.on: event for event in fates} | falls
        sentences = self._folded(latest.values())
        if len(sentences) <= _MAX_SENTENCES or not falls:
            return sentences[-_MAX_SENTENCES:]
        fallen = list(falls.values())
        names = sorted((event.subject for event in fallen), key=listing.by_number)
        text = Text("Out of the fight: {figures}.", figures=listing.listed(names, self._most))
        return [_reworded(fallen[-1], self._voice(text), on=tuple(chain(*falls)))]

    def _end(self) -> list[Told]:
        """The last line together with its like, unless another sentence has it already."""
        last = self._news[-1]
        if last.shown in _SUMMED_UP:
            return []
        turn = [event for event in self._news if story.turn_of(event) == story.turn_of(last)]
        alike = [event for event in turn if event.phrase.kind == last.phrase.kind]
        return story.folded(alike, self._voice, self._most)[-1:]

    def _shown(self, *shown: Shown) -> list[Told]:
        return [event for event in self._news if event.shown in shown]

    def _folded(self, events: Iterable[Told]) -> list[Told]:
        """Sorted, so that figures with neighbouring numbers make a run."""
        in_order = sorted(events, key=lambda event: listing.by_number(event.subject))
        return story.folded(in_order, self._voice, self._most)

    def _with_short_list(self, alike: Sequence[Told], fact: str) -> Told:
        """The last of these events, with the figures that all of them list under `fact`."""
        names = []
        for event in alike:
            figures = event.phrase.facts.get(fact)
            if isinstance(figures, list):
                names += [self._voice(figure) for figure in figures]
        last = alike[-1]
        if not names:
            return last
        facts = {**last.phrase.facts, fact: listing.listed(names, self._most)}
        text = Text(Saying.known[last.phrase.kind].template, **facts)
        return structs.replace(last, text=self._voice(text))


def _target(event: Told, voice: Voice) -> str:
    return voice(event.phrase.facts[event.telling.on])


def _reworded(event: Told, text: str, **changes: Any) -> Told:
    """A sentence for several events shows the dice of none."""
    return structs.replace(event, text=text, dice=(), **changes)
