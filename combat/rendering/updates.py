"""Brings one live screen up to date, with as little HTML as it can.

Swaps build on each other, so a page has its messages numbered, and opens a new socket at a gap.
It then names the digests of its regions, and gets each region that differs in full. Polling takes
the same digests, so the first load, reconnecting and polling are one mechanism.
"""

from collections.abc import Collection, Mapping, Sequence

from combat.auth.actors import Actor
from combat.network import addresses
from combat.rendering.frame import Frame
from combat.rendering.parts import Part, swaps_between
from combat.rendering.regions import regions
from combat.selectors.state import TableState
from combat.selectors.talk import Talk

_MAX_DIGESTS = 30


class HeldRegions:
    """Knows what one screen holds, and so what it lacks.

    At first that is only the digests of its regions, and one that differs is sent whole. From then
    on the screen is sent single elements.
    """

    def __init__(self, actor: Actor, digests: Collection[str] = ()) -> None:
        self.actor = actor
        self._digests = digests
        self._regions: Sequence[Part] = ()

    @classmethod
    def from_query(cls, actor: Actor, query: Mapping[str, object]) -> "HeldRegions":
        """`have` lists the digests on the page. With `screen`, any seat gets the public view."""
        if "screen" in query:
            actor = actor.as_shared_screen()
        return cls(actor, str(query.get("have", "")).split(".")[:_MAX_DIGESTS])

    def update(self, frame: Frame, talk: Talk, online: frozenset[str]) -> str:
        """The swaps that the screen lacks. From now on it counts as having made them."""
        held = self._regions
        self._regions = regions(frame, self.actor, talk, online)
        if not held:
            return self._whole(self._regions)
        swaps = []
        for old, new in zip(held, self._regions, strict=True):
            if old.digest != new.digest:
                key = old.digest, new.digest
                if key not in frame.swaps:
                    frame.swaps[key] = swaps_between(old, new)
                swaps.append(frame.swaps[key])
        return _message(swaps, self._regions)

    def poll(self, table: TableState, talk: Talk, online: frozenset[str]) -> str:
        """A page without a socket asks more than once a second, so its regions are kept."""
        actor = self.actor
        surroundings = talk.version, online, addresses.current(), *table.seat_requests
        key = "polled", actor.seat, actor.language, surroundings
        shown = table.keep(key, lambda: regions(Frame(table, actor), actor, talk, online))
        return self._whole(shown)

    def _whole(self, shown: Sequence[Part]) -> str:
        lacking = [region for region in shown if region.digest not in self._digests]
        return _message([region.html() for region in lacking], shown)


def list_of_digests(shown: Sequence[Part]) -> str:
    """The element from which a page tells the server what it holds."""
    digests = ".".join([region.digest for region in shown])
    return f'<input type="hidden" id="have" value="{digests}">'


def _message(swaps: Sequence[str], shown: Sequence[Part]) -> str:
    return "".join([*swaps, list_of_digests(shown)]) if swaps else ""
