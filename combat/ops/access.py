"""A restore takes the play back, but not who may come in: keys, seats, codes and the webhook.

These are read from later copies of the database. Those can be of any version of Kampftisch, so
they are read in SQL, and only by columns that have always been there.

A new column that says who may come in has to be carried over here.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Row

from django.db.models import Q
from django.utils import timezone

from combat.auth import codes, keys
from combat.models import Deletion, RetiredCode, Table, Webhook
from combat.ops.backups import query
from rules.basics.figures import GM

_SEAT_COLUMNS = ("name", "position", "key_hash", "discord_id")


def bring_up_to_date(alias: str, copies: Sequence[Path]) -> list[Table]:
    """For each table of the database `alias`, the first of the copies that knows of it decides.

    Returns the tables that are back although they had been deleted.
    """
    tables = Table.objects.using(alias).filter(discard_at=None)
    undecided = {table.code: table for table in tables}
    # One among the recently deleted counts too, since its GM's key can bring it back.
    for deletion in Deletion.objects.using(alias).filter(kind=Deletion.Kind.TABLE):
        undecided.setdefault(deletion.details["code"], deletion.table)
    undeleted = []
    if copies:
        _add_retired_codes(alias, copies[0])
    for copy in copies:
        if not undecided:
            break
        for row in query(copy, "SELECT * FROM combat_table"):
            if row["code"] in undecided and _follow(undecided[row["code"]], row, copy):
                del undecided[row["code"]]
        for (code,) in query(copy, "SELECT code FROM combat_retiredcode WHERE table_deleted"):
            table = undecided.pop(code, None)
            if table and not table.discard_at:
                _shut_everyone_out(alias, table)
                undeleted.append(table)
            elif table and not _still_waits(table, copy):
                _end_keys(table)
    return undeleted


def _still_waits(deleted: Table, copy: Path) -> bool:
    return bool(query(copy, "SELECT 1 FROM combat_deletion WHERE ident = ?", deleted.kept_by.ident))


def _add_retired_codes(alias: str, copy: Path) -> None:
    retired = RetiredCode.objects.using(alias)
    known = set(retired.values_list("code", "table_deleted"))
    new = []
    for row in query(copy, "SELECT * FROM combat_retiredcode ORDER BY id"):
        if (row["code"], row["table_deleted"]) not in known:
            new.append(RetiredCode(code=row["code"], table_deleted=row["table_deleted"]))
    retired.bulk_create(new)


def _follow(table: Table, later: Row, copy: Path) -> bool:
    """Says whether the copy could be read."""
    used_at = datetime.fromisoformat(later["used_at"]).replace(tzinfo=UTC)
    if used_at < table.used_at:
        # The backup is the later of the two, as when a table comes back from another machine.
        return True
    seats = query(copy, "SELECT * FROM combat_seat WHERE table_id = ?", later["id"])
    if not seats:
        return False
    _follow_seats(table, seats)
    addresses = query(copy, "SELECT address FROM combat_webhook WHERE table_id = ?", later["id"])
    _disconnect(table, unless=[row["address"] for row in addresses])
    if table.discard_at:
        table.kept_by.details["join_code"] = later["join_code"]
        table.kept_by.save()
    else:
        table.join_code = later["join_code"]
    table.locked = later["locked"]
    table.seats_given = max(table.seats_given, later["seats_given"])
    _save(table, used_at)
    return True


def _follow_seats(table: Table, later: Sequence[Row]) -> None:
    table.seats.exclude(ident__in=[row["ident"] for row in later]).delete()
    # All first, since a browser's key can have moved from one seat to another.
    _end_keys(table, unless=[(row["ident"], row["key_hash"]) for row in later])
    for row in later:
        values = {name: value for name, value in dict(row).items() if name in _SEAT_COLUMNS}
        table.seats.update_or_create(ident=row["ident"], defaults=values)


def _shut_everyone_out(alias: str, table: Table) -> None:
    """Who could come in when it was deleted is not known. `kampftisch link` lets its GM in."""
    _end_keys(table)
    _disconnect(table)
    retired = RetiredCode.objects.using(alias)
    retired.filter(code__in=[table.code, table.join_code]).update(table_deleted=False)
    tables = Table.objects.using(alias)
    while tables.filter(Q(code=table.join_code) | Q(join_code=table.join_code)).exists():
        table.join_code = codes.random_code()
    _save(table, timezone.now())


def _end_keys(table: Table, unless: Sequence[tuple[str, str]] = ()) -> None:
    for seat in table.seats.all():
        if (seat.ident, seat.key_hash) not in unless:
            seat.key_hash = keys.hashed(keys.new_key())
            seat.save(update_fields=["key_hash"])
            if seat.ident != GM:
                # As with any new key: such a favourite is the text of a whisper between players.
                whispered = seat.favourite_rolls.filter(to__isnull=False)
                whispered.exclude(to__ident__in=[GM, seat.ident]).delete()


def _disconnect(table: Table, unless: Sequence[str] = ()) -> None:
    webhook = Webhook.objects.using(table._state.db).filter(table=table)
    deleted, _ = webhook.exclude(address__in=unless).delete()
    if deleted:
        table.discord = ""


def _save(table: Table, used_at: datetime) -> None:
    """By `used_at`, the next restore knows that these keys are later than its backup's."""
    table.used_at = used_at
    table.seat_requests = []
    table.shows_invitation = False
    table.save()
