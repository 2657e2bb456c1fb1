"""An archive that is too new, too large, damaged or edited gets a message and changes nothing."""

import copy
import json
import random
from datetime import UTC, datetime

import msgspec
import pytest

from combat import limits
from combat.files.archives import archive
from combat.files.pictures.renditions import PORTRAIT_SIDE
from combat.files.rosters import columns
from combat.models import Encounter, Table
from combat.services.steps import STEP_OVERHEAD
from rules.basics.abilities import Ability
from rules.basics.figures import Blueprint
from rules.engine.editable import editables_of, fields_of
from rules.engine.fields import TextField
from rules.engine.mechanics.abilities import form as ability_form
from rules.registry import RULESETS
from tests.web.browser import Browser
from tests.web.test_archive import as_upload, each_ruleset, fighting, import_table, send_table

HEAD = "encounters.0.steps.-1.snapshot"
ODD = [None, True, -1, 0, 7, 10**30, 0.5, "", "s9", "gm", "\x00", "ä" * 3000, [], ["x"], {}]


def exported(group, key):
    Browser(group.gm).submit(f"library/{key}/new", {"value.name": "Troll"})
    fighting(group, key, steps=5)
    return json.loads(Browser(group.gm).read("export"))


def put(file, path, value):
    """`*` stands for the first key."""
    *way, last = path.split(".")
    for part in way:
        file = file[key_in(file, part)]
    file[key_in(file, last)] = value


def key_in(holder, part):
    return int(part) if isinstance(holder, list) else next(iter(holder)) if part == "*" else part


def paths(part, prefix=""):
    inner = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
    for key in inner:
        yield f"{prefix}{key}"
        yield from paths(part[key], f"{prefix}{key}.")


@pytest.mark.slow
def test_each_kind_of_damage_is_named_and_nothing_is_written(group):
    whole = exported(group, "zones")
    for path, value, message in [
        ("format", archive.FORMAT + 1, "newer version"),
        ("format", 0, "never was a format 0"),
        (f"{HEAD}.format", 2, "newer version"),
        ("kampftisch", "encounter", "holds one encounter"),
        ("name", "x" * 61, "at most 60 characters"),
        ("seats.1.id", "s2", "two seats have one id"),
        ("seats.0", {"id": "s7", "name": "Eve"}, "the GM has no seat"),
        ("seats_given", 2**63, "seats_given"),
        ("current", 1, "current is too high"),
        ("house_rules", {"zones": {"odds": 3}}, "odds"),
        ("library.0.figure.sheet.stamina", 10**9, "Troll: Stamina: Enter a whole number"),
        ("library.0.figure.notes", " " * 5000, "padded"),
        ("library.0.figure.sheet.armor", 3, "unknown keys ['armor']"),
        ("library.0.figure.count", 0, "How many"),
        ("party.0.id", "sample-1", "party[0].id"),
        ("encounters.0.ruleset", "chess", "is not installed on this server"),
        ("encounters.0.reference", "AAAA", "damaged"),
        ("encounters.0.reference", "", "damaged"),
        ("encounters.0.head", 99, "no step 99"),
        ("encounters.0.steps.1.snapshot", "AAAA", "damaged"),
        ("encounters.0.steps.1.events", [{"line": 3}], "damaged"),
        (f"{HEAD}.figures.*.seat", "s9", "seat is missing"),
        (f"{HEAD}.figures.*.sheet.damage", "1W0", "1 to 1000 sides"),
        ("encounters.0.steps.1.events.0.clock", 2**63, "far too large"),
        (f"{HEAD}.figures.*.hits_dealt", 2**63, "far too large"),
        (f"{HEAD}.state.stances", {}, "nothing was imported"),
    ]:
        file = copy.deepcopy(whole)
        put(file, path, value)
        reply = send_table(file)
        assert (reply.status_code, message in reply.json()["message"]) == (422, True), reply.json()
    assert Table.objects.count() == 1


@pytest.mark.parametrize(
    "data", [b"", b"Name;Ausdauer", b"\xff\xfe", b'{"kampftisch":', b'["kampftisch",' + b"[" * 9999]
)
def test_other_files_are_refused_on_both_routes(group, data):
    assert send_table(data).status_code == 422
    Browser(group.gm).submit("encounters/import", as_upload(data), status=422)
    assert (Table.objects.count(), Encounter.objects.count()) == (1, 0)


@pytest.mark.slow
def test_an_edit_that_makes_sense_is_taken(group):
    file = exported(group, "zones")
    put(file, f"{HEAD}.figures.*.name", "Alrik")
    put(file, f"{HEAD}.figures.*.notes", "[1234567890123456]")
    reformatted = json.dumps(file, indent=4, sort_keys=True).encode("utf-8-sig")
    assert import_table(reformatted).figure("Alrik")


@pytest.mark.slow
@each_ruleset
@pytest.mark.postgresql
def test_a_file_with_any_value_changed_is_refused_or_works_on_every_page(group, key):
    whole, dice, taken = exported(group, key), random.Random(5), 0
    for tried, path in enumerate(dice.sample(list(paths(whole)), 240)):
        # Most changes are refused, so it may take more than 60 until enough have been accepted.
        if tried >= 60 and taken > 5:
            break
        file = copy.deepcopy(whole)
        put(file, path, dice.choice(ODD))
        reply = send_table(file)
        assert reply.status_code in (204, 422), path
        if reply.status_code == 204:
            taken += 1
            client, here = reply.client, reply["HX-Redirect"].partition("/manage")[0]
            past = f"/encounters/{Encounter.objects.latest('pk').ident}"
            for page in "", "/screen", "/export", f"/party/{key}", f"/library/{key}", f"{past}/log":
                assert client.get(here + page).status_code == 200, (path, page)
    assert taken > 5


@pytest.mark.slow
def test_a_table_that_does_not_fit_leaves_nothing_behind(group, monkeypatch):
    file = exported(group, "zones")
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 3000)
    assert send_table(file).status_code == 413
    monkeypatch.setattr(archive, "MAX_FILE_BYTES", 3000)
    assert "An exported table" in send_table(file).json()["message"]
    assert (Table.objects.count(), Encounter.objects.count()) == (1, 1)


def longest(fields):
    """No character of a form's text takes more than four bytes, and no other value 20."""
    return {
        field.name: "🐉" * field.maximum if isinstance(field, TextField) else 10**19
        for field in fields
    }


def test_the_size_limit_holds_the_largest_table_that_can_be_exported():
    def size(part):
        return len(msgspec.json.encode(part)) + len(",")

    def entry_size(rules):
        values = longest(column.field for column in columns.of(rules).values())
        sheet = {key: values.pop(key) for key in editables_of(rules.sheet_type)}
        del values[columns.ABILITIES.name]
        ability = Ability(spent=99, **longest(ability_form.fields(ability_form.BLANK)))
        values["abilities"] = (ability,) * ability_form.MAX_ABILITIES
        health = longest(fields_of(rules.fresh_health(rules.sheet_type())))
        figure = Blueprint(sheet=sheet, health=health, seat="s" * 12, origin="o" * 16, **values)
        return size(archive.ArchivedFigure(id="i" * 16, ruleset="r" * 20, figure=figure))

    count = limits.MAX_PICTURES + limits.MAX_PLAYERS_PORTRAITS
    name, nothing = "🐉" * limits.MAX_NAME, msgspec.Raw(b"0")
    step = archive.ArchivedStep(
        seat="s" * 12, harmless=False, events=nothing, snapshot=archive.compact(b"0")
    )
    encounter = archive.ArchivedEncounter(
        name=name,
        ruleset="r" * 20,
        with_party=False,
        created_at=datetime.now(UTC),
        head=10**9,
        undone_by="s" * 12,
        opening=bytes(archive.MAX_OPENING_BYTES),
        steps=[],
        picture_uses=[archive.ArchivedUse("p" * 24, 10**9, False)] * 2 * count,
    )
    # Even noise with noisy transparency takes only about two bytes a pixel.
    portraits = limits.MAX_PLAYERS_PORTRAITS * 3 * PORTRAIT_SIDE**2
    picture = archive.ArchivedPicture(id="p" * 24, kind="portrait", name=name, data=b"0")
    pictures = (limits.MAX_TABLE_PICTURE_BYTES + portraits) * 4 / 3 + count * size(picture)
    # A table's size counts each step's events, packed snapshot and overhead. Base64 adds a third.
    assert size(step) <= STEP_OVERHEAD
    steps = limits.MAX_TABLE_BYTES * 4 / 3
    encounters = limits.MAX_ENCOUNTERS * (size(encounter) + archive.MAX_READABLE_BYTES)
    sizes = {key: entry_size(rules) for key, rules in RULESETS.items()}
    # The limit on bytes came with stat blocks, and must turn away no library from before them.
    assert limits.MAX_LIBRARY * max(sizes["melee"], sizes["zones"]) <= limits.MAX_LIBRARY_BYTES
    # It counts no entry's frame, and a portrait can be added to a library that is full.
    bare = Blueprint(name="", side="", sheet={})
    framed = archive.ArchivedFigure(id="i" * 16, ruleset="r" * 20, figure=bare, revision=999)
    frame = size(framed) - size(bare) + len("," + "p" * 24)
    library = limits.MAX_LIBRARY_BYTES + limits.MAX_LIBRARY * frame
    entries = library + limits.MAX_PARTY * max(sizes.values())
    seats = (limits.MAX_SEATS + 1) * size(archive.ArchivedSeat("s" * 12, name))
    house_rules_and_frame = 2**20
    total = steps + encounters + entries + seats + pictures + house_rules_and_frame
    assert total <= archive.MAX_FILE_BYTES


@each_ruleset
def test_the_opening_of_every_example_fits_its_limit_at_a_full_table(group, key):
    for number in range(limits.MAX_SEATS - 2):
        group.join(f"{number}".ljust(limits.MAX_NAME, "ß"))
    for example in RULESETS[key].examples:
        group.gm.start(key, example)
    openings = Encounter.objects.values_list("opening", flat=True)
    assert 0 < max(map(len, openings)) <= archive.MAX_OPENING_BYTES


@pytest.mark.slow
def test_a_log_that_screens_could_not_tell_is_refused(group):
    file = exported(group, "zones")
    turn = "GM"
    for _ in range(300):
        turn = {"type": "phrase", "kind": "change", "facts": {"what": turn}}
    file["encounters"][0]["steps"][-1]["events"][0]["turn"] = turn
    assert send_table(file).status_code == 422
