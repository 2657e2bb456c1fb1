"""Snapshots as the database and archives hold them: the engine's JSON, deflated.

Most of a snapshot, such as its stat blocks, is the same in every step. So an encounter keeps one
packed snapshot as its `reference`, which is zlib's preset dictionary for the later ones. zlib looks
back only 32 KB, so those are packed in pieces, each against the matching part of the reference.
A snapshot that was packed without a reference opens with any.
"""

import zlib

from combat.limits import MAX_SNAPSHOT_BYTES
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import AnyFight
from rules.engine.storage import formats

# Stored snapshots depend on these two.
_PIECE = 16 * 1024
_MARGIN = 8 * 1024
"""How far a part of the fight may have moved, and still be found in the reference."""

Packed = bytes | memoryview


def pack(fight: AnyFight, reference: Packed = b"") -> bytes:
    return deflate(formats.dump(fight), reference)


def unpack(rules: AnyRuleSet, packed: Packed, reference: Packed = b"") -> AnyFight:
    return formats.load(rules, inflate(packed, reference))


def deflate(plain: bytes, reference: Packed = b"") -> bytes:
    if not reference:
        return zlib.compress(plain)
    known = inflate(reference)
    packed = bytearray()
    for start in range(0, len(plain), _PIECE):
        deflater = zlib.compressobj(zdict=_dictionary(known, start))
        packed += deflater.compress(plain[start : start + _PIECE]) + deflater.flush()
    return bytes(packed)


def inflate(packed: Packed, reference: Packed = b"") -> bytes:
    known = inflate(reference) if reference else b""
    plain = bytearray()
    while len(plain) < MAX_SNAPSHOT_BYTES:
        inflater = zlib.decompressobj(zdict=_dictionary(known, len(plain)))
        try:
            piece = inflater.decompress(packed, MAX_SNAPSHOT_BYTES - len(plain))
        except zlib.error as error:
            raise formats.damaged(error) from error
        plain += piece
        packed = inflater.unused_data
        if inflater.eof and not packed:
            return bytes(plain)
        # Otherwise a file could keep us busy with a million empty pieces.
        if len(piece) != _PIECE:
            break
    raise formats.damaged(ValueError("the snapshot is cut off or too large"))


def _dictionary(known: bytes, start: int) -> bytes:
    """The part of the reference round the piece that begins at `start`, or else its end."""
    end = min(start + _PIECE + _MARGIN, len(known))
    return known[max(0, end - _PIECE - 2 * _MARGIN) : end]
