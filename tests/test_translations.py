import re
from collections import defaultdict

import pytest

from combat.site.languages import catalogue
from scripts import translations

GAP = re.compile(r"\{\w+\}|%\(\w+\)s")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("area", translations.AREAS)
def test_every_text_has_its_german_with_the_same_gaps_and_none_is_left_over(area):
    stored = {message.id: message.string for message in translations.stored(area) if message.id}
    assert set(stored) == {message.id for message in translations.extracted(area) if message.id}
    for english, german in stored.items():
        assert all(forms(german)), english
        assert set(GAP.findall(forms(german)[-1])) == set(GAP.findall(forms(english)[-1])), english


def test_one_english_text_has_one_german_text_and_it_is_compiled():
    germans = defaultdict(set)
    for area in translations.AREAS:
        for message in translations.stored(area):
            if message.id and not message.pluralizable:
                germans[message.id].add(message.string)
    compiled = catalogue("de")
    assert {one: all_ for one, all_ in germans.items() if all_ != {compiled.gettext(one)}} == {}
