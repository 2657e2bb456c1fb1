"""A cause is told before what it causes, whichever rule set has logged it."""

import pytest

from rules.basics.figures import GM_VIEWER
from rules.engine.mechanics.abilities import using
from rules.engine.views import story, summing_up
from rules.engine.views.telling import Telling
from rules.engine.views.voice import Voice
from rules.testing import Table
from tests.rules.toy import SOAKED, TOY

VOICE = Voice(GM_VIEWER)


@pytest.fixture
def table():
    made = Table(TOY, "schoolyard")
    made.answer("begin")
    return made


def two_blows(table, cause):
    def change(draft):
        for doer, target in (("Snowman 1", "Pia"), ("Snowman 2", "Max")):
            draft.log(cause(table.figure(doer)))
            draft.change_health(draft.fight.figures[table.id(target)], -1)

    table.amend(change)
    return [story.tell(table.rules, event, VOICE) for event in table.outcome.events]


def test_harm_is_not_folded_with_that_of_an_earlier_cause(table):
    events = two_blows(table, lambda figure: using.USES(figure=figure, ability="Icicle"))
    assert [one.text for one in story.story(events, VOICE)] == [
        "Snowman 1 uses Icicle.",
        "Pia takes 1 damage (2 → 1).",
        "Snowman 2 uses Icicle.",
        "Max takes 1 damage (2 → 1).",
    ]


def test_a_caption_names_only_those_causes_that_are_abilities(table, monkeypatch):
    monkeypatch.setattr(TOY, "tellings", {SOAKED.kind: Telling("cause")})
    events = two_blows(table, lambda figure: SOAKED(figure=figure))
    caption = summing_up.caption(summing_up.last_news(events), VOICE, room=200)
    assert [one.text for one in caption] == ["Max and Pia take 1 damage."]
