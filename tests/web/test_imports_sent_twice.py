"""An import whose reply was lost can be sent again, and brings nothing twice."""

import json

import pytest

from combat.models import Encounter, Entry, Table
from combat.services import receipts
from tests.rosters.trackers import BACKUP
from tests.web.browser import Browser
from tests.web.test_archive import as_upload, fighting
from tests.web.test_rosters import preview, upload
from tests.web.test_sent_twice import post


@pytest.fixture
def gm(group):
    return Browser(group.gm)


def held():
    tables = Table.objects.filter(discard_at=None)
    rows = (model.objects.filter(table__in=tables) for model in (Encounter, Entry))
    return tables.count(), *(one.count() for one in rows)


@pytest.mark.parametrize("overtaken", [False, True], ids=["one after the other", "at once"])
def test_a_roster_with_encounters_comes_once(gm, group, monkeypatch, overtaken):
    group.gm.start("initiative")
    form = preview(gm, BACKUP, "initiative")[1]
    form |= {"shelve": "on", "beside": "on", "bring": "on", "recruit": "on", "take": "0"}
    replies = []

    def send():
        replies.append(post(gm, gm.address("rosters/initiative"), upload(BACKUP) | form))

    check = receipts.require_first_try

    def let_the_other_overtake(actor):
        monkeypatch.setattr(receipts, "require_first_try", check)
        send()

    if overtaken:
        monkeypatch.setattr(receipts, "require_first_try", let_the_other_overtake)
    else:
        send()
    send()
    first, second = replies
    assert first["HX-Redirect"] == second["HX-Redirect"]
    assert held() == (1, 2, 3)
    assert [one["name"] for one in group.gm.fight()["figures"]] == ["Bog ogre", "Mira"]


def test_an_encounters_file_comes_once(gm, group):
    file = json.loads(gm.read(f"encounters/{fighting(group, 'zones', steps=1)}/export"))
    first, second = (post(gm, gm.address("encounters/import"), as_upload(file)) for _ in range(2))
    assert first["HX-Redirect"] == second["HX-Redirect"]
    assert held() == (1, 2, 3)
