"""Screens learn of a write only once it is committed, and see what any other process would read."""

import pytest
from django.db import transaction

from combat.live import doorbell
from combat.models import Table
from combat.selectors import tables
from combat.services import writing
from combat.site.languages import voice
from rules.basics.figures import GM_VIEWER, PUBLIC

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def rings(group, monkeypatch):
    heard = []
    monkeypatch.setattr(doorbell, "ring", lambda code, version: heard.append(version))
    return heard


def test_a_write_is_published_after_the_outermost_commit(group, rings):
    with transaction.atomic():
        with writing.locked(group.code) as write:
            write.table_fields["name"] = "Renamed"
        assert (rings, tables.cached(group.code, write.version)) == ([], None)
    assert rings == [write.version]
    assert tables.cached(group.code, write.version).name == "Renamed"


def test_a_write_that_is_rolled_back_is_never_published(group, rings):
    with transaction.atomic():
        with writing.locked(group.code) as write:
            write.table_fields["name"] = "Renamed"
        transaction.set_rollback(True)
    assert (rings, tables.cached(group.code, write.version)) == ([], None)


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "example"), [("melee", "five-orcs"), ("zones", "high-priest")])
def test_the_writer_leaves_the_state_that_a_reader_would_load(group, ruleset, example):
    def told(encounter, events, gm):
        say = voice("en", GM_VIEWER if gm else PUBLIC)
        return [(event.told(encounter.rules, say, "en"), event.seat) for event in events]

    def comparable(table):
        encounter = table.encounter
        return {
            "fight": encounter.fight,
            "steps": (encounter.last_step, encounter.next_step),
            "tokens": [encounter.tokens.token(prompt) for prompt in encounter.prompts()],
            "GM's log": told(encounter, encounter.log.for_gm, gm=True),
            "players' log": told(encounter, encounter.log.for_players, gm=False),
        }

    group.gm.start(ruleset, example)
    for turn in range(1, 13):
        if turn % 3:
            group.gm.play_defaults(1)
        else:
            group.gm.undo()
        row = Table.objects.get(code=group.code)
        written = tables.cached(row.code, row.version)
        tables.forget(row.code)
        assert comparable(written) == comparable(tables.current(row.code, row.version))
