"""The checks on an archive never turn away a fight that was really played."""

import random
from datetime import UTC, datetime

import msgspec
import pytest

from combat.files import snapshots
from combat.files.archives import archive
from combat.files.archives.reseating import Reseating
from combat.files.archives.validation import check_encounters
from rules.engine.storage import formats
from rules.registry import RULESETS
from rules.testing.random_play import random_step
from rules.testing.table import Table


def as_step(fight, events=()):
    snapshot = archive.readable(snapshots.pack(fight))
    stored = msgspec.Raw(formats.dump(events))
    return archive.ArchivedStep(seat="gm", harmless=False, events=stored, snapshot=snapshot)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", RULESETS.values(), ids=list(RULESETS))
def test_every_state_of_random_play_passes_also_at_a_table_of_strangers(rules, seed):
    table, dice = Table(rules, next(iter(rules.examples)), seed=seed), random.Random(seed)
    opening = as_step(table.fight)
    for number in range(60):
        random_step(table, dice)
        if number % 5 or not table.outcome:
            continue
        played = archive.ArchivedEncounter(
            name="Random",
            ruleset=rules.key,
            with_party=False,
            created_at=datetime(2025, 1, 1, tzinfo=UTC),
            head=1,
            undone_by="",
            steps=[opening, as_step(table.fight, table.outcome.events)],
        )
        adopted = Reseating(played, {"Zoe": "s1"}, {}, "0123456789ab", {}).apply()
        check_encounters([played, adopted], lambda fight, gm: None)
        assert b'"s1"' not in formats.dump(adopted.fight_at(1))
