"""Who sits at a table: taking a seat, getting one back, and the GM's say in both."""

import re
from collections.abc import Iterable

import msgspec
from django.utils import timezone

from combat import limits, rates
from combat.auth import codes, keys, seat_requests
from combat.auth.actors import SCREEN, Actor
from combat.auth.keys import SeatKey
from combat.auth.seat_requests import SeatRequest
from combat.errors import Changed, Forbidden, TooOften, no_such_thing
from combat.models import Seat, Table
from combat.selectors.state import TableState
from combat.services import talk, writing
from combat.services.tables import checked_name, retire_codes
from rules.basics.figures import GM
from rules.basics.text import Refusal, Text
from rules.basics.typed import folded

_NAMES_OF_THE_GM = re.compile("(the|der|die)?(gm|sl|gamemaster|spielleit(er|erin|ung))")


def join(table: Table, name: object, key: str = "") -> SeatKey:
    """A repeat with the same `key` returns the same seat."""
    name = checked_name(name)
    key = key or keys.new_key()
    key_hash = keys.hashed(key)
    with writing.locked(table.code) as write:
        for seat, seats_hash in write.before.key_hashes.items():
            if seats_hash == key_hash:
                write.keep_version = True
                return SeatKey(table.code, seat, key)
        _check_newcomer(write.before, table.join_code, name)
        # A number is never given twice, since old fights still name the seats that have gone.
        table.refresh_from_db(fields=["seats_given"])
        number = table.seats_given + 1
        write.table_fields["seats_given"] = number
        seat = f"s{number}"
        table.seats.create(ident=seat, name=name, position=number, key_hash=key_hash)
        _store(write, (other for other in write.before.seat_requests if other.key_hash != key_hash))
    return SeatKey(table.code, seat, key)


def _check_newcomer(table: TableState, join_code: str, name: str) -> None:
    # The GM may have renewed the code since the table was looked up by it.
    if table.locked or table.join_code != join_code:
        raise Forbidden(Text("This table is locked. Ask the GM to let you in."))
    if len(table.players) >= limits.MAX_SEATS:
        raise Refusal(Text("A table has at most {limit} players.", limit=limits.MAX_SEATS))
    if _NAMES_OF_THE_GM.fullmatch(re.sub(r"[\W_]", "", folded(name))):
        raise Refusal(Text("That name would be taken for the GM's. Pick another."), field="name")
    if any(folded(seat.name) == folded(name) for seat in table.players):
        reason = Text(
            "{name} already sits here. If that is you, ask the GM for your seat back;"
            " otherwise pick another name.",
            name=name,
        )
        raise Refusal(reason, field="name")


def ask_for_seat(table: Table, seat: str, key: str, address: str) -> None:
    """Once the GM agrees, `key` opens that seat. A lock is no obstacle, since the GM decides."""
    rates.SEAT_REQUESTS.spend(address)
    client = keys.derived(address, table.code)
    key_hash = keys.hashed(key)
    with writing.locked(table.code) as write:
        if seat not in [player.id for player in write.before.players]:
            raise Changed(Text("That seat is gone. Reload the page."))
        requests = write.before.seat_requests
        is_repeat = any((one.seat, one.key_hash) == (seat, key_hash) for one in requests)
        if is_repeat or key_hash in write.before.key_hashes.values():
            write.keep_version = True
            return
        others = [other for other in requests if other.key_hash != key_hash]
        from_there = sum(other.client == client for other in others)
        has_enough = from_there >= limits.MAX_SEAT_REQUESTS_OF_A_CLIENT
        if has_enough or len(others) >= limits.MAX_SEAT_REQUESTS:
            raise TooOften(Text("Too many people are waiting for the GM. Try again in a moment."))
        word = seat_requests.unused_word(requests)
        asked = SeatRequest(keys.new_ident(), seat, key_hash, word, timezone.now(), client)
        _store(write, [*others, asked])


def withdraw_request(code: str, key: str) -> None:
    key_hash = keys.hashed(key)
    with writing.locked(code) as write:
        requests = write.before.seat_requests
        others = [other for other in requests if other.key_hash != key_hash]
        write.keep_version = others == requests
        _store(write, others)


def let_in(actor: Actor, ident: str) -> None:
    """The seat's old key ends, and so does every other request for it."""
    with writing.as_gm(actor) as write:
        requests = write.before.seat_requests
        asked = next((request for request in requests if request.ident == ident), None)
        if asked is None:
            raise Changed(Text("That request has ended. The player can ask again."))
        _give_key(actor.table_id, asked.seat, asked.key_hash)
        _store(write, (other for other in requests if other.seat != asked.seat))


def turn_away(actor: Actor, ident: str) -> None:
    with writing.as_gm(actor) as write:
        _store(write, (other for other in write.before.seat_requests if other.ident != ident))


def _store(write: writing.Write, requests: Iterable[SeatRequest]) -> None:
    write.table_fields["seat_requests"] = msgspec.to_builtins(list(requests))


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


def renew_link(actor: Actor, ident: str, key: str) -> SeatKey:
    """Give a seat a new key, which ends the old one. The shared screen's seat is made on demand."""
    key_hash = keys.hashed(key)
    with writing.as_gm(actor):
        if not _give_key(actor.table_id, ident, key_hash):
            if ident != SCREEN:
                raise no_such_thing()
            Seat.objects.create(table_id=actor.table_id, ident=ident, position=0, key_hash=key_hash)
    return SeatKey(actor.code, ident, key)


def renew_gm_link(table: Table) -> SeatKey:
    """For the command line only: whoever can open the database needs no key."""
    key = keys.new_key()
    with writing.locked(table.code):
        _give_key(table.pk, GM, keys.hashed(key))
    return SeatKey(table.code, GM, key)


def _give_key(table_id: int, ident: str, key_hash: str) -> bool:
    """Says whether there is such a seat."""
    seat = Seat.objects.filter(table=table_id, ident=ident)
    talk.follow_new_key(table_id, ident)
    return bool(seat.update(key_hash=key_hash, present_until=None))


def renew_invitation(actor: Actor) -> None:
    """Whoever has only the old code is shut out, even if they are waiting for a seat."""
    with writing.as_gm(actor) as write:
        retire_codes([write.before.join_code], table_deleted=False)
        write.table_fields["join_code"] = codes.new_code()
        # The old code may have got out by way of the shared screen.
        write.table_fields["shows_invitation"] = False
        _store(write, [])


def show_invitation(actor: Actor, shown: bool) -> None:
    """On the shared screen."""
    with writing.as_gm(actor) as write:
        if shown and write.before.locked:
            raise Changed(
                Text("This table is locked. Nobody new can join until the GM unlocks it.")
            )
        write.table_fields["shows_invitation"] = shown


def set_locked(actor: Actor, locked: bool) -> None:
    with writing.as_gm(actor) as write:
        write.table_fields["locked"] = locked
        if locked:
            write.table_fields["shows_invitation"] = False
