"""Takes in what a roster or another tracker's file holds, all of it or nothing."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import structs

from combat import limits
from combat.auth import keys
from combat.auth.actors import Actor
from combat.files.rosters import reader
from combat.files.rosters.encounters import Encounter
from combat.models import Entry
from combat.selectors.library import library_figures
from combat.selectors.party import load_party
from combat.services import imported_encounters, library, writing
from combat.services.writing import Write
from rules.engine import formats
from rules.engine.contract import AnyRuleSet
from rules.figures import Blueprint
from rules.text import Refusal, Text

_BATCH = 200


class Wishes(NamedTuple):
    """Where the figures go. `meant_for` is the ident of the encounter that the GM's page showed."""

    to_library: bool
    beside_namesakes: bool
    to_party: bool
    to_encounter: bool
    meant_for: str | None


def take_in(
    actor: Actor,
    rules: AnyRuleSet,
    figures: Sequence[Blueprint],
    stated: Collection[str],
    encounters: Sequence[Encounter],
    wishes: Wishes,
) -> None:
    """`stated` are the keys of the values that the file gives. An update leaves the others."""
    has_place = wishes.to_library or wishes.to_party or wishes.to_encounter
    if not encounters and not (figures and has_place):
        raise Refusal(Text("Tick where the figures should go."))
    with writing.as_gm(actor) as write:
        if wishes.to_library and wishes.beside_namesakes:
            library.add(write, rules, figures)
        elif wishes.to_library:
            library.add(write, rules, _update_namesakes(write, rules, figures, stated))
        # First, since a hero who enters a running fight joins the party by that.
        if wishes.to_encounter and figures:
            library.bring(write, actor, rules, figures, {}, wishes.meant_for)
        if wishes.to_party:
            _add_to_party(write, rules, figures)
        for encounter in encounters:
            imported_encounters.prepare(write, actor, rules, encounter)


def _update_namesakes(
    write: Write, rules: AnyRuleSet, figures: Sequence[Blueprint], stated: Collection[str]
) -> list[Blueprint]:
    """Returns the figures that have none."""
    held = library_figures(write.before.pk, rules)
    namesakes = reader.namesakes(figures, [saved.blueprint for saved in held])
    changed = {}
    for new, old in namesakes.items():
        after = reader.updated(held[old].blueprint, figures[new], stated)
        if after != held[old].blueprint:
            changed[held[old].ident] = formats.dump_figure(rules, after)
    entries = Entry.objects.filter(table=write.before.pk, party=False).only("ident")
    rows = [row for row in entries if row.ident in changed]
    for row in rows:
        row.blueprint = changed[row.ident]
    Entry.objects.bulk_update(rows, ["blueprint"], batch_size=_BATCH)
    return [figure for place, figure in enumerate(figures) if place not in namesakes]


def _add_to_party(write: Write, rules: AnyRuleSet, figures: Sequence[Blueprint]) -> None:
    """A member stays as it is: the party knows better than a file what has become of it."""
    members = dict(load_party(write.before.rows.table, rules).members)
    room = limits.MAX_PARTY - Entry.objects.filter(table=write.before.pk, party=True).count()
    for hero in filter(reader.is_single_hero, figures):
        if any(member.is_namesake(hero) for member in members.values()):
            continue
        if (room := room - 1) < 0:
            raise Refusal(Text("A party has at most {limit} members.", limit=limits.MAX_PARTY))
        ident = keys.new_ident()
        members[ident] = structs.replace(hero, origin=ident, hidden=False)
        write.party_changed = True
        Entry.objects.create(
            table_id=write.before.pk,
            ident=ident,
            ruleset=rules.key,
            party=True,
            blueprint=formats.dump_figure(rules, members[ident]),
        )
