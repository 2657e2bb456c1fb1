"""What a rule set provides. The engine and the web app know no more of it than this."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple

from msgspec import Struct, structs

from rules.basics.figures import AnyFigure, Description, Figure, HealthT, SheetT, Viewer
from rules.basics.text import Text
from rules.engine.draft import AnyDraft, Draft
from rules.engine.editable import Editable, editables_of
from rules.engine.extras import (
    AbilitySizes,
    BookLines,
    Edition,
    ImportPlaces,
    PastedBlock,
    Preset,
    Rest,
    Sample,
    SidePage,
    WayOut,
)
from rules.engine.fields import Field
from rules.engine.fight import AnyFight, Fight, OptionsT, StateT
from rules.engine.mechanics.abilities.reach import Reach
from rules.engine.mechanics.durations import ConditionRules
from rules.engine.prompts import Prompt
from rules.engine.storage.upgrades import Upgrade
from rules.engine.values import Values
from rules.engine.views import secrecy
from rules.engine.views.cards import Card, Meter, Slot
from rules.engine.views.rulebook import Rulebook
from rules.engine.views.telling import Telling
from rules.engine.views.voice import Voice


class Example(NamedTuple):
    title: Text
    build: Callable[["AnyRuleSet", AnyDraft], None]
    """It adds the figures, with `add_sample`, and sets the scene."""


def refit(value: int, old_maximum: int, new_maximum: int) -> int:
    """For `RuleSet.refitted`: the harm stays the same, but nobody falls or gets up by an edit."""
    if value <= 0 or old_maximum == new_maximum:
        return value
    harm = max(0, old_maximum - value)
    return min(new_maximum, max(1, new_maximum - harm))


class RuleSet(ABC, Generic[SheetT, HealthT, OptionsT, StateT]):
    """A state machine over `Fight`. Sheet, options and state must be constructible with defaults.

    Seats may be added, reordered or marked as gone between any two calls.
    """

    key: str
    title: Text
    summary: Text
    sheet_type: type[SheetT]
    health_type: type[HealthT]
    options_type: type[OptionsT]
    state_type: type[StateT]
    rulebook: Rulebook
    clock_unit: Text
    """The plural: "Rounds" or "Seconds"."""
    credit: Text | None = None
    """One sentence for the home page that says whose game it is."""
    game: Text | None = None
    """What its players call the game, if that is not the `title`. A new table chooses by it."""
    columns: Mapping[str, Text] = {}
    """The attributes of the sheet that lists show, with short headings. Else its first numbers."""
    listed_at: int = 100
    """Pages offer the rule sets in this order, lowest first."""
    samples: Sequence[Sample] = ()
    examples: Mapping[str, Example] = {}
    presets: Mapping[str, Preset] = {}
    ability_sizes: AbilitySizes = AbilitySizes()
    book_lines: BookLines | None = None
    side_pages: Mapping[str, SidePage] = {}
    tips: Mapping[str, Text] = {}
    """What an example tells a newcomer who first meets this kind of prompt or of event."""
    tellings: Mapping[str, Telling] = {}
    """How screens tell each kind of event. One that is not listed is a plain line."""
    upgrades: Sequence[Upgrade] = ()
    """Oldest first. Once one is released, it is never changed or removed."""

    conditions: ConditionRules = ConditionRules()
    import_places: ImportPlaces = ImportPlaces()
    fewest_sides: int = 2
    """With fewer, a fight cannot begin."""
    plays_itself: bool = True
    """Whether default answers finish a fight. If not, it has no forecast and no playing on.

    An `Edition` besides the default one says so for itself.
    """
    has_map: bool = True
    """Whether its board shows places, so that a picture can lie behind it."""
    hidden_figures_wait: bool = False
    """Whether default answers hold a hidden figure back. A verdict then says so."""
    knows_death: bool = False
    """Whether the game tells a lasting loss from a fall, and so has `is_maimed_or_killed`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Both share one form, so the GM's notes would end up on a sheet that players can see.
        sheet = getattr(cls, "sheet_type", Struct)
        clashes = set(sheet.__struct_fields__) & {*Description.__struct_fields__, "count"}
        if clashes:
            raise TypeError(f"A sheet cannot have attributes named {sorted(clashes)}.")

    @cached_property
    def stored_types(self) -> frozenset[type]:
        """What its snapshots are made of, and so what no view may hold."""
        return secrecy.structs_in_fight(
            self.sheet_type, self.health_type, self.options_type, self.state_type
        )

    @cached_property
    def sheet_editables(self) -> Mapping[str, Editable]:
        return editables_of(self.sheet_type)

    @cached_property
    def reach(self) -> Reach:
        """Override it to give abilities the game's own ranges, areas and checks."""
        return _Anywhere(self)

    @cached_property
    def rests(self) -> Mapping[str, Rest]:
        """Override it with the game's own, the shortest first."""
        return {"full": Rest(Text("A full rest"), lambda sheet, health: self.fresh_health(sheet))}

    @cached_property
    def editions(self) -> Mapping[str, Edition]:
        """Override it if options choose between several games. The default one has the key ""."""
        return {"": Edition(self.game or self.title, self.summary, plays_itself=self.plays_itself)}

    def edition(self, options: OptionsT) -> Edition:
        """The one that is played under these options."""
        for edition in self.editions.values():
            if all(getattr(options, name) == value for name, value in edition.options.items()):
                return edition
        return self.editions[""]

    def rests_under(self, options: OptionsT) -> Mapping[str, Rest]:
        return {key: self.rests[key] for key in self.edition(options).rests or self.rests}

    @property
    def revision(self) -> int:
        return len(self.upgrades)

    @abstractmethod
    def clock_name(self, clock: int) -> Text: ...

    @abstractmethod
    def fresh_health(self, sheet: SheetT) -> HealthT: ...

    def refitted(self, health: HealthT, old: SheetT, new: SheetT) -> HealthT:
        """A figure's health after its sheet was edited."""
        return self.fresh_health(new) if health == self.fresh_health(old) else health

    def health_meter(
        self, fight: Fight[SheetT, HealthT, OptionsT, StateT], figure: Figure[SheetT, HealthT]
    ) -> Meter:
        return self.card(fight, figure).meters[0]

    def harm(
        self,
        draft: Draft[SheetT, HealthT, OptionsT, StateT],
        figure: Figure[SheetT, HealthT],
        amount: int,
    ) -> None:
        """Harm that is no blow, in any phase. The default lowers the health's first value."""
        self._shift_health(draft, figure, -amount)

    def heal(
        self,
        draft: Draft[SheetT, HealthT, OptionsT, StateT],
        figure: Figure[SheetT, HealthT],
        amount: int,
    ) -> None:
        self._shift_health(draft, figure, amount)

    def _shift_health(
        self,
        draft: Draft[SheetT, HealthT, OptionsT, StateT],
        figure: Figure[SheetT, HealthT],
        change: int,
    ) -> None:
        name = next(iter(editables_of(self.health_type)))
        value = getattr(figure.health, name)
        # Older fights may hold more than the maximum, which healing must not take away.
        full = max(value, getattr(self.fresh_health(figure.sheet), name))
        before = copy.copy(figure)
        figure.health = structs.replace(figure.health, **{name: min(max(value + change, 0), full)})
        self.changed(draft, figure, before)

    def sheet_from_d20(
        self, hit_points: int, armour_class: int, damage: str | None
    ) -> Mapping[str, object] | None:
        """Sheet values for a creature of a d20 game; None if the numbers do not carry over."""
        return None

    def read_stat_blocks(self, text: str) -> Sequence[PastedBlock]:
        """The creatures in a pasted text, for a figure's form and for rosters."""
        return ()

    def understood(self, stat_block: str) -> Sequence[Text]:
        """What play makes of this text. The form of an `Edition` with `sheet_lines` shows it."""
        return ()

    def prepare(self, draft: Draft[SheetT, HealthT, OptionsT, StateT]) -> None:
        """Furnish a new, empty encounter."""

    def begin_fields(self, fight: Fight[SheetT, HealthT, OptionsT, StateT]) -> Sequence[Field]:
        return ()

    @abstractmethod
    def begin(self, draft: Draft[SheetT, HealthT, OptionsT, StateT], values: Values) -> None:
        """The GM has begun the fight; its phase is running and its clock 1."""

    @abstractmethod
    def settle(self, draft: Draft[SheetT, HealthT, OptionsT, StateT]) -> None:
        """After every change to a running fight: go on until it needs an answer, or finish it."""

    @abstractmethod
    def required(self, fight: Fight[SheetT, HealthT, OptionsT, StateT]) -> Iterable[Prompt]:
        """What a running fight waits for: never nothing."""

    def optional(self, fight: Fight[SheetT, HealthT, OptionsT, StateT]) -> Iterable[Prompt]:
        """Free choices and the GM's tools, during set-up and while the fight runs."""
        return ()

    def ways_out(
        self,
        fight: Fight[SheetT, HealthT, OptionsT, StateT],
        foes: Sequence[Figure[SheetT, HealthT]],
    ) -> Iterable[WayOut]:
        """The game's own, such as morale, against the `foes` who still fight."""
        return ()

    def rating(self, fight: Fight[SheetT, HealthT, OptionsT, StateT]) -> Text | None:
        """How hard the game's own book calls a prepared encounter. Only the GM reads it."""
        return None

    def left_out(self, fight: Fight[SheetT, HealthT, OptionsT, StateT]) -> Text | None:
        """What default answers never use of these figures. The GM reads it beside a forecast."""
        return None

    def reward(self, fight: Fight[SheetT, HealthT, OptionsT, StateT]) -> Text | None:
        """What a fight that ends has earned the party, from a `Saying`. Everyone reads it."""
        return None

    def entry_fields(
        self,
        fight: Fight[SheetT, HealthT, OptionsT, StateT],
        like: Figure[SheetT, HealthT] | None,
    ) -> Sequence[Field]:
        """What to ask when figures are added. The defaults put them with `like`, if it is given."""
        return ()

    def entered(
        self,
        draft: Draft[SheetT, HealthT, OptionsT, StateT],
        figure: Figure[SheetT, HealthT],
        values: Values,
    ) -> None:
        """A figure was added, in set-up or mid-fight; `values` answer `entry_fields`."""

    def changed(
        self,
        draft: Draft[SheetT, HealthT, OptionsT, StateT],
        figure: Figure[SheetT, HealthT],
        before: Figure[SheetT, HealthT],
    ) -> None:
        """A figure's side, seat, hiding, sheet or health was edited, in any phase."""

    def hold_changed(
        self, draft: Draft[SheetT, HealthT, OptionsT, StateT], figure: Figure[SheetT, HealthT]
    ) -> None:
        """The figure's `is_stopped` or `is_pinned` has changed, in any phase."""

    def leaving(
        self, draft: Draft[SheetT, HealthT, OptionsT, StateT], figure: Figure[SheetT, HealthT]
    ) -> None:
        """A figure is about to be removed: forget its id everywhere."""

    @abstractmethod
    def is_out(
        self, fight: Fight[SheetT, HealthT, OptionsT, StateT], figure: Figure[SheetT, HealthT]
    ) -> bool:
        """Whether the figure has fallen. One that fled has not."""

    def is_maimed_or_killed(self, before: HealthT, after: HealthT) -> bool:
        """Whether a fight has done a figure harm that no rest cures. Forecasts count that."""
        return False

    def gets_turns(
        self, fight: Fight[SheetT, HealthT, OptionsT, StateT], figure: Figure[SheetT, HealthT]
    ) -> bool:
        """Whether the figure can still have a turn. Override it if figures can flee or yield."""
        return not self.is_out(fight, figure)

    def has_had_turn(
        self, fight: Fight[SheetT, HealthT, OptionsT, StateT], figure: Figure[SheetT, HealthT]
    ) -> bool:
        """Whether it is done for this round or second, so that a new condition comes too late."""
        return False

    @abstractmethod
    def card(
        self, fight: Fight[SheetT, HealthT, OptionsT, StateT], figure: Figure[SheetT, HealthT]
    ) -> Card: ...

    @abstractmethod
    def order(
        self, fight: Fight[SheetT, HealthT, OptionsT, StateT], viewer: Viewer
    ) -> Sequence[Slot]:
        """The order strip of a running fight. The seat of a `next` slot is told so."""

    def turn_name(self, fight: Fight[SheetT, HealthT, OptionsT, StateT]) -> object:
        """Whose turn it is, as a fact that everyone may read in the log. None if nobody's."""
        return None

    def areas(self, fight: Fight[SheetT, HealthT, OptionsT, StateT]) -> Mapping[str, object]:
        """The parts of the board that a picture can lie behind: their names, by their ids."""
        return {}

    def details(
        self,
        fight: Fight[SheetT, HealthT, OptionsT, StateT],
        figure: Figure[SheetT, HealthT],
        voice: Voice,
    ) -> object:
        """What `assets/details.html` draws of a figure for the voice's viewer, like `board`.

        With details, the figure's dialog leaves out the `private` parts of its sheet.
        """
        return None

    def in_focus(
        self, fight: Fight[SheetT, HealthT, OptionsT, StateT], viewer: Viewer
    ) -> Figure[SheetT, HealthT] | None:
        """The figure whose `details` this seat sees beside the board of a running fight."""
        return None

    def also_in_focus(
        self, fight: Fight[SheetT, HealthT, OptionsT, StateT], viewer: Viewer
    ) -> Sequence[Figure[SheetT, HealthT]]:
        """Those who may act although it is not their turn. Their `details` come first."""
        return ()

    @abstractmethod
    def board(self, fight: Fight[SheetT, HealthT, OptionsT, StateT], viewer: Viewer) -> object:
        """What the rule set's `assets/board.html` draws, built up from facts the viewer may know.

        Structs, dicts, lists, numbers and `Text`. Name a figure by its id or inside a `Text`.
        The engine refuses a bare figure, and any other struct that a snapshot stores.
        """


AnyRuleSet = RuleSet[Any, Any, Any, Any]


class _Anywhere(Reach):
    def __init__(self, rules: AnyRuleSet) -> None:
        self._rules = rules

    def health(self, fight: AnyFight, figure: AnyFigure) -> tuple[int, int]:
        meter = self._rules.health_meter(fight, figure)
        return meter.value, meter.maximum

    def fights_on(self, fight: AnyFight, figure: AnyFigure) -> bool:
        return self._rules.gets_turns(fight, figure)
