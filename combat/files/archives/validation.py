"""Finds out whether an archive can be played, before any of it is stored.

The engine trusts its own snapshots, but these may have been edited. So values go through the
fields of the forms, and the fight is played on trial: whatever goes wrong then is the file's fault.
"""

import json
import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from combat import limits
from combat.files import snapshots
from combat.files.archives import archive
from combat.files.archives.archive import (
    ArchivedEncounter,
    ArchivedFigure,
    ArchivedPicture,
    EncounterFile,
    TableFile,
    damaged,
)
from combat.files.rosters import columns
from rules.basics.abilities import Ability
from rules.basics.figures import GM, GM_VIEWER, PUBLIC, Blueprint
from rules.basics.text import Refusal, Text
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.editable import fields_of
from rules.engine.events import Event
from rules.engine.fields import Field, TextField
from rules.engine.fight import AnyFight
from rules.engine.mechanics import conditions, roster
from rules.engine.mechanics.abilities import form as ability_form
from rules.engine.storage import formats
from rules.engine.tools import arrivals, notes, pictures
from rules.engine.values import Values
from rules.engine.views import story
from rules.engine.views.fight_views import fight_view
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.registry import NotInstalled, ruleset

TRIAL_ANSWERS = 5
VIEWED_BYTES = 4 * 2**20
"""So much of a file's other steps is drawn as well, newest first."""
MAX_UNPACKED_BYTES = 512 * 2**20
"""So much of them is unpacked. Any others are checked when someone opens them."""

DrawBoard = Callable[[dict[str, Any], bool], object]
"""Draws the board of a worded fight, for the GM or for players."""

_NAME = TextField("name", Text("Name"), maximum=limits.MAX_NAME, blank=False)
_LONG_NUMBER = re.compile(rb"[0-9]{13}")
_VOICES = Voice(GM_VIEWER), Voice(PUBLIC)


def opening_of(data: bytes) -> tuple[AnyRuleSet, AnyFight]:
    """The rule set of an exported encounter, and its fight as it stood in set-up."""
    encounter = archive.decode(data, EncounterFile).encounter
    with as_damage_of(encounter.name):
        head = encounter.fight_at(encounter.head)
        opening = head if head.phase == "setup" else encounter.before_it_began()
        _try_playing(encounter.rules, opening, lambda fight, gm: None)
    return encounter.rules, opening


def check_table(file: TableFile, draw: DrawBoard) -> None:
    with as_damage_of(file.name):
        _check_names(file.name, *(seat.name for seat in file.seats if seat.id != GM))
        seats = [seat.id for seat in file.seats]
        _require(archive.ArchivedSeat(GM, "") in file.seats, "the GM has no seat")
        _require(len(set(seats)) == len(seats), "two seats have one id")
        numbers = (int(seat[1:]) for seat in seats if seat != GM)
        _require(max(numbers, default=0) <= file.seats_given, "seats_given is too low")
        _require(file.current is None or file.current < len(file.encounters), "current is too high")
        for key, stored in file.house_rules.items():
            options = formats.load_house_rules(ruleset(key), stored)
            chosen = msgspec.convert(options, ruleset(key).options_type)
            _check_editable_values(chosen)
            _check_keys(options, chosen)
        for key, abilities in file.abilities.items():
            ruleset(key)
            for ability in abilities:
                _check_abilities([ability])
        entries = [*file.party, *file.library]
        _require(len({entry.id for entry in entries}) == len(entries), "two figures have one id")
        handouts = [picture.id for picture in file.pictures if picture.kind == "handout"]
        _require(file.handout in ("", *handouts), "the handout is missing")
    check_pictures(file.pictures)
    for entry in file.party:
        _check_saved_figure(entry, origin=entry.id)
    for entry in file.library:
        _check_saved_figure(entry, origin="")
    check_encounters(file.encounters, draw)
    homes = {entry.id: entry.ruleset for entry in file.party} | {e.id: "" for e in file.library}
    for encounter in file.encounters:
        for figure in encounter.fight_at(encounter.head).figures.values():
            if homes.get(figure.origin, encounter.ruleset) != encounter.ruleset:
                raise damaged(f"{figure.name} has the origin of another figure")


def check_pictures(archived: Sequence[ArchivedPicture]) -> None:
    """All but their `data`, which is read like an upload."""
    with as_damage_of("pictures"):
        _require(len({one.id for one in archived}) == len(archived), "two pictures have one id")
        for picture in archived:
            _require(picture.kind == "portrait" or not picture.by_player, "not a portrait")
            if picture.name:
                _check_names(picture.name)


def check_encounters(encounters: Sequence[ArchivedEncounter], draw: DrawBoard) -> None:
    unpacked = 0
    for encounter in reversed(encounters):
        with as_damage_of(encounter.name):
            rules = encounter.rules
            _check_names(encounter.name)
            if encounter.reference:
                # Every later step will need it, even if none in the file does.
                snapshots.inflate(encounter.reference)
            _require(1970 < encounter.created_at.year < 9999, "created_at is no likely date")
            numbers = (use.step for use in encounter.picture_uses)
            _require(max(numbers, default=0) < len(encounter.steps), "a picture's step is missing")
            _try_playing(rules, encounter.fight_at(encounter.head), draw)
            _try_drawing(rules, encounter.before_it_began(), draw)
            for step in reversed(encounter.steps):
                _check_numbers(bytes(step.events))
                _try_telling(rules, formats.load_events(bytes(step.events)))
                if unpacked < MAX_UNPACKED_BYTES:
                    plain = encounter.inflated(step)
                    fight = formats.load(rules, plain)
                    _check_picture_ids(pictures.held(fight))
                    if unpacked < VIEWED_BYTES:
                        _try_drawing(rules, fight, draw)
                    unpacked += len(plain)


@contextmanager
def as_damage_of(name: str) -> Iterator[None]:
    try:
        yield
    except (formats.FormatError, NotInstalled):
        raise
    except Exception as error:
        cause = error if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"[:200]
        raise damaged(Text("{name}: {cause}", name=name[:60], cause=cause)) from error


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _check_numbers(stored: bytes) -> None:
    """Far below 64 bits, so that their sums fit as well. A text may hold any digits."""

    def check(digits: str) -> None:
        _require(not _LONG_NUMBER.search(digits.encode()), "a number is far too large")

    if _LONG_NUMBER.search(stored):
        json.loads(stored, parse_int=check)


def _check_value(field: Field, value: object) -> None:
    Values([field], {field.name: value})
    # A form drops spaces before it counts, but this text is stored as it is.
    if isinstance(field, TextField):
        _require(len(str(value)) <= field.maximum, f"{field.name} is padded with spaces")


def _check_names(*names: str) -> None:
    for name in names:
        _check_value(_NAME, name)


def _check_picture_ids(ids: Iterable[str]) -> None:
    """Pages make addresses of them."""
    _require(all(re.match(archive.PICTURE_ID, one) for one in ids if one), "not a picture's id")


def _check_editable_values(struct: msgspec.Struct) -> None:
    for field in fields_of(struct):
        _check_value(field, field.default)


def _check_keys(stored: Mapping[str, object], struct: msgspec.Struct) -> None:
    """Reading ignores a misspelt key, and the database would keep whatever it holds."""
    unknown = sorted(stored.keys() - set(struct.__struct_fields__))
    _require(not unknown, f"unknown keys {unknown}")


def _check_abilities(abilities: Sequence[Ability]) -> None:
    """They have to be what their form would make of them."""
    written = ability_form.from_lines(ability_form.as_lines(abilities))
    typed = [msgspec.structs.replace(ability, app_names=()) for ability in abilities]
    _require(written == roster.with_all_uses(typed), "an ability is not as its form stores it")


def _check_figure(rules: AnyRuleSet, figure: Blueprint) -> None:
    sheet, health = roster.sheet_and_health(rules, figure)
    known = columns.of(rules)
    for key, value in columns.cells_of(rules, figure).items():
        _check_value(known[key].field, value)
    _check_editable_values(health)
    _check_abilities(figure.abilities)
    _check_picture_ids([figure.portrait_id])
    _check_keys(figure.sheet, sheet)
    _check_keys(figure.health or {}, health)
    _require(figure.seat is None or re.match(archive.SEAT_ID, figure.seat), "not a seat's id")


def _check_saved_figure(entry: ArchivedFigure, origin: str) -> None:
    with as_damage_of(entry.figure.name):
        _check_figure(ruleset(entry.ruleset), entry.upgraded())
        _require(entry.figure.origin == origin, "the origin does not match the id")


def _try_telling(rules: AnyRuleSet, events: Sequence[Event]) -> None:
    for voice in _VOICES:
        readable = [event for event in events if voice.viewer.is_gm or event.audience != "gm"]
        story.story([story.tell(rules, event, voice) for event in readable], voice)


def _try_drawing(rules: AnyRuleSet, fight: AnyFight, draw: DrawBoard) -> None:
    _check_numbers(formats.dump(fight))
    _check_picture_ids(pictures.held(fight))
    seats = [seat.id for seat in fight.seats]
    _require(GM in seats and all(re.match(archive.SEAT_ID, one) for one in seats), "bad seats")
    _require(len(fight.figures) <= roster.MAX_FIGURES, "too many figures")
    for key, figure in fight.figures.items():
        ids_fit = re.match(archive.IDENT, key) and re.match(archive.IDENT, figure.origin)
        _require(ids_fit and key == figure.id, "not a figure's id")
        _require(figure.mover in seats, "a figure's seat is missing")
    for voice in _VOICES:
        worded = voice.worded(fight_view(rules, fight, voice.viewer))
        if worded["board"] is not None:
            draw(worded, voice.viewer.is_gm)


def _try_playing(rules: AnyRuleSet, fight: AnyFight, draw: DrawBoard) -> None:
    _check_editable_values(fight.options)
    for figure in fight.figures.values():
        _check_figure(rules, roster.blueprint_of(figure))
        _require(len(figure.conditions) <= conditions.MAX_CONDITIONS, "too many conditions")
    for field in notes.fields(fight):
        _check_value(field, field.default)
    _require(len(fight.reserves) <= arrivals.MAX_RESERVES, "too many reserves")
    _require(roster.room(fight) >= 0, "too many figures")
    for reserve in fight.reserves:
        _check_figure(rules, reserve.blueprint)
        _require(re.match(archive.IDENT, reserve.id), "not a reserve's id")
        _require(not reserve.absence or reserve.absence.id == reserve.id, "not a reserve's id")
    for pending in fight.pending_abilities:
        _check_abilities([pending.ability])
    _try_drawing(rules, fight, draw)
    for prompt in play.prompts(rules, fight):
        fight.seat(prompt.seat)
        msgspec.json.encode(prompt_view(prompt, "", _VOICES[0]))
    dice = random.Random(0)
    for _ in range(TRIAL_ANSWERS):
        due = next(play.required(rules, fight), None)
        if due is None:
            _require(fight.phase != "running", "the fight waits for nobody")
            return
        answer = play.Answer(due.key, GM, {})
        fight = play.apply(rules, fight, answer, lambda sides: dice.randint(1, sides)).fight
        _try_drawing(rules, fight, draw)
