"""The data that `assets/board.html` draws. The template reads these fields by their names."""

from typing import Literal

from msgspec import Struct

from rules.api import Text, group_drawing
from rules.melee.display.position_drawing import PositionDrawing
from rules.melee.state import PositionKind

Outcome = Literal["pending", "miss", "parried", "broken", "hit"]


class BlowView(Struct):
    """A blow as one viewer sees it. Numbers that he may not know are None."""

    attacker: str
    target: str
    outcome: Outcome
    parryable: bool
    attack: int | None
    needed: Text | int | None
    parry: int | None


class EngagementView(Struct, kw_only=True):
    """`initiative` names the attackers' role. A duel keeps the same fighter as its `lone` one."""

    number: int
    lone: str
    many: list[str]
    initiative: str | None
    fleeing: bool
    """The fighter who is drawn as the lone one has turned to run (M18)."""
    limit: int
    position: Text | None
    apart: bool
    done: bool
    has_new_groups: bool
    """Their sums are still news. After that, the shared screen shows health in their place."""
    groups: list[list[str]]
    area: str
    group_areas: list[str]
    """What the GM's prompts call the engagement and each of its `groups`, as places to move to."""
    places: list[str]
    behind: list[int]
    """The indexes of the `groups` whose blows from behind he cannot parry (M15)."""
    results: dict[str, int]
    due: list[str]
    """Those whose formation checks are still missing."""
    drawing: group_drawing.Drawing
    """Until there are `groups`, it has the many in one loose crowd."""
    blows: list[BlowView]
    blows_are_past: bool
    named: list[str]
    """The ids of all whom the card names: its fighters, and those of its blows."""


class PositionView(Struct):
    kind: PositionKind
    name: Text
    members: list[str]
    sheltered: list[str]
    limit: int
    drawing: PositionDrawing
    all_are_engaged: bool
    """Everyone in it is drawn in an engagement too."""


class CallView(Struct):
    name: Text
    members: list[str]
    ready: list[str]


class Board(Struct):
    engagements: list[EngagementView]
    positions: list[PositionView]
    calls: list[CallView]
    unengaged: list[list[str]]
    """The standing fighters who are neither engaged nor sheltered, in one list for each side."""
    fallen: list[str]
    crowded: bool
    wall: bool
    confined: bool
