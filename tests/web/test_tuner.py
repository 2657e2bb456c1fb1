"""The builder's tuner."""

import re
from html import unescape

import pytest

from combat.models import Encounter
from rules.engine.danger import tuner
from tests.web.browser import Browser
from tests.web.forecasts import settled, settled_html, words
from tests.web.test_secrets import VOLATILE

pytestmark = pytest.mark.usefixtures("short_forecasts")


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(tuner, "_FIGHTS_TO_SEARCH", range(8, 12))
    monkeypatch.setattr(tuner, "_FIGHTS_TO_CHECK", range(30, 30))


@pytest.fixture
def ambush(group):
    gm = Browser(group.gm)
    gm.submit(
        "party/zones/new",
        {"value.name": "Mira", "value.stamina": 45, "value.skill": 8, "value.damage": "20"},
    )
    ident = gm.prepare("zones")
    gm.submit(f"encounters/{ident}/add", {"q": "12 ogre"})
    return gm, ident


def first_proposal(gm, ident, aim="easy"):
    page = settled_html(gm, f"encounters/{ident}/build?aim={aim}")
    changes = unescape(re.search(r'name="changes"\s+value="(.*?)"', page)[1])
    return {"changes": changes, "version": Encounter.objects.get(ident=ident).head}


def test_a_proposal_is_applied_with_one_step_and_undone_with_one(ambush):
    gm, ident = ambush
    builder = f"encounters/{ident}/build?aim=easy"
    before = settled(gm, builder)
    assert "Deadly 30 fights" in before
    assert "× Ogre in place of 12" in before
    proposal = first_proposal(gm, ident)
    gm.submit(f"encounters/{ident}/tune", proposal)
    assert "in place of" not in words(gm.read(builder))
    after = settled(gm, builder)
    assert "Easy 30 fights" in after
    assert "The encounter has this verdict. Take it back" in after

    headers = {"X-Builds": ident}
    undone = gm.post(gm.address("undo"), {"version": proposal["version"] + 1}, headers=headers)
    assert undone.status_code == 204
    assert settled(gm, builder).partition("Deadly 30")[2] == before.partition("Deadly 30")[2]


def test_a_proposal_for_an_encounter_that_has_changed_since_is_refused(ambush):
    gm, ident = ambush
    proposal = first_proposal(gm, ident)
    gm.submit(f"encounters/{ident}/add", {"q": "goblin"})
    assert "has changed" in gm.submit(f"encounters/{ident}/tune", proposal, status=409).text
    assert "in place of" not in words(gm.read(f"encounters/{ident}/build?aim=easy"))


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ("", 400),
        ('{"ID": {"count": "x"}}', 400),
        ('{"nobody": {"count": 1}}', 409),
        ('{"ID": {"count": 999}}', 422),
        ('{"ID": {"luck": 1}}', 422),
    ],
)
def test_changes_that_no_tuner_would_propose_change_nothing(ambush, changes, status):
    gm, ident = ambush
    kind = re.search(r'id="kind-(\w+)"', gm.read(f"encounters/{ident}/build"))[1]
    head = Encounter.objects.get().head
    sent = {"changes": changes.replace("ID", kind), "version": head}
    gm.submit(f"encounters/{ident}/tune", sent, status)
    assert Encounter.objects.get().head == head


def test_the_tuner_says_so_if_it_finds_nothing(group):
    gm = Browser(group.gm)
    giant = {"value.stamina": 999, "value.skill": 9, "value.damage": "200"}
    gm.submit("party/zones/new", {"value.name": "Mira", **giant})
    ident = gm.prepare("zones")
    gm.submit(f"encounters/{ident}/add", {"q": "goblin"})
    assert "No small change" in settled(gm, f"encounters/{ident}/build?aim=deadly")


def test_players_see_nothing_of_it_while_another_fight_runs(ambush, group):
    gm, ident = ambush
    group.gm.start("zones", "high-priest")
    anna = Browser(group.anna)

    def seen():
        return VOLATILE.sub("…", anna.read() + anna.read("screen") + str(group.anna.fight()))

    before = seen()
    gm.submit(f"encounters/{ident}/tune", first_proposal(gm, ident))
    assert seen() == before
