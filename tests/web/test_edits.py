"""An edit changes only what its author changed, is told in a fight, and can be taken back."""

import pytest

from combat.models import Entry
from tests.web.browser import Browser
from tests.web.forms import OpenForm
from tests.web.test_recently_deleted import delete_figure, entry, restore

BLOCK = "Rapier +5, 1d8+3\nDash"


@pytest.fixture
def gm(group):
    return Browser(group.gm)


@pytest.fixture
def anna(group):
    return Browser(group.anna)


@pytest.fixture
def mira(anna):
    """The address of her form under Party."""
    values = {"value.name": "Mira", "value.hit_points": "30", "value.defence": "17"}
    anna.submit("party/initiative/new", values)
    return f"party/initiative/{Entry.objects.get().ident}"


@pytest.fixture
def fight(group, mira):
    group.gm.start("initiative")
    group.gm.answer("add_figures", name="Rat", hit_points="50")
    group.gm.answer("begin")
    group.gm.play_defaults(until=lambda now: now["prompts"][0]["kind"] == "end_turn")


def sheet():
    return Entry.objects.get().blueprint["sheet"]


def log(person):
    return [line["text"] for line in person.fight()["log"]]


def in_the_fight(person):
    kind = "edit_figure" if person.seat == "gm" else "edit_own_figure"
    return f"tools/{kind}?figure={person.figure('Mira')['id']}"


@pytest.mark.parametrize("where", ["party", "fight"])
def test_two_edits_of_different_values_both_stay(group, gm, anna, mira, fight, where):
    gms = OpenForm(gm, mira if where == "party" else in_the_fight(group.gm))
    OpenForm(anna, mira).type(stat_block=BLOCK, hit_points=44).save()
    gms.type(defence=18).save()
    assert (sheet()["stat_block"], sheet()["hit_points"], sheet()["defence"]) == (BLOCK, "44", 18)


def test_the_later_edit_of_one_value_is_told_and_can_be_saved_again(gm, anna, mira):
    gms = OpenForm(gm, mira)
    OpenForm(anna, mira).type(hit_points=44, stat_block=BLOCK).save()
    reply = gms.type(hit_points=31, defence=18).send()
    assert (reply.status_code, reply.json()["field"]) == (409, "hit_points")
    assert "Hit points “44”" in reply.json()["message"]
    assert (sheet()["hit_points"], sheet()["defence"]) == ("44", 17)
    gms.reload()
    gms.save()
    assert (sheet()["stat_block"], sheet()["hit_points"], sheet()["defence"]) == (BLOCK, "31", 18)


def test_two_tabs_edit_one_figure_of_the_library(gm):
    gm.submit("library/initiative/new", {"value.name": "Orc"})
    orc = f"library/initiative/{Entry.objects.get().ident}"
    first, second, third = (OpenForm(gm, orc) for _ in range(3))
    first.type(hit_points=15).save()
    second.type(defence=13).save()
    assert third.type(defence=14).send().status_code == 409
    assert (sheet()["hit_points"], sheet()["defence"]) == ("15", 13)


def test_two_people_edit_one_ability(gm, anna, mira):
    new = mira.replace("party", "abilities")
    anna.submit(new, {"value.name": "Spark", "value.health": "-1d4"})
    gms = OpenForm(gm, f"{new}?name=Spark")
    OpenForm(anna, f"{new}?name=Spark").type(health="-2d4").save()
    gms.type(uses=3).save()
    (spark,) = Entry.objects.get().blueprint["abilities"]
    assert (spark["health"], spark["uses"]) == ("-2d4", 3)


def test_a_form_in_german_takes_its_own_words_for_no_edit(group, anna, mira):
    gm = Browser(group.gm, headers={"Accept-Language": "de"})
    OpenForm(anna, mira).type(hit_points="4d8").save()
    gms = OpenForm(gm, mira)
    assert gms.values["value.hit_points"] == ["4W8"]
    OpenForm(anna, mira).type(hit_points="5d8").save()
    gms.type(defence=18).save()
    assert (sheet()["hit_points"], sheet()["defence"]) == ("5d8", 18)


@pytest.mark.parametrize("redo_pending", [False, True])
@pytest.mark.parametrize("where", ["party", "fight"])
def test_a_players_edit_in_a_fight_is_told_and_can_be_undone(
    group, anna, mira, fight, where, redo_pending
):
    if redo_pending:
        group.gm.answer("add_figures", name="Bat")
        group.gm.undo()
    OpenForm(anna, mira if where == "party" else in_the_fight(group.anna)).type(defence=30).save()
    for person in (group.gm, group.ben):
        assert "17 → 30" in log(person)[-1]
    assert group.gm.undo().status == 200
    assert sheet()["defence"] == group.gm.figure("Mira")["sheet"]["defence"] == 17
    assert group.gm.redo().status == 200
    assert sheet()["defence"] == 30
    assert group.gm.redo().status == (200 if redo_pending else 409)
    assert sheet()["defence"] == group.gm.figure("Mira")["sheet"]["defence"] == 30


@pytest.mark.slow
def test_a_wound_that_is_redone_after_an_edit_counts_once(group, mira, fight):
    def hit_points():
        first = group.gm.figure("Mira")["meters"][0]
        return first["value"], first["maximum"]

    group.gm.answer("set_health", "Mira", hit_points=20)
    group.gm.undo()
    group.anna.answer("edit_own_figure", hit_points="40")
    assert group.anna.undo().status == 403
    seen = [hit_points()]
    for move in (group.gm.redo, group.gm.undo, group.gm.undo, group.gm.redo, group.gm.redo):
        assert move().status == 200
        seen.append(hit_points())
    assert seen == [(40, 40), (30, 40), (40, 40), (30, 30), (40, 40), (30, 40)]


def test_an_ability_that_a_player_writes_during_a_fight_can_be_undone(group, anna, mira, fight):
    anna.submit(mira.replace("party", "abilities"), {"value.name": "Wish", "value.health": "-999"})
    assert "Wish" in log(group.gm)[-1]
    group.gm.undo()
    assert Entry.objects.get().blueprint["abilities"] == []


@pytest.mark.parametrize("where", ["party", "fight", "paused"])
def test_a_renamed_ability_keeps_its_spent_uses(group, gm, mira, fight, where):
    def uses_left():
        return {one["name"]: one["uses_left"] for one in group.gm.figure("Mira")["abilities"]}

    potion = {"targets": "self", "health": "+1", "uses": 2}
    group.gm.answer("add_ability", "Mira", name="Potion", **potion)
    group.gm.answer("use_ability", "Mira")
    if where == "fight":
        group.gm.answer("edit_ability", "Mira", name="Elixir")
    else:
        encounter = Entry.objects.get().table.current.ident
        if where == "paused":
            gm.submit("encounters/pause")
        gm.submit(mira.replace("party", "abilities") + "?name=Potion", {"value.name": "Elixir"})
        gm.submit(f"encounters/{encounter}/open")
    assert uses_left() == {"Elixir": 1}
    group.gm.answer("add_ability", "Mira", name="Potion", **potion)
    group.gm.answer("use_ability", "Mira", action="ability:0")
    assert uses_left() == {"Elixir": 0, "Potion": 2}


def abilities():
    return [(one["name"], one["spent"]) for one in entry("Mira").blueprint["abilities"]]


def test_what_is_redone_to_one_ability_leaves_another_that_was_written_since(
    group, anna, mira, fight
):
    group.gm.answer("add_ability", "Mira", name="Bomb", health="-5", uses=1, per="rest")
    group.gm.answer("use_ability", "Mira")
    group.gm.undo()
    group.gm.undo()
    anna.submit(mira.replace("party", "abilities"), {"value.name": "Flare"})
    group.gm.redo()
    assert abilities() == [("Flare", 0), ("Bomb", 0)]
    group.gm.redo()
    assert abilities() == [("Flare", 0), ("Bomb", 1)]
    group.gm.undo()
    group.gm.undo()
    assert abilities() == [("Flare", 0)]


def test_an_ability_that_the_gm_writes_for_a_hero_leaves_what_can_be_redone(group, mira, fight):
    group.gm.answer("set_health", "Rat", hit_points=7)
    group.gm.undo()
    group.gm.answer("add_ability", "Mira", name="Flare")
    assert group.gm.redo().status == 200
    assert group.gm.figure("Rat")["meters"][0]["value"] == 7
    assert abilities() == [("Flare", 0)]


def test_an_ability_that_is_deleted_in_the_fight_can_be_restored(group, gm, mira, fight):
    group.gm.answer("add_ability", "Mira", name="Flare")
    group.gm.answer("edit_ability", "Mira", delete=True)
    assert abilities() == []
    restore(gm)
    assert [one["name"] for one in group.gm.figure("Mira")["abilities"]] == ["Flare"]


@pytest.mark.slow
@pytest.mark.parametrize("where", ["party", "fight"])
def test_an_edit_that_is_undone_on_the_way_to_a_mistake_can_be_restored(
    group, gm, anna, mira, fight, where
):
    def seen():
        hero = group.gm.figure("Mira")
        return hero["sheet"]["stat_block"], hero["meters"][0]["value"], hero["meters"][0]["maximum"]

    group.gm.answer("set_health", "Rat", hit_points=7)
    form = OpenForm(anna, mira if where == "party" else in_the_fight(group.anna))
    form.type(stat_block=BLOCK, hit_points=44).save()
    group.gm.undo()
    group.gm.undo()
    group.gm.answer("set_health", "Mira", hit_points=25)
    assert seen() == ("", 25, 30)
    assert "Earlier values of Mira" in gm.read("deleted")
    restore(gm)
    assert seen() == (BLOCK, 39, 44)
    restore(gm)
    assert seen() == ("", 25, 30)


def test_a_restored_hero_keeps_what_befell_her_as_a_guest(group, gm, mira, fight):
    group.gm.answer("set_health", "Mira", hit_points=25)
    delete_figure(gm, "Mira")
    group.gm.answer("set_health", "Mira", hit_points=4)
    group.gm.answer("edit_figure", "Mira", stat_block=BLOCK)
    restore(gm)
    assert entry("Mira").blueprint["sheet"]["stat_block"] == BLOCK
    assert group.gm.figure("Mira")["meters"][0]["value"] == 4
