"""The verdict of a prepared encounter, and the schedule that plays it."""

import re
import threading

import pytest

from combat import limits
from combat.forecast import jobs, schedule
from combat.forecast.series import tally_of
from rules.basics.figures import GM
from rules.engine import play
from rules.engine.danger.forecast import Tally
from rules.engine.danger.verdict import VERDICTS, severity, verdict_of
from rules.engine.fight import FightSeat
from rules.registry import ruleset
from tests.server import ROOT, wait_until
from tests.web.browser import Browser
from tests.web.forecasts import play_what_is_wanted, settled
from tests.workers import Doomed

START_THREAD = schedule._start_thread


pytestmark = pytest.mark.usefixtures("short_forecasts")


@pytest.fixture
def duel(group):
    gm = Browser(group.gm)
    gm.submit("party/zones/new", {"value.name": "Mira", "value.stamina": 90, "value.skill": 5})
    builder = f"encounters/{gm.prepare('zones')}"
    gm.submit(f"{builder}/add", {"q": "goblin"})
    return gm, builder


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
    assert "verdict easy" not in gm.read(f"{builder}/build") + gm.read("evening")
    assert "Deadly 30 fights" in settled(gm, f"{builder}/build")


def test_the_party_is_rested_unless_the_gm_asks_for_it_as_it_is(duel, group):
    gm, builder = duel
    gm.submit(f"{builder}/add", {"q": "ogre"})
    gm.set_up("zones")
    group.gm.answer("set_health", "Mira", stamina=1)
    assert "Easy 30 fights" in settled(gm, f"{builder}/build")
    as_it_is = settled(gm, f"{builder}/build?party=now")
    assert "As it is now, the party wins" in as_it_is
    assert "Easy 30 fights" not in as_it_is


def test_the_next_encounter_is_rated_for_the_party_as_it_will_begin(duel, group):
    gm, builder = duel
    gm.submit(f"{builder}/add", {"q": "ogre"})
    assert "As they are now" not in settled(gm, f"{builder}/build")
    wounding = gm.set_up("zones")
    group.gm.answer("set_health", "Mira", stamina=1)
    gm.submit(f"encounters/{wounding}/delete")
    assert "As they are now" in settled(gm, f"{builder}/build")
    evening = settled(gm, "evening")
    assert ("not fully rested" in evening, "Easy" in evening) == (True, False)

    gm.submit(f"{builder}/rest", {"rest": "short"})
    evening = settled(gm, "evening")
    assert ("not fully rested" in evening, "Easy" in evening) == (False, True)
    assert "Easy 30 fights" in settled(gm, f"{builder}/build?party=now")


def test_a_planned_rest_that_leaves_wounds_is_named_in_the_builder(group):
    gm = Browser(group.gm)
    gm.submit("party/melee/new", {"value.name": "Mira"})
    gm.set_up("melee")
    group.gm.answer("adjust", figures=[group.gm.figure("Mira")["id"]], amount="300")
    builder = f"encounters/{gm.prepare('melee')}"
    gm.submit(f"{builder}/add", {"q": "orc"})
    gm.submit(f"{builder}/rest", {"rest": "breather"})
    assert "After the planned rest, the party wins" in settled(gm, f"{builder}/build?party=now")


def test_a_verdict_says_that_hidden_foes_wait(duel, group):
    gm, builder = duel
    assert "foes mostly wait" not in settled(gm, f"{builder}/build") + settled(gm, "evening")
    gm.submit(f"{builder}/open")
    group.gm.answer("add_figures", name="Lurker", hidden=True)
    assert "foes mostly wait" in settled(gm, f"{builder}/build")
    assert "foes mostly wait" in settled(gm, "evening")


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
    job = jobs.Forecast(rules.key, jobs.snapshot_of(fight))
    tally = None
    for played in range(1, 6):
        tally, _ = job.play_batch(tally)
        assert tally == tally_of(rules, fight, jobs.SEED, range(played))


def test_a_clear_case_stops_as_soon_as_its_margin_is_small_enough(duel, monkeypatch):
    monkeypatch.setattr(jobs, "FIGHTS", 1000)
    gm, builder = duel
    fights = int(re.search(r"Easy (\d+) fights, ±3 ", settled(gm, f"{builder}/build"))[1])
    assert Tally(fights - 1).margin(0) > jobs.VERDICT_MARGIN >= Tally(fights).margin(0)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["dies", "takes too long"])
def test_a_forecast_whose_worker_fails_says_so_and_is_tried_again_later(duel, monkeypatch, fault):
    gm, builder = duel
    with monkeypatch.context() as patch:
        patch.setattr(schedule, "_start_thread", START_THREAD)
        if fault == "dies":
            patch.setattr(schedule, "Worker", Doomed)
        else:
            patch.setattr(limits, "MAX_FORECAST_SECONDS", 0)
        wait_until(lambda: "stopped before" in gm.read(f"{builder}/build"), "the failure")
        for thread in threading.enumerate():
            if thread.name == "forecast":
                thread.join()
    schedule._failed.expire(schedule._failed.timer() + schedule.RETRY_SECONDS)
    assert "Easy 30 fights" in settled(gm, f"{builder}/build")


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
    assert severity(tally) == pytest.approx(VERDICTS[word].level + 0.5, abs=0.501)


def test_the_guide_states_those_thresholds():
    guide = (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")
    for verdict in list(VERDICTS.values())[1:]:
        shares = (verdict.win, verdict.fall, verdict.death)
        cells = [f"{share:.0%}" if share <= 1 else "" for share in shares]
        assert f"| {verdict.word} | {' | '.join(cells)} |".replace("|  |", "| |") in guide
