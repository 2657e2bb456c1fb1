"""A table or an encounter as an archive: piece by piece, and as it was at one moment."""

from collections.abc import Iterator
from itertools import chain

import msgspec

from combat.auth.actors import Actor
from combat.files import snapshots
from combat.files.archives import archive
from combat.files.archives.archive import (
    LATER,
    ArchivedEncounter,
    ArchivedFigure,
    ArchivedSeat,
    ArchivedStep,
    ArchivedUse,
    EncounterFile,
    TableFile,
)
from combat.models import Encounter, PictureUse, Table
from combat.selectors import encounters, games
from combat.selectors.consistency import consistent_read
from combat.selectors.pictures import in_use, lasting
from combat.selectors.state import TableState
from combat.selectors.tables import load_encounter
from combat.services import picture_archives
from rules.basics.figures import GM, Blueprint
from rules.engine.storage import formats
from rules.engine.tools import pictures
from rules.registry import RULESETS

_ROWS_AT_ONCE = 100


def of_encounter(actor: Actor, ident: str) -> Iterator[bytes]:
    actor.require_gm()
    with consistent_read(actor) as table:
        encounter, steps = _pack_as_shown(table, encounters.find(actor, ident))
        used = {use.picture for use in encounter.picture_uses}
        packed = picture_archives.pack(lasting(table.pk).filter(ident__in=used))
        yield from archive.encode(EncounterFile(encounter=encounter, pictures=LATER), steps, packed)


def of_table(actor: Actor) -> Iterator[bytes]:
    actor.require_gm()
    with consistent_read(actor) as state:
        table = state.rows.table
        rows = table.encounters.order_by("pk")
        ids = list(rows.values_list("pk", flat=True))
        file = TableFile(
            name=table.name,
            locked=table.locked,
            game=games.key_of(state),
            house_rules=table.house_rules,
            abilities=table.abilities,
            seats_given=table.seats_given,
            seats=[
                ArchivedSeat(one.id, one.name, one.rolls_all, one.app_rolls) for one in state.seats
            ],
            party=list(_pack_figures(table, party=True)),
            library=LATER,
            current=ids.index(table.current_id) if table.current_id else None,
            as_they_were=table.heroes_as_they_were,
            former_members=tuple(table.former_members),
            encounters=LATER,
            handout=table.handout,
            pictures=LATER,
        )
        yield from archive.encode(
            file,
            _pack_figures(table, party=False),
            (archive.encode(*_pack_as_shown(state, row)) for row in rows.iterator(_ROWS_AT_ONCE)),
            picture_archives.pack(in_use(table.pk)),
        )


def _pack_figures(table: Table, *, party: bool) -> Iterator[ArchivedFigure]:
    for row in table.entries.filter(party=party).order_by("pk").iterator(_ROWS_AT_ONCE):
        figure = msgspec.convert(row.blueprint, Blueprint)
        revision = row.blueprint.get(formats.REVISION, 0)
        yield ArchivedFigure(id=row.ident, ruleset=row.ruleset, figure=figure, revision=revision)


def _pack_as_shown(
    table: TableState, row: Encounter
) -> tuple[ArchivedEncounter, Iterator[ArchivedStep]]:
    """A prepared encounter, and the one on the table, take their heroes along as they are now."""
    packed, steps = _pack_encounter(row), _pack_steps(row)
    follows_party = row.phase == "setup" or row.pk == table.rows.table.current_id
    can_be_redone = row.steps.filter(number__gt=row.head).exists()
    if follows_party and not can_be_redone and row.ruleset in RULESETS:
        catch_up = load_encounter(table, row).catch_up
        if catch_up:
            snapshot = archive.readable(snapshots.pack(catch_up.fight))
            events = msgspec.Raw(formats.dump(catch_up.events))
            step = ArchivedStep(seat=GM, harmless=False, events=events, snapshot=snapshot)
            steps = chain(steps, [step])
            packed.head += 1
            new = pictures.held(catch_up.fight) - {use.picture for use in packed.picture_uses}
            packed.picture_uses += [ArchivedUse(one, packed.head, False) for one in sorted(new)]
    return packed, steps


def _pack_encounter(row: Encounter) -> ArchivedEncounter:
    # Read as plain JSON, so that an encounter whose rule set is not installed is exported too.
    first = snapshots.inflate(row.steps.get(number=0).snapshot, row.reference)
    has_setup_steps = msgspec.json.decode(first)["phase"] == "setup"
    uses = PictureUse.objects.filter(encounter=row).order_by("pk")
    return ArchivedEncounter(
        name=row.name,
        ruleset=row.ruleset,
        with_party=row.with_party,
        is_example=row.is_example,
        position=row.position,
        rest_before=row.rest_before,
        created_at=row.created_at,
        head=row.head,
        undone_by=row.undone_by,
        opening=None if has_setup_steps else bytes(row.opening),
        reference=bytes(row.reference),
        steps=LATER,
        picture_uses=[
            ArchivedUse(*use) for use in uses.values_list("picture", "step__number", "public")
        ],
    )


def _pack_steps(row: Encounter) -> Iterator[ArchivedStep]:
    columns = ("number", "seat", "harmless", "events", "snapshot")
    steps = row.steps.order_by("number").values_list(*columns)
    for number, seat, harmless, events, packed in steps.iterator(_ROWS_AT_ONCE):
        if number == row.head:
            # The present state is the one that people may want to read or edit.
            snapshot = archive.readable(packed, row.reference)
        else:
            snapshot = archive.compact(packed)
        events = msgspec.Raw(bytes(events))
        yield ArchivedStep(seat=seat, harmless=harmless, events=events, snapshot=snapshot)
