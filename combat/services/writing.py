"""What every change to a table goes through: lock it, change it, raise its version, tell screens.

with writing.as_gm(actor) as write:
    write.table_fields["locked"] = True

With SQLite, a lock of the process stands in for the row lock. What no screen shows needs none of
this, and raises no version: opening a table, a handout that is not shown, staging tables, expired
deletions, receipts, who is online, and the progress of a webhook. `prune` locks the
row itself, and `restore` runs only while no server does.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import copy
from dataclasses import replace
from functools import partial

import msgspec
from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from combat import limits, rates
from combat.auth.actors import Actor
from combat.errors import TooLarge, no_seat
from combat.live import doorbell
from combat.models import Step, Table
from combat.selectors import tables
from combat.selectors.party import party_rows
from combat.selectors.state import EncounterState, Rows, TableState
from combat.services import receipts
from rules.basics.text import Text
from rules.engine import tokens
from rules.engine.prompts import Prompt

_SQLITE_LOCK = threading.RLock()
_LOCKED_VERSIONS = Table.objects.select_for_update().values_list("version", flat=True)

news_for_discord = Signal()
"""Sent with the `code` of a table that has a webhook, after a commit."""


def one_writer() -> AbstractContextManager[object]:
    """SQLite lets waiting writers sleep and retry; a lock of our own serves them in turn."""
    return _SQLITE_LOCK if connection.vendor == "sqlite" else nullcontext()


class Write:
    """One change to a locked table."""

    def __init__(self, before: TableState) -> None:
        self.before = before
        self.version = before.version + 1
        self.size = before.size
        self.table_fields: dict[str, object] = {}
        """New values for the table's row."""
        self.ended_prompts: Sequence[Prompt] = ()
        """Those that this write answers or undoes. Once open again, they have new tokens."""
        self.answered_step: Step | None = None
        """The step that the answer made. Its encounter's new head is saved as the write ends."""
        self.party_changed = False
        """Whether that answer has changed the party too."""
        self.seats_changed = False
        self.receipt = ""
        """The digest by which a second try of this write is known: see `services.receipts`."""
        self.keep_version = False
        """Set this if there turns out to be nothing to change, or no table left."""
        self.prepared = ""
        """The ident of the encounter that `before` holds in place of the one on the table."""

    def turn_to(self, ident: str) -> EncounterState:
        """From here on, the write's steps go to this prepared encounter. No screen shows it."""
        self.before = tables.read_prepared(self.before, ident)
        self.prepared = ident
        return self.before.require_encounter()

    def read_again(self) -> None:
        """For a write that appends a step, and may go on to append another."""
        self.before = tables.build(tables.read_rows(self.before.rows.table))

    def add_size(self, size: int) -> None:
        """Count stored bytes against the table's limit. Freeing some is always allowed."""
        if size > 0 and self.size + size > limits.MAX_TABLE_BYTES:
            raise TooLarge(
                Text(
                    "This table has used its {limit} MB. Export and delete old encounters.",
                    limit=limits.MAX_TABLE_BYTES // 2**20,
                )
            )
        self.size = max(0, self.size + size)


@contextmanager
def as_seat(actor: Actor) -> Iterator[Write]:
    actor.require_player_or_gm()
    rates.ANSWERS.spend(f"{actor.table_id}:{actor.seat}")
    with locked(actor.code) as write:
        # The key may have been renewed while this request waited for the lock.
        if not write.before.admits(actor):
            raise no_seat()
        receipts.require_first_try(actor)
        write.receipt = actor.request_digest
        if actor.builds:
            write.turn_to(actor.builds)
        yield write


def as_gm(actor: Actor) -> AbstractContextManager[Write]:
    actor.require_gm()
    return as_seat(actor)


@contextmanager
def locked(code: str) -> Iterator[Write]:
    """A write that no seat has to be checked for, such as taking a new one."""
    with one_writer(), transaction.atomic():
        write = Write(_lock(code))

        yield write

        if write.keep_version:
            return
        if write.receipt:
            receipts.add(write.before.pk, write.receipt, write.version)
        if write.prepared:
            _save_prepared(write)
        after = tables.build(_save_table(write))
        after = _renew_tokens(after, write.ended_prompts)
        if after.rows.encounter:
            after.rows.encounter.save(update_fields=["head", "phase", "ledger"])
        # No screen may see a step that a failed commit would take back.
        transaction.on_commit(partial(_publish, after))


def _lock(code: str) -> TableState:
    try:
        version = _LOCKED_VERSIONS.get(code=code)
    except Table.DoesNotExist:
        raise no_seat() from None
    table = tables.cached(code, version)
    if table:
        return table
    return tables.build(tables.read_rows(Table.objects.get(code=code)))


def _save_prepared(write: Write) -> None:
    """What is left for the rest of the write is a change to the table, and no answer."""
    step, ended_prompts = write.answered_step, write.ended_prompts
    write.answered_step, write.ended_prompts = None, ()
    if step:
        step.encounter.save(update_fields=["head", "phase"])
        if step.encounter.phase != "setup":
            return
    after = replace(tables.read_prepared(write.before, write.prepared), version=write.version)
    _renew_tokens(after, ended_prompts).require_encounter().row.save(update_fields=["ledger"])


def _save_table(write: Write) -> Rows:
    """Returns the table's rows as they now stand."""
    changes = {"version": write.version, "size": write.size, "used_at": timezone.now()}
    changes |= write.table_fields
    # Other threads are reading the cached row.
    table = copy(write.before.rows.table)
    for name, value in changes.items():
        setattr(table, name, value)
    table.save(update_fields=changes)

    step = write.answered_step
    if step:
        # An answer seldom changes a seat or a hero, so these rows need not be read back.
        seats, party = write.before.rows.seats, write.before.rows.party
        if write.seats_changed:
            seats = list(table.seats.all())
        if write.party_changed:
            party = party_rows(table.pk, step.encounter.ruleset)
        return Rows(table, seats, step.encounter, [step], party)
    return tables.read_rows(Table.objects.get(pk=table.pk))


def _renew_tokens(table: TableState, ended_prompts: Sequence[Prompt]) -> TableState:
    """Note which prompts have opened. Undo, a new seat and another encounter open some too."""
    encounter = table.encounter
    if encounter is None:
        return table
    ledger = tokens.renewed(
        encounter.ledger, encounter.required_prompts, ended_prompts, table.version
    )
    # This state is not published yet, so its row is still ours to change.
    encounter.row.ledger = msgspec.json.encode(ledger)
    # A hero who has fallen elsewhere can end a fight without any step.
    encounter.row.phase = encounter.fight.phase
    return replace(table, encounter=replace(encounter, ledger=ledger))


def _publish(table: TableState) -> None:
    tables.add_to_cache(table)
    doorbell.ring(table.code, table.version)
    tell_discord(table)


def tell_discord(table: TableState) -> None:
    if table.rows.table.discord:
        news_for_discord.send(Table, code=table.code)
