import pytest

from rules.basics.figures import GM
from rules.testing.table import ANNA, BEN
from tests.rules.zones.scene import Scene


def warband(count=5, **sheet):
    return Scene(morale_rolls="ask").foe("Goblin", count=count, minor=True, **sheet)


def lose(scene, *names):
    """These fall, and the round ends."""
    for name in names:
        scene.answer("set_health", name, stamina=0, fate="out")
    scene.idle()


def test_z23_each_kind_rolls_once_at_the_end_of_the_round_of_the_first_loss():
    scene = warband().foe("Wolf", count=2).foe("Skeleton", morale=12).begin()
    scene.answer("set_health", "Goblin 1", stamina=0)
    assert "morale_roll" not in scene.waiting()
    scene.idle()
    titles = [scene.shown(prompt)["title"] for prompt in scene.required()]
    assert titles == [
        "Morale roll: Goblin 2, Goblin 3, Goblin 4, Goblin 5",
        "Morale roll: Wolf 1, Wolf 2",
    ]


def test_z23_a_failed_roll_leaves_flight_and_surrender_in_the_following_round():
    scene = warband().begin()
    scene.answer("call_morale", figures=[scene.id("Goblin 1")])
    scene.answer("morale_roll", roll=8)
    scene.idle("Goblin 1")
    scene.act("Goblin 1", "attack", "Ada", roll=2)
    scene.idle()
    scene.idle("Goblin 1")
    assert list(scene.offered("Goblin 1")) == ["flee", "surrender"]
    assert scene.refused("Goblin 1", "attack", "Ada") == "Z23"
    assert scene.default("Goblin 1") == "flee"


def test_z23_a_second_loss_calls_no_roll_but_half_does_and_two_passes_end_the_rolling():
    scene, rolled = warband(6).foe("Chief", leader=True).begin(), []
    for names in (["Goblin 1"], ["Goblin 2"], ["Goblin 3", "Goblin 4"], ["Chief"]):
        lose(scene, *names)
        rolled.append(len(scene.prompts("morale_roll")))
        while scene.prompts("morale_roll"):
            scene.answer("morale_roll", roll=7)
    assert rolled == [2, 0, 2, 0]


def test_z23_the_loss_of_the_leader_calls_a_roll():
    scene = warband(6).foe("Chief", leader=True, morale=12).begin()
    lose(scene, "Goblin 1")
    scene.answer("morale_roll", roll=2)
    lose(scene, "Chief")
    assert "the leader is lost" in scene.shown(scene.prompt("morale_roll"))["notes"][0]


@pytest.mark.parametrize(("stamina", "asked"), [(11, "action"), (10, "morale_roll")])
def test_z23_a_lone_creature_rolls_at_half_stamina(stamina, asked):
    scene = warband(1).begin()
    scene.answer("set_health", "Goblin", stamina=stamina)
    scene.idle()
    assert scene.waiting() == [asked]


def test_z23_player_figures_never_roll():
    scene = warband().begin()
    lose(scene, "Bo")
    assert scene.waiting() == ["action"]


def test_z23_the_gm_can_waive_a_roll():
    scene = warband().begin()
    lose(scene, "Goblin 1")
    scene.answer("morale_roll", waive=True)
    assert (scene.dice_rolled, scene.fight.clock, scene.marks("Goblin 2")) == (0, 2, [])


def test_z23_with_no_way_out_the_default_is_to_surrender():
    scene = warband(2).begin()
    scene.act("Ada", "guard", "Hall")
    scene.mark("Goblin 1", broken=True)
    scene.idle("Goblin 1")
    assert scene.default("Goblin 1") == "surrender"


def fled_squire(at="Yard"):
    scene = Scene(morale_rolls="ask").foe().foe("Squire", at=at, side="Heroes").begin(GM)
    scene.mark("Squire", broken=True)
    scene.idle("Ada")
    assert scene.marks("Squire") == ["fleeing"]
    return scene


def test_z24_a_successful_rally_stops_a_flight():
    scene = fled_squire()
    scene.act("Ada", "rally", roll=8)
    scene.idle("Squire")
    assert scene.default("Squire") == scene.value("attack", "Orc")


@pytest.mark.parametrize(("morale", "marks"), [(7, []), (8, ["fleeing"])])
def test_z24_after_a_partial_rally_they_roll_morale_again(morale, marks):
    scene = fled_squire()
    scene.act("Ada", "rally", roll=7)
    scene.answer("morale_roll", roll=morale)
    assert scene.marks("Squire") == marks


def test_z24_a_rally_carries_one_zone():
    assert fled_squire(at="Hall").refused("Ada", "rally") == "Z24"


def test_z25_who_flees_is_one_zone_away_until_the_next_round_ends():
    scene = Scene(bo={"range": 1}).foe(count=2).begin(GM)
    scene.act("Orc 1", "flee")
    scene.idle()
    scene.idle("Ada")
    assert scene.refused("Ada", "attack", "Orc 1") == "Z3"
    scene.idle("Bo")
    scene.act("Bo", "attack", "Orc 1", roll=5)
    assert scene.kinds()[-2:] == ["zones.misses", "zones.gone"]
    assert scene.view()["board"]["away"] == [scene.id("Orc 1")]


def routed(speed=0):
    scene = Scene(ada={"range": 1}, auto_rolls=False).foe(count=2, speed=speed).begin(GM)
    for name in ("Orc 1", "Orc 2"):
        scene.act(name, "flee")
    return scene


def test_z25_a_side_that_runs_is_easier_to_hit_and_by_default_not_pursued():
    scene = routed()
    scene.act("Ada", "attack", "Orc 1", roll=5, damage=1)
    assert "+ 1 rout = 6" in scene.log()[-1]
    scene.idle()
    scene.send(scene.prompt("pursuit", seat=ANNA))
    assert (scene.fight.phase, scene.fight.winner) == ("finished", "Heroes")


@pytest.mark.parametrize(
    ("speed", "roll", "outcome", "mark"),
    [
        (1, 7, "away", "got away"),
        (0, 7, "drops", "got away"),
        (-1, 6, "caught", "surrendered"),
    ],
)
def test_z25_the_pursued_make_one_check_with_their_speed(speed, roll, outcome, mark):
    scene = routed(speed)
    scene.idle()
    scene.answer("pursuit", pursuit="pursue")
    scene.answer("escape_check", roll=roll)
    assert f"zones.escape.{outcome}" in scene.kinds()
    assert scene.marks("Orc 2") == [mark]


def test_z25_a_party_that_is_caught_fights_on_with_the_pursuers_first():
    scene = Scene().foe().begin()
    for name in ("Ada", "Bo"):
        scene.act(name, "flee")
    scene.idle()
    scene.answer("pursuit", pursuit="pursue")
    scene.send(scene.prompt("escape_check", seat=ANNA), {"roll": 4})
    assert scene.strip(BEN) == {"GM": "active", "Anna": "next", "Ben": "waiting"}


def test_z24_a_leader_may_rally_and_other_npcs_may_not():
    scene = warband(2).foe("Chief", leader=True).begin(GM)
    scene.mark("Goblin 1", broken=True)
    scene.act("Goblin 1", "flee")
    assert scene.refused("Goblin 2", "rally") == "Z24"
    scene.act("Chief", "rally", roll=8)
    assert scene.marks("Goblin 1") == []


def test_z25_a_side_that_runs_is_in_melee_reach_from_the_zone_that_it_left():
    scene = routed()
    scene.mark("Ada", zone=scene.zone("Hall"))
    assert scene.refused("Ada", "unarmed", "Orc 1") == "Z3"
    scene.idle("Bo")
    scene.act("Bo", "attack", "Orc 1", roll=5, damage=1)
    assert scene.told("+ 1 rout = 6")
    assert scene.health("Orc 1").stamina == 19
