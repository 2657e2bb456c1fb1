"""Compresses a socket's messages (RFC 7692), each against the last ones that it has sent.

Autobahn would keep zlib's whole state for every socket, which is five times its window or more.
Here a socket keeps the window's bytes alone, and zlib gets them as a dictionary. A client sees no
difference.

No window is shared, so no seat's frames depend on another's secrets. A frame holds a prompt's token
beside what others have typed, but a token is worthless without the seat's key, which is never sent.
"""

import zlib
from collections.abc import Iterable

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

_WINDOW_BITS = 15
"""32 KB reach back over four steps, often to a player's last question. 16 KB send 45% more."""
_MEMORY_LEVEL = 6
_SMALLEST_WINDOW_BITS = 9
_END_OF_FLUSH = b"\x00\x00\xff\xff"


def accept(offers: Iterable[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer,
                # A client says nothing but "ping".
                request_max_window_bits=_SMALLEST_WINDOW_BITS
                if offer.accept_max_window_bits
                else 0,
                window_bits=min(_WINDOW_BITS, offer.request_max_window_bits or _WINDOW_BITS),
            )
    return None


class Compressor:
    def __init__(self, window_bits: int, *, remembers: bool) -> None:
        self._window_bits = window_bits
        self._remembers = remembers
        self._window = b""

    def compress(self, message: bytes) -> bytes:
        deflate = zlib.compressobj(
            wbits=-self._window_bits, memLevel=_MEMORY_LEVEL, zdict=self._window
        )
        if self._remembers:
            self._window = (self._window + message)[-(2**self._window_bits) :]
        compressed = deflate.compress(message) + deflate.flush(zlib.Z_SYNC_FLUSH)
        return compressed.removesuffix(_END_OF_FLUSH)
