"""The button of every required prompt says what it will do, and fits a phone."""

import random

import pytest

from combat.site.languages import LANGUAGES, voice
from rules.basics.figures import GM, GM_VIEWER
from rules.basics.text import Text
from rules.engine.fields import ChoiceField
from rules.engine.views.prompt_views import default_in_words
from rules.registry import RULESETS
from rules.testing.random_play import random_step
from rules.testing.table import Table
from rules.zones.moves.actions import ACTIONS
from tests.rules.melee.field import Field, example_of_the_source
from tests.rules.zones.scene import Scene

MAX_DEED = 28
EXAMPLES = [(rules, example) for rules in RULESETS.values() for example in rules.examples]
say = voice("en", GM_VIEWER)


def without_names(text):
    facts = {}
    for name, fact in text.facts.items():
        facts[name] = without_names(fact) if name == "deed" else ""
    return Text(text.template, **facts)


def check_length(text):
    for language in LANGUAGES:
        words = voice(language, GM_VIEWER)(without_names(text))
        assert len(words) <= MAX_DEED, words


def buttons(prompt):
    """All that the prompt's button can say."""
    deciding = []
    for field in prompt.form:
        if isinstance(field, ChoiceField) and any(choice.deed for choice in field.offered()):
            deciding.append(field)
    assert len(deciding) <= 1, prompt.kind
    return [choice.deed for choice in deciding[0].offered()] if deciding else [prompt.submit]


@pytest.mark.parametrize(("rules", "example"), EXAMPLES, ids=[one[1] for one in EXAMPLES])
@pytest.mark.parametrize("seed", range(3))
def test_every_required_prompt_has_a_short_deed_or_submit(rules, example, seed):
    table, chance = Table(rules, example, seed=seed, auto_rolls=False), random.Random(seed)
    for _ in range(150):
        for prompt in table.required():
            for text in buttons(prompt):
                assert text, prompt.kind
                assert say(text) not in ("Roll", "Do it", "Confirm", "Save"), prompt.kind
                check_length(text)
        random_step(table, chance, optional=0.1)


@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_every_action_of_a_zone_fight_has_a_short_deed_that_names_its_aim(action):
    check_length(action.deed_at(""))
    assert ("Orc" in say(action.deed_at("Orc"))) == (action.aimed_at != "nothing")


def test_a_tap_on_a_foe_attacks_it_and_one_on_a_zone_goes_there():
    scene = Scene(ada={"weapons": "Knife 1d4"}).foe().begin()
    choices = scene.prompt("action", "Ada").form[0].offered()
    at_orc = [say(one.deed) for one in choices if one.figure == scene.id("Orc")]
    assert at_orc[:3] == ["Attack Orc", "Attack Orc (Knife)", "Flank Orc"]
    at_hall = [say(one.deed) for one in choices if one.area == scene.zone("Hall")]
    assert at_hall == ["Go to Hall", "Bar the way to Hall"]
    assert [say(one.deed) for one in choices if one.figure == scene.id("Bo")] == ["Protect Bo"]


def test_an_area_ability_is_aimed_at_the_boards_zones():
    scene = Scene().foe(at="Hall")
    scene.answer("add_ability", "Ada", name="Fire", targets="area", range=1, health="-3")
    fields = {field.name: field for field in scene.begin().prompt("action", "Ada").form}
    assert [one.area for one in fields["ability_0_aim"].offered()] == [scene.zone("Hall")]
    assert default_in_words(scene.prompt("action", "Ada"), say) == "Use Fire"


def test_the_default_in_words_is_the_deed_or_else_the_button():
    scene = Scene().foe(count=2).begin(GM)
    assert default_in_words(scene.prompt("order_many"), say) == "Give the orders as proposed"
    assert default_in_words(scene.prompt("action"), say) == "Attack Ada"
    assert default_in_words(Field().begin().prompt("formation"), say) == "Roll for formation"
    assert default_in_words(example_of_the_source("Heroes").prompt("attack"), say) == "Strike Orc 1"
