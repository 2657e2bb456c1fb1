"""Creatures and encounters as another program has saved them, in the terms of no rule set."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.basics.text import Text


class Tag(NamedTuple):
    """It lasts for `turns` turns of the creature whose id is `turn_of`, or else for good."""

    text: str
    secret: bool = False
    turns: int | None = None
    turn_of: str = ""
    at_start: bool = False


@dataclass(frozen=True, kw_only=True)
class Creature:
    """None is what the file does not say. One that is `looked_up` takes that from the library."""

    name: str
    id: str = ""
    count: str = "1"
    """A number or dice."""
    shown_name: str = ""
    notes: str = ""
    player: bool = False
    ally: bool = False
    hidden: bool = False
    looked_up: bool = False
    hit_points: int | None = None
    armour_class: int | None = None
    initiative_bonus: int | None = None
    damage: str | None = None
    stat_block: str = ""
    hit_points_left: int | None = None
    temporary_hit_points: int = 0
    initiative: int | None = None
    tags: Sequence[Tag] = ()
    remarks: Sequence[Text] = ()
    """On what the file holds that may change these values, and is not read."""


@dataclass
class SavedEncounter:
    """A `Text` among the creatures says why that entry cannot be read."""

    name: str
    creatures: list[Creature | Text] = field(default_factory=list)
    with_party: bool = True
    only_heroes: Sequence[str] = ()
    """The names of those who take part, if not the whole party does."""
    round: int = 0
    """0 if it had not begun."""
