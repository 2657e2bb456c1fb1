"""What the GM invents, through the routes: it stays secret, is stored whole, and costs no redo."""

import json

import pytest
from django.test import Client

from combat.models import Encounter, Entry, Step
from combat.services import answers, steps, writing
from tests.cast import Group
from tests.web.browser import Browser
from tests.web.test_archive import import_table
from tests.web.test_rosters import take_in
from tests.web.test_secrets import everything_seen, public_step

EXAMPLES = {
    "melee": ("five-orcs", "Trantor", "Orc 1"),
    "zones": ("high-priest", "Ranger", "Goblin 1"),
}
CURSE = {
    "value.name": 'Bob\'s "Curse", =1',
    "value.targets": "several",
    "value.check": "avoids",
    "value.health": "2W6",
    "value.text": "cursed; twice",
    "value.modifies": "checks",
    "value.amount": "-1d4",
    "value.uses": "2",
    "value.per": "rest",
}


def prepared(key, with_secrets):
    example, hero, other = EXAMPLES[key]
    group = Group(Client())
    gm = group.gm
    Browser(gm).set_up(f"{key}/{example}")
    if with_secrets:
        # Too small to move an outcome: melee's dice come in hundreds, and the two cancel in zones.
        amounts = {"melee": ["+1", "+1d2"], "zones": ["+1", "-1d1"]}[key]
        for name in (hero, other):
            for modifies in (
                ("attack", "defence") if key == "melee" else ("checks", "defence", "damage")
            ):
                for amount in amounts:
                    effect = {"modifies": modifies, "amount": amount, "secret": True}
                    gm.answer("add_condition", name, text="possessed", **effect)
        gm.answer("add_ability", other, name="Doom", range=9)
        gm.answer("add_figures", name="Dragon", side="Third party", arrives=99)
        gm.answer("notes", notes="It is a trap", reminders="1: Thunder\n2: Lightning")
        assert group.ben.post("messages", {"text": "psst", "to": "gm"}).status == 201
    # With these dice, a roll for the first turn would be a tie every time.
    gm.answer("begin", **{"first": "s1"} if key == "zones" else {})
    return group


@pytest.mark.slow
@pytest.mark.parametrize("key", EXAMPLES)
def test_a_secret_effect_reserve_ability_note_or_whisper_shows_to_no_player(key, monkeypatch):
    monkeypatch.setattr(steps, "system_die", lambda sides: sides // 2 + 1)
    plain, secretive = prepared(key, False), prepared(key, True)
    for _ in range(9):
        assert everything_seen(secretive) == everything_seen(plain)
        public_step(plain)
        public_step(secretive)
    ident = Encounter.objects.latest("pk").ident
    assert "+ 1 possessed" in Browser(secretive.gm).read(f"encounters/{ident}/log?page=1")


def abilities_of(entry):
    entry.refresh_from_db()
    return entry.blueprint["abilities"]


@pytest.mark.slow
def test_an_ability_survives_library_roster_fight_party_and_export(group):
    gm = Browser(group.gm)
    gm.submit("library/zones/new", {"value.name": "Witch", "flag.player": "on"})
    pattern = Entry.objects.get()
    gm.submit(f"abilities/zones/{pattern.ident}", CURSE)
    (written,) = abilities_of(pattern)
    assert (written["health"], written["amount"]) == ("-2d6", "-1d4")
    sentence = (
        "Harms several foes (at most 3) close by for 2d6; a check avoids it; leaves them"
        " “cursed; twice”, with all checks lowered by 1d4; twice between rests."
    )
    assert sentence in gm.read("library/zones?q=witch")

    for separator in ("comma", "semicolon"):
        address = gm.address(f"rosters/zones/library.csv?separator={separator}")
        roster = gm.get(address, headers={"Accept-Language": "de"}).content.decode("utf-8-sig")
        Entry.objects.all().delete()
        take_in(gm, roster, shelve="on")
        assert abilities_of(Entry.objects.get()) == [written]

    group.gm.start("zones")
    gm.submit("pick", {"item": Entry.objects.get().ident})
    group.gm.answer("add_figures", name="Rat", stamina=50)
    group.gm.answer("begin")
    group.gm.answer("use_ability", "Witch")
    member = Entry.objects.get(party=True)
    assert abilities_of(member) == [written | {"spent": 1}]

    imported = import_table(b"".join(gm.get(gm.address("export"))))
    assert imported.figure("Witch")["abilities"][0]["uses_left"] == 1
    group.gm.undo()
    assert abilities_of(member) == [written]


def test_a_player_writes_abilities_for_their_own_hero_alone(group):
    anna = Browser(group.anna)
    anna.submit("party/zones/new", {"value.name": "Mira"})
    address = f"abilities/zones/{Entry.objects.get().ident}"
    group.gm.start("zones")
    anna.submit(address, {"value.name": "Potion", "value.health": "+5"})
    assert group.gm.figure("Mira")["abilities"][0]["summary"] == "heals 5"
    Browser(group.ben).submit(address, {"value.name": "Poison"}, 403)
    anna.submit(f"{address}?name=Potion", {"flag.delete": "on"})
    anna.submit(f"{address}?name=Potion", {"flag.delete": "on"}, 404)
    assert group.gm.figure("Mira")["abilities"] == []


def test_a_column_of_free_text_named_abilities_is_still_left_unread(group):
    take_in(Browser(group.gm), "Name;Stamina;Abilities\nOrc;5;Sees in the dark", shelve="on")
    assert abilities_of(Entry.objects.get()) == []


def test_reserves_and_absences_come_through_an_export(toy):
    toy.gm.answer("add_figures", name="Yeti", arrives=2)
    toy.gm.answer("absent_seats", s2="sits_out")
    toy.anna.answer("certain_rolls")
    gm = Browser(toy.gm)
    imported = import_table(b"".join(gm.get(gm.address("export"))))
    imported.answer("play_on", until="round")
    imported.answer("reserves")
    imported.answer("reserve")
    assert imported.figure("Yeti")
    assert imported.figure("Max")["seat"] == "s2"
    assert imported.prompt("certain_rolls")["title"] == "Skip certain rolls"


def test_an_ally_and_one_who_sits_out_leave_the_party_as_it_is(toy):
    toy.gm.answer("add_figures", name="Wolf", ally_of=toy.gm.figure("Pia")["id"])
    toy.gm.answer("befriend", "Snowman 1")
    toy.gm.answer("absent_figure", "Max", mode="sits_out")
    assert sorted(entry.blueprint["name"] for entry in Entry.objects.all()) == ["Max", "Pia"]


def test_a_free_roll_costs_no_redo(toy):
    toy.anna.answer("throw")
    toy.ben.answer("throw")
    played = toy.gm.fight()["figures"]
    toy.gm.undo()
    toy.gm.undo()
    toy.anna.answer("free_roll", purpose="luck")
    assert "luck" in toy.ben.fight()["log"][-1]["text"]
    assert [toy.gm.redo().status for _ in range(3)] == [200, 200, 409]
    assert toy.gm.fight()["figures"] == played


def test_a_players_wish_for_every_roll_makes_no_step_and_outlasts_the_encounter(toy):
    toy.anna.answer("certain_rolls")
    assert Step.objects.count() == 1
    toy.gm.start("toy", "schoolyard")
    assert toy.anna.prompt("certain_rolls")["title"] == "Skip certain rolls"
    assert toy.ben.prompt("certain_rolls")["title"] == "Ask me for every roll"


@pytest.mark.parametrize("key", EXAMPLES)
def test_playing_on_is_one_step_and_one_undo_and_can_be_retried(group, key):
    group.gm.start(key, EXAMPLES[key][0])
    before, party = (
        group.anna.fight()["figures"],
        list(Entry.objects.order_by("pk").values("blueprint")),
    )
    prompt = group.gm.prompt("play_on")
    first = group.gm.send(prompt, {"until": "end"})
    assert group.gm.send(prompt, {"until": "end"}) == first
    assert (group.anna.fight()["finished"], Encounter.objects.get().head) == (True, 1)
    group.gm.undo()
    assert group.anna.fight()["figures"] == before
    assert list(Entry.objects.order_by("pk").values("blueprint")) == party


def test_playing_on_works_outside_the_lock_and_gives_way_to_whoever_acts_meanwhile(
    toy, monkeypatch
):
    apply = answers._apply

    def interrupted(actor, encounter, prompt, values):
        if prompt.kind == "play_on":
            assert not writing._SQLITE_LOCK._is_owned()
            toy.anna.answer("throw")
        return apply(actor, encounter, prompt, values)

    monkeypatch.setattr(answers, "_apply", interrupted)
    assert toy.gm.send(toy.gm.prompt("play_on")).status == 409
    assert "plays on" not in json.dumps(toy.gm.fight()["log"])


def test_a_figures_notes_show_to_the_gm_on_its_turn(toy):
    gm = Browser(toy.gm)
    toy.gm.answer("edit_figure", "Pia", notes="owes the snowmen money")
    assert "owes the snowmen" in gm.read()
    assert "owes the snowmen" not in Browser(toy.anna).read()
    toy.anna.answer("throw")
    assert "owes the snowmen" not in gm.read()


@pytest.mark.parametrize("key", EXAMPLES)
def test_each_rules_page_says_that_these_rules_are_ours(key):
    page = Client().get(f"/rules/{key}").text
    assert 'id="T3"' in page
    assert "Kampftisch&#39;s own" in page


def test_a_reminder_that_was_played_past_is_still_shown(toy):
    toy.gm.answer("notes", reminders="2: The ice cracks")
    toy.gm.answer("play_on", until="end")
    assert "<b>Reminder:</b> The ice cracks" in Browser(toy.gm).read()


def test_one_who_sits_out_is_told_so(toy):
    toy.gm.answer("absent_seats", s2="sits_out")
    page = Browser(toy.ben).read()
    assert '<p class="card">Max sits this fight out.' in page
    assert "no figure in play" not in page
