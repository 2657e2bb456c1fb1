"""A request whose reply was lost can be sent again: it is carried out once, and answered alike."""

import pytest
from django.test import Client

from combat import limits
from combat.models import Encounter, Entry, Receipt, Table
from combat.selectors import tables
from combat.services import receipts
from tests.web.browser import Browser


def post(browser, address, data, key="one key"):
    return browser.post(address, data, headers={"HX-Request": "true", "Idempotency-Key": key})


def counts():
    version = Table.objects.get(discard_at=None).version
    return version, Entry.objects.count(), Encounter.objects.count()


FORMS = {
    "party/toy/new": {"value.name": "Zoe"},
    "library/toy/new": {"value.name": "Yeti"},
    "library/toy/delete": {"ident": "{pia}"},
    "library/toy/{yeti}/copy": {},
    "encounters/{encounter}/copy": {},
    "abilities/toy/{pia}": {"value.name": "Slush"},
    "encounters": {"start": "toy"},
    "encounters/{encounter}/again": {},
    "encounters/{encounter}/delete": {},
    "figures/{snowman}/keep": {},
    "pick": {"item": "{yeti}"},
    "seats/s1/move": {"places": "1"},
    "manage/invitation": {},
    "undo": {"version": "{version}"},
}


@pytest.mark.parametrize("path", FORMS)
def test_a_form_that_comes_again_changes_nothing_more(toy, path):
    gm = Browser(toy.gm)
    gm.submit("library/toy/new", {"value.name": "Old yeti"})
    known = {
        "pia": Entry.objects.get(blueprint__name="Pia").ident,
        "yeti": Entry.objects.get(party=False).ident,
        "encounter": Encounter.objects.get().ident,
        "snowman": toy.gm.figure("Snowman 1")["id"],
        "version": toy.gm.answer("add_figures", name="Icicle"),
    }
    address = gm.address(path.format(**known))
    data = {name: value.format(**known) for name, value in FORMS[path].items()}
    before = counts()
    first = post(gm, address, data)
    after = counts()
    second = post(gm, address, data)
    assert before != after == counts()
    assert first.status_code == second.status_code == 204
    assert first.get("HX-Redirect") == second.get("HX-Redirect")


def test_two_tries_that_both_wait_for_the_lock_are_one(toy, monkeypatch):
    gm = Browser(toy.gm)
    address, data = gm.address("library/toy/new"), {"value.name": "Yeti"}
    check = receipts.require_first_try

    def let_the_other_overtake(actor):
        monkeypatch.setattr(receipts, "require_first_try", check)
        post(gm, address, data)

    monkeypatch.setattr(receipts, "require_first_try", let_the_other_overtake)
    assert post(gm, address, data).status_code == 204
    assert Entry.objects.filter(party=False).count() == 1


def test_a_new_key_or_other_values_are_another_request(toy):
    gm = Browser(toy.gm)
    for key, name in (("a", "Yeti"), ("b", "Yeti"), ("b", "Troll")):
        post(gm, gm.address("library/toy/new"), {"value.name": name}, key)
    assert Entry.objects.filter(party=False).count() == 3


def test_a_refused_request_can_be_tried_again(toy):
    gm = Browser(toy.gm)
    address, data = gm.address("party/toy/new"), {"value.name": "Pia"}
    assert post(gm, address, data).status_code == 422
    toy.gm.answer("edit_figure", "Pia", name="Paula")
    assert post(gm, address, data).status_code == 204
    assert Entry.objects.count() == 3


def test_old_receipts_go(toy, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_RECEIPTS", 3)
    gm = Browser(toy.gm)
    for number in range(5):
        post(gm, gm.address("manage/name"), {"name": f"Table {number}"})
    assert Receipt.objects.count() == 3


def test_the_home_page_opens_one_table():
    browser = Client()
    browser.get("/")
    form = {"name": "Friday", "example": "melee/five-orcs"}
    first = post(browser, "/tables", form)
    del browser.cookies[f"seat-{Table.objects.get().code}"]
    second = post(browser, "/tables", form)
    assert first["HX-Redirect"] == second["HX-Redirect"]
    assert (Table.objects.count(), Encounter.objects.count()) == (1, 1)
    assert browser.get(second["HX-Redirect"]).status_code == 200


def test_another_browser_with_the_same_request_gets_a_table_of_its_own():
    for browser in (Client(), Client()):
        browser.get("/")
        post(browser, "/tables", {"name": "Friday"})
    assert Table.objects.count() == 2


@pytest.mark.parametrize("kind", ["certain_rolls", "edit_own_figure"])
def test_an_answer_beside_something_to_redo_gets_its_first_reply_again(toy, kind):
    toy.gm.answer("add_figures", name="Icicle")
    toy.gm.undo()
    prompt = toy.anna.prompt(kind)
    values = {"aim": 7} if kind == "edit_own_figure" else {}
    first = toy.anna.send(prompt, values)
    toy.ben.answer("certain_rolls")
    tables.forget(toy.code)
    assert first.status == 200
    assert toy.anna.send(prompt, values) == first
    assert toy.anna.version() == first.body["version"] + 1
