"""Table talk: messages, and each seat's favourite rolls. None of it is a step."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import blake2b

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from combat import limits, rates
from combat.auth import keys
from combat.auth.actors import SCREEN, Actor
from combat.live import doorbell
from combat.models import FavouriteRoll, Message, Picture, Seat, Table
from combat.selectors import talk
from combat.selectors.state import TableState
from combat.selectors.talk import EVERYONE, Line
from combat.services import picture_store, steps, writing
from rules import dice
from rules.basics.figures import GM
from rules.basics.text import Refusal, Text
from rules.basics.typed import plain
from rules.dice import Formula
from rules.engine.fields import TextField
from rules.engine.values import Values


def send(
    actor: Actor,
    *,
    text: str = "",
    roll: str = "",
    picture: bytes | None = None,
    to: str = EVERYONE,
    retry_key: str = "",
    as_favourite: bool = False,
) -> Line:
    """Any of text, dice and a picture. A repeat with the same `retry_key` gets the first one."""
    renditions = None if picture is None else picture_store.read_upload(actor, picture)
    fingerprint = [blake2b(picture).hexdigest()] if picture else []
    with _writing_talk(actor) as table:
        text = _checked_text(text)
        formula = _checked_formula(roll)
        if not text and not formula and not renditions:
            raise Refusal(Text("Write something, or name the dice to roll."), field="text")
        sender = _seat(table, actor.seat)
        recipient = None if to == EVERYONE else _seat(table, to)

        digest = _digest(retry_key, text, roll, to, *fingerprint) if retry_key else ""
        if digest:
            first = Message.objects.filter(table=table.pk, seat=actor.seat, digest=digest).first()
            if first:
                return talk.as_line(first)

        if as_favourite:
            _add_favourite(sender, formula, text, recipient)
        stored = ""
        if renditions:
            stored = picture_store.add(table.pk, Picture(kind=Picture.Kind.TALK), renditions)
        message = Message.objects.create(
            table_id=table.pk,
            ident=keys.new_ident(),
            seat=sender.ident,
            name=sender.name,
            to=to,
            to_name=recipient.name if recipient else "",
            text=text,
            roll=msgspec.to_builtins(formula.roll(steps.system_die)) if formula else None,
            picture=stored,
            key_hashes=[sender.key_hash, recipient.key_hash] if recipient else [],
            digest=digest,
            table_version=table.version,
        )
        _drop_unread(table)
        if to == EVERYONE:
            # Not for a whisper: the home page lists a browser's tables by this.
            Table.objects.filter(pk=table.pk).update(used_at=timezone.now())
            if formula:
                transaction.on_commit(partial(writing.tell_discord, table))
        return talk.as_line(message)


def announce(table: TableState, actor: Actor, text: str) -> None:
    """Within another write: tell everyone what the actor has done in it."""
    sender = _seat(table, actor.seat)
    Message.objects.create(
        table_id=table.pk,
        ident=keys.new_ident(),
        seat=sender.ident,
        name=sender.name,
        to=EVERYONE,
        text=textwrap.shorten(text, limits.MAX_MESSAGE, placeholder=" …"),
        table_version=table.version,
    )
    _drop_unread(table)
    _raise_talk_version(table.pk)


def remove_favourite(actor: Actor, ident: str) -> None:
    with _writing_talk(actor) as table:
        FavouriteRoll.objects.filter(seat=_seat(table, actor.seat), ident=ident).delete()


def follow_new_key(table_id: int, seat: str) -> None:
    """Within the write that has given the seat a new key, which reads less than the old one."""
    if seat != GM:
        # Such a favourite is the text of a whisper between players.
        own = FavouriteRoll.objects.filter(seat__table=table_id, seat__ident=seat)
        own.filter(to__isnull=False).exclude(to__ident__in=[GM, seat]).delete()
    _raise_talk_version(table_id)


@contextmanager
def _writing_talk(actor: Actor) -> Iterator[TableState]:
    """A write that raises the talk's version in place of the table's."""
    actor.require_player_or_gm()
    rates.MESSAGES.spend(f"{actor.table_id}:{actor.seat}")
    with writing.as_seat(actor) as write:
        write.keep_version = True
        yield write.before
        _raise_talk_version(actor.table_id)
        transaction.on_commit(partial(doorbell.ring, actor.code))


def _raise_talk_version(table_id: int) -> None:
    Table.objects.filter(pk=table_id).update(talk_version=F("talk_version") + 1)


def _checked_text(text: str) -> str:
    field = TextField("text", Text("Message"), maximum=limits.MAX_MESSAGE)
    text = Values([field], {"text": text}).text("text")
    return text if plain(text) else ""


def _checked_formula(roll: str) -> Formula | None:
    if not roll.strip():
        return None
    try:
        formula = dice.parse(roll)
    except Refusal as refusal:
        raise Refusal(refusal.reason, field="roll") from None
    if not formula.dice:
        reason = Text("“{text}” has no dice in it. Write it like 2d6+3.", text=plain(roll))
        raise Refusal(reason, field="roll")
    return formula


def _seat(table: TableState, ident: str) -> Seat:
    for seat in table.rows.seats:
        if seat.ident == ident and ident != SCREEN:
            return seat
    raise Refusal(Text("That seat is not at this table. Pick another."), field="to")


def _digest(*sent: str) -> str:
    """It covers the contents too: a sender who missed a reply may go on to say something else."""
    return blake2b(msgspec.json.encode(sent), digest_size=16).hexdigest()


def _add_favourite(seat: Seat, formula: Formula | None, text: str, to: Seat | None) -> None:
    if formula is None:
        raise Refusal(Text("A favourite needs dice."), field="roll")
    if len(text) > limits.MAX_NAME:
        reason = Text("A favourite's text has at most {limit} characters.", limit=limits.MAX_NAME)
        raise Refusal(reason, field="text")
    own = FavouriteRoll.objects.filter(seat=seat)
    if own.filter(formula=formula.notation, text=text, to=to).exists():
        return
    if own.count() >= limits.MAX_FAVOURITE_ROLLS:
        raise Refusal(
            Text("You have {limit} favourites. Remove one first.", limit=limits.MAX_FAVOURITE_ROLLS)
        )
    FavouriteRoll.objects.create(
        seat=seat, ident=keys.new_ident(), formula=formula.notation, text=text, to=to
    )


def _drop_unread(table: TableState) -> None:
    """Delete the messages that are no longer among anyone's latest, and their pictures."""
    lines = talk.read_lines(table.code)
    unread = {line.ident for line in lines}
    # The shared screen reads what a player would who has yet to join.
    for seat in {SCREEN, *table.key_hashes}:
        unread -= {line.ident for line in talk.latest_for(seat, lines)}
    if unread:
        messages = Message.objects.filter(table=table.pk, ident__in=unread)
        Picture.objects.filter(table=table.pk, ident__in=messages.values("picture")).delete()
        messages.delete()
