"""Opening any of the GM's editing forms, and saving it as a browser would, changes nothing."""

import random
from urllib.parse import quote

import pytest

from combat.models import Encounter, Entry, Step, Table
from combat.selectors import tables
from rules.engine.editable import fields_of
from rules.engine.fields import ChoiceField, FlagField, NumberField
from rules.registry import RULESETS
from tests.web.browser import Browser
from tests.web.forms import Forms
from tests.web.test_table_play import CURSE

EXAMPLES = {"melee": "five-orcs", "zones": "high-priest"}
EDITING = {"settings", "edit_figure", "set_health", "give_figure"}
EDITING |= {"edit_ability", "notes", "reserve", "absent_seats", "absent_figure"}
TEXTS = ["Jäger", '"Red" <b>Jack</b> & co', "a  b", "=1+1", "שלום"]


def any_figure(rules, chance):
    form = {"value.notes": "\n\n".join(chance.sample(TEXTS, 2))}
    for name in ("side", "shown_name"):
        form[f"value.{name}"] = chance.choice(TEXTS)
    for field in fields_of(rules.sheet_type()):
        if isinstance(field, NumberField):
            form[f"value.{field.name}"] = chance.randint(field.minimum, field.maximum)
        elif isinstance(field, FlagField):
            form[f"flag.{field.name}"] = chance.choice(["on", "off"])
        elif isinstance(field, ChoiceField):
            form[f"value.{field.name}"] = chance.choice(field.choices()).value
    form["flag.hidden"] = chance.choice(["on", "off"])
    form["value.seat"] = chance.choice(["gm", "s1"])
    form["value.disclosure"] = chance.choice(["default", "none", "words"])
    return form


def stored():
    return [
        list(Table.objects.values("name", "locked", "house_rules")),
        list(Encounter.objects.order_by("pk").values("name", "head")),
        list(Entry.objects.order_by("pk").values("blueprint")),
        Step.objects.count(),
    ]


def editing_pages(key):
    yield "manage", "/name"
    for row in Encounter.objects.filter(phase="setup"):
        yield f"encounters/{row.ident}/build", "/name"
    for entry in Entry.objects.all():
        yield f"{'party' if entry.party else 'library'}/{key}/{entry.ident}", entry.ident
        for ability in entry.blueprint["abilities"]:
            yield f"abilities/{key}/{entry.ident}?name={quote(ability['name'])}", entry.ident
    table = Table.objects.get()
    encounter = tables.current(table.code, table.version).encounter
    for prompt in encounter.prompts():
        if prompt.kind in EDITING:
            yield f"prompts/{encounter.tokens.handle(prompt)}", "/answer"


@pytest.mark.slow
@pytest.mark.parametrize("key", EXAMPLES)
def test_a_form_that_is_saved_untouched_changes_nothing(group, settings, key):
    settings.ANSWERS_PER_MINUTE = 0
    gm, chance = Browser(group.gm), random.Random(key)
    group.gm.start(key, EXAMPLES[key])
    gm.add_heroes_to_party()
    group.gm.play_defaults(4)
    gm.submit("manage/name", {"name": chance.choice(TEXTS)})
    for name in chance.sample(TEXTS, 4):
        for place in ("party", "library"):
            gm.submit(
                f"{place}/{key}/new", any_figure(RULESETS[key], chance) | {"value.name": name}
            )
    latest = Entry.objects.latest("pk").ident
    gm.submit(f"abilities/{key}/{latest}", CURSE)
    gm.submit("pick", {"item": latest})
    group.gm.answer("add_figures", name="Rider", arrives=9)
    group.gm.answer("notes", notes="\n\n".join(TEXTS), reminders="3. Thunder")

    gm.prepare(key, chance.choice(TEXTS))

    before = stored()
    for page, ending in editing_pages(key):
        ((address, form),) = [one for one in Forms(gm.read(page)).found if ending in str(one[0])]
        gm.submit(address, form)
        assert stored() == before, page
