"""Reads a table's encounters, whether they are on the table or not."""

import re
from collections.abc import Collection
from datetime import date

from django.db.models import F, QuerySet

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.limits import MAX_NAME
from combat.models import Encounter, Entry, Table
from combat.site.languages import LANGUAGES, voice
from rules.basics.typed import folded
from rules.registry import RULESETS

COPY_NUMBER = re.compile(r" \([0-9]+\)$")


def newest_first(table_id: int) -> QuerySet[Encounter]:
    return (
        Encounter.objects.filter(table=table_id)
        .defer("opening", "reference", "ledger")
        .order_by("-pk")
    )


def waiting(table_id: int, game: str) -> QuerySet[Encounter]:
    """The game's prepared and paused encounters, in the order of the evening."""
    unfinished = _of_game(table_id, game).exclude(phase="finished")
    return unfinished.order_by(F("position").asc(nulls_last=True), "pk")


def played(
    actor: Actor, game: str, query: str = "", before: date | None = None
) -> QuerySet[Encounter]:
    """The game's finished fights. With a day, only those made `before` it and not on the table."""
    rows = _of_game(actor.table_id, game).filter(phase="finished")
    if before:
        current = Table.objects.values_list("current", flat=True).get(pk=actor.table_id)
        rows = rows.filter(created_at__date__lt=before).exclude(pk=current)
    if wanted := folded(query[:MAX_NAME]):
        found = [row.pk for row in rows if wanted in folded(worded_name(row, actor.language))]
        rows = rows.filter(pk__in=found)
    return rows


def _of_game(table_id: int, game: str) -> QuerySet[Encounter]:
    """With those whose rule set is not installed, since no game could be chosen to see them."""
    other_games = [key for key in RULESETS if key != game]
    return newest_first(table_id).exclude(ruleset__in=other_games)


def without_the_party(table_id: int) -> set[str]:
    """The idents of encounters that the party is not in, though there is one of their rule set."""
    with_members = Entry.objects.filter(table=table_id, party=True).values("ruleset")
    rows = newest_first(table_id).filter(with_party=False, is_example=False)
    return set(rows.filter(ruleset__in=with_members).values_list("ident", flat=True))


def find(actor: Actor, ident: str) -> Encounter:
    """The GM finds every encounter; others only finished ones and the one that is being played."""
    encounters = Encounter.objects.select_related("table")
    encounter = encounters.filter(table=actor.table_id, ident=ident).first()
    if encounter is None:
        raise no_such_thing()
    in_play = encounter.phase == "running" and encounter.table.current_id == encounter.pk
    if not (actor.is_gm or in_play or encounter.phase == "finished"):
        # The same error as above, so that a player cannot tell that it exists.
        raise no_such_thing()
    return encounter


def worded_name(encounter: Encounter, language: str) -> str:
    """A name that is still the example's or the rule set's title is in the reader's language."""
    rules = RULESETS.get(encounter.ruleset)
    if rules is None:
        return encounter.name
    titles = [rules.title]
    if encounter.is_example:
        titles = [example.title for example in rules.examples.values()]
    stem = COPY_NUMBER.sub("", encounter.name)
    for title in titles:
        if any(voice(written_in)(title) == stem for written_in in LANGUAGES):
            return voice(language)(title) + encounter.name.removeprefix(stem)
    return encounter.name


def name_for_a_copy(name: str, taken: Collection[str]) -> str:
    """Bridge becomes Bridge (2), and that becomes Bridge (3)."""
    stem = COPY_NUMBER.sub("", name)
    number = 2
    while True:
        suffix = f" ({number})"
        numbered = stem[: MAX_NAME - len(suffix)] + suffix
        if numbered not in taken:
            return numbered
        number += 1
