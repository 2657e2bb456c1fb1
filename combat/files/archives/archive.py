"""The JSON file that carries an encounter or a whole table to another server.

Files stay in people's hands for years: add attributes only with a default, and raise `FORMAT`
for any other change.
"""

import base64
import codecs
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from combat import limits
from combat.errors import TooLarge
from combat.files import snapshots
from rules.basics.abilities import Ability
from rules.basics.figures import Blueprint
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import AnyFight
from rules.engine.storage import formats
from rules.registry import ruleset

FORMAT = 2
"""Format 1 is the same without an encounter's `reference`."""
MAX_FILE_BYTES = 900 * 2**20
MAX_READABLE_BYTES = 64 * 2**10
MAX_OPENING_BYTES = 32 * 2**10

IDENT = r"\A[a-z0-9]{4,16}\Z"
SEAT_ID = r"\A[a-z0-9]{1,12}\Z"
PICTURE_ID = r"\A[0-9a-f]{24}\Z"

LATER: Any = Raw(b"\0")
"""Stands for a long list that `encode` fills in. No JSON holds this byte."""

_MAX_PICTURES = limits.MAX_PICTURES + limits.MAX_PLAYERS_PORTRAITS


class ArchivedPicture(Struct, kw_only=True):
    """`data` is its largest size. The import makes all sizes from it, as from an upload."""

    id: Annotated[str, Meta(pattern=PICTURE_ID)]
    kind: Annotated[str, Meta(pattern=r"\A(portrait|map|handout)\Z")]
    name: str = ""
    by_player: bool = False
    data: bytes


class ArchivedUse(Struct):
    """A `PictureUse`. With these, an import need not unpack every step to find its pictures."""

    picture: Annotated[str, Meta(pattern=PICTURE_ID)]
    step: Annotated[int, Meta(ge=0)]
    public: bool


class ArchivedStep(Struct, kw_only=True):
    """`snapshot` is the fight as a JSON object, or that object packed, as a base64 string."""

    seat: Annotated[str, Meta(pattern=SEAT_ID)]
    harmless: bool
    events: Raw
    snapshot: Raw


class ArchivedEncounter(Struct, kw_only=True):
    """Steps 0 to `head` are played. `opening` is needed only if step 0 is already past set-up.

    `reference` is what the steps' snapshots are packed against: see `combat.files.snapshots`.
    """

    name: str
    ruleset: str
    with_party: bool
    is_example: bool = False
    position: Annotated[int, Meta(ge=0, le=limits.MAX_ENCOUNTERS)] | None = None
    rest_before: Annotated[str, Meta(pattern=r"\A[^\x00]{0,100}\Z")] = ""
    created_at: Annotated[datetime, Meta(tz=True)]
    head: Annotated[int, Meta(ge=0)]
    undone_by: Annotated[str, Meta(pattern=rf"\A\Z|{SEAT_ID}")]
    opening: Annotated[bytes, Meta(max_length=MAX_OPENING_BYTES)] | None = None
    reference: bytes = b""
    steps: Annotated[list[ArchivedStep], Meta(min_length=1)]
    picture_uses: Annotated[list[ArchivedUse], Meta(max_length=2 * _MAX_PICTURES)] = []

    @property
    def rules(self) -> AnyRuleSet:
        return ruleset(self.ruleset)

    def fight_at(self, number: int) -> AnyFight:
        if number >= len(self.steps):
            raise damaged(f"there is no step {number}")
        return formats.load(self.rules, self.inflated(self.steps[number]))

    def packed(self, step: ArchivedStep) -> bytes:
        """A step's snapshot of either form, as the database holds it."""
        try:
            if bytes(step.snapshot).startswith(b'"'):
                return msgspec.json.decode(step.snapshot, type=bytes)
            plain = msgspec.json.format(step.snapshot, indent=-1)
        except msgspec.DecodeError as error:
            raise damaged(str(error)) from error
        return snapshots.deflate(plain, self.reference)

    def inflated(self, step: ArchivedStep) -> bytes:
        return snapshots.inflate(self.packed(step), self.reference)

    def before_it_began(self) -> AnyFight:
        begun = bisect_left(
            range(len(self.steps)), True, key=lambda number: self.fight_at(number).phase != "setup"
        )
        opening = (
            self.fight_at(begun - 1) if begun else snapshots.unpack(self.rules, self.opening or b"")
        )
        if opening.phase != "setup":
            raise damaged("the opening is past set-up")
        return opening


class ArchivedSeat(Struct):
    id: Annotated[str, Meta(pattern=r"\A(gm|s[1-9][0-9]{0,8})\Z")]
    name: str
    rolls_all: bool = False
    app_rolls: bool = False


class ArchivedFigure(Struct, kw_only=True):
    id: Annotated[str, Meta(pattern=IDENT)]
    ruleset: str
    figure: Blueprint
    revision: Annotated[int, Meta(ge=0)] = 0

    def upgraded(self) -> Blueprint:
        stored = msgspec.to_builtins(self.figure) | {formats.REVISION: self.revision}
        return formats.load_figure(ruleset(self.ruleset), stored)


class _File(Struct, kw_only=True, tag_field="kampftisch"):
    format: int = FORMAT


class EncounterFile(_File, kw_only=True, tag="encounter"):
    encounter: ArchivedEncounter
    pictures: Annotated[list[ArchivedPicture], Meta(max_length=_MAX_PICTURES)] = []


class TableFile(_File, kw_only=True, tag="table"):
    """`seats` are clockwise. `current` is the position of the encounter that is on the table."""

    name: str
    locked: bool
    game: Annotated[str, Meta(pattern=r"\A[a-z0-9_-]{0,20}\Z")] = ""
    house_rules: dict[str, dict[str, Any]]
    abilities: dict[str, Annotated[list[Ability], Meta(max_length=limits.MAX_KEPT_ABILITIES)]] = {}
    seats_given: Annotated[int, Meta(ge=0, lt=10**9)]
    seats: Annotated[list[ArchivedSeat], Meta(max_length=limits.MAX_SEATS + 1)]
    party: Annotated[list[ArchivedFigure], Meta(max_length=limits.MAX_PARTY)]
    library: Annotated[list[ArchivedFigure], Meta(max_length=limits.MAX_LIBRARY)]
    current: Annotated[int, Meta(ge=0)] | None
    as_they_were: bool = False
    former_members: Annotated[
        tuple[Annotated[str, Meta(pattern=IDENT)], ...], Meta(max_length=limits.MAX_PARTY)
    ] = ()
    encounters: Annotated[list[ArchivedEncounter], Meta(max_length=limits.MAX_ENCOUNTERS)]
    handout: str = ""
    pictures: Annotated[list[ArchivedPicture], Meta(max_length=_MAX_PICTURES)] = []


class _Header(Struct):
    kampftisch: str = ""
    format: int = 0


FileT = TypeVar("FileT", bound=_File)


def damaged(detail: object) -> formats.FormatError:
    reason = Text("This file is damaged, so nothing was imported: {detail}", detail=detail)
    return formats.FormatError(reason)


def too_large() -> TooLarge:
    limit = MAX_FILE_BYTES // 2**20
    return TooLarge(Text("An exported table or encounter has at most {limit} MB.", limit=limit))


def compact(deflated: snapshots.Packed) -> Raw:
    return Raw(b'"' + base64.b64encode(deflated) + b'"')


def readable(deflated: snapshots.Packed, reference: snapshots.Packed = b"") -> Raw:
    """A snapshot for people to read, unless that would make it large."""
    indented = msgspec.json.format(snapshots.inflate(deflated, reference), indent=1)
    return Raw(indented) if len(indented) <= MAX_READABLE_BYTES else compact(deflated)


def encode(outline: Struct, *lists: Iterable[Struct | Iterable[bytes]]) -> Iterator[bytes]:
    """JSON, piece by piece. Each list takes the place of a `LATER`, and may hold such pieces."""
    first, *others = msgspec.json.encode(outline).split(bytes(LATER))
    yield first
    for items, following in zip(lists, others, strict=True):
        yield b"["
        for position, item in enumerate(items):
            if position:
                yield b","
            yield from [msgspec.json.encode(item)] if isinstance(item, Struct) else item
        yield b"]" + following


def decode(data: bytes, kind: type[FileT]) -> FileT:
    """Checks the shape of the file. What its snapshots hold is for `validation`."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    data = data.removeprefix(codecs.BOM_UTF8)
    if b'"kampftisch"' not in data:
        raise _another_kind("", kind)
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.kampftisch and header.format > FORMAT:
            raise formats.too_new()
        if header.kampftisch != kind.__struct_config__.tag:
            raise _another_kind(header.kampftisch, kind)
        if header.format < 1:
            raise damaged(f"there never was a format {header.format}")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise damaged(str(error)[:200]) from error


def _another_kind(found: str, wanted: type[_File]) -> Refusal:
    if found == "table":
        return Refusal(Text("This file holds a whole table. Import it on the home page."))
    if found == "encounter":
        return Refusal(Text("This file holds one encounter. Import it under “Evening”."))
    if wanted is TableFile:
        return Refusal(Text("This is not a table that Kampftisch exported (a .json file)."))
    return Refusal(Text("This is not an encounter that Kampftisch exported (a .json file)."))
