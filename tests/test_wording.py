"""Sentences hold for any name and any number."""

import re

import pytest

from combat.site.languages import catalogue, voice
from rules.engine.views import fight_views
from scripts import translations
from tests.rules.initiative.scene import Scene

NAMES = (
    "figures?|foes?|ally|lone|many|targets?|attacker|aim|ward|wielder|members|names?|seat|ability"
)
NAME = re.compile(rf"\{{(?:{NAMES})\}}|%\((?:{NAMES})\)s")
# After these, a name is quoted, begins a clause or a list, or is in the nominative anyway.
UNDECLINED = re.compile(
    r"(„|[:,.–×] |\(|\b(als|bis|greifen|greift|höher|lauert|Nur|pariert|sich|tut) )$"
)
COUNTED = re.compile(r"[{(](count|total|amount|n)(\}|\)s) (\w+ )?(?!this)[a-z]{3,}s\b")
NEVER_ONE = (
    "up to {count} zones",
    "{count} times",
    "%(count)s fights, ±",
    "A table holds at most",
    "Defaults heal those",
    "Playing on stops after",
    "There are {count} sides",
    "This position takes at least",
    "{count} groups form",
    "{done} of {count} fights",
    "{figure} is healed {count} times",
    "{figure} is hit {count} times",
    "“Recently deleted” holds at most",
)


@pytest.fixture(scope="module")
def english_texts():
    listed = [message for area in translations.AREAS for message in translations.extracted(area)]
    return [message.id for message in listed if message.id]


def would_be_declined(english, german):
    """Nobody can decline “Schwarzer Baron” for the app, so a name stays in the nominative."""
    for gap in NAME.finditer(german):
        before, after = german[: gap.start()], german[gap.end() :]
        if after.startswith(" Figuren"):
            # Here the gap is a number.
            continue
        is_command = not NAME.match(english) and re.search(r" [a-zäöü]+[elr]n$", after)
        if not before and is_command and not after.startswith(":"):
            return True
        if before and not UNDECLINED.search(before):
            return True
    return False


@pytest.mark.slow
def test_german_never_needs_a_name_in_another_case(english_texts):
    wrong = []
    for english in english_texts:
        if isinstance(english, str):
            forms = [(english, catalogue("de").gettext(english))]
        else:
            forms = [(english[0], catalogue("de").ngettext(*english, n)) for n in (1, 2)]
        wrong += [german for source, german in forms if would_be_declined(source, german)]
    assert wrong == []


def test_a_text_with_a_number_of_things_has_a_singular(english_texts):
    single = [text for text in english_texts if isinstance(text, str)]
    assert [one for one in single if COUNTED.search(one) and not one.startswith(NEVER_ONE)] == []


@pytest.mark.parametrize(
    ("language", "condition", "lines"),
    [
        ("en", "Haste", ["Orc gains a condition: Haste.", "Orc loses a condition: Haste."]),
        (
            "de",
            "schläft",
            ["Orc erhält einen Zustand: schläft.", "Orc verliert einen Zustand: schläft."],
        ),
    ],
)
def test_a_condition_can_be_any_kind_of_word(language, condition, lines):
    scene = Scene(Orc=5)
    scene.answer("add_condition", "Orc", text=condition)
    scene.answer("lift_condition", "Orc")
    assert [fight_views.log_line(one, voice(language)).text for one in scene.events[-2:]] == lines
