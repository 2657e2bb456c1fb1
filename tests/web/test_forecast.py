"""The verdict of a prepared encounter, and the schedule that plays it."""

import re
import threading

import pytest

from combat import limits
from combat.forecast import jobs, schedule
from combat.forecast.series import tallies
from rules.basics.figures import GM
from rules.engine import play
from rules.engine.fight import FightSeat
from rules.engine.tools.forecast import Tally
from rules.engine.tools.verdict import VERDICTS, verdict_of
from rules.registry import ruleset
from tests.server import ROOT, wait_until
from tests.web.browser import Browser
from tests.workers import OnTheSpot, die

START_THREAD = schedule._start_thread


@pytest.fixture(autouse=True)
def _short(monkeypatch):
    monkeypatch.setattr(jobs, "FIGHTS", 30)
    monkeypatch.setattr(schedule, "FIGHTS", 30)


@pytest.fixture
def duel(group):
    gm = Browser(group.gm)
    gm.submit("party/zones/new", {"value.name": "Mira", "value.stamina": 90, "value.skill": 5})
    builder = f"encounters/{gm.prepare('zones')}"
    gm.submit(f"{builder}/add", {"q": "goblin"})
    return gm, builder


def play_what_is_wanted():
    played = set()
    while job := schedule._take_next(patience=0):
        schedule._play_batch(OnTheSpot(), job)
        played.add(job)
    return played


def settled(gm, path):
    gm.read(path)
    play_what_is_wanted()
    page = gm.read(path)
    assert "data-pending" not in page
    return " ".join(re.sub("<[^>]+>", "", page).split())


def test_the_verdict_is_a_word_and_a_sentence_with_its_margin_and_its_party(duel, group):
    gm, builder = duel
    version = group.gm.version()
    assert "data-pending" in gm.read(f"{builder}/build")
    text = settled(gm, f"{builder}/build")
    assert (
        "Easy 30 fights, ±8 Rested, the party wins 100% of these fights, someone falls in 0%,"
        in text
    )
    assert "Easy 100% won, ±8" in settled(gm, "evening")
    assert group.gm.version() == version


def test_a_changed_encounter_never_shows_its_old_verdict(duel):
    gm, builder = duel
    settled(gm, f"{builder}/build")
    gm.submit(f"{builder}/add", {"q": "6 dragon"})
    assert "Easy" not in gm.read(f"{builder}/build") + gm.read("evening")
    assert "Deadly" in settled(gm, f"{builder}/build")


def test_the_party_is_rested_unless_the_gm_asks_for_it_as_it_is(duel, group):
    gm, builder = duel
    gm.submit(f"{builder}/add", {"q": "ogre"})
    gm.set_up("zones")
    group.gm.answer("set_health", "Mira", stamina=1)
    assert "Easy 30 fights" in settled(gm, f"{builder}/build")
    as_it_is = settled(gm, f"{builder}/build?party=now")
    assert "As it is now, the party wins" in as_it_is
    assert "Easy 30 fights" not in as_it_is


def test_newer_work_replaces_older_and_nothing_is_played_that_nobody_looks_at(duel):
    gm, builder = duel
    for _ in range(3):
        gm.submit(f"{builder}/add", {"q": "goblin"})
        gm.read(f"{builder}/build")
    assert len(play_what_is_wanted()) == 1
    gm.submit(f"{builder}/add", {"q": "goblin"})
    gm.read(f"{builder}/build")
    schedule._wanted.expire(schedule._wanted.timer() + schedule.WANTED_SECONDS)
    assert not play_what_is_wanted()


def test_a_verdict_still_holds_after_a_player_has_taken_a_seat(duel, group):
    gm, builder = duel
    settled(gm, f"{builder}/build")
    group.join("Cem")
    assert "data-pending" not in gm.read(f"{builder}/build")


def test_without_heroes_foes_or_attacks_the_builder_says_why_there_is_none(group):
    gm = Browser(group.gm)
    builder = f"encounters/{gm.prepare('melee')}/build"
    assert "needs heroes" in gm.read(builder)
    gm.submit("party/melee/new", {"value.name": "Mira"})
    assert "needs foes" in gm.read(builder)
    assert "resolves no attacks" in gm.read(f"encounters/{gm.prepare('initiative')}/build")
    assert not play_what_is_wanted()


def test_batches_give_the_same_result_as_one_series(monkeypatch):
    monkeypatch.setattr(jobs, "BATCH_SECONDS", 0)
    rules = ruleset("zones")
    fight = play.start(rules, [FightSeat(GM, "")], "forecast", example="high-priest")
    tally = None
    for expected in tallies(rules, fight, 5, jobs.SEED):
        tally = jobs.play_batch(jobs.job_for(fight), tally)
        assert tally == expected


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["dies", "takes too long"])
def test_a_forecast_whose_worker_fails_says_so_and_is_tried_again_later(duel, monkeypatch, fault):
    gm, builder = duel
    with monkeypatch.context() as patch:
        patch.setattr(schedule, "_start_thread", START_THREAD)
        if fault == "dies":
            patch.setattr(jobs, "play_batch", die)
        else:
            patch.setattr(limits, "MAX_FORECAST_SECONDS", 0)
        wait_until(lambda: "stopped before" in gm.read(f"{builder}/build"), "the failure")
        for thread in threading.enumerate():
            if thread.name == "forecast":
                thread.join()
    schedule._failed.expire(schedule._failed.timer() + schedule.RETRY_SECONDS)
    assert "Easy" in settled(gm, f"{builder}/build")


@pytest.mark.parametrize(
    ("win", "fall", "death", "word"),
    [
        (97, 14, 9, "easy"),
        *[(96, 0, 0, "fair"), (100, 15, 0, "fair"), (100, 10, 10, "fair"), (90, 49, 29, "fair")],
        *[(89, 0, 0, "hard"), (100, 50, 0, "hard"), (100, 30, 30, "hard"), (65, 100, 79, "hard")],
        *[(64, 0, 0, "deadly"), (100, 80, 80, "deadly")],
    ],
)
def test_the_thresholds(win, fall, death, word):
    tally = Tally(fights=100, party_wins=win, anyone_falls=fall, anyone_dies=death)
    assert verdict_of(tally).key == word


def test_the_guide_states_those_thresholds():
    guide = (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")
    for verdict in VERDICTS:
        shares = (verdict.win, verdict.fall, verdict.death)
        cells = [f"{share:.0%}" if share <= 1 else "" for share in shares]
        assert f"| {verdict.word} | {' | '.join(cells)} |".replace("|  |", "| |") in guide
