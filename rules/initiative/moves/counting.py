"""Using a counter up, and giving some back (I1)."""

from collections.abc import Iterator

from msgspec import structs

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    Field,
    Label,
    NumberField,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    names,
)
from rules.initiative.counters import MAX_COUNT, Counter, read_counters
from rules.initiative.health import left_of
from rules.initiative.state import Draft, Fight, Figure

COUNTS = Saying("initiative.counts", "{figure}: {counter} {old} → {new}.", "I1")


def counters_of(figure: Figure) -> list[tuple[Label, Counter]]:
    """Each with its name. Those of the app's own figures are read in every language."""
    counters = read_counters(figure.sheet.counters)
    given = names.label(figure.app_names, "counters", figure.sheet.counters)
    labels: list[Label] = [counter.name for counter in counters]
    if isinstance(given, names.AppName):
        labels = [names.AppName(counter.name) for counter in read_counters(given.english)]
    return list(zip(labels, counters, strict=True))


def prompts(fight: Fight) -> Iterator[Prompt]:
    for figure in fight.figures.values():
        if figure.sheet.counters:
            for seat in dict.fromkeys([GM, figure.mover]):
                yield _prompt(figure, seat)


def _prompt(figure: Figure, seat: str) -> Prompt:
    def fields() -> list[Field]:
        choices = [
            Choice(str(index), label) for index, (label, _) in enumerate(counters_of(figure))
        ]
        return [
            ChoiceField("counter", Text("Counter"), "0", lambda: choices),
            NumberField("change", Text("Change"), -1, -MAX_COUNT, MAX_COUNT),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        label, counter = counters_of(figure)[int(values.text("counter"))]
        old = left_of(figure, counter)
        new = min(old + values.number("change"), counter.maximum)
        if new < 0:
            reason = Text("{counter}: only {count} left.", counter=label, count=old)
            raise Refusal(reason, field="change")
        if new != old:
            spent = figure.health.spent | {counter.name: counter.maximum - new}
            spent = {name: count for name, count in spent.items() if count}
            figure.health = structs.replace(figure.health, spent=spent)
            line = COUNTS(figure=figure, counter=label, old=old, new=new)
            draft.log(line, gm_only=not figure.with_players)

    return Prompt(
        "count",
        seat,
        Text("Counters of {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        basis=figure.sheet.counters,
        place="details",
        rule="I1",
    )
