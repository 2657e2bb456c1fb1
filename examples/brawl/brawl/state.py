"""What Kampftisch stores for a brawl."""

from typing import Annotated

from msgspec import Struct

from rules import api
from rules.api import Editable, TableOptions, Text


class Sheet(Struct, frozen=True):
    punch: Annotated[int, Editable(Text("Punch"), 0, 5)] = 0
    grit: Annotated[int, Editable(Text("Grit"), 1, 20)] = 3


class Health(Struct, frozen=True):
    grit: Annotated[int, Editable(Text("Grit"), 0, 20)]


class Options(TableOptions, frozen=True, kw_only=True):
    needed: Annotated[int, Editable(Text("A punch needs"), 2, 6)] = 4


class State(Struct):
    done: list[str] = []
    """The ids of the figures that have had their turn in this round."""


Figure = api.Figure[Sheet, Health]
Fight = api.Fight[Sheet, Health, Options, State]
Draft = api.Draft[Sheet, Health, Options, State]


def standing(fight: Fight) -> list[Figure]:
    return [figure for figure in fight.figures.values() if figure.health.grit > 0]


def brawlers(fight: Fight) -> list[Figure]:
    """A hidden figure stays out of it until the GM reveals it."""
    return [figure for figure in standing(fight) if not figure.hidden]


def still_to_act(fight: Fight) -> list[Figure]:
    awake = [figure for figure in brawlers(fight) if not figure.is_stopped]
    return [figure for figure in awake if figure.id not in fight.state.done]
