"""What is stored, as JSON: snapshots, events, saved figures and house rules.

Loading upgrades them and checks their shape, never their legality.

A new attribute with a default needs no upgrade. For any other change to the engine's own `Fight` or
`Figure`, add 1 to `FORMAT` and a function to `UPGRADES`. A rule set has its own `upgrades`.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any

import msgspec

from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.events import Event
from rules.engine.fight import FORMAT, AnyFight, Fight
from rules.engine.storage.upgrades import Change, Json, Upgrade

UPGRADES: Mapping[int, Change] = {}
"""For each older format of the engine, how its snapshot becomes one of the next. A new attribute
with a default needs none. Each rule set has `upgrades` of its own."""

REVISION = "revision"
"""The key under which a snapshot, a saved figure and a rule set's house rules note theirs."""

_EVENTS = msgspec.json.Decoder(list[Event])


class FormatError(Refusal):
    """Stored data that this version cannot read."""


class _Header(msgspec.Struct):
    format: int
    ruleset: str
    revision: int = 0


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
        if header.format < FORMAT or header.revision != rules.revision:
            snapshot = _upgraded(rules, snapshot, header.format)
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


def dump_figure(rules: AnyRuleSet, figure: Blueprint) -> Json:
    """A figure as the library and the party store it."""
    # By way of JSON, where a tuple becomes a list, so that it equals what is read back.
    stored = msgspec.json.decode(msgspec.json.encode(figure), type=Json)
    return stored | {REVISION: rules.revision}


def load_figure(rules: AnyRuleSet, stored: Json) -> Blueprint:
    for upgrade in _still_due(rules, stored):
        stored = upgrade.of_figure(stored)
    return msgspec.convert(stored, Blueprint)


def dump_house_rules(rules: AnyRuleSet, options: Json) -> Json:
    return options | {REVISION: rules.revision}


def load_house_rules(rules: AnyRuleSet, stored: Json) -> Json:
    """The options that a GM has changed. The others follow the rule set's defaults."""
    options = {name: value for name, value in stored.items() if name != REVISION}
    for upgrade in _still_due(rules, stored):
        options = upgrade.options(options)
    return options


def _still_due(rules: AnyRuleSet, stored: Json) -> Sequence[Upgrade]:
    revision = msgspec.convert(stored.get(REVISION, 0), Annotated[int, msgspec.Meta(ge=0)])
    if revision > rules.revision:
        raise too_new()
    return rules.upgrades[revision:]


def _upgraded(rules: AnyRuleSet, snapshot: bytes, saved_as: int) -> bytes:
    if saved_as != FORMAT and saved_as not in UPGRADES:
        raise msgspec.ValidationError(f"there never was a format {saved_as}")
    data = msgspec.json.decode(snapshot)
    try:
        for old in range(saved_as, FORMAT):
            data = UPGRADES[old](data)
        for upgrade in _still_due(rules, data):
            data = upgrade.of_snapshot(data)
    except FormatError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        # Upgrades run before the shape is checked, and an imported file may have any.
        raise damaged(error) from error
    return msgspec.json.encode(data | {"format": FORMAT, REVISION: rules.revision})
