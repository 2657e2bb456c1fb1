import threading
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from combat import limits
from combat.forecast import jobs
from combat.forecast.series import tallies
from combat.models import Encounter, Forecast
from combat.selectors.forecasts import MAX_SILENCE_SECONDS
from combat.services import forecasts
from rules.basics.figures import GM
from rules.engine import play
from rules.engine.fight import FightSeat
from rules.engine.storage import formats
from rules.registry import ruleset
from tests.server import wait_until
from tests.web.browser import Browser
from tests.workers import OnTheSpot, die

# The thread that stores a forecast's progress has its own connection.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def duel(group):
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Mira", player=True, stamina=9, skill=2)
    group.gm.answer("add_figures", name="Rat", stamina=1, minor=True)
    yield Browser(group.gm), f"encounters/{Encounter.objects.get().ident}/forecast"
    for thread in threading.enumerate():
        if thread.name == "forecast":
            thread.join()


@pytest.mark.slow
def test_a_forecast_plays_a_thousand_fights_and_as_many_with_one_foe_more(duel, group):
    gm, address = duel
    before = group.gm.state()
    gm.submit(address)
    wait_until(lambda: not Forecast.objects.get().running, "the forecast", 120)
    page = gm.read(address)
    assert "After 1000 fights" in page
    assert "Mira falls" in page
    assert "+1 Rat" in page
    assert "−1 Rat" not in page
    assert "Stopped early" not in page
    assert group.gm.state() == before
    group.gm.answer("add_figures", name="Rat")
    assert "has changed since" in gm.read(address)


def test_a_forecast_needs_two_sides(duel, group):
    gm, address = duel
    group.gm.answer("remove_figure", "Rat")
    assert "two sides" in gm.submit(address, status=422).json()["message"]


def test_a_busy_server_says_so(duel, monkeypatch):
    gm, address = duel
    monkeypatch.setattr(forecasts, "_workers", SimpleNamespace(acquire=lambda timeout: False))
    assert "busy" in gm.submit(address, status=429).json()["message"]


@pytest.fixture
def short(monkeypatch):
    """Three fights, and no process."""
    monkeypatch.setattr(forecasts, "Worker", OnTheSpot)
    monkeypatch.setattr(forecasts, "FIGHTS", 3)
    monkeypatch.setattr(jobs, "FIGHTS", 3)


def finished_forecast(gm, address):
    gm.submit(address)
    wait_until(lambda: not Forecast.objects.get().running, "the forecast", 120)


def test_batches_give_the_same_result_for_a_seed_as_one_series(monkeypatch):
    monkeypatch.setattr(jobs, "BATCH_SECONDS", 0)
    rules = ruleset("zones")
    fight = play.start(rules, [FightSeat(GM, "")], "forecast", example="high-priest")
    progress, variants = jobs.prepare("zones", formats.dump(fight), 7)
    tally = progress.tallies[0]
    for expected in tallies(rules, fight, 5, 7):
        tally = jobs.play_batch("zones", variants[0], 7, tally)
        assert tally == expected


@pytest.mark.slow
def test_a_forecast_whose_worker_dies_or_takes_too_long_says_that_it_stopped(duel, monkeypatch):
    gm, address = duel
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "prepare", die)
        finished_forecast(gm, address)
    assert "stopped before it had a result" in gm.read(address)
    monkeypatch.setattr(limits, "MAX_FORECAST_DURATION", timedelta(0))
    finished_forecast(gm, address)
    assert "stopped before it had a result" in gm.read(address)


@pytest.mark.usefixtures("short")
def test_a_forecast_is_out_of_date_when_another_step_has_taken_the_place_of_its_own(duel, group):
    gm, address = duel
    finished_forecast(gm, address)
    assert "has changed since" not in gm.read(address)
    group.gm.undo()
    group.gm.answer("add_figures", name="Troll", count=4)
    assert "has changed since" in gm.read(address)


def test_a_forecast_whose_server_was_lost_says_that_it_stopped(duel):
    gm, address = duel
    Forecast.objects.create(encounter=Encounter.objects.get(), step=0)
    assert "Cancel" in gm.read(address)
    Forecast.objects.update(started_at=timezone.now() - timedelta(seconds=MAX_SILENCE_SECONDS))
    assert "stopped before it had a result" in gm.read(address)


@pytest.mark.usefixtures("short")
def test_a_forecast_still_holds_after_a_player_has_taken_a_seat(duel, group):
    gm, address = duel
    finished_forecast(gm, address)
    group.join("Cem")
    assert "has changed since" not in gm.read(address)
    # The order of the seats that play is the order of turns.
    group.gm.answer("give_figure", "Mira", seat="s1")
    finished_forecast(gm, address)
    gm.submit("seats/s1/move", {"places": -1})
    assert "has changed since" in gm.read(address)
