"""The party and the house rules outlive fights, whichever fight is opened, edited or undone."""

from combat.models import Encounter, Entry
from tests.web.browser import Browser


def latest_ident():
    return Encounter.objects.latest("pk").ident


def pia():
    return Entry.objects.get(blueprint__name="Pia")


def names(person):
    return [one["name"] for one in person.fight()["figures"]]


def prepared_then_wounded(toy):
    """An encounter is prepared; Pia is hurt elsewhere; the prepared one comes on the table."""
    gm, running = Browser(toy.gm), latest_ident()
    gm.set_up("toy")
    toy.gm.answer("add_figures", name="Yeti")
    prepared = latest_ident()
    gm.submit(f"encounters/{running}/open")
    toy.gm.answer("set_health", "Pia", dry=1)
    gm.submit(f"encounters/{prepared}/open")


def test_touching_a_hero_in_an_old_fight_does_not_revert_what_happened_since(toy):
    gm, old = Browser(toy.gm), latest_ident()
    toy.gm.start("toy")
    toy.gm.answer("edit_figure", "Pia", aim=7)
    toy.gm.answer("set_health", "Pia", dry=1)
    gm.submit(f"encounters/{old}/open")
    toy.gm.answer("edit_figure", "Pia", notes="brave")
    stored = pia().blueprint
    assert (stored["sheet"]["aim"], stored["health"]["dry"], stored["notes"]) == (7, 1, "brave")


def test_an_edit_in_the_party_reaches_a_resumed_fight_with_the_harm_since(toy):
    gm, old = Browser(toy.gm), latest_ident()
    toy.gm.start("toy")
    toy.gm.answer("set_health", "Pia", dry=1)
    gm.submit(f"encounters/{old}/open")
    Browser(toy.anna).submit(f"party/toy/{pia().ident}", {"value.aim": "5"})
    figure = toy.gm.figure("Pia")
    assert (figure["sheet"]["aim"], figure["meters"][0]["value"]) == (5, 1)


def test_a_rest_after_the_fight_keeps_a_level_up(group):
    group.gm.start("zones", "high-priest")
    Browser(group.gm).add_heroes_to_party()
    group.gm.answer("set_health", "Fighter", stamina=1)
    group.gm.answer("end_fight")
    fighter = Entry.objects.get(blueprint__name="Fighter")
    Browser(group.anna).submit(f"party/zones/{fighter.ident}", {"value.stamina": "12"})
    group.gm.answer("rest")
    fighter.refresh_from_db()
    assert fighter.blueprint["sheet"]["stamina"] == fighter.blueprint["health"]["stamina"] == 12


def test_undoing_in_a_prepared_encounter_heals_nobody(toy):
    prepared_then_wounded(toy)
    toy.gm.undo()
    assert pia().blueprint["health"]["dry"] == 1
    toy.gm.redo()
    toy.gm.answer("begin")
    assert toy.gm.figure("Pia")["meters"][0]["value"] == 1
    toy.gm.undo()
    assert pia().blueprint["health"]["dry"] == 1


def test_reopening_a_prepared_encounter_keeps_what_the_gm_did_to_the_heroes(toy):
    gm = Browser(toy.gm)
    gm.set_up("toy")
    toy.gm.answer("remove_figure", "Max")
    turned = {"player": False, "seat": "gm", "side": "Winter", "hidden": True, "notes": "traitor"}
    toy.gm.answer("edit_figure", "Pia", **turned)
    gm.submit("encounters/pause")
    gm.submit(f"encounters/{latest_ident()}/open")
    assert (names(toy.gm), names(toy.anna)) == (["Pia"], [])
    assert toy.gm.figure("Pia")["notes"] == "traitor"


def test_undoing_a_new_player_figure_takes_it_out_of_the_party(toy):
    toy.gm.start("toy")
    toy.gm.answer("add_figures", name="Yeti")
    toy.gm.answer("begin")
    toy.gm.answer("add_figures", name="Assassin", player=True)
    toy.gm.undo()
    assert "Assassin" not in Browser(toy.anna).read("party/toy")
    toy.gm.redo()
    assert "Assassin" in Browser(toy.anna).read("party/toy")


def test_undoing_the_arrival_of_an_old_member_leaves_them_in_the_party(toy):
    gm = Browser(toy.gm)
    gm.set_up("toy", without_party="on")
    gm.submit("pick", {"item": pia().ident})
    toy.gm.undo()
    assert Entry.objects.count() == 2


def test_an_edit_does_not_pull_a_hero_into_an_encounter_without_the_party(toy):
    Browser(toy.gm).set_up("toy", without_party="on")
    Browser(toy.anna).submit(f"party/toy/{pia().ident}", {"value.aim": "5"})
    assert names(toy.gm) == []


def test_one_setting_changed_in_an_old_encounter_leaves_the_other_house_rules(toy):
    gm, old = Browser(toy.gm), latest_ident()
    toy.gm.start("toy")
    toy.gm.answer("settings", foe_values="none")
    gm.submit(f"encounters/{old}/open")
    toy.gm.answer("settings", odds=False)
    toy.gm.start("toy")
    settings = {one["name"]: one["default"] for one in toy.gm.prompt("settings")["fields"]}
    assert (settings["foe_values"], settings["odds"]) == ("none", False)


def test_a_hero_is_not_asked_for_what_only_foes_use(group):
    gm = Browser(group.gm)
    assert "value.morale" in gm.read("library/zones/new")
    for browser in (gm, Browser(group.anna)):
        assert "value.morale" not in browser.read("party/zones/new")
