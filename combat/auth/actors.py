"""Finds the seat behind a key."""

from typing import NamedTuple

from combat import rates
from combat.auth import codes, keys
from combat.auth.keys import SeatKey
from combat.errors import Forbidden, no_seat
from combat.models import Seat
from rules.basics.figures import GM, PUBLIC, Viewer
from rules.basics.text import Text

SCREEN = "screen"
"""The id of the read-only seat behind the shared screen's link."""

# A deleted table keeps its seats for a while, but their keys open nothing.
_ACTOR_COLUMNS = Seat.objects.filter(table__discard_at=None).values_list(
    "table_id", "table__code", "table__join_code", "table__version", "table__talk_version", "ident"
)


class Actor(NamedTuple):
    """Whoever sent a request: a seat whose key was valid when its table was at `version`.

    `request_digest` is the same for each try of one request: see `services.receipts`.
    `builds` is the ident of the prepared encounter that the GM's page shows. For this request, it
    takes the place of the one on the table.
    """

    table_id: int
    code: str
    join_code: str
    version: int
    talk_version: int
    seat: str
    key_hash: str
    language: str = "en"
    request_digest: str = ""
    builds: str = ""

    @property
    def is_gm(self) -> bool:
        return self.seat == GM

    @property
    def viewer(self) -> Viewer:
        return PUBLIC if self.seat == SCREEN else Viewer(self.seat)

    @property
    def shown_code(self) -> str:
        """The table's code in this seat's addresses."""
        return codes.screen_code(self.code) if self.seat == SCREEN else self.code

    def is_at(self, code: str) -> bool:
        return code in (self.code, self.join_code, codes.screen_code(self.code))

    def as_shared_screen(self) -> "Actor":
        return self._replace(seat=SCREEN)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Forbidden(Text("Only the GM can do that."))

    def require_player_or_gm(self) -> None:
        if self.seat == SCREEN:
            raise Forbidden(Text("The shared screen only watches."))


def with_key(key: str, language: str = "en") -> Actor | None:
    """The seat that has this key, at whichever table."""
    if not key:
        return None
    key_hash = keys.hashed(key)
    try:
        return Actor(*_ACTOR_COLUMNS.get(key_hash=key_hash), key_hash, language)
    except Seat.DoesNotExist:
        return None


def holder_of(key: str) -> SeatKey | None:
    actor = with_key(key)
    return SeatKey(actor.code, actor.seat, key) if actor else None


def identify(code: str, key: str, address: str, language: str = "en") -> Actor:
    """The seat that has this key at this table, or else a 401 or a 404."""
    code = codes.normalised(code)
    actor = with_key(key, language)
    if actor and actor.is_at(code):
        return actor
    # A table cannot be looked up by such a code, so there is nothing to guess.
    if codes.is_screen_code(code):
        raise no_seat()
    # The status tells whether the code exists, so it counts against the limit on guesses.
    rates.GUESSES.check(address)
    if not codes.is_taken(code):
        raise codes.wrong_guess(code, address)
    raise no_seat()
