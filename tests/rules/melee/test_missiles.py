"""Shooting into a melee (M34 to M37)."""

import pytest

from rules.basics.figures import GM, Viewer
from rules.engine import play
from rules.engine.views.voice import ENGLISH, Voice
from rules.melee.moves import missiles
from rules.melee.options import PRESETS
from rules.testing.table import ANNA, BEN
from tests.rules.enumeration import outcomes
from tests.rules.melee.field import HIT, MISS, Field

BOW = {"attack": 1200, "missile_force": 800}


def ambush(**options):
    """Trantor has the initiative against one orc, and Ben's Yrsa stays back with her bow."""
    scene = {name: options.pop(name) for name in ("distance",) if name in options}
    field = Field(1, orc={"condition": 5000}, **options)
    field.add("Yrsa", "Heroes", seat=BEN, sheet=BOW)
    return field.begin("Heroes", **scene)


def act(field, deed, total=None):
    typed = {} if total is None else {f"shot_{field.id('Yrsa')}": {"total": total}}
    field.answer("join", "Yrsa", action=f"{deed}:{field.id('Orc')}", **typed)


def end_second(field):
    field.strike("Trantor", "Orc", HIT, parry=HIT)


def test_a_shot_is_not_parried_and_lands_when_the_second_ends():
    field = ambush()
    act(field, "shoot", 2000)
    assert field.condition("Orc") == 5000
    end_second(field)
    assert field.condition("Orc") == 5000 - (800 - 150)
    assert (field.waiting(), field.figure("Yrsa").health.stamina) == (["join"], 590)


@pytest.mark.parametrize(("total", "harm"), [(1999, 0), (1600, 0), (1599, 650)])
def test_a_bad_miss_hits_the_ally(total, harm):
    field = ambush()
    act(field, "shoot", total)
    end_second(field)
    assert (field.condition("Orc"), field.condition("Trantor")) == (5000, 5000 - harm)


@pytest.mark.parametrize(("distance", "penalty"), [("near", 200), ("middle", 400), ("far", 600)])
def test_range_lowers_the_attack_and_a_second_of_aiming_raises_it(distance, penalty):
    field = ambush(distance=distance)
    act(field, "aim")
    end_second(field)
    for bonus in (" + 600 aimed", ""):
        field.faces = [10, 10]
        act(field, "shoot")
        assert f"1200 − {penalty} for range{bonus} + 2000" in field.log(ANNA)[-1]
        end_second(field)


def test_an_aim_is_lost_by_doing_something_else():
    field = ambush()
    act(field, "aim")
    end_second(field)
    field.answer("join", "Yrsa", action="stay")
    assert field.fight.state.aims == {}


def test_defaults_aim_where_an_ally_is_at_risk_and_then_shoot():
    field = ambush()
    deeds = []
    for _ in range(4):
        deeds.append(field.field("join", "Yrsa", "action").default.partition(":")[0])
        field.faces = [10, 10]
        field.answer("join", "Yrsa")
        end_second(field)
    assert deeds == ["aim", "shoot", "aim", "shoot"]


def test_defaults_do_not_shoot_at_armour_that_takes_it_all():
    field = ambush()
    field.answer("edit_figure", "Orc", armour=800)
    assert field.field("join", "Yrsa", "action").default == "needed"


def test_without_a_missile_there_is_nothing_to_shoot_and_nobody_stays_back():
    field = Field(1, heroes=("Trantor", "Gloron")).begin()
    assert field.opponents("Orc") == ["Trantor", "Gloron"]


def test_a_shooter_with_an_opponent_cannot_shoot():
    field = Field(2, hero=BOW).begin("Heroes").one_group("Trantor")
    assert not [one for one in field.offered("attack", "Trantor", "action") if "shoot" in one]


def test_shooters_stay_back_only_if_the_others_are_enough_and_not_all_of_them():
    field = Field(2, heroes=())
    field.add("Archer", "Heroes", count=3, sheet=BOW)
    field.answer("begin")
    form = field.prompt("spread").form
    assert "stay" not in [one.default for one in form]
    assert field.refusal("spread", **{one.name: "stay" for one in form}) == "M19"
    field.answer("spread", **{form[0].name: "stay", form[1].name: field.id(1)})
    assert field.waiting() == ["join"]


def test_the_sheltered_shoot_and_cannot_be_shot_at():
    field = Field(4, heroes=("Trantor", "Gloron", "Bo"))
    field.add("Yrsa", "Heroes", seat=BEN, sheet=BOW)
    field.add("Slinger", "Foes", sheet=BOW)
    members, inside = field.ids("Trantor", "Gloron", "Bo"), field.ids("Yrsa")
    field.answer("set_position", position="circle", members=members, sheltered=inside)
    field.begin()
    offered = field.offered("join", "Yrsa", "action")
    assert {one.partition(":")[0] for one in offered} == {"shoot", "aim", "stay"}
    assert [one.id for one in missiles.targets(field.fight, field.figure("Slinger"))] == members


@pytest.mark.parametrize(("typed", "harm", "hits"), [({}, 0, 0), ({"harm": 333}, 333, 1)])
def test_by_the_book_the_gm_says_what_a_shot_does(typed, harm, hits):
    field = ambush(**PRESETS["by_the_book"].options)
    act(field, "shoot", 700)
    field.strike("Trantor", "Orc", MISS)
    field.answer("judge_blows")
    field.answer("shot_effect", **typed)
    assert (field.condition("Orc"), field.figure("Orc").hits_taken) == (5000 - harm, hits)
    assert (field.condition("Trantor"), field.dice_rolled) == (5000, 0)


@pytest.mark.parametrize("aimed", [False, True])
def test_both_chances_of_a_shot_are_those_of_the_real_rule(aimed):
    field = ambush(distance="far", dice="2d6*200")
    field.answer("add_condition", "Yrsa", text="dazzled", modifies="attack", amount="-1d3*100")
    if aimed:
        act(field, "aim")
        end_second(field)
    values = {"action": f"shoot:{field.id('Orc')}"}
    shot = play.Answer(field.prompt("join").key, BEN, values)

    def who_is_hit(die):
        fight = play.apply(field.rules, field.fight, shot, die).fight
        miss = play.Answer(next(play.required(field.rules, fight)).key, GM, {"attack": MISS})
        fight = play.apply(field.rules, fight, miss, die).fight
        return next((one.name for one in fight.figures.values() if one.hits_taken), None)

    real = outcomes(who_is_hit)
    hits, strays = missiles.chances(field.fight, *map(field.figure, ("Yrsa", "Orc")), aimed=aimed)
    assert (hits.value, strays.value) == (real["Orc"], real["Trantor"])
    assert min(hits.value, strays.value) > 0


def test_a_fighter_without_an_opponent_has_his_abilities_on_the_question_once_a_second():
    field = ambush()
    field.answer("add_ability", "Yrsa", name="Bolt", range=1, health="-100")
    field.answer("join", "Yrsa", action="ability:0")
    assert field.condition("Orc") == 4900
    assert not field.prompts("use_ability", seat=BEN)


@pytest.mark.parametrize("deed", ["shoot", "aim"])
def test_a_shooter_who_is_set_upon_strikes_only_in_the_next_second(deed):
    field = ambush()
    act(field, "aim")
    field.add("Wolf", "Foes", sheet={"formation": 0})
    field.answer("steer_figure", "Wolf")
    end_second(field)
    field.answer("join", "Wolf", **{field.id("Wolf"): f"against:{field.id('Yrsa')}"})
    field.answer("join", "Yrsa", action=f"{deed}:{field.id('Wolf')}")
    field.play_defaults(until=lambda: field.fight.clock == 3)
    assert "Yrsa has the initiative." in field.log()
    assert not [line for line in field.log() if line.startswith(("Yrsa strikes", "Yrsa misses"))]
    field.play_defaults(until=lambda: field.prompts("attack", "Yrsa"), limit=3)


def test_the_field_for_a_shot_says_what_to_add_to_the_dice():
    def hint():
        return Voice(Viewer(BEN), ENGLISH)(
            field.field("join", "Yrsa", f"shot_{field.id('Yrsa')}").help
        )

    field = ambush()
    assert hint() == "1000 + 2d10×100"
    act(field, "aim")
    field.add("Wolf", "Foes")
    end_second(field)
    assert hint() == "1600 + 2d10×100 at Orc, otherwise 1000 + 2d10×100"


def test_the_order_names_a_shooter_for_whom_the_second_waits():
    field = ambush()
    assert [slot["label"] for slot in field.view(ANNA)["order"]] == ["No opponent: Yrsa"]
