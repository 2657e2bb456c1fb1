"""What one audience knows of a table at one version: the GM, or everyone else.

Players keep no secrets from each other, so a step is put into words and drawn only twice for each
language. A frame lasts for one push or one request, and builds each thing when it is first needed.
"""

from collections.abc import Sequence

from django.utils.functional import cached_property

from combat.auth.actors import SCREEN, Actor
from combat.rendering import board, data
from combat.rendering.data import Data
from combat.rendering.filters import View
from combat.rendering.parts import Part
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.basics.figures import GM_VIEWER, PUBLIC
from rules.engine import play
from rules.engine.prompts import Prompt
from rules.engine.views import summing_up
from rules.engine.views.story import Told

_NO_FIGHT: Data = {"phase": None, "clock": None, "order": (), "figures": (), "board": None}


class Frame:
    """It does not know the actor's seat, so nothing that is built from it can be one player's."""

    def __init__(self, table: TableState, actor: Actor, sibling: "Frame | None" = None) -> None:
        """A `sibling` is another audience's frame of the same push."""
        self.table = table
        self._sibling = sibling
        self.is_gm = actor.is_gm
        self.is_shared_screen = actor.seat == SCREEN
        self.code = actor.shown_code
        self.language = actor.language
        self.say = voice(actor.language, GM_VIEWER if actor.is_gm else PUBLIC)
        self.regions: Sequence[Part] = ()
        """Those that all of its audience share, once `rendering.regions` has rendered them."""
        self.swaps: dict[tuple[str, str], str] = {}
        """By the digests of a region that some screen holds, and of the one that it needs."""

    @cached_property
    def fight(self) -> Data:
        encounter = self.table.encounter
        if encounter is None:
            return _NO_FIGHT
        return data.worded_fight(encounter.rules, encounter.fight, self.say)

    @cached_property
    def pieces(self) -> dict[str, View]:
        return board.pieces(self.fight["figures"], self.code)

    @cached_property
    def offers(self) -> Sequence[Prompt]:
        """Every seat's optional prompts that a live screen may show. A region picks its own."""
        if self._sibling:
            return self._sibling.offers
        encounter = self.table.encounter
        return list(play.offered(encounter.rules, encounter.fight)) if encounter else ()

    @cached_property
    def _offers_by_seat(self) -> dict[str, list[Prompt]]:
        by_seat: dict[str, list[Prompt]] = {}
        for prompt in self.offers:
            by_seat.setdefault(prompt.seat, []).append(prompt)
        return by_seat

    def offered_to(self, seat: str) -> Sequence[Prompt]:
        return self._offers_by_seat.get(seat, ())

    def open_to(self, actor: Actor) -> list[Prompt]:
        """The required prompts and the offers that this actor may answer. The GM may answer all."""
        encounter = self.table.encounter
        required = encounter.required_prompts if encounter else ()
        viewer = actor.viewer
        offers = self.offers if actor.is_gm else self.offered_to(actor.seat)
        return [*(prompt for prompt in required if prompt.open_to(viewer)), *offers]

    @cached_property
    def events(self) -> Sequence[Told]:
        """The end of the log, before any lines are folded."""
        encounter = self.table.encounter
        return encounter.log.told(encounter.rules, self.say, self.language) if encounter else ()

    @cached_property
    def story(self) -> Sequence[Sequence[Told]]:
        """The same as sentences, turn by turn."""
        encounter = self.table.encounter
        return encounter.log.story(self.events, self.say, self.language) if encounter else ()

    @cached_property
    def last_news(self) -> list[Told]:
        return summing_up.last_news(self.events)


class Frames:
    """Those of one push."""

    def __init__(self, table: TableState) -> None:
        self.table = table
        self._built: dict[tuple[bool, str, str], Frame] = {}

    def of(self, actor: Actor) -> Frame:
        audience = actor.is_gm, actor.shown_code, actor.language
        if audience not in self._built:
            first = next(iter(self._built.values()), None)
            self._built[audience] = Frame(self.table, actor, first)
        return self._built[audience]
