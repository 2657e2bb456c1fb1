"""Makes a rule set's slip an error, where it would otherwise write out a secret.

Whatever a snapshot stores is the whole truth, and so must never be part of a view.
"""

from collections.abc import Collection, Mapping
from dataclasses import is_dataclass
from typing import Any

import msgspec
from msgspec import Struct, structs

from rules.basics.figures import Blueprint, Figure
from rules.basics.text import Text
from rules.engine.fight import Fight

# A text is safe whatever it holds, since a `Voice` words it.
_LEAVES = frozenset([str, int, float, bool, type(None), Text])
_COLLECTIONS = (list, tuple, set, frozenset)


class NotAView(TypeError):
    def __init__(self, found: object) -> None:
        super().__init__(
            f"A {type(found).__name__} was not built for a viewer. Copy what they may know from it."
        )


def check_view(view: object, stored: Collection[type]) -> None:
    """Raise if the view holds, at any depth, an object of one of the `stored` types."""
    pending = [view]
    while pending:
        value = pending.pop()
        if type(value) in _LEAVES:
            continue
        if type(value) in stored:
            raise NotAView(value)
        if isinstance(value, _COLLECTIONS):
            pending += value
        elif isinstance(value, Struct):
            pending += structs.astuple(value)
        elif isinstance(value, Mapping):
            pending += value.values()
        elif is_dataclass(value):
            pending += [getattr(value, name) for name in value.__dataclass_fields__]


def structs_in_fight(*parts: type) -> frozenset[type]:
    """Every kind of struct in a snapshot with this sheet, health, options and state."""
    generic: Any = Fight
    found: set[type] = {Blueprint, Fight, Figure}
    _collect_structs(msgspec.inspect.type_info(generic[parts]), found, seen=set())
    return frozenset(found)


def _collect_structs(info: object, found: set[type], seen: set[int]) -> None:
    # msgspec describes a type as a tree of structs, which has loops where a type holds itself.
    if id(info) in seen:
        return
    seen.add(id(info))
    if isinstance(info, msgspec.inspect.StructType | msgspec.inspect.DataclassType):
        found.add(info.cls)
    if isinstance(info, tuple):
        for part in info:
            _collect_structs(part, found, seen)
    elif isinstance(info, msgspec.inspect.Type | msgspec.inspect.Field):
        for part in structs.astuple(info):
            _collect_structs(part, found, seen)
