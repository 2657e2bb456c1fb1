"""Opening a table, and who sits at it."""

import hmac
from functools import partial

from django.conf import settings
from django.db import transaction

from combat import limits
from combat.auth import codes, keys
from combat.auth.actors import SCREEN, Actor
from combat.auth.keys import SeatKey
from combat.errors import Forbidden, no_such_thing
from combat.live import doorbell
from combat.models import Seat, Table
from combat.selectors import tables
from combat.services import writing
from rules.engine.fields import TextField
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Refusal, Text
from rules.typed import folded


def checked_name(name: object) -> str:
    field = TextField("name", Text("Name"), maximum=limits.MAX_NAME, blank=False)
    # None would be taken for "left out", and so pass as the field's empty default.
    return Values([field], {"name": "" if name is None else name}).text("name")


def authorise_new_table(password: str, address: str) -> None:
    """Check the server's password, if it has one, and count towards the limit on new tables."""
    if settings.TABLE_PASSWORD:
        limits.GUESSES.check(address)
        if not hmac.compare_digest(keys.hashed(password), keys.hashed(settings.TABLE_PASSWORD)):
            limits.GUESSES.count(address)
            reason = Text("This server opens tables only with its password.")
            raise Forbidden(reason, field="password")
    limits.TABLES.spend(address)


def open_table(name: object) -> SeatKey:
    name = checked_name(name)
    key = keys.new_key()
    with writing.one_writer(), transaction.atomic():
        code = codes.new_code()
        table = Table.objects.create(code=code, join_code=code, name=name)
        table.seats.create(ident=GM, name="", position=0, key_hash=keys.hashed(key))
    return SeatKey(code, GM, key)


def join(table: Table, name: object) -> SeatKey:
    name = checked_name(name)
    key = keys.new_key()
    with writing.locked(table.code) as write:
        # The GM may have renewed the code since `table` was looked up by it.
        if write.before.locked or write.before.join_code != table.join_code:
            raise Forbidden(Text("This table is locked. Ask the GM to let you in."))
        players = [seat for seat in write.before.seats if seat.id != GM]
        if len(players) >= limits.MAX_SEATS:
            raise Refusal(Text("A table has at most {limit} players.", limit=limits.MAX_SEATS))
        if any(folded(seat.name) == folded(name) for seat in players):
            raise Refusal(
                Text(
                    "{name} already sits here. If that is you, ask the GM for a new link to your"
                    " seat; otherwise pick another name.",
                    name=name,
                ),
                field="name",
            )
        # A number is never given twice, since old fights still name the seats that have gone.
        table.refresh_from_db(fields=["seats_given"])
        number = table.seats_given + 1
        write.table_fields["seats_given"] = number
        seat = f"s{number}"
        table.seats.create(ident=seat, name=name, position=number, key_hash=keys.hashed(key))
    return SeatKey(table.code, seat, key)


def move_seat(actor: Actor, ident: str, places: int) -> None:
    with writing.as_gm(actor):
        seats = list(Seat.objects.filter(table=actor.table_id).exclude(ident=SCREEN))
        idents = [seat.ident for seat in seats]
        if ident not in idents:
            raise no_such_thing()
        old_place = idents.index(ident)
        moved = seats.pop(old_place)
        seats.insert(max(0, old_place + places), moved)
        for position, seat in enumerate(seats):
            seat.position = position
        Seat.objects.bulk_update(seats, ["position"])


def remove_seat(actor: Actor, ident: str) -> None:
    with writing.as_gm(actor):
        if ident == GM:
            raise Refusal(Text("The GM's seat cannot be removed."))
        deleted, _ = Seat.objects.filter(table=actor.table_id, ident=ident).delete()
        if not deleted:
            raise no_such_thing()


def renew_link(actor: Actor, ident: str) -> SeatKey:
    """Give a seat a new key, which ends the old one. The shared screen's seat is made on demand."""
    key = keys.new_key()
    key_hash = keys.hashed(key)
    with writing.as_gm(actor):
        seat = Seat.objects.filter(table=actor.table_id, ident=ident)
        if not seat.update(key_hash=key_hash, present_until=None):
            if ident != SCREEN:
                raise no_such_thing()
            Seat.objects.create(table_id=actor.table_id, ident=ident, position=0, key_hash=key_hash)
    return SeatKey(actor.code, ident, key)


def renew_invitation(actor: Actor) -> None:
    with writing.as_gm(actor) as write:
        write.table_fields["join_code"] = codes.new_code()


def set_locked(actor: Actor, locked: bool) -> None:
    with writing.as_gm(actor) as write:
        write.table_fields["locked"] = locked


def rename(actor: Actor, name: object) -> None:
    with writing.as_gm(actor) as write:
        write.table_fields["name"] = checked_name(name)


def delete_table(actor: Actor) -> None:
    with writing.as_gm(actor) as write:
        Table.objects.filter(pk=actor.table_id).delete()
        write.keep_version = True
        transaction.on_commit(partial(tables.forget, actor.code))
        transaction.on_commit(partial(doorbell.ring, actor.code))
