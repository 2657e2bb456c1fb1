"""The tables of the library and the party, and the abilities that the library keeps."""

import random
import re
from html import unescape

import pytest
from msgspec import convert, structs

from combat.models import Deletion, Entry
from combat.views.figure_lists import PER_PAGE
from rules.basics.abilities import Ability
from rules.engine.mechanics.abilities import templates
from rules.registry import RULESETS
from tests.web.browser import Browser
from tests.web.forms import OpenForm


@pytest.fixture
def gm(group):
    return Browser(group.gm)


def write(gm, name, shelf="library", key="zones", **sheet):
    values = {f"value.{attribute}": value for attribute, value in {"name": name, **sheet}.items()}
    address = gm.submit(f"{shelf}/{key}/new", values)["HX-Redirect"]
    return re.search(r"figure=(\w+)", address)[1]


def own(gm, query=""):
    return gm.listed(f"library/zones?show=own&{query}")


def abilities_of(ident):
    stored = Entry.objects.get(ident=ident, table__discard_at=None).blueprint["abilities"]
    return convert(stored, list[Ability])


def test_the_library_sorts_by_its_columns_and_dice_by_their_average(gm):
    for name, stamina, damage in (("Bat", 10, "1d4"), ("Ape", 2, "2d6"), ("Cat", 9, "1d10")):
        write(gm, name, stamina=stamina, damage=damage)
    assert own(gm, "sort=-stamina") == ["Bat", "Cat", "Ape"]
    assert own(gm, "sort=damage") == ["Bat", "Cat", "Ape"]
    assert own(gm, "sort=-name") == ["Cat", "Bat", "Ape"]
    assert own(gm, "sort=nonsense&page=x&figure=gone") == ["Ape", "Bat", "Cat"]
    assert "Bat" not in gm.listed("library/zones?show=samples")


def test_values_at_their_default_are_left_out(gm):
    write(gm, "Adder", poison="deadly", range=1)
    write(gm, "Ape")
    assert "Range in zones: 1 · Deadly poison" in gm.read("library/zones?q=adder")
    plain = gm.read("library/zones?q=ape&show=own")
    assert [word for word in ("oison", "Range", "Normal weapon") if word in plain] == []


def test_the_search_follows_every_way_in_which_the_library_changes(gm, group):
    assert own(gm) == []
    ape = write(gm, "Ape")
    assert own(gm) == ["Ape"]
    gm.submit(f"library/zones/{ape}", {"value.name": "Gorilla"})
    assert own(gm, "q=gori") == ["Gorilla"]
    gm.submit(f"abilities/zones/{ape}", {"value.name": "Roar"})
    assert own(gm, "q=roar") == ["Gorilla"]
    gm.submit(f"library/zones/{ape}/copy")
    assert own(gm, "q=roar") == ["Gorilla", "Gorilla (2)"]
    gm.delete_figure("zones", ape)
    assert "Gorilla (2)" in gm.read("library/zones?q=gorilla").partition('id="sheet"')[2]
    gm.submit(f"deleted/{Deletion.objects.get().ident}/restore")
    assert own(gm) == ["Gorilla", "Gorilla (2)"]
    group.gm.start("zones", "high-priest")
    gm.submit(f"figures/{group.gm.figure('Grukmaz')['id']}/keep")
    assert own(gm, "q=gruk") == ["Grukmaz"]


def test_a_search_reads_only_the_figures_of_its_page(gm, monkeypatch):
    first = Entry.objects.get(ident=write(gm, "Rat"))
    Entry.objects.bulk_create(
        Entry(table=first.table, ident=f"rat{n}", ruleset="zones", blueprint=first.blueprint)
        for n in range(3 * PER_PAGE)
    )
    gm.read("library/zones")
    loaded = []
    monkeypatch.setattr(Entry, "from_db", classmethod(counting(Entry.from_db.__func__, loaded)))
    assert len(gm.listed("library/zones?q=rat")) == len(loaded) == PER_PAGE


def counting(function, calls):
    return lambda *arguments: calls.append(1) or function(*arguments)


def test_a_players_search_and_sorting_tell_no_secret(gm, group):
    group.gm.start("zones", foe_values="none")
    group.gm.answer("settings", foe_values="words")
    for name, stamina in (("Abel", 50), ("Kain", 5)):
        spy = write(
            gm, f"Assassin {name}", "party", stamina=stamina, shown_name=name, notes="traitor"
        )
        gm.submit(f"party/zones/{spy}", {"flag.player": "off"})
    ghost = write(gm, "Ghost", "party")
    gm.submit(f"party/zones/{ghost}", {"flag.player": "off", "flag.hidden": "on"})
    anna = Browser(group.anna)
    assert gm.listed("party/zones?q=traitor&sort=stamina") == ["Assassin Kain", "Assassin Abel"]
    assert anna.listed("party/zones?sort=stamina") == ["Abel", "Kain"]
    assert anna.listed("party/zones?q=traitor") == anna.listed("party/zones?q=assassin") == []
    for ident in (spy, ghost, write(gm, "Lich"), "sample-9"):
        page = anna.read(f"party/zones?figure={ident}")
        assert not re.search("Assassin|traitor|Ghost|Lich|priest", page)


@pytest.mark.parametrize("key", RULESETS)
def test_each_template_is_saved_as_its_sentence_reads(gm, key):
    for name, template in templates.for_game(RULESETS[key]).items():
        ident = write(gm, name, key=key)
        OpenForm(gm, f"abilities/{key}/{ident}?start={name}").save()
        (saved,) = abilities_of(ident)
        expected = structs.replace(
            template.ability,
            name=str(template.name),
            text=str(template.text or ""),
            affects=saved.affects,
            range=template.ability.range if RULESETS[key].reach.ranges else 0,
        )
        assert saved == expected
        assert saved.targets == "self" or saved.is_for == template.ability.is_for


def test_any_ability_outlasts_its_untouched_sentence_in_both_languages(gm):
    chance, ident = random.Random(25), write(gm, "Witch")
    for number in range(30):
        form = {"value.name": "Spell", "value.health": chance.choice(["", "-2d6+1", "+3"])}
        for name, values in {
            "targets": ["self", "one", "several", "area"],
            "affects": ["fitting", "foes", "allies", "everyone"],
            "range": [0, 1, 9],
            "uses": [0, 1, 2, 99],
            "per": ["fight", "rest"],
            "text": ["hexed"],
            "modifies": ["nothing", "checks", "health"],
            "amount": ["-1d4", "+2"],
            "ends_on": ["time", "harm", "check"],
            "duration": [0, 1, 999],
        }.items():
            form[f"value.{name}"] = chance.choice(values)
        form |= {
            f"flag.{name}": chance.choice(["on", "off"]) for name in ("stops", "pins", "harm_too")
        }
        address = f"abilities/zones/{ident}" + ("?name=Spell" if number else "")
        gm.submit(address, form)
        before = abilities_of(ident)
        gm.cookies["language"] = chance.choice(["en", "de"])
        OpenForm(gm, f"abilities/zones/{ident}?name=Spell").save()
        assert abilities_of(ident) == before


def test_harm_or_healing_is_the_menus_choice_whatever_sign_is_typed(gm):
    ident = write(gm, "Witch")
    for sign, typed, stored in (("+", "-2W6", "+2d6"), ("-", "+3", "-3"), ("", "4", "")):
        gm.submit(
            f"abilities/zones/{ident}",
            {"value.name": f"Spell {sign}", "sign.health": sign, "value.health": typed},
        )
        assert abilities_of(ident)[-1].health == stored


def test_an_ability_is_kept_given_to_several_changed_for_all_and_restored(gm, group):
    group.gm.start("zones")
    mira, odo = write(gm, "Mira", "party"), write(gm, "Odo", "party")
    group.gm.answer("add_figures", name="Rat")
    group.gm.answer("begin")
    takers = [mira, odo, write(gm, "Imp")]
    gm.submit("abilities/zones", {"value.name": "Spark", "value.health": "1d4", "taker": takers})
    gm.submit("abilities/zones?name=Spark", {"value.health": "1d6", "taker": takers[1:]})
    assert [abilities_of(ident)[0].health for ident in takers] == ["-1d4", "-1d6", "-1d6"]
    assert group.gm.figure("Odo")["abilities"][0]["summary"] == "1d6 damage"
    assert group.gm.undo().status == 200
    assert abilities_of(odo)[0].health == "-1d4"

    assert "Spark" in gm.read(f"abilities/zones/{mira}")
    gm.submit(f"party/zones/{mira}", {"value.seat": group.anna.seat})
    offered = Browser(group.anna).read(f"abilities/zones/{mira}?start=kept:Spark")
    assert "Spark" not in re.sub('(hx-post|data-source)="[^"]+"', "", offered)
    Browser(group.anna).submit(f"abilities/zones/{mira}", {"value.name": "X", "keep": "on"}, 403)

    gm.submit("abilities/zones?name=Spark", {"flag.delete": "on"})
    assert "Spark" not in gm.read("library/zones/abilities")
    gm.submit(f"deleted/{Deletion.objects.get(kind='kept_ability').ident}/restore")
    assert "close by for 1d6; at will." in unescape(gm.read("library/zones/abilities"))


def test_giving_is_all_or_nothing_and_names_the_figure_that_is_full(gm):
    imp, lich = write(gm, "Imp"), write(gm, "Lich")
    for number in range(8):
        gm.submit(f"abilities/zones/{lich}", {"value.name": f"Spell {number}"})
    reply = gm.submit("abilities/zones", {"value.name": "Spark", "taker": [imp, lich]}, status=422)
    assert reply.json()["message"].startswith("Lich: ")
    assert abilities_of(imp) == []
    assert "Spark" not in gm.read("library/zones/abilities")


@pytest.mark.parametrize("shelf", ["library", "party"])
def test_a_figure_without_a_name_is_not_saved(gm, shelf):
    reply = gm.submit(f"{shelf}/zones/new", {"value.name": "", "value.stamina": 5}, status=422)
    assert reply.json()["field"] == "name"
    assert not Entry.objects.exists()
