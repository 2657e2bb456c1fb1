"""The GM's gauge, on the dashboard and as JSON."""

import re

import pytest
from django.test import Client

from combat.forecast import schedule
from combat.forecast.series import seeded_die
from combat.models import Encounter
from combat.selectors import course
from combat.services import steps
from combat.workers import WorkerDied
from tests.cast import Group, call
from tests.web.browser import Browser
from tests.web.channels import Feed
from tests.web.forecasts import forget_everything, play_what_is_wanted, settled, settled_html
from tests.web.test_secrets import everything_seen
from tests.workers import OnTheSpot

pytestmark = pytest.mark.usefixtures("short_forecasts")


def begin_a_duel(group):
    gm = group.gm
    gm.start("zones")
    gm.answer("add_figures", name="Mira", seat=group.anna.seat, player=True, stamina=90, skill=5)
    gm.answer("add_figures", name="Rat", stamina=3)
    gm.answer("begin")


def bring_ogres(group, **more):
    ogre = {"stamina": 400, "damage": "6d6", "skill": 4, "morale": 12}
    group.gm.answer("add_figures", name="Ogre", count=4, **ogre, **more)


@pytest.fixture
def gm(group):
    begin_a_duel(group)
    return Browser(group.gm)


def danger(person):
    return call(person.http, "GET", f"/tables/{person.code}/danger", key=person.key)


def has_no_figure(gm):
    reply = gm.get(gm.address("gauge"))
    return reply.status_code == 202 and not reply.content


def test_it_follows_a_step_and_its_undo_and_shows_no_figure_that_is_not_the_present_one(gm, group):
    assert has_no_figure(gm)
    assert settled(gm, "gauge").startswith("99% ±8 At the start: 99%.")
    bring_ogres(group)
    assert has_no_figure(gm)
    assert settled(gm, "gauge").startswith("1% ±8 down from 99% At the start: 99%.")
    group.gm.undo()
    assert f'data-version="{group.gm.version()}"' in gm.read("gauge")
    assert settled(gm, "gauge").startswith("99% ±8 At the start")


def test_a_step_that_is_played_anew_has_its_own_point_in_the_course(gm, group):
    def line():
        return re.search(r'<polyline.*points="(.*?)"', settled_html(gm, "gauge"))[1]

    def two_steps(first):
        first()
        group.gm.answer("free_roll")
        return line()

    with_ogres = two_steps(lambda: bring_ogres(group))
    group.gm.undo()
    group.gm.undo()
    with_a_mouse = two_steps(lambda: group.gm.answer("add_figures", name="Mouse", stamina=1))
    assert [float(spot.split(",")[1]) > 100 for spot in with_ogres.split()][-2:] == [True, True]
    assert all(float(spot.split(",")[1]) < 20 for spot in with_a_mouse.split())


def test_after_a_restart_there_is_no_figure_and_then_the_same(gm):
    before = settled(gm, "gauge")
    forget_everything()
    course._points.clear()
    assert has_no_figure(gm)
    assert settled(gm, "gauge") == before


def test_a_killed_worker_leaves_no_old_figure_and_the_page_goes_on_asking(gm, group):
    class Killed(OnTheSpot):
        def run(self, *job, seconds):
            raise WorkerDied

    settled(gm, "gauge")
    bring_ogres(group)
    assert has_no_figure(gm)
    assert danger(group.gm).status == 202
    while job := schedule._wanted and schedule._take_next(patience=0):
        with pytest.raises(WorkerDied):
            schedule._play_batch(Killed(), job)
    page = gm.read("gauge")
    assert ("stopped before" in page, "data-pending" in page, "%" in page) == (True, True, False)
    assert danger(group.gm).status == 202
    schedule._failed.clear()
    assert settled(gm, "gauge").startswith("1%")


def test_only_the_newest_step_is_played_and_only_while_the_gm_looks(gm, group):
    group.gm.play_defaults(1)
    assert not play_what_is_wanted()
    for _ in range(3):
        bring_ogres(group)
        assert has_no_figure(gm)
    assert len(play_what_is_wanted()) == 1


def test_a_way_out_is_offered_with_its_effect_once_the_chance_is_low_and_is_one_step(gm, group):
    assert "Ways out" not in settled(gm, "gauge")
    bring_ogres(group, arrives=2)
    assert "Reserves stay away: 4 × Ogre 99% ±8" in settled(gm, "gauge")
    assert "with the values of: Mira little effect" in settled(gm, "gauge")
    way_out = f"encounters/{Encounter.objects.get().ident}/way-out"
    seen = group.anna.fight()["log"]
    gm.submit(way_out, {"way": "reserves"})
    assert settled(gm, "gauge").startswith("99%")
    assert group.anna.fight()["log"] == seen
    assert "is gone" in gm.submit(way_out, {"way": "reserves"}, status=422).text
    group.gm.undo()
    assert "Reserves stay away" in settled(gm, "gauge")


def test_a_way_out_of_another_fight_is_refused(gm, group):
    earlier = Encounter.objects.get().ident
    group.gm.start("zones", "high-priest")
    gm.submit(f"encounters/{earlier}/way-out", {"way": "ally"}, status=409)


def test_the_json_route_answers_for_the_present_version_and_changes_none(group):
    gm = group.gm
    assert danger(gm) == (202, {"version": gm.version()})
    begin_a_duel(group)
    version = gm.version()
    assert danger(gm).status == 202
    play_what_is_wanted()
    easy = {"version": version, "fights": 30, "win": 1, "fall": 0, "death": 0, "verdict": "easy"}
    assert danger(gm) == (200, easy)
    assert (gm.version(), danger(group.anna).status) == (version, 403)
    bring_ogres(group)
    assert danger(gm).status == 202
    play_what_is_wanted()
    assert (danger(gm).body["verdict"], danger(gm).body["fall"]) == ("deadly", 1)


def test_a_game_that_does_not_play_itself_has_none(group):
    group.gm.start("initiative", "goblin-ambush")
    assert danger(group.gm).status == 422
    assert '<div data-region id="forecast"></div>' in Browser(group.gm).read()
    assert has_no_figure(Browser(group.gm))
    assert not play_what_is_wanted()


@pytest.mark.slow
def test_a_table_with_a_gauge_rolls_and_shows_the_same_as_its_twin_without(discord, monkeypatch):
    def played(looks):
        monkeypatch.setattr(steps, "system_die", seeded_die("twins"))
        feed = Feed(discord, Group(Client()))
        begin_a_duel(feed.group)
        bring_ogres(feed.group)
        seen = []
        for _ in range(4):
            if looks:
                assert "Ways out" in settled(feed.gm, "gauge")
                danger(feed.group.gm)
            seen += [feed.group.anna.version(), everything_seen(feed.group), *feed.play(1)]
        return seen

    assert played(looks=True) == played(looks=False)
