"""Putting a fight's recap on every screen, and taking it down."""

from collections.abc import Mapping, Sequence

from combat.auth.actors import Actor
from combat.selectors.course import Estimate
from combat.services import writing


def show(actor: Actor, ident: str, chances: Sequence[Estimate], told: Mapping[str, object]) -> None:
    """It is stored as it is `told` in each language, so that no screen waits for a forecast.

    It goes when that fight is undone or deleted, and for a handout or another encounter.
    """
    with writing.as_gm(actor) as write:
        recap = {"encounter": ident, "chances": [list(one) for one in chances], "told": told}
        write.table_fields.update(recap=recap, handout="")


def take_down(actor: Actor) -> None:
    with writing.as_gm(actor) as write:
        write.table_fields["recap"] = {}
