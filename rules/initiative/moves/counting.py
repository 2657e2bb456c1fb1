"""Using a counter up, and giving some back (I1)."""

from collections.abc import Iterator

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    Field,
    NumberField,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    names,
    quoted,
)
from rules.initiative.counters import MAX_COUNT, Counter, read_counters
from rules.initiative.fifth import uses
from rules.initiative.health import left_of, spend
from rules.initiative.state import Draft, Fight, Figure

COUNTS = Saying("initiative.counts", "{figure}: {counter} {old} → {new}.", "I1")


def typed_counters(figure: Figure) -> list[Counter]:
    """The labels of the app's own figures are read in every language."""
    counters = list(read_counters(figure.sheet.counters))
    given = names.label(figure.app_names, "counters", figure.sheet.counters)
    if isinstance(given, names.AppName):
        for index, english in enumerate(read_counters(given.english)):
            counters[index] = counters[index]._replace(title=names.AppName(english.name))
    return counters


def counters_of(fight: Fight, figure: Figure) -> list[Counter]:
    counters = typed_counters(figure)
    if fight.options.is_fifth:
        counters += uses.counters_in(figure.sheet.stat_block).values()
    return counters


def prompts(fight: Fight) -> Iterator[Prompt]:
    for figure in fight.figures.values():
        if counters := counters_of(fight, figure):
            for seat in dict.fromkeys([GM, figure.mover]):
                yield _prompt(figure, counters, seat)


def _prompt(figure: Figure, counters: list[Counter], seat: str) -> Prompt:
    def fields() -> list[Field]:
        choices = [Choice(str(index), one.label) for index, one in enumerate(counters)]
        return [
            ChoiceField("counter", Text("Counter"), "0", lambda: choices),
            NumberField("change", Text("Change"), -1, -MAX_COUNT, MAX_COUNT),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        counter = counters[int(values.text("counter"))]
        old = left_of(figure, counter)
        new = min(old + values.number("change"), counter.maximum)
        if new < 0:
            reason = Text("{counter}: only {count} left.", counter=counter.label, count=old)
            raise Refusal(reason, field="change")
        if new != old:
            # Not `old - new`: after an edit, more may be spent than the counter holds.
            spent = figure.health.spent.get(counter.name, 0)
            spend(figure, counter.name, counter.maximum - new - spent)
            line = COUNTS(figure=figure, counter=quoted(counter.label), old=old, new=new)
            draft.log(line, gm_only=not figure.with_players)

    return Prompt(
        "count",
        seat,
        Text("Counters of {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        basis=[(counter.name, counter.maximum) for counter in counters],
        place="details",
        rule="I1",
    )
