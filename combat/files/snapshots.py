"""Snapshots as the database and archives hold them: the engine's JSON, deflated."""

import zlib

from combat.limits import MAX_SNAPSHOT_BYTES
from rules.engine import formats
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import AnyFight


def pack(fight: AnyFight) -> bytes:
    return zlib.compress(formats.dump(fight), level=1)


def inflate(packed: bytes | memoryview) -> bytes:
    inflater = zlib.decompressobj()
    try:
        plain = inflater.decompress(packed, MAX_SNAPSHOT_BYTES)
    except zlib.error as error:
        raise formats.damaged(error) from error
    if not inflater.eof:
        raise formats.damaged(ValueError("the snapshot is cut off or too large"))
    return plain


def unpack(rules: AnyRuleSet, packed: bytes | memoryview) -> AnyFight:
    return formats.load(rules, inflate(packed))
