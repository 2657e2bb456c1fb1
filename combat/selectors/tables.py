"""Loads a table's state from the database, and caches the newest one of each table.

`build` is the only place where a state is made. A write calls it too, on the rows that it has
stored, so what its screens are sent is exactly what any other process will read.
"""

import threading
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from cachetools import TTLCache
from django.db.models import Count, Q, QuerySet

from combat.auth import keys
from combat.auth.actors import SCREEN, Actor
from combat.errors import Changed, no_seat, no_such_thing
from combat.models import Encounter, Seat, Step, Table
from combat.selectors import history
from combat.selectors.encounter_state import build_encounter
from combat.selectors.party import party_rows
from combat.selectors.state import EncounterState, Rows, TableState
from rules.basics.figures import GM
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.extras import Edition
from rules.engine.fight import FightSeat, TableOptions
from rules.engine.storage import formats

MAX_CACHED = 512
IDLE_SECONDS = 120
"""A state is thousands of objects. One that is this old is dropped, and built again if need be."""

_cache: TTLCache[str, TableState] = TTLCache(MAX_CACHED, ttl=IDLE_SECONDS)
_cache_lock = threading.RLock()
"""Reading takes it too, since that reorders the cache."""


def for_actor(actor: Actor) -> TableState:
    """The actor's table, no older than it was when the actor was identified."""
    table = current(actor.code, actor.version)
    if table is None or not table.admits(actor):
        raise no_seat()
    if actor.builds:
        return prepared(table, actor.builds)
    return table


def prepared(table: TableState, ident: str) -> TableState:
    """Like `read_prepared`, but only once for each version of the table."""
    return table.keep(("prepared", ident), lambda: read_prepared(table, ident))


def waiting_encounter(table: TableState, row: Encounter) -> EncounterState:
    """A prepared or a paused one, read only once for each version of the table."""
    if row.phase == "setup":
        return prepared(table, row.ident).require_encounter()
    return table.keep(("paused", row.pk), lambda: load_encounter(table, row))


def read_prepared(table: TableState, ident: str) -> TableState:
    """The table as if this prepared encounter were on it. Only the GM may be shown that."""
    row = Encounter.objects.filter(table=table.pk, ident=ident).first()
    if row is None:
        raise no_such_thing()
    if row.phase != "setup":
        raise Changed(Text("This encounter has begun."))
    rows = _rows_with(table.rows.table, table.rows.seats, row)
    encounter = build_encounter(rows, table.seats, as_they_were=False)
    return replace(table, rows=rows, encounter=encounter, load_error=None)


def at_least(row: Table) -> TableState:
    """For someone without a seat: the table, no older than this row of it."""
    table = current(row.code, row.version)
    if table is None:
        raise no_such_thing()
    return table


def current(code: str, at_least: int) -> TableState | None:
    """The table at this version or a later one. None if it has been deleted."""
    while True:
        table = cached(code, at_least)
        if table:
            return table
        row = Table.objects.filter(code=code).first()
        if row is None:
            return None
        # Readers take no lock. If a write came between their queries, they read again.
        unchanged = Table.objects.filter(pk=row.pk, version=row.version)
        try:
            table = build(read_rows(row))
        except (Encounter.DoesNotExist, Step.DoesNotExist):
            if unchanged.exists():
                raise
        else:
            if unchanged.exists():
                return add_to_cache(table)


def read_rows(table: Table) -> Rows:
    seats = list(table.seats.all())
    if table.current_id is None:
        return Rows(table, seats, None)
    return _rows_with(table, seats, Encounter.objects.get(pk=table.current_id))


def build(rows: Rows) -> TableState:
    table = rows.table
    seats = []
    for seat in rows.seats:
        if seat.ident != SCREEN:
            seats.append(
                FightSeat(seat.ident, seat.name, rolls_all=seat.rolls_all, app_rolls=seat.app_rolls)
            )
    encounter = load_error = None
    if rows.encounter:
        try:
            earlier = _one_version_earlier(table)
            as_they_were = table.heroes_as_they_were
            encounter = build_encounter(rows, seats, as_they_were=as_they_were, earlier=earlier)
        except Refusal as refusal:
            # The rest of the table has to work, so that the GM can put another encounter on it.
            load_error = refusal.reason

    return TableState(
        rows=rows,
        pk=table.pk,
        code=table.code,
        join_code=table.join_code,
        name=table.name,
        version=table.version,
        locked=table.locked,
        handout=table.handout,
        size=table.size,
        seats=seats,
        key_hashes={seat.ident: seat.key_hash for seat in rows.seats},
        encounter=encounter,
        load_error=load_error,
    )


def load_encounter(table: TableState, row: Encounter) -> EncounterState:
    """Any encounter of the table, as it would be if it were put on the table now."""
    if table.encounter and table.encounter.pk == row.pk:
        return table.encounter
    rows = _rows_with(table.rows.table, table.rows.seats, row)
    return build_encounter(rows, table.seats, as_they_were=False)


def _rows_with(table: Table, seats: Sequence[Seat], encounter: Encounter) -> Rows:
    steps = history.steps_around_head(encounter)
    return Rows(table, seats, encounter, steps, party_rows(table.pk, encounter.ruleset))


def cached(code: str, at_least: int) -> TableState | None:
    with _cache_lock:
        table = _cache.get(code)
    if table and table.version >= at_least:
        return table
    return None


def add_to_cache(table: TableState) -> TableState:
    """Returns the newest state, which is another if some thread was faster."""
    with _cache_lock:
        newer = cached(table.code, table.version)
        if newer:
            return newer
        _cache[table.code] = table
        return table


def forget_idle() -> None:
    """By itself, the cache frees what has expired only when something is added."""
    with _cache_lock:
        _cache.expire()


def forget(code: str) -> None:
    with _cache_lock:
        _cache.pop(code, None)


def shows_open_encounter(code: str) -> bool:
    return Table.objects.filter(code=code, current__phase__in=["setup", "running"]).exists()


def seats_with_keys(held_keys: Sequence[str]) -> QuerySet[Seat]:
    """The seats that a browser holds, with the table that was used last first."""
    seats = Seat.objects.filter(key_hash__in=[keys.hashed(key) for key in held_keys])
    seats = seats.filter(table__discard_at=None)
    return seats.select_related("table").order_by("-table__used_at")


def all_with_players() -> list[tuple[Table, int]]:
    """Every table with its number of players, the one that was used last first."""
    players = Count("seats", filter=~Q(seats__ident__in=[GM, SCREEN]))
    tables = Table.objects.filter(discard_at=None).annotate(players=players).order_by("-used_at")
    return [(table, table.players) for table in tables]


def house_rules(table: TableState, rules: AnyRuleSet) -> dict[str, object]:
    """The options that this table's new encounters start with, as far as they are not defaults."""
    return formats.load_house_rules(rules, table.rows.table.house_rules.get(rules.key, {}))


def edition(table: TableState, rules: AnyRuleSet) -> Edition:
    """The one that its new encounters play."""
    return rules.edition(usual_options(table, rules))


def usual_options(table: TableState, rules: AnyRuleSet) -> TableOptions:
    options: TableOptions = msgspec.convert(house_rules(table, rules), rules.options_type)
    return options


def _one_version_earlier(row: Table) -> EncounterState | None:
    table = cached(row.code, row.version - 1)
    if table and table.version == row.version - 1:
        return table.encounter
    return None
