"""Whatever comes in, the reader gives figures or its own refusal; what goes out comes back."""

import csv
import io
import json
import re
import zipfile

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.files.rosters import cells, columns, writer
from combat.files.rosters.workbooks import reader as workbooks
from combat.site.languages import LANGUAGES, voice
from rules.basics.text import Refusal
from rules.engine.mechanics.roster import sample_blueprint
from rules.registry import RULESETS
from tests.rosters.reading import CLEAN, ROWS, read, read_encounters, say, workbook
from tests.rosters.test_improved_initiative import EXPORT, GHOUL
from tests.rosters.trackers import BOG_OGRE, FORD, NOTE
from tests.workers import OnTheSpot

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

WORKBOOK = workbook(A=ROWS)
ZONES = RULESETS["zones"]

edits = st.lists(
    st.tuples(st.integers(0, 10**4), st.integers(0, 4), st.binary(max_size=4)), max_size=4
)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([*GHOUL, "Value"]), inner),
    max_leaves=8,
)
typed = st.text("=+-@'\",;\t\n aä1", max_size=12).map(lambda text: "x" * (len(text) % 2) + text)


@pytest.fixture(autouse=True, scope="module")
def _workbooks_without_a_process_each():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workbooks, "Worker", OnTheSpot)
        yield


def edited(data, changes):
    for position, length, inserted in changes:
        at = position % (len(data) + 1)
        data = data[:at] + inserted + data[at + length :]
    return data


def gives_figures_or_a_message(content, key="zones"):
    try:
        roster = read(content, key)
    except Refusal as refused:
        reasons = [refused.reason]
    else:
        assert msgspec.json.encode(roster.figures) != b"[]"
        reasons = [reason for _, reason in roster.skipped]
    assert all(say(reason).encode() for reason in reasons)


@seeded
@given(st.binary() | st.text())
def test_arbitrary_input(content):
    gives_figures_or_a_message(content)


@pytest.mark.slow
@seeded
@given(st.sampled_from([CLEAN.encode(), json.dumps(EXPORT).encode(), WORKBOOK]), edits)
def test_a_good_file_with_bytes_changed(data, changes):
    gives_figures_or_a_message(edited(data, changes))


@pytest.mark.slow
@seeded
@given(edits)
def test_a_workbook_with_its_sheet_changed(changes):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, edited(old.read(name), changes if "sheet1" in name else []))
    gives_figures_or_a_message(file.getvalue())


@pytest.mark.slow
@seeded
@given(st.sampled_from(list(columns.of(ZONES))), st.text() | st.from_regex(r"[-+0-9.,dwx ]+"))
def test_any_cell_in_any_column(key, cell):
    text = io.StringIO()
    csv.writer(text).writerows([["name", "armour", key], ["Elk", "1", ""], ["Wolf", "1", cell]])
    gives_figures_or_a_message(text.getvalue())


@pytest.mark.slow
@seeded
@given(st.sampled_from(list(GHOUL)), any_json)
def test_any_json_in_a_creature(key, value):
    gives_figures_or_a_message(json.dumps({"Creatures.a": GHOUL | {key: value}}))


@pytest.mark.slow
@seeded
@given(st.lists(st.dictionaries(st.text(max_size=5), any_json, max_size=3), max_size=3))
def test_any_json_list(records):
    file = [{"name": "Elk", "hp": 9} | record for record in records]
    gives_figures_or_a_message(json.dumps(file), "initiative")


def gives_encounters_or_a_message(content):
    try:
        found = read_encounters(content)
    except Refusal as refused:
        say(refused).encode()
        return
    for encounter in found:
        assert encounter.participants or encounter.remarks
        figures = [(one.figure, one.tags) for one in encounter.participants]
        assert msgspec.json.encode([encounter.name, say(encounter.remarks), figures])


@pytest.mark.slow
@seeded
@given(edits)
def test_a_note_with_bytes_changed(changes):
    gives_encounters_or_a_message(edited(NOTE.encode(), changes))


@pytest.mark.slow
@seeded
@given(st.sampled_from([*FORD["Combatants"][0], *BOG_OGRE]), any_json)
def test_any_json_in_a_combatant(key, value):
    combatant = FORD["Combatants"][0] | {"StatBlock": BOG_OGRE | {key: value}, key: value}
    gives_encounters_or_a_message(json.dumps({"Combatants": [combatant]}))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", RULESETS.values(), ids=list(RULESETS))
def test_our_csv_imports_to_the_same_figures(rules, language):
    figures = [sample_blueprint(one, say(one.name), say(one.side)) for one in rules.samples]
    secrets = {"hidden": True, "shown_name": "-", "notes": "a;b\n„c“", "disclosure": "words"}
    figures[0] = msgspec.structs.replace(figures[0], name="Summe", count=7, **secrets)
    for separator in ",;":
        exported = writer.roster_csv(rules, figures, voice(language), separator)
        assert read(exported, rules.key) == (figures, [])


@pytest.mark.slow
@seeded
@given(typed, st.sampled_from(",;"))
def test_no_text_becomes_a_formula_under_either_separator_and_each_comes_back(text, separator):
    notes = columns.of(ZONES)["notes"].field.read(text)
    figure = msgspec.structs.replace(read(CLEAN).figures[0], notes=notes)
    exported = writer.roster_csv(ZONES, [figure], say, separator)
    for expected in ",;":
        for row in csv.reader(io.StringIO(exported.decode(), newline=""), delimiter=expected):
            assert not any(re.match(r"[-=+@]", one) and cells.number(one) is None for one in row)
    assert read(exported).figures == [figure]
