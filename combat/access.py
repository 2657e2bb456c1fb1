"""Codes, keys, and who is asking."""

import hashlib
import re
import secrets
from typing import NamedTuple

from django.db.models import Q

from combat import limits
from combat.models import Seat, Table
from combat.prepared import Prepared
from combat.problems import Forbidden, NotFound, no_seat
from rules.figures import GM, PUBLIC, Viewer
from rules.text import Text

SCREEN = "screen"
"""The id of the read-only seat behind the shared screen's link."""

# Syllables that sound the same in German and in English, so a code can be read aloud.
_CONSONANTS, _VOWELS, _SYLLABLES = "BDFGKLMNPRST", "AEIOU", 4

_HOLDER = Prepared(
    lambda key_hash: (
        Seat.objects.filter(key_hash=key_hash)
        .order_by()
        .values_list("table_id", "table__code", "table__version", "ident", "table__join_code")
    )
)


class Actor(NamedTuple):
    """A seat whose key was valid when its table was at `version`."""

    table: int
    code: str
    version: int
    seat: str
    key_hash: str
    language: str = "en"

    @property
    def is_gm(self) -> bool:
        return self.seat == GM

    @property
    def viewer(self) -> Viewer:
        return PUBLIC if self.seat == SCREEN else Viewer(self.seat)

    def must_be_gm(self) -> None:
        if not self.is_gm:
            raise Forbidden(Text("Only the GM can do that."))

    def must_play(self) -> None:
        if self.seat == SCREEN:
            raise Forbidden(Text("The shared screen only watches."))


def new_key() -> str:
    return secrets.token_urlsafe(18)


def new_ident() -> str:
    return secrets.token_hex(6)


def hashed(key: str) -> str:
    """Keys are 144 random bits, so a fast hash without salt gives nothing away."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def new_code() -> str:
    while True:
        pairs = (secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(_SYLLABLES))
        code = "".join(pairs)
        if not Table.objects.filter(Q(code=code) | Q(join_code=code)).exists():
            return code


def tidy_code(typed: str) -> str:
    """A code in any case and with any separators; digits count as the letters they resemble."""
    return re.sub("[^A-Z]", "", typed.upper().replace("0", "O").replace("1", "I"))[:16]


def spoken(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def holder_of(key: str, language: str = "en") -> tuple[Actor, str] | None:
    """The seat with this key, and its table's join code."""
    key_hash = hashed(key)
    for table, code, version, seat, join_code in _HOLDER.rows(key_hash):
        return Actor(table, code, version, seat, key_hash, language), join_code
    return None


def identify(code: str, key: str, address: str, language: str = "en") -> Actor:
    """The seat at this table. Anyone else learns that a code exists only as a counted guess."""
    code = tidy_code(code)
    found = holder_of(key, language) if key else None
    if found and code in (found[0].code, found[1]):
        return found[0]
    limits.GUESSES.check(address)
    if not Table.objects.filter(Q(code=code) | Q(join_code=code)).exists():
        raise wrong_code(address)
    raise no_seat()


def invitation(code: str, address: str) -> Table:
    limits.GUESSES.check(address)
    table = Table.objects.filter(join_code=tidy_code(code)).first()
    if table is None:
        raise wrong_code(address)
    return table


def wrong_code(address: str) -> NotFound:
    limits.GUESSES.count(address)
    return NotFound(Text("No table has this code. Check it with your GM."), field="code")
