"""A browser's request for a seat that already exists. They are stored in the table's row."""

import secrets
from collections.abc import Sequence
from datetime import datetime

import msgspec
from django.utils import timezone

from combat import limits
from combat.models import Table

WORDS = (
    "ALPHA", "ATLAS", "BISON", "BONUS", "BANJO", "BINGO", "CHILI", "DELTA", "DINGO", "DOMINO",
    "ECHO", "FIESTA", "GECKO", "GONG", "HOTEL", "JOKER", "JUDO", "KARMA", "KIWI", "KOALA",
    "LASER", "LASSO", "LAVA", "MANGO", "NINJA", "OMEGA", "PANDA", "PASTA", "PIZZA", "PONY",
    "PUMA", "RADIO", "SAFARI", "SAUNA", "SOFA", "TANGO", "TAXI", "TIGER", "YETI", "ZEBRA",
)  # fmt: skip
"""German and English spell them alike, so a GM and a player need not share a language."""


class SeatRequest(msgspec.Struct, frozen=True):
    """No two that are open at a table have the same `word`, so it tells a player from a fraud."""

    ident: str
    seat: str
    key_hash: str
    word: str
    asked_at: datetime
    client: str
    """A hash of the address that it came from."""


def open_at(table: Table) -> list[SeatRequest]:
    if not table.seat_requests:
        return []
    oldest = timezone.now() - limits.SEAT_REQUEST_LIFETIME
    stored = msgspec.convert(table.seat_requests, list[SeatRequest])
    return [request for request in stored if request.asked_at > oldest]


def unused_word(requests: Sequence[SeatRequest]) -> str:
    used = {request.word for request in requests}
    return secrets.choice([word for word in WORDS if word not in used])
