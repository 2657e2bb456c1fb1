"""Snapshots and events as stored JSON. Loading checks their shape, never their legality."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec

from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event
from rules.engine.fight import FORMAT, AnyFight, Fight
from rules.text import Refusal, Text

UPGRADES: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each older format, how its snapshot becomes one of the next. A new attribute with a
default needs none."""

_EVENTS = msgspec.json.Decoder(list[Event])


class FormatError(Refusal):
    """Stored data that this version cannot read."""


class _Header(msgspec.Struct):
    format: int
    ruleset: str


def too_new() -> FormatError:
    return FormatError(Text("This was saved by a newer version of Kampftisch. Update to open it."))


def damaged(error: Exception) -> FormatError:
    return FormatError(Text("The saved fight is damaged: {detail}", detail=str(error)[:200]))


@cache
def _decoder(rules: AnyRuleSet) -> msgspec.json.Decoder[AnyFight]:
    generic: Any = Fight
    return msgspec.json.Decoder(
        generic[rules.sheet_type, rules.health_type, rules.options_type, rules.state_type]
    )


def dump(stored: AnyFight | Sequence[Event]) -> bytes:
    return msgspec.json.encode(stored)


def load(rules: AnyRuleSet, snapshot: bytes) -> AnyFight:
    try:
        header = msgspec.json.decode(snapshot, type=_Header)
        if header.format > FORMAT:
            raise too_new()
        if header.ruleset != rules.key:
            raise msgspec.ValidationError("it belongs to another rule set")
        if header.format < FORMAT:
            snapshot = _upgraded(snapshot, header.format)
        return _decoder(rules).decode(snapshot)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise damaged(error) from error


def load_events(stored: bytes) -> list[Event]:
    try:
        return _EVENTS.decode(stored)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise damaged(error) from error


def copy(rules: AnyRuleSet, fight: AnyFight) -> AnyFight:
    """A deep copy by way of the stored form, so nothing can be played that could not be saved."""
    return _decoder(rules).decode(dump(fight))


def _upgraded(snapshot: bytes, saved_as: int) -> bytes:
    if saved_as not in UPGRADES:
        raise msgspec.ValidationError(f"there never was a format {saved_as}")
    data = msgspec.json.decode(snapshot)
    for old in range(saved_as, FORMAT):
        data = UPGRADES[old](data)
    return msgspec.json.encode(data | {"format": FORMAT})
