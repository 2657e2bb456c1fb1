import re

import pytest

from combat.models import Encounter, Entry, Step, Table
from combat.selectors import tables
from combat.services.steps import STEP_OVERHEAD
from tests.web.browser import Browser


def names(person):
    return [one["name"] for one in person.fight()["figures"]]


def latest_ident():
    return Encounter.objects.latest("pk").ident


def found(gm, query):
    return gm.listed(f"library/zones?q={query}")


@pytest.mark.slow
def test_a_paused_fight_resumes_whole_after_another_was_prepared_and_a_restart(group):
    gm = Browser(group.gm)
    group.gm.start("zones", "high-priest")
    group.gm.play_defaults(8)
    first, before = latest_ident(), group.gm.encounter()
    gm.set_up("melee/five-orcs", name="Ambush")
    assert "Orc" not in Browser(group.anna).read()
    tables.forget(group.code)
    gm.submit(f"encounters/{first}/open")
    assert group.gm.encounter() == before
    group.gm.play_defaults()
    assert group.anna.fight()["finished"]


def test_players_cannot_open_a_prepared_or_paused_encounter(toy):
    gm, anna, running = Browser(toy.gm), Browser(toy.anna), latest_ident()
    assert "throws" in anna.read(f"encounters/{running}/log")
    gm.set_up("toy")
    for ident in (running, latest_ident()):
        for page in ("log", "replay"):
            assert anna.get(anna.address(f"encounters/{ident}/{page}")).status_code == 404


@pytest.mark.parametrize(
    ("ruleset", "example", "hero", "harm"),
    [
        ("melee", "five-orcs", "Trantor", {"condition": 700, "stamina": 300}),
        ("zones", "high-priest", "Fighter", {"stamina": 2, "death_dice": 2, "wounds": 1}),
    ],
)
def test_a_figure_that_ends_a_fight_wounded_starts_the_next_one_so(
    group, ruleset, example, hero, harm
):
    group.gm.start(ruleset, example)
    Browser(group.gm).add_heroes_to_party()
    group.gm.answer("set_health", hero, **harm)
    group.gm.answer("end_fight")
    group.gm.start(ruleset)
    health = {
        field["name"]: field["default"] for field in group.gm.prompt("set_health", hero)["fields"]
    }
    assert harm.items() <= health.items()
    assert group.anna.figure(hero)["seat"] == group.anna.seat


def test_undoing_a_wound_heals_the_party_too(toy):
    toy.gm.answer("set_health", "Pia", dry=1)
    toy.gm.undo()
    toy.gm.start("toy")
    assert toy.gm.figure("Pia")["meters"][0]["value"] == 2


def test_an_example_starts_fresh_and_leaves_a_namesake_in_the_party_alone(toy):
    toy.gm.answer("set_health", "Pia", dry=1)
    toy.gm.start("toy", "schoolyard")
    assert toy.gm.figure("Pia")["meters"][0]["value"] == 2
    toy.gm.start("toy")
    assert names(toy.gm) == ["Pia", "Max"]
    assert toy.gm.figure("Pia")["meters"][0]["value"] == 1


def test_an_encounter_prepared_earlier_gets_the_party_as_it_is_now(toy):
    gm, running = Browser(toy.gm), latest_ident()
    gm.set_up("toy")
    prepared = latest_ident()
    gm.submit(f"encounters/{running}/open")
    toy.gm.answer("set_health", "Max", dry=1)
    gm.submit(f"encounters/{prepared}/open")
    assert toy.gm.figure("Max")["meters"][0]["value"] == 1


def test_running_an_encounter_again_brings_back_the_foes_and_not_the_heroes_health(toy):
    toy.gm.answer("remove_figure", "Snowman 2")
    toy.gm.answer("set_health", "Pia", dry=1)
    Browser(toy.gm).submit(f"encounters/{latest_ident()}/again")
    assert names(toy.gm) == ["Pia", "Max", "Snowman 1", "Snowman 2"]
    assert toy.gm.figure("Pia")["meters"][0]["value"] == 1
    assert [prompt["kind"] for prompt in toy.gm.required()] == ["begin"]


def test_house_rules_carry_over_to_the_next_encounter(toy):
    toy.gm.answer("settings", foe_values="none")
    toy.gm.start("toy", "schoolyard")
    assert toy.anna.figure("Snowman 1")["meters"] == []


def test_a_player_writes_their_own_figure_and_it_joins_the_encounter_in_preparation(group):
    group.gm.start("zones")
    anna = Browser(group.anna)
    anna.submit("party/zones/new", {"value.name": "Jägerin", "value.damage": "1W8"})
    assert group.gm.figure("Jägerin")["seat"] == group.anna.seat
    member = f"party/zones/{Entry.objects.get().ident}"
    anna.submit(member, {"value.stamina": "11"})
    assert group.gm.figure("Jägerin")["sheet"]["stamina"] == 11
    Browser(group.ben).submit(member, {"value.stamina": "1"}, status=403)
    anna.submit(member, {"flag.hidden": "on"}, status=422)


def test_a_sample_is_copied_edited_and_brought_into_the_fight_five_times(group):
    gm = Browser(group.gm)
    group.gm.start("melee")
    assert gm.read("library/melee").count("our sample") >= 12
    gm.submit("library/melee/sample-2", {"value.name": "Uruk", "value.armour": "400"})
    gm.submit("pick", {"item": Entry.objects.get().ident, "value.count": "5"})
    assert names(group.gm) == [f"Uruk {number}" for number in range(1, 6)]
    assert group.gm.figure("Uruk 3")["sheet"]["armour"] == 400


def test_the_library_is_searched_and_sorted_as_a_german_speaker_expects(group):
    gm = Browser(group.gm)
    for name in ("Zwerg", "Jäger 10", "Ärger", "Jäger 2", "Straßenräuber"):
        gm.submit("library/zones/new", {"value.name": name})
    assert found(gm, "")[:5] == ["Ärger", "Jäger 2", "Jäger 10", "Straßenräuber", "Zwerg"]
    for typed in ("JÄGER", "jaeger", "jager", "jägre"):
        assert found(gm, typed)[:2] == ["Jäger 2", "Jäger 10"]
    assert found(gm, "strassen") == ["Straßenräuber"]


@pytest.mark.slow
def test_the_whole_log_is_paged_and_holds_every_line(toy):
    for number in range(45):
        toy.anna.answer("free_roll", purpose=f"try {number}")
    anna, address = Browser(toy.anna), f"encounters/{latest_ident()}/log"
    pages = [anna.read(f"{address}?page={page}") for page in (1, 2)]
    assert re.findall(r"try (\d+)", "".join(pages)) == [str(number) for number in range(45)]
    assert len(toy.anna.fight()["log"]) < 45


def test_a_replay_shows_a_player_only_what_players_saw_then(toy):
    toy.gm.answer("add_figures", name="Yeti", hidden=True)
    toy.anna.answer("throw")
    toy.gm.answer("reveal_figure", "Yeti")
    toy.gm.answer("end_fight")
    address = f"encounters/{latest_ident()}/replay?page="

    def sightings(person):
        pages = [Browser(person).read(f"{address}{page}") for page in range(1, 5)]
        # The recap beside it tells the whole fight.
        return ["Yeti" in re.sub('(?s)id="own-recap".*?</section>', "", page) for page in pages]

    assert sightings(toy.anna) == [False, False, True, True]
    assert sightings(toy.gm) == [False, True, True, True]


@pytest.mark.slow
def test_a_finished_fight_has_a_summary(group):
    group.gm.start("melee", "five-orcs")
    group.gm.play_defaults()
    encounter = group.anna.encounter()
    assert f"Victory: {encounter['winner']}" in Browser(group.anna).read()
    assert sum(one["hits_dealt"] for one in encounter["figures"]) >= 5


def test_a_tables_size_follows_its_steps(toy):
    toy.anna.answer("throw")
    toy.gm.undo()
    toy.ben.answer("throw")
    stored = sum(len(s.snapshot) + len(s.events) + STEP_OVERHEAD for s in Step.objects.all())
    assert Table.objects.get().size == stored + len(Encounter.objects.get().reference)
    Browser(toy.gm).submit(f"encounters/{latest_ident()}/delete")
    assert (Table.objects.get(code=toy.code).size, toy.anna.encounter()) == (0, None)


@pytest.mark.slow
def test_a_third_rule_set_plays_through_the_pages_with_only_a_board_of_its_own(toy):
    gm, anna = Browser(toy.gm), Browser(toy.anna)
    token = re.search(r'data-kind="throw".*?name="token" value="(\w+)"', anna.read(), re.S)[1]
    anna.submit("answer", {"token": token, "value.throw": "6 6"})
    assert "Pia has thrown" in gm.read()
    assert "Pia throws 13." in anna.read()
    assert "Coats" in gm.read("library/toy/new")
    toy.gm.play_defaults()
    assert "Victory" in anna.read("screen")


def test_the_gms_replay_has_the_secret_steps_too(toy):
    toy.gm.answer("free_roll", purpose="ambush", secret=True)
    address = f"encounters/{latest_ident()}/replay?page=2"
    assert "ambush" in Browser(toy.gm).read(address)
    assert "ambush" not in Browser(toy.anna).read(address)


def test_one_undo_brings_back_a_deleted_zone_for_everyone(group):
    group.gm.start("zones", "high-priest")
    before = group.anna.fight()["board"]
    group.gm.answer("remove_zone")
    assert group.anna.fight()["board"] != before
    group.gm.undo()
    assert group.anna.fight()["board"] == before
