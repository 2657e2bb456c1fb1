"""A potion or a healing between fights."""

import re

import pytest

from combat.models import Entry
from tests.web.browser import Browser

MENDING = {"name": "Mending", "range": 0, "health": "+1d4", "uses": 1, "per": "rest"}
HEALTH = {"melee": "condition", "zones": "stamina", "initiative": "hit_points"}


class Camp:
    """After a fight in which Anna's Ada and Ben's Bo have each lost 5 of 20."""

    def __init__(self, group, key="zones", **ability):
        self.group, self.key = group, key
        gm = group.gm
        gm.start(key)
        for name, person in ("Ada", group.anna), ("Bo", group.ben):
            gm.answer("add_figures", name=name, seat=person.seat, **{HEALTH[key]: "20"})
        gm.answer("add_figures", name="Orc")
        gm.answer("add_ability", "Ada", **MENDING | ability)
        gm.answer("begin")
        gm.answer("adjust", figures=[gm.figure(name)["id"] for name in ("Ada", "Bo")], amount="5")
        gm.answer("end_fight")
        self.anna = Browser(group.anna)
        self.address = re.search(r'hx-get="([^"]+/heal)"', self.anna.read())[1]

    def heal(self, name, roll="3", status=200, browser=None):
        form = self.anna.read(self.address) if status == 200 else self.form
        self.form = form
        value = re.search(rf'value="ability:0@([^@]+)@([^"]+)"[^>]*: {name}"', form)
        sent = {"value.action": "ability:0", value[1]: value[2], "value.ability_0_amount": roll}
        return (browser or self.anna).submit(self.address, sent, status)

    def health(self, name):
        return self.group.gm.figure(name)["meters"][0]["value"]


@pytest.mark.parametrize("key", HEALTH)
def test_a_hero_heals_another_and_everyone_is_told(group, key):
    camp = Camp(group, key)
    assert camp.address in camp.anna.read(f"party/{key}")
    assert "Bo is healed by 3 (15 → 18)" in camp.heal("Bo").content.decode()
    assert (camp.health("Ada"), camp.health("Bo")) == (15, 18)
    assert "Ada uses Mending on Bo. [1d4: 3" in group.ben.heard()[0]
    assert group.gm.figure("Ada")["abilities"][0]["uses_left"] == 0
    assert camp.address not in camp.anna.read() + camp.anna.read(f"party/{key}")
    camp.heal("Bo", status=422)
    group.gm.start(key)
    assert camp.health("Bo") == 18


def test_a_use_for_each_fight_is_there_once_between_two_fights(group):
    camp = Camp(group, per="fight")
    camp.heal("Ada")
    camp.heal("Ada", status=422)
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Orc")
    group.gm.answer("begin")
    assert group.gm.figure("Ada")["abilities"][0]["uses_left"] == 1
    group.gm.answer("end_fight")
    camp.heal("Bo")
    assert (camp.health("Ada"), camp.health("Bo")) == (18, 18)


def test_a_refusal_names_its_cause_and_costs_no_use(group):
    camp = Camp(group, uses=2)
    camp.form = camp.anna.read(camp.address)
    assert "only 1 to 4" in camp.heal("Bo", roll="9", status=422).json()["message"]
    camp.heal("Bo", status=403, browser=Browser(group.ben))
    group.gm.answer("adjust", figures=[group.gm.figure("Bo")["id"]], amount="+5")
    assert "nothing to heal" in camp.heal("Bo", status=422).json()["message"]
    group.gm.start("zones")
    group.gm.answer("add_figures", name="Orc")
    group.gm.answer("begin")
    assert "A fight is running" in camp.heal("Ada", status=409).json()["message"]
    assert (camp.health("Ada"), group.gm.figure("Ada")["abilities"][0]["uses_left"]) == (15, 2)
    assert group.gm.heard() == []


def test_the_gm_can_do_it_from_the_party_page_with_nothing_on_the_table(group):
    camp = Camp(group)
    group.gm.start("melee")
    gm = Browser(group.gm)
    assert camp.address in gm.read("party/zones")
    camp.heal("Ada", browser=gm)
    group.gm.start("zones")
    assert camp.health("Ada") == 18


def hide(group, name):
    gm = Browser(group.gm)
    group.gm.start("melee")
    member = f"party/zones/{Entry.objects.get(blueprint__name=name).ident}"
    gm.submit(member, {"value.seat": "gm", "flag.player": "off", "flag.hidden": "on"})
    assert not re.search(rf"\b{name}\b", Browser(group.anna).read("party/zones"))


def test_a_player_is_not_offered_a_hidden_member_of_the_party(group):
    camp = Camp(group)
    assert ": Bo" in camp.anna.read(camp.address)
    hide(group, "Bo")
    assert not re.search(r"\bBo\b", camp.anna.read(camp.address))


def test_nobody_is_told_what_a_hidden_member_of_the_party_does(group):
    camp = Camp(group)
    hide(group, "Ada")
    camp.anna = Browser(group.gm)
    assert "Bo is healed by 3" in camp.heal("Bo").content.decode()
    assert group.ben.heard() == []


def test_a_fallen_hero_can_be_given_his_own_potion_but_heals_nobody_else(group):
    camp = Camp(group, "melee")
    potion = {"name": "Potion", "targets": "self", "health": "+4", "uses": 1, "per": "rest"}
    group.gm.answer("adjust", figures=[group.gm.figure("Ada")["id"]], amount="15")
    assert "no state" in camp.anna.submit(camp.address, {}, 422).json()["message"]
    group.gm.answer("add_ability", "Ada", **potion)
    assert "Mending" not in camp.anna.read(camp.address)
    camp.anna.submit(camp.address, {}, 200)
    assert camp.health("Ada") == 4
