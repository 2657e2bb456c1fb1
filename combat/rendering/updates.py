"""Brings one live screen up to date, with as little HTML as it can.

Swaps build on each other, so a page has its messages numbered, and opens a new socket at a gap.
It then names the digests of its regions, and gets each region that differs in full. Polling takes
the same digests, so the first load, reconnecting and polling are one mechanism.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from combat.auth.actors import Actor
from combat.rendering.parts import Part, swap, swaps_between
from combat.rendering.regions import regions
from combat.selectors.state import TableState
from combat.selectors.talk import Talk

_MAX_DIGESTS = 30


class HeldRegions:
    """Knows what one screen holds, and so what it lacks.

    At first that is only the digests of its regions, and one that differs is sent whole. From then
    on the screen is sent single elements.
    """

    def __init__(self, actor: Actor, digests: Iterable[str] = ()) -> None:
        self._actor = actor
        self._digests = tuple(digests)
        self._regions: Sequence[Part] = ()

    @classmethod
    def from_query(cls, actor: Actor, query: Mapping[str, object]) -> "HeldRegions":
        """`have` lists the digests on the page. With `screen`, any seat gets the public view."""
        if "screen" in query:
            actor = actor.as_shared_screen()
        return cls(actor, str(query.get("have", "")).split(".")[:_MAX_DIGESTS])

    def update(self, table: TableState, talk: Talk, online: frozenset[str]) -> str:
        """The swaps that the screen lacks. From now on it counts as having made them."""
        current = regions(table, talk, self._actor, online)
        swaps = []
        if self._regions:
            for old, new in zip(self._regions, current, strict=True):
                if old.digest != new.digest:
                    key = ("swaps", old.digest, new.digest)
                    swaps.append(table.memoise(key, partial(swaps_between, old, new)))
        else:
            swaps = [swap(new.html()) for new in current if new.digest not in self._digests]
        self._regions = current
        self._digests = ()
        if swaps:
            swaps.append(swap(list_of_digests(current)))
        return "".join(swaps)


def list_of_digests(shown: Sequence[Part]) -> str:
    """The element from which a page tells the server what it holds."""
    digests = ".".join([region.digest for region in shown])
    return f'<input type="hidden" id="have" value="{digests}">'
