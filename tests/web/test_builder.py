"""A prepared encounter is changed while another, or none, is on the table."""

import re

import pytest
from django.test import Client

from combat.models import Deletion, Encounter, Entry
from combat.selectors import history
from tests.cast import Group
from tests.web import pictures
from tests.web.browser import Browser
from tests.web.forms import OpenForm
from tests.web.test_secrets import everything_seen


class Builder(Browser):
    """The GM's browser on the builder's page, which names its encounter in every request."""

    def __init__(self, gm, key="zones"):
        self.ident = Browser(gm).prepare(key)
        self.path = f"encounters/{self.ident}"
        super().__init__(gm, headers={"X-Builds": self.ident})

    def add(self, typed, status=204):
        return self.submit(f"{self.path}/add", {"q": typed}, status)

    def fight(self):
        row = Encounter.objects.get(ident=self.ident)
        return history.fight_at(row, row.head)

    def names(self):
        return [figure.name for figure in self.fight().figures.values()]

    def kind(self, position=0):
        return re.findall(r'hx-post="([^"]+/kinds/\w+)"', self.read(f"{self.path}/build"))[position]

    def step(self, name, status=204):
        page = self.read(f"{self.path}/build")
        self.submit(name, {"version": re.search(r'name="version" value="(\d+)"', page)[1]}, status)


@pytest.fixture
def builder(group):
    return Builder(group.gm)


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ("goblin", ["Goblin"]),
        ("3 gob", ["Goblin"] * 3),
        ("2x ARCHER", ["Goblin archer"] * 2),
        (" 2 × ork ", ["Orc"] * 2),
        ("2 goblins", ["Goblin"] * 2),
        ("3 headed", ["3 Headed dog"]),
        ("2 3 headed", ["3 Headed dog"] * 2),
        ("wolf", ["Wolf"]),
    ],
)
def test_enter_adds_so_many_of_the_best_match(builder, typed, added):
    for name in ("3 Headed dog", "Werewolf"):
        builder.submit("library/zones/new", {"value.name": name})
    builder.add(typed)
    assert builder.names() == added


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("", "Type a name"),
        ("xyzzy", "nothing like"),
        ("0 orc", "1 to 200"),
        ("999 orc", "1 to 200"),
    ],
)
def test_what_cannot_be_added_is_refused_with_its_reason(builder, typed, told):
    assert told in builder.add(typed, status=422).json()["message"]
    assert builder.names() == []


def test_more_of_the_same_are_one_line_and_one_kind_whose_count_is_stepped(builder):
    builder.add("2 orc")
    builder.add("orc")
    for count in (5, 2):
        builder.submit(builder.kind(), {"value.count": count})
        figures = builder.fight().figures.values()
        assert [one.suffix for one in figures] == [str(n + 1) for n in range(count)]
        assert len({one.kind for one in figures}) == 1
    line = builder.kind()
    builder.submit(line, {"value.count": 201}, status=422)
    builder.submit(line, {"value.count": 0})
    assert builder.names() == []
    builder.submit(line, {"value.count": 1}, status=409)
    builder.step("undo")
    assert builder.names() == ["Orc"] * 2


@pytest.mark.parametrize("key", ["zones", "melee", "initiative"])
def test_a_line_is_edited_as_a_whole_sent_into_reserve_and_brought_back(group, key):
    builder = Builder(group.gm, key)
    builder.add("3 wolf")
    sheets = [one.sheet for one in builder.fight().figures.values()]
    head = Encounter.objects.get().head
    OpenForm(builder, builder.kind()).save()
    assert Encounter.objects.get().head == head
    OpenForm(builder, builder.kind()).type(name="Warg").save()
    assert builder.names() == ["Warg"] * 3
    assert [one.sheet for one in builder.fight().figures.values()] == sheets

    OpenForm(builder, builder.kind()).type(arrives=3).save()
    builder.submit(builder.kind(), {"value.count": 4})
    (reserve,) = builder.fight().reserves
    assert (builder.names(), reserve.arrives, reserve.blueprint.count) == ([], 3, 4)
    assert re.search(r"4 × <bdi>Warg</bdi> \((Round|Second) 3\)", builder.read("evening"))
    OpenForm(builder, builder.kind()).type(arrives=0).save()
    assert (builder.names(), builder.fight().reserves) == (["Warg"] * 4, [])


def test_a_new_figure_goes_into_the_library_and_the_encounter(builder):
    OpenForm(builder, f"{builder.path}/add-new?q=3+Mudling").type(stamina=7).save()
    assert builder.names() == ["Mudling"] * 3
    assert Entry.objects.get().blueprint["sheet"]["stamina"] == 7


def test_a_hero_is_left_at_home_and_taken_along_again(group):
    Browser(group.gm).submit("party/zones/new", {"value.name": "Mira"})
    builder = Builder(group.gm)
    for address, names in (("answer", []), ("pick", ["Mira"])):
        switch = builder.read(f"{builder.path}/build").partition('id="hero-')[2]
        name, value = re.search(r'name="(\w+)" value="(\w+)"', switch).groups()
        builder.submit(address, {name: value})
        assert builder.names() == names


def test_a_tools_token_works_once_in_the_builder_too(builder):
    form = OpenForm(builder, "tools/add_zone")
    form.type(name="Crypt").save()
    form.save()
    assert form.type(name="Tower").send().status_code == 409
    assert len(builder.fight().state.zones) == 2


def test_the_running_fight_keeps_its_undo_redo_and_tokens_and_players_see_no_difference():
    seen = []
    for builds in (True, False):
        group = Group(Client())
        group.gm.start("melee", "five-orcs", auto_rolls=False)
        group.gm.answer("add_figures", name="Rat")
        assert group.gm.undo().status == 200
        before = group.gm.encounter()
        if builds:
            builder = Builder(group.gm, "melee")
            builder.add("4 troll")
            builder.submit(builder.kind(), {"value.count": 2})
            builder.step("undo")
            assert group.gm.encounter() == before
            for path in ("build", "found", "begin", "log", "replay"):
                reply = Browser(group.anna).get(f"{builder.here}/{builder.path}/{path}")
                assert reply.status_code in (403, 404)
            troll = next(iter(builder.fight().figures))
            anna = Browser(group.anna, headers={"X-Builds": builder.ident})
            assert anna.get(f"{anna.here}/figures/{troll}").status_code == 404
            Encounter.objects.filter(ident=builder.ident).delete()
        seen.append(everything_seen(group))
        assert group.gm.redo().status == 200
        assert group.gm.figure("Rat")
    assert seen[0] == seen[1]


def test_a_builder_whose_encounter_has_begun_elsewhere_changes_nothing(builder, group):
    builder.add("fighter")
    builder.add("orc")
    Browser(group.gm).submit(f"{builder.path}/begin")
    before = group.gm.state()
    assert "has begun" in builder.add("ogre", status=409).json()["message"]
    assert group.gm.state() == before
    assert builder.get(builder.address(f"{builder.path}/build"), follow=True).redirect_chain[
        -1
    ] == (
        builder.here,
        303,
    )


def test_the_builder_also_edits_a_prepared_encounter_that_is_on_the_table(builder, group):
    Browser(group.gm).submit(f"{builder.path}/open")
    builder.add("2 orc")
    group.gm.answer("add_figures", name="Rat")
    builder.step("undo")
    assert [one["name"] for one in group.gm.fight()["figures"]] == ["Orc 1", "Orc 2"]


def test_a_map_is_set_removed_and_restored_without_the_table(builder, group):
    form = {"encounter": builder.ident, "area": "board"}
    builder.submit("map-picture", pictures.form(**form))
    picture = builder.fight().pictures["board"]
    builder.submit("map-picture", form | {"remove": "on"})
    Browser(group.gm).submit(f"deleted/{Deletion.objects.get().ident}/restore")
    assert builder.fight().pictures == {"board": picture}
    assert group.gm.encounter() is None
    assert Browser(group.anna).get(f"{builder.here}/pictures/{picture}/480").status_code == 404


def test_a_count_that_goes_down_and_up_again_leaves_no_gap_in_the_numbers(builder):
    builder.add("8 goblin")
    for count, suffixes in ((3, ["1", "2", "3"]), (4, ["1", "2", "3", "4"]), (1, [""])):
        builder.submit(builder.kind(), {"value.count": count})
        assert [figure.suffix for figure in builder.fight().figures.values()] == suffixes


def test_figures_that_differ_keep_their_values_when_their_line_moves(builder, group):
    builder.add("2 orc")
    builder.submit(f"{builder.path}/open")
    group.gm.answer("set_health", "Orc 2", stamina=1)
    group.gm.answer("add_zone", name="Cave")
    whole, wounded = (one.health.stamina for one in builder.fight().figures.values())
    cave = builder.fight().state.zones[-1].id

    builder.submit(builder.kind(), {"value.zone": cave, "value.count": 3})
    fight = builder.fight()
    assert [one.health.stamina for one in fight.figures.values()] == [whole, wounded, whole]
    assert {stance.zone for stance in fight.state.stances.values()} == {cave}
    assert len({one.kind for one in fight.figures.values()}) == 1
