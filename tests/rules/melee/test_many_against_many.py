"""M19 to M22, M24 and M31."""

import pytest

from rules.basics.figures import GM
from rules.testing.table import ANNA
from tests.rules.melee.field import HIT, MISS, Field, pair


def test_m19_the_larger_side_spreads_evenly_by_default():
    field = pair()
    assert (field.opponents("Trantor"), field.opponents("Gloron")) == ([1, 2, 3], [4, 5])


def test_m19_players_decide_when_the_larger_side_is_theirs():
    field = Field(2, heroes=("Trantor", "Gloron", "Ada"))
    field.answer("begin")
    assert field.prompt("spread").seat == ANNA
    field.answer("spread", **{field.id("Trantor"): field.id(2)})
    assert (field.opponents(1), field.opponents(2)) == (["Gloron"], ["Trantor", "Ada"])


@pytest.mark.parametrize(("orc", "seat"), [(800, ANNA), (1000, GM)])
def test_m19_equal_sides_roll_off(orc, seat):
    field = Field(2, heroes=("Trantor", "Gloron"))
    field.answer("begin")
    field.type("spread_roll_off", {"Trantor": 900, 1: orc})
    assert field.prompt("spread").seat == seat


def test_m19_when_no_engagement_is_left_the_sides_spread_again():
    field = pair()
    field.fell("Trantor", 4, 5)
    assert field.opponents("Gloron") == [1, 2, 3]


def freed_gloron():
    field = pair().one_group("Trantor")
    field.fell(4, 5)
    field.strike("Trantor", 1, parry=HIT)
    return field


def test_m20_by_default_a_free_fighter_draws_opponents_off_the_most_outnumbered_ally():
    field = freed_gloron()
    field.answer("join", "Gloron")
    assert (field.opponents("Trantor"), field.opponents("Gloron")) == ([1, 2], [3])


def test_m20_he_picks_whom_to_draw_off_but_not_all():
    field = freed_gloron()
    beside = {field.id("Gloron"): f"beside:{field.id('Trantor')}"}
    assert field.refusal("join", foes=field.ids(1, 2, 3), **beside) == "M20"
    field.answer("join", foes=field.ids(1, 3), **beside)
    assert field.opponents("Gloron") == [1, 3]


def test_m20_a_newcomer_joins_at_the_next_second_and_only_he_makes_a_check():
    field = Field(2).begin().form("Trantor", 2000, 900, 800)
    field.add("Orc", "Foes")
    field.type("blows", {1: HIT, 2: HIT})
    field.type("parry", {1: HIT, 2: HIT})
    field.answer("join")
    assert field.asked("formation") == [3]
    field.type("formation", {3: 1200})
    assert field.groups() == [[3, 1], [2]]


def test_m20_joining_a_duel_leaves_the_initiative_where_it_is():
    field = Field(1).begin("Heroes")
    field.add("Gloron", "Heroes", seat=ANNA)
    field.strike("Trantor", 1, parry=HIT)
    field.answer("join")
    field.one_group(1)
    assert (field.asked("blows"), field.series("Trantor")) == (["Trantor", "Gloron"], 7)


def test_m20_a_hidden_figure_takes_no_part_until_it_comes_out():
    field = Field(1)
    field.add("Thief", "Heroes", seat=ANNA, hidden=True)
    field.begin("Heroes").strike("Trantor", 1, parry=HIT)
    assert field.waiting() == ["attack"]
    field.answer("come_out")
    field.strike("Trantor", 1, parry=HIT)
    assert field.waiting() == ["join"]


def test_m21_a_defender_has_no_manoeuvres():
    field = pair(first=None).one_group("Trantor", "Gloron")
    assert not field.prompts("attack")


def taking_over(trantor, *foes):
    field = pair().form("Gloron", 9000, 700, 400).form("Trantor", trantor, 500, 500, 500)
    field.answer("attack", "Trantor", action="take_over", foes=field.ids(*foes))
    field.strike("Gloron", 4, parry=HIT)
    return field


def test_m21_a_manoeuvre_takes_the_place_of_a_blow_and_the_series_goes_on():
    field = taking_over(9000, 5)
    assert (field.series("Trantor"), field.engagement("Trantor").initiative) == (7, "lone")


def test_m22_he_takes_over_opponents_with_their_standing_results():
    field = taking_over(1500, 5)
    assert (field.groups(), field.opponents("Gloron")) == ([[1, 2, 3, 5]], [4])
    assert 5 in field.targets()


def test_m22_one_who_would_make_a_second_group_is_not_offered():
    field = pair().form("Gloron", 9000, 700, 400).form("Trantor", 1500, 500, 500, 500)
    assert field.names(field.offered("attack", "Trantor", "foes")) == [5]
    assert field.refusal("attack", "Trantor", action="take_over", foes=field.ids(4)) == "M22"


def test_m22_those_without_a_result_make_a_check_and_only_who_fits_comes_over():
    field = Field(3, heroes=("Trantor", "Gloron")).begin("Heroes")
    field.form("Trantor", 9000, 700, 600)
    field.answer("attack", "Gloron", action="take_over", foes=field.ids(1, 2))
    field.strike("Trantor", 1, parry=HIT)
    field.type("formation", {"Gloron": 1000, 3: 500})
    assert (field.opponents("Gloron"), field.opponents("Trantor")) == ([1, 3], [2])


@pytest.mark.parametrize(
    ("action", "rule"),
    [("take_over", "M22"), ("back_to_back", "M23"), ("front", "M23"), ("back_strike", "M24")],
)
def test_a_manoeuvre_needs_a_single_group_and_is_refused_with_its_rule(action, rule):
    field = pair().one_group("Trantor", "Gloron")
    assert action in field.offered("attack", "Trantor", "action")
    field.answer("set_result", "Trantor", result=600)
    assert action not in field.offered("attack", "Trantor", "action")
    assert field.refusal("attack", "Trantor", action=action) == rule


def test_m24_a_back_strike_costs_the_initiative_and_the_gm_says_what_it_does():
    field = pair().one_group("Trantor", "Gloron")
    blow = {"victim": field.id(5), "attack": {"total": HIT}}
    field.answer("attack", "Trantor", action="back_strike", **blow)
    field.strike("Gloron", 4, parry=HIT)
    assert field.field("back_strike_effect", "Trantor", "harm").default == 650
    field.answer("back_strike_effect", harm=1000)
    assert (field.opponents("Gloron"), field.engagement("Trantor").initiative) == ([4], "many")


def test_m24_an_engagement_that_the_gm_sets_apart_is_no_neighbour():
    field = pair().one_group("Trantor", "Gloron")
    field.answer("set_apart", "Gloron", apart=True)
    assert field.refusal("attack", "Trantor", action="back_strike") == "M24"


@pytest.mark.parametrize(("covered", "victims"), [(False, [4, 5]), (True, [5])])
def test_m24_a_position_guards_against_a_back_strike_only_by_the_option(covered, victims):
    field = Field(5, heroes=("Trantor", "Gloron", "Ada"), positions_cover_back=covered)
    field.answer("begin", initiative="side:Heroes")
    foes = field.ids("Trantor", "Trantor", "Trantor", "Gloron", "Ada")
    field.answer("spread", **dict(zip(field.ids(1, 2, 3, 4, 5), foes, strict=True)))
    field.answer("set_position", position="wall", members=field.ids(4))
    field.one_group("Trantor")
    assert field.names(field.offered("attack", "Trantor", "victim")) == victims


def test_m31_the_fight_ends_when_one_side_is_left():
    field = Field(1, orc={"condition": 1}).begin("Heroes")
    field.strike("Trantor", 1, parry=0)
    assert (field.fight.phase, field.fight.winner, field.fight.clock) == ("finished", "Heroes", 1)


@pytest.mark.parametrize(("answer", "winner"), [("join", None), ("end", "Heroes")])
def test_m31_the_gm_is_asked_when_only_hidden_foes_are_left(answer, winner):
    field = Field(1)
    field.add("Lurker", "Foes", hidden=True)
    field.begin("Heroes").fell(1)
    field.answer("hidden_foes", answer=answer)
    assert (field.fight.winner, field.figure("Lurker").hidden) == (winner, answer == "end")


def test_m31_a_fight_that_nobody_can_win_is_drawn_at_the_time_limit():
    armoured = {"armour": 9999}
    field = Field(2, hero=armoured, orc=armoured, stamina_cost=0, time_limit=20, dice="700")
    field.play_defaults()
    assert (field.fight.phase, field.fight.winner, field.fight.clock) == ("finished", None, 21)


def test_a_third_side_joins_from_the_second_second():
    field = Field(2, heroes=("Trantor",))
    field.add("Wolf", "Wild")
    field.begin().one_group("Trantor").type("blows", {1: MISS, 2: MISS})
    field.answer("join")
    assert field.opponents("Wolf") == ["Trantor"]
