import random

import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from rules.zones.gm.layouts import LAYOUTS
from tests.rules.zones.scene import Scene


def test_z3_melee_needs_a_shared_zone_and_a_move_leads_to_a_neighbour():
    scene = Scene().foe(at="Hall").begin()
    assert scene.refused("Ada", "attack", "Orc") == "Z3"
    assert scene.refused("Ada", "move", "Cellar") == "Z3"
    scene.act("Ada", "move", "Hall")
    assert (scene.where("Ada"), scene.actors()) == ("Hall", ["Bo"])


def test_z3_a_weapon_reaches_as_many_zones_as_its_range():
    scene = Scene(ada={"range": 2}).foe("Near", at="Cellar").foe("Far", at="Crypt").begin()
    assert scene.value("attack", "Near") in scene.offered("Ada")
    assert scene.refused("Ada", "attack", "Far") == "Z3"


def test_z3_walking_away_from_a_foe_draws_no_blow():
    scene = Scene().foe().begin()
    scene.act("Ada", "move", "Hall")
    assert (scene.dice_rolled, scene.kinds()[-1]) == (0, "zones.moves")


def test_z4_an_obstacle_takes_as_many_actions_as_the_gm_set():
    scene = Scene().foe()
    scene.answer("set_border", start=scene.zone("Hall"), end=scene.zone("Yard"), actions=2)
    scene.begin().act("Ada", "move", "Hall")
    assert scene.where("Ada") == "Yard"
    scene.idle("Ada")
    scene.act("Ada", "move", "Hall")
    assert scene.where("Ada") == "Hall"


def test_z4_a_partial_crossing_costs_one_on_the_next_check_only():
    scene = Scene(ada={"actions": 3}).foe(at="Hall")
    scene.answer("set_border", start=scene.zone("Yard"), end=scene.zone("Hall"), check=True)
    scene.begin().act("Ada", "move", "Hall", roll=6)
    for _ in range(2):
        scene.act("Ada", "attack", "Orc", roll=6, damage=1)
    assert scene.kinds()[-2:] == ["zones.misses", "zones.hits"]


def guarded_hall(**ada):
    scene = Scene(ada=ada).foe("Guard", at="Hall", minor=True, stamina=1).foe("Mage", at="Hall")
    scene.mark("Guard", guards=scene.zone("Yard"))
    return scene.begin()


def test_z4_guards_hinder_only_their_foes():
    scene = guarded_hall()
    scene.act("Ada", "move", "Hall", roll=5)
    scene.idle("Mage")
    scene.act("Mage", "move", "Yard", roll=2)
    assert (scene.where("Ada"), scene.where("Mage")) == ("Yard", "Yard")


def test_z4_guards_fight_on_both_sides_and_the_obstacle_goes_with_the_last():
    scene = guarded_hall()
    assert scene.refused("Ada", "attack", "Mage") == "Z3"
    scene.act("Ada", "attack", "Guard", roll=8, damage=1)
    scene.idle("Guard")
    assert scene.value("attack", "Ada") in scene.offered("Guard")
    scene.idle("Ada")
    scene.act("Ada", "move", "Hall", roll=2)
    assert scene.where("Ada") == "Hall"


def test_z4_those_behind_guards_have_partial_cover():
    scene = guarded_hall(range=1)
    scene.act("Ada", "attack", "Mage", roll=6)
    assert "− 1 cover = 5" in scene.log()[-1]


def test_z4_a_player_can_bar_a_border():
    scene = Scene().foe(at="Hall").begin()
    scene.act("Ada", "guard", "Hall")
    scene.idle("Orc")
    scene.act("Orc", "move", "Yard", roll=3)
    assert scene.where("Orc") == "Hall"


def test_z4_a_ring_is_an_inner_zone_until_its_last_guard_is_out():
    scene = Scene().foe("Guard", minor=True, stamina=1).foe("Priest")
    scene.answer("form_ring", guards=[scene.id("Guard")], sheltered=[scene.id("Priest")])
    scene.begin()
    assert scene.view()["board"]["ranks"][0]["zones"][0]["rings"][0]["name"] == "Ring of guards"
    assert scene.refused("Ada", "attack", "Priest") == "Z3"
    scene.act("Ada", "attack", "Guard", roll=8)
    assert scene.where("Priest") == "Ring of guards"
    scene.idle()
    assert (scene.where("Priest"), len(scene.fight.state.zones)) == ("Yard", 4)


def hemmed_orc():
    scene = Scene().foe().begin()
    scene.act("Ada", "hem_in", "Orc", roll=7)
    scene.idle("Orc")
    return scene


def test_z5_the_hemmed_in_strike_only_the_hemmers_and_need_a_check_to_leave():
    scene = hemmed_orc()
    assert scene.told("7 (typed) + 1 greater numbers = 8")
    assert scene.refused("Orc", "attack", "Bo") == "Z5"
    assert scene.refused("Orc", "flee") == "Z25"
    assert scene.default("Orc") == scene.value("attack", "Ada")
    scene.act("Orc", "move", "Hall", roll=5)
    assert scene.where("Orc") == "Yard"


def test_z5_hemming_in_ends_when_the_hemmer_leaves():
    scene = hemmed_orc()
    scene.mark("Ada", zone=scene.zone("Hall"))
    assert scene.value("attack", "Bo") in scene.offered("Orc")


def test_z5_numbers_give_at_most_two_and_a_partial_success_is_not_enough():
    scene = Scene().foe().foe("Squire", count=4, side="Heroes").begin()
    scene.act("Ada", "hem_in", "Orc", roll=5)
    assert scene.kinds()[-1] == "zones.slips"
    assert "+ 2 greater numbers = 7" in scene.log()[-1]


def test_z14_partial_cover_and_invisibility_give_one_armour_and_do_not_stack():
    scene = Scene(ada={"range": 2}).foe(at="Hall")
    scene.mark("Orc", cover="partial", invisible=True)
    scene.begin().act("Ada", "attack", "Orc", roll=6)
    assert "6 (typed) − 1 cover = 5" in scene.log()[-1]


def test_z14_full_cover_forbids_shots_and_melee_until_the_figure_is_flanked():
    scene = Scene(ada={"range": 2}, bo={"actions": 2}).foe()
    scene.mark("Orc", cover="full")
    assert scene.begin().refused("Ada", "attack", "Orc") == "Z14"
    scene.idle("Bo")
    assert scene.refused("Bo", "attack", "Orc") == "Z14"
    assert scene.default("Bo") == scene.value("flank", "Orc")
    scene.act("Bo", "flank", "Orc")
    scene.act("Bo", "attack", "Orc", roll=4, damage=1)
    assert scene.health("Orc").stamina == 19


def test_z14_partial_cover_counts_in_melee_and_against_a_pre_empt():
    scene = Scene().foe().begin(GM)
    scene.mark("Orc", cover="partial")
    scene.mark("Ada", holds_delay=True)
    scene.act("Orc", "attack", "Bo", roll=2)
    scene.answer("preempt", roll=6)
    scene.act("Ada", "attack", "Orc", roll=6)
    assert len(scene.told("6 (typed) − 1 cover = 5")) == 2


def test_z14_a_flanker_can_drive_the_foe_out_of_new_cover():
    scene = Scene().foe()
    scene.answer("edit_zone", cover="full")
    scene.begin().act("Ada", "flank", "Orc")
    scene.idle("Orc")
    scene.act("Orc", "cover")
    scene.act("Ada", "flank", "Orc")
    assert scene.marks("Orc") == ["flanked"]


@pytest.mark.parametrize(("cover", "marks"), [("none", []), ("partial", ["partial cover"])])
def test_z14_a_figures_cover_goes_with_its_zones(cover, marks):
    scene = Scene().foe()
    scene.answer("edit_zone", cover="full")
    scene.begin(GM).act("Orc", "cover")
    scene.answer("edit_zone", cover=cover)
    assert scene.marks("Orc") == marks
    assert scene.value("attack", "Orc") in scene.offered("Ada")


def walled_hall(**border):
    """Ada is in the Hall with the orc, and both of its borders take three actions."""
    scene = Scene(ada={"actions": 6}).foe(at="Hall")
    for end in ("Yard", "Cellar"):
        ends = {"start": scene.zone("Hall"), "end": scene.zone(end)}
        scene.answer("set_border", actions=3, **ends, **border)
    scene.mark("Ada", zone=scene.zone("Hall"))
    return scene.begin()


def test_z4_actions_spent_on_a_crossing_are_kept_and_going_on_is_the_default():
    scene = walled_hall()
    scene.act("Ada", "move", "Yard")
    scene.act("Ada", "parry")
    assert scene.default("Ada") == scene.value("move", "Yard")
    for zone in ("Cellar", "Yard", "Yard"):
        scene.act("Ada", "move", zone)
    assert (scene.where("Ada"), scene.marks("Ada")) == ("Yard", [])


def test_z4_a_failed_check_loses_the_actions_spent_on_that_crossing():
    scene = walled_hall(check=True)
    for zone in ("Cellar", "Yard", "Yard", "Yard"):
        scene.act("Ada", "move", zone, roll=3)
    assert scene.marks("Ada") == ["on the way to “Cellar”"]


def test_z5_an_ability_hems_in_from_afar():
    scene = Scene(ada={"hem_range": 1}).foe(at="Hall").foe("Far", at="Cellar").begin()
    assert scene.refused("Ada", "hem_in", "Far") == "Z3"
    scene.act("Ada", "hem_in", "Orc", roll=8)
    assert scene.refused("Bo", "hem_in", "Orc") == "Z3"
    scene.act("Bo", "move", "Hall")
    assert scene.refused("Orc", "attack", "Bo") == "Z5"


def test_z5_the_gm_can_rule_that_a_figure_hems_in_from_afar():
    scene = Scene().foe(at="Crypt").begin()
    scene.mark("Ada", hems=scene.id("Orc"))
    assert scene.marks("Orc") == ["hemmed in"]


def test_z5_the_hemmed_in_are_told_why_they_cannot_flee():
    scene = hemmed_orc()
    closed = scene.shown(scene.prompt("action"))["fields"][0]["closed"]
    assert "Flee" in [choice["label"] for choice in closed]


def test_z14_cover_is_taken_where_the_zone_has_some_and_left_behind_on_moving():
    scene = Scene(ada={"actions": 3}).foe()
    scene.answer("edit_zone", zone=scene.zone("Hall"), cover="partial")
    assert scene.begin().refused("Ada", "cover") == "Z14"
    scene.act("Ada", "move", "Hall")
    scene.act("Ada", "cover")
    assert scene.marks("Ada") == ["partial cover"]
    scene.act("Ada", "move", "Yard")
    assert scene.marks("Ada") == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_puts_the_party_first_and_its_foes_last(layout):
    scene = Scene().foe()
    scene.answer("layout", layout=layout)
    first, *_, last = [zone.name for zone in scene.fight.state.zones] * 2
    assert (scene.where("Ada"), scene.where("Orc")) == (first, last)


def test_removing_a_zone_moves_its_figures_to_a_neighbour():
    scene = Scene().foe(at="Crypt").begin()
    scene.answer("remove_zone", zone=scene.zone("Crypt"))
    assert scene.where("Orc") == "Cellar"


def test_a_field_has_at_most_fifty_zones():
    scene = Scene()
    while scene.prompts("add_zone"):
        scene.answer("add_zone")
    assert len(scene.fight.state.zones) == 50


def test_a_border_needs_two_zones():
    scene = Scene()
    with pytest.raises(Refusal, match="two different zones"):
        scene.answer("set_border", start=scene.zone("Hall"), end=scene.zone("Hall"))


@pytest.mark.parametrize("seed", range(6))
def test_the_board_shows_every_zone_once_and_every_border_as_a_line_or_signposts(seed):
    scene, dice = Scene(), random.Random(seed)
    for _ in range(8):
        ids = [zone.id for zone in scene.fight.state.zones]
        scene.answer("add_zone", neighbours=dice.sample(ids, dice.randint(0, 3)))
    ranks, state = scene.view(GM)["board"]["ranks"], scene.fight.state
    zones = [zone for rank in ranks for zone in rank["zones"]]
    assert sorted(zone["id"] for zone in zones) == sorted(zone.id for zone in state.zones)
    assert max(len(rank["zones"]) for rank in ranks) <= 2
    lines = [path for rank in ranks for path in (*rank["between"], *rank["onwards"]) if path]
    posts = [path for zone in zones for path in zone["signposts"]]
    shown = sorted(sorted(path["ends"]) for path in lines * 2 + posts)
    assert shown == sorted(sorted(border.ends) for border in state.borders * 2)


def test_the_gm_arranges_zones_without_changing_a_border():
    scene = Scene()

    def drawn():
        ranks = scene.view(GM)["board"]["ranks"]
        return [[zone["name"] for zone in rank["zones"]] for rank in ranks]

    def place(zone, side, beside):
        scene.answer("place_area", area=scene.zone(zone), side=side, beside=scene.zone(beside))

    automatic, borders = drawn(), scene.fight.state.borders
    place("Crypt", "above", "Yard")
    place("Cellar", "left", "Crypt")
    assert drawn() == [["Cellar"], ["Crypt", "Yard"], ["Hall"]]
    assert scene.fight.state.borders == borders
    with pytest.raises(Refusal, match="two different zones"):
        place("Hall", "left", "Hall")
    scene.answer("add_zone", name="Well")
    scene.answer("remove_zone", zone=scene.zone("Hall"))
    assert drawn() == [["Cellar"], ["Crypt", "Yard"], ["Well"]]
    scene.answer("place_area", side="automatic")
    assert drawn()[0] == automatic[0]
