"""Opening a table, and who sits at it."""

import hmac
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from combat import access, doorbell, limits, scenes
from combat.access import SCREEN, Actor
from combat.models import Seat, Table
from combat.problems import Forbidden, no_such_thing
from combat.services import writing
from rules.engine.fields import TextField
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Refusal, Text
from rules.typed import folded


class Ticket(NamedTuple):
    """A new key. It is shown once; only its hash is stored."""

    code: str
    seat: str
    key: str


def checked_name(name: object) -> str:
    field = TextField("name", Text("Name"), maximum=limits.MAX_NAME, blank=False)
    return Values([field], {"name": "" if name is None else name}).text("name")


def may_open(password: str, address: str) -> None:
    """Counts towards the limit on new tables, and checks the server's password if it has one."""
    if settings.TABLE_PASSWORD:
        limits.GUESSES.check(address)
        if not hmac.compare_digest(access.hashed(password), access.hashed(settings.TABLE_PASSWORD)):
            limits.GUESSES.count(address)
            raise Forbidden(
                Text("This server opens tables only with its password."), field="password"
            )
    limits.TABLES.spend(address)


def open_table(name: object) -> Ticket:
    name, key = checked_name(name), access.new_key()
    with writing.one_writer(), transaction.atomic():
        code = access.new_code()
        table = Table.objects.create(code=code, join_code=code, name=name)
        table.seats.create(ident=GM, name="", position=0, key_hash=access.hashed(key))
    return Ticket(code, GM, key)


def join(table: Table, name: object) -> Ticket:
    name, key = checked_name(name), access.new_key()
    with writing.at(table.code) as write:
        players = [seat for seat in write.scene.seats if seat.id != GM]
        if write.scene.locked or write.scene.join_code != table.join_code:
            raise Forbidden(Text("This table is locked. Ask the GM to let you in."))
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
        table.refresh_from_db(fields=["seats_given"])
        number = write.columns["seats_given"] = table.seats_given + 1
        table.seats.create(
            ident=f"s{number}", name=name, position=number, key_hash=access.hashed(key)
        )
    return Ticket(table.code, f"s{number}", key)


def move_seat(actor: Actor, ident: str, places: int) -> None:
    with writing.by_gm(actor):
        seats = list(Seat.objects.filter(table=actor.table).exclude(ident=SCREEN))
        moved = next((seat for seat in seats if seat.ident == ident), None)
        if moved is None:
            raise no_such_thing()
        target = max(0, seats.index(moved) + places)
        seats.remove(moved)
        seats.insert(target, moved)
        for position, seat in enumerate(seats):
            seat.position = position
        Seat.objects.bulk_update(seats, ["position"])


def remove_seat(actor: Actor, ident: str) -> None:
    with writing.by_gm(actor):
        if ident == GM:
            raise Refusal(Text("The GM's seat cannot be removed."))
        if not Seat.objects.filter(table=actor.table, ident=ident).delete()[0]:
            raise no_such_thing()


def renew_link(actor: Actor, ident: str) -> Ticket:
    """A new key for a seat, which ends the old one. The shared screen's seat is made on demand."""
    key = access.new_key()
    with writing.by_gm(actor):
        seats = Seat.objects.filter(table=actor.table, ident=ident)
        if not seats.update(key_hash=access.hashed(key), present_until=None):
            if ident != SCREEN:
                raise no_such_thing()
            seats.create(table_id=actor.table, ident=ident, position=0, key_hash=access.hashed(key))
    return Ticket(actor.code, ident, key)


def renew_invitation(actor: Actor) -> None:
    with writing.by_gm(actor) as write:
        write.columns["join_code"] = access.new_code()


def set_locked(actor: Actor, locked: bool) -> None:
    with writing.by_gm(actor) as write:
        write.columns["locked"] = locked


def rename(actor: Actor, name: object) -> None:
    with writing.by_gm(actor) as write:
        write.columns["name"] = checked_name(name)


def delete_table(actor: Actor) -> None:
    with writing.by_gm(actor) as write:
        Table.objects.filter(pk=actor.table).delete()
        write.idle = True
    scenes.forget(actor.code)
    doorbell.ring(actor.code)
