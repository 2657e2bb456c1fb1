import pickle
from contextlib import contextmanager

import pytest
from django.test import Client

from combat import background, rates
from combat.files.pictures import reader as pictures
from combat.files.rosters.workbooks import reader as workbooks
from combat.forecast import jobs, schedule
from combat.forecast.series import seeded_die
from combat.selectors import search, tables, talk
from combat.services import steps
from rules.basics.text import Refusal
from rules.registry import RULESETS
from tests.cast import Group
from tests.discord import Discord
from tests.rules.toy import TOY
from tests.web.browser import Browser
from tests.web.forecasts import forget_everything
from tests.workers import OnTheSpot


@pytest.fixture(autouse=True)
def _fresh_rates(db):
    rates.reset()


@pytest.fixture(autouse=True)
def _empty_caches():
    """Earlier tests' tables are rolled back, so a new table may draw the code of one of them."""
    tables._cache.clear()
    talk._cache.clear()
    search._cache.clear()


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(steps, "system_die", seeded_die("web"))


@pytest.fixture(autouse=True)
def _big_work_through_pickles(monkeypatch):
    """These tests start no worker process, but all that would travel to and from one has to fit."""

    def copied(value):
        return pickle.loads(pickle.dumps(value))

    def parts(function, args, kwargs):
        try:
            yield from map(copied, function(*args, **kwargs))
        except Refusal as refusal:
            raise copied(refusal) from None

    @contextmanager
    def stream(function, *args, **kwargs):
        yield parts(*copied((function, args, kwargs)))

    monkeypatch.setattr(background, "stream", stream)


@pytest.fixture(autouse=True)
def _files_without_a_process_each(monkeypatch):
    monkeypatch.setattr(pictures, "Worker", OnTheSpot)
    monkeypatch.setattr(workbooks, "Worker", OnTheSpot)


@pytest.fixture(autouse=True)
def _forecasts_only_when_a_test_plays_them(monkeypatch):
    monkeypatch.setattr(schedule, "_start_thread", lambda: None)
    forget_everything()


@pytest.fixture
def short_forecasts(monkeypatch):
    monkeypatch.setattr(jobs, "FIGHTS", 30)


@pytest.fixture
def group():
    return Group(Client())


@pytest.fixture
def toy(monkeypatch, group):
    """The group in a running snowball fight: Anna plays Pia, Ben plays Max. Both are members."""
    monkeypatch.setitem(RULESETS, TOY.key, TOY)
    group.gm.start("toy", "schoolyard")
    Browser(group.gm).add_heroes_to_party()
    return group


@pytest.fixture
def discord(settings):
    with Discord() as stand_in:
        settings.DISCORD_HOSTS = [stand_in.host]
        yield stand_in
