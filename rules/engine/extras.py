"""What a rule set may bring along besides its rules. `RuleSet` has a place for each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from rules.basics.abilities import Ability
from rules.basics.text import Text
from rules.engine.draft import AnyDraft


class SampleAbility(NamedTuple):
    """The ability gets its `name`, and the `text` of its condition, as names of the app's."""

    name: Text
    ability: Ability
    text: Text | None = None


class Sample(NamedTuple):
    name: Text
    side: Text
    sheet: Struct
    player: bool = False
    abilities: Sequence[SampleAbility] = ()
    is_boss: bool = False
    sheet_texts: Mapping[str, Text] = {}
    """Texts of its sheet that have a translation, by their attributes."""


class Preset(NamedTuple):
    title: Text
    options: Mapping[str, object]


class Rest(NamedTuple):
    """Recovery between fights: from a sheet and its health to new health."""

    title: Text
    apply: Callable[[Any, Any], Any]


class Gap(NamedTuple):
    """A box in a `SheetLine`, or with `options` a menu."""

    label: Text
    default: object = ""
    options: Sequence[Text] = ()


class SheetLine(NamedTuple):
    """A line that a figure's form writes into the stat block.

    A stat block has only one line that `is_single`, so the form edits the one that is there.
    """

    title: Text
    text: Text
    gaps: Mapping[str, Gap]
    is_single: bool = False


class Edition(NamedTuple):
    """A game that a rule set plays under these `options`. A new table chooses among all of them."""

    title: Text
    summary: Text
    options: Mapping[str, object] = {}
    plays_itself: bool = True
    rests: Sequence[str] = ()
    """The keys of those that it offers, if not all."""
    labels: Mapping[str, Text] = {}
    """Its own words for attributes of the sheet."""
    sheet_lines: Sequence[SheetLine] = ()
    lines_go_above: Sequence[str] = ()
    """Headings of a stat block, in any language, below which such a line would mean more."""
    defaults: Sequence[Text] = ()
    """How its forecasts are played, if not as the rulebook says."""
    examples: Sequence[str] = ()
    """The keys of those that its tables are offered, if not all."""


class AbilitySizes(NamedTuple):
    """The game's own numbers for the templates of abilities. Amounts are dice without a sign."""

    harm: str = "1d6"
    blast: str = "2d6"
    healing: str = "2d4"
    bonus: str = "1"
    poison: str = "1"
    """What it takes each round or second."""
    duration: int = 3


class LineReading(NamedTuple):
    """A figure's `name`, its `notes` or an attribute of its sheet, and `how` it was found."""

    attribute: str
    value: object
    how: Text | None = None


class BookLines(NamedTuple):
    """Fills in a figure's form from a line that the GM pastes, such as the `example`."""

    example: Text
    read: Callable[[str], Iterable[LineReading]]


class PastedBlock(NamedTuple):
    """A creature in a pasted text. None is what its block does not say."""

    name: str
    text: str
    """The block as it is stored: without markup, broken lines and page numbers."""
    hit_points: int | None
    armour_class: int | None
    initiative_bonus: int | None
    sheet: Mapping[str, object] = {}
    """Those numbers as values of the form, in the rule set that has read them."""


class SidePage(NamedTuple):
    """A page that needs no table, such as an aid for play on paper. The home page links to it.

    For the key `NAME`, its address is `/NAME` and its template `assets/NAME.html`. `context` turns
    the address's query into what the template draws.
    """

    title: Text
    context: Callable[[Mapping[str, str]], Mapping[str, object]]


class ImportPlaces(NamedTuple):
    """Where the values of other trackers go, besides those of `RuleSet.sheet_from_d20`.

    Each is the name of an attribute or a field. A value without a place is not imported.
    """

    stat_block: str = ""
    """A text of the sheet. It also keeps the columns of a roster that have no other use."""
    initiative_bonus: str = ""
    """Of the sheet."""
    hit_points_left: str = ""
    """Of the health."""
    temporary_hit_points: str = ""
    """Of the health."""
    initiative: str = ""
    """One of the `entry_fields`, for a result that has been rolled already."""


class WayOut(NamedTuple):
    """Something that the GM can do for a party that is losing. The gauge shows what it is worth.

    The engine asks for it anew from the draft before it calls `take`, so that may hold figures.
    """

    key: str
    title: Text
    take: Callable[[AnyDraft], None]
