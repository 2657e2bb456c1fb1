"""A table or an encounter goes out as JSON, and comes back whole."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from combat.auth.credentials import SEAT_COOKIE
from combat.files.archives.validation import opening_of
from combat.models import Encounter, Entry, Seat, Step, Table
from rules.registry import RULESETS
from tests.cast import Group, Person
from tests.web.browser import Browser

each_ruleset = pytest.mark.parametrize("key", list(RULESETS))


def fighting(group, key, steps=8):
    group.gm.start(key, next(iter(RULESETS[key].examples)))
    Browser(group.gm).add_heroes_to_party()
    group.gm.play_defaults(steps)
    assert not group.gm.fight()["finished"]
    return latest(group.gm)


def latest(gm):
    return Encounter.objects.filter(table__code=gm.code).latest("pk").ident


def as_upload(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return {"file": SimpleUploadedFile("export.json", data)}


def send_table(content, **fields):
    data = as_upload(content) | fields
    return Client().post("/tables/import", data, headers={"HX-Request": "true"})


def import_table(content):
    """The GM of the new table."""
    reply = send_table(content)
    assert reply.status_code == 204, reply.json()
    code = reply["HX-Redirect"].split("/")[2]
    return Person(Client(), code, "gm", reply.cookies[SEAT_COOKIE + code].value)


def import_encounter(gm, text):
    browser = Browser(gm)
    browser.submit("encounters/import", as_upload(text.encode()))
    browser.submit(f"encounters/{latest(gm)}/open")


def without_tokens(encounter):
    return encounter | {"prompts": [one | {"token": ""} for one in encounter["prompts"]]}


def players_of(gm):
    return {one["name"]: one["seat"] for one in gm.fight()["figures"] if one["seat"]}


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_table_that_was_exported_and_imported_exports_the_same(group):
    browser = Browser(group.gm)
    browser.submit("seats/s2/move", {"places": "-1"})
    browser.submit("library/zones/new", {"value.name": "Jäger", "value.notes": "Lügt."})
    for key in RULESETS:
        fighting(group, key)
        group.gm.undo()
    browser.set_up("zones", name="Next week")
    group.gm.answer("settings", odds=False)
    browser.submit("manage/lock", {"locked": "on"})
    exported = browser.read("export")

    assert Browser(import_table(exported.encode())).read("export") == exported
    file = json.loads(exported)
    assert (len(file["encounters"]), file["current"], file["locked"]) == (
        len(RULESETS) + 1,
        len(RULESETS),
        True,
    )
    assert [seat["name"] for seat in file["seats"]] == ["", "Ben", "Anna"]
    assert file["house_rules"]["zones"]["odds"] is False
    assert file["library"][0]["figure"]["notes"] == "Lügt."
    assert file["party"]
    first, second = Table.objects.order_by("pk")
    assert second.size <= first.size


@pytest.mark.slow
@each_ruleset
def test_a_paused_fight_can_be_redone_undone_replayed_and_played_to_its_end(group, key):
    ident = fighting(group, key)
    undone = without_tokens(group.gm.encounter())
    group.gm.undo()
    paused = without_tokens(group.gm.encounter())
    Browser(group.gm).submit("encounters/pause")

    gm = import_table(Browser(group.gm).read("export").encode())
    browser, here = Browser(gm), f"encounters/{latest(gm)}"
    assert gm.encounter() is None
    browser.submit(f"{here}/open")
    assert without_tokens(gm.encounter()) == paused
    assert browser.read(f"{here}/log.md") == Browser(group.gm).read(f"encounters/{ident}/log.md")
    assert gm.redo().status == 200
    assert without_tokens(gm.encounter()) == undone
    assert gm.undo().status == gm.undo().status == 200
    browser.read(f"{here}/replay")
    gm.finish()
    assert gm.fight()["finished"]
    assert import_table(browser.read("export").encode()).fight()["finished"]
    browser.submit(f"{here}/again")
    assert gm.fight()["phase"] == "setup"


def test_an_example_that_opened_already_running_can_be_run_again_after_the_import():
    client = Client()
    here = client.post("/tables", {"example": "zones/high-priest"})["Location"]
    gm = import_table(client.get(f"{here}/export").content)
    Browser(gm).submit(f"encounters/{latest(gm)}/again")
    assert gm.fight()["phase"] == "setup"


def test_prompts_that_were_open_at_the_import_can_all_be_answered(toy):
    gm = import_table(Browser(toy.gm).read("export").encode())
    throws = [one for one in gm.required() if one["seat"] != "gm"]
    assert [gm.send(one).status for one in throws] == [200, 200]


@pytest.mark.slow
@pytest.mark.postgresql
def test_an_export_holds_no_key_hash_token_or_code(group):
    ident = fighting(group, "zones")
    browser = Browser(group.gm)
    secrets = [group.code, group.gm.key, group.anna.key]
    secrets += Seat.objects.values_list("key_hash", flat=True)
    secrets += Encounter.objects.values_list("token_secret", flat=True)
    secrets += Step.objects.exclude(token="").values_list("token", flat=True)
    for exported in browser.read("export"), browser.read(f"encounters/{ident}/export"):
        assert [secret for secret in secrets if secret in exported] == []


@pytest.mark.slow
def test_old_keys_do_not_open_the_new_table_and_a_newcomer_gets_nobodys_figure(group):
    fighting(group, "zones")
    browser = Browser(group.gm)
    browser.submit("seats/s2/remove")
    gm = import_table(browser.read("export").encode())

    assert Person(Client(), gm.code, "s1", group.anna.key).get().status == 401
    assert gm.post("seats", {"name": "Cleo"}).body["seat"] == "s3"


def test_importing_a_table_needs_the_servers_password(group, settings):
    exported = Browser(group.gm).read("export").encode()
    settings.TABLE_PASSWORD = "mellon"
    assert send_table(exported).status_code == 403
    assert send_table(exported, password="mellon").status_code == 204
    assert Client().get("/").content.count(b'name="password"') == 3


def test_only_the_gm_exports_and_imports(group):
    ident = fighting(group, "melee", steps=2)
    anna = Browser(group.anna)
    for path in "export", f"encounters/{ident}/export":
        assert anna.get(anna.address(path)).status_code == 403
    anna.submit("encounters/import", as_upload(b"{}"), status=403)


@pytest.mark.slow
@each_ruleset
def test_figures_of_an_imported_encounter_go_to_namesakes_and_never_to_strangers(group, key):
    ident = fighting(group, key)
    theirs = players_of(group.gm)
    waiting = [one["kind"] for one in group.gm.required()]
    other = Group(Client(), names=("Zoe", "anna"))
    import_encounter(other.gm, Browser(group.gm).read(f"encounters/{ident}/export"))
    other.join("Cleo")

    assert [one["kind"] for one in other.gm.required()] == waiting
    moved = {name: {"s1": "s2", "s2": "away2"}[seat] for name, seat in theirs.items()}
    assert players_of(other.gm) == moved
    for _ in range(5):
        assert other.gm.undo().status == 200
        assert players_of(other.gm) == moved
    other.gm.finish()
    assert other.gm.fight()["finished"]


@pytest.mark.slow
@pytest.mark.postgresql
def test_an_imported_encounter_leaves_an_unrelated_party_member_alone(group):
    ident = fighting(group, "zones", steps=2)
    origin = Entry.objects.filter(party=True).first().ident
    other = Group(Client())
    Browser(other.gm).submit("party/zones/new", {"value.name": "Alrik"})
    Entry.objects.filter(table__code=other.code).update(ident=origin)
    alrik = Entry.objects.filter(table__code=other.code, ident=origin).values_list("blueprint")
    before = alrik.get()

    import_encounter(other.gm, Browser(group.gm).read(f"encounters/{ident}/export"))
    other.gm.play_defaults()
    assert alrik.get() == before


def test_an_encounter_that_comes_home_keeps_its_party(group):
    browser = Browser(group.gm)
    browser.submit("party/zones/new", {"value.name": "Alrik"})
    browser.set_up("zones")
    exported = browser.read(f"encounters/{latest(group.gm)}/export")
    browser.submit("party/zones/new", {"value.name": "Bea"})

    import_encounter(group.gm, exported)
    assert [one["name"] for one in group.gm.fight()["figures"]] == ["Alrik", "Bea"]


@pytest.mark.slow
@each_ruleset
def test_a_forecast_gets_the_fight_as_it_stood_before_it_began(group, key):
    ident = fighting(group, key)
    rules, fight = opening_of(Browser(group.gm).read(f"encounters/{ident}/export").encode())
    assert (rules.key, fight.phase) == (key, "setup")
    assert len(fight.figures) == len(group.gm.fight()["figures"])
