"""A seat's key is its password. It is shown once, and only its hash is stored."""

import base64
import hashlib
import secrets
from typing import NamedTuple

_KEY_BYTES = 18


class SeatKey(NamedTuple):
    """A key in the clear, with the table and the seat that it opens."""

    code: str
    seat: str
    key: str


def new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def derived(secret: str, code: str) -> str:
    """A key of the usual form. Whatever a client sends as its secret, no two tables share one."""
    digest = hashlib.sha256(f"{code} {secret}".encode(errors="replace")).digest()
    return base64.urlsafe_b64encode(digest[:_KEY_BYTES]).decode()


def hashed(key: str) -> str:
    """Keys are 144 random bits, so a fast hash without salt gives nothing away."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def new_ident() -> str:
    """An id for addresses. Unlike a primary key, it does not tell how many others there are."""
    return secrets.token_hex(6)
