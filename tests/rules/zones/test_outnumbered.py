import pytest

from rules.basics.figures import GM
from rules.engine.tokens import Tokens
from rules.testing.table import ANNA, BEN
from tests.rules.zones.scene import Scene


def mobbed(own, results, hits=(), **sheet):
    """Orcs attack Ada one after the other, with these formation results."""
    scene = Scene(outnumbered=True, auto_rolls=False, ada={"stamina": 99})
    scene.foe(count=len(results), **sheet).begin(GM)
    for number, result in enumerate(results, 1):
        scene.act(f"Orc {number}", "attack", "Ada", roll=12 if number in hits else 3, damage=1)
        if number == 2:
            scene.send(scene.prompt("formation", seat=ANNA), {"roll": own})
            scene.answer("formation", roll=results[0], roll_2=result)
        elif number > 2:
            scene.answer("formation", roll=result)
    return scene


def groups(scene, seat=BEN):
    [drawing] = scene.view(seat)["board"]["presses"]
    return [[one["name"] for one in group["members"]] for group in drawing["groups"]]


def test_z32_is_off_by_default():
    scene = Scene(ada={"stamina": 99}).foe(count=6).begin(GM)
    scene.answer("order_many", order=scene.value("attack", "Ada"))
    assert len(scene.told("hits Ada") + scene.told("misses Ada")) == 6
    assert scene.view()["board"]["presses"] == []


def test_z32_the_second_foe_calls_for_checks_by_all_and_their_tokens_last():
    scene = Scene(outnumbered=True, auto_rolls=False).foe(skill=1).begin()
    scene.act("Ada", "attack", "Orc", roll=3)
    assert scene.waiting() == ["action"]
    scene.act("Bo", "attack", "Orc", roll=9, damage=2)
    assert [prompt.seat for prompt in scene.prompts("formation")] == [GM, ANNA, BEN]
    tokens = Tokens("secret", {})
    token = tokens.token(scene.prompt("formation", "Bo"))
    scene.answer("formation", "Orc", roll=7)
    scene.answer("formation", "Ada", roll=4)
    assert tokens.token(scene.prompt("formation", "Bo")) == token
    scene.answer("formation", "Bo", roll=9)
    assert (groups(scene), scene.health("Orc").stamina) == ([["Bo"], ["Ada"]], 18)
    assert scene.view()["board"]["presses"][0]["groups"][0]["sum"] == "9 > 8"


def test_z32_a_foe_without_a_place_keeps_his_action_and_his_result_stands():
    scene = mobbed(12, [5, 4, 3])
    assert (groups(scene), scene.actors()) == ([["Orc 1", "Orc 2", "Orc 3"]], ["Orc 3"])
    assert scene.refused("Orc 3", "attack", "Ada") == "Z32"
    scene.act("Orc 3", "attack", "Bo", roll=3)
    scene.idle("Orc 3")
    assert scene.refused("Orc 3", "attack", "Ada") == "Z32"


def test_z32_attacks_already_made_use_up_places():
    scene = mobbed(12, [3, 3, 6])
    assert scene.refused("Orc 3", "attack", "Ada") == "Z32"
    scene.idle()
    assert scene.refused("Orc 2", "attack", "Ada") == "Z32"
    assert scene.value("attack", "Ada") in scene.offered("Orc 3")


@pytest.mark.parametrize(("size", "blows"), [("normal", 4), ("two_handed", 3), ("polearm", 6)])
def test_z32_the_room_round_a_figure_depends_on_the_weapons(size, blows):
    assert len(mobbed(2, [9] * 7, size=size).told("misses Ada")) == blows


def test_z32_each_other_group_that_has_hit_gives_one():
    scene = mobbed(7, [9, 8, 4, 4], hits=(1, 2, 3))
    assert "+ 2 other groups" in scene.told("Orc 4 misses")[0]
    scene.idle()
    scene.act("Orc 4", "attack", "Ada", roll=3)
    assert "other groups" not in scene.log()[-1]


def test_z32_the_figure_may_spend_an_action_on_a_new_check():
    scene = mobbed(3, [5, 4])
    assert groups(scene) == [["Orc 1"], ["Orc 2"]]
    scene.act("Ada", "reform", roll=8)
    assert groups(scene) == [["Orc 1", "Orc 2"]]


def test_z32_leaving_the_zone_ends_the_engagement():
    scene = mobbed(3, [5, 4])
    scene.act("Ada", "move", "Hall")
    assert scene.view()["board"]["presses"] == []


def test_z32_a_place_comes_free_when_its_holder_is_out():
    scene = mobbed(12, [5, 4, 3])
    scene.answer("set_health", "Orc 1", fate="dead")
    scene.idle()
    assert scene.value("attack", "Ada") in scene.offered("Orc 3")


def test_z32_shots_need_no_place():
    scene = Scene(outnumbered=True, ada={"stamina": 99}).foe(count=6, range=2).begin(GM)
    scene.answer("order_many", order=scene.value("attack", "Ada"))
    assert len(scene.told("hits Ada") + scene.told("misses Ada")) == 6


def test_equal_formation_results_have_one_order_on_every_screen_and_after_a_reload():
    scene = mobbed(12, [4, 6, 6])
    scene.reload()
    assert groups(scene, GM) == groups(scene, ANNA) == [["Orc 2", "Orc 3", "Orc 1"]]


def test_the_gm_can_overrule_a_formation_result():
    scene = mobbed(12, [5, 4, 3])
    scene.mark("Orc 3", result=13)
    assert groups(scene) == [["Orc 3"], ["Orc 1", "Orc 2"]]


def placed(scene):
    [drawing] = scene.view(BEN)["board"]["presses"]
    members = [one for group in drawing["groups"] for one in group["members"]]
    return sorted(one["name"] for one in members if one["placed"])


def test_z32_the_drawing_leaves_the_places_to_those_who_struck():
    scene = mobbed(12, [3, 3, 6])
    assert placed(scene) == ["Orc 1", "Orc 2"]
    scene.idle()
    assert placed(scene) == ["Orc 1", "Orc 3"]


@pytest.mark.parametrize("seed", range(5))
def test_z32_eight_on_one_get_one_line_each_and_the_drawing_agrees(seed):
    scene = Scene(outnumbered=True, ada={"stamina": 99}).foe(count=8).begin(GM)
    scene.random.seed(seed)
    for _ in range(2):
        scene.events = []
        scene.answer("order_many", order=scene.value("attack", "Ada"))
        while scene.prompts("formation"):
            scene.answer("formation")
        lines = [line for line in scene.log() if "formation check" not in line]
        assert [line[:5] for line in lines] == [f"Orc {number}" for number in range(1, 9)]
        assert placed(scene) == [line[:5] for line in lines if "finds no place" not in line]
        scene.idle()
