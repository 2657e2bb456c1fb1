"""What a stopped or a pinned figure is worth in a zone fight (T9)."""

from rules.testing.table import ANNA
from tests.rules.zones.scene import Scene


def hold(scene, label, **how):
    scene.answer("add_condition", label, **{"text": "held"} | how)


def test_a_stopped_foe_is_helpless():
    scene = Scene(ada={"piercing": True}).foe().begin()
    assert scene.refused("Ada", "heart_stab", "Orc") == "Z18"
    hold(scene, "Orc", stops=True)
    assert scene.offered("Ada")[scene.value("heart_stab", "Orc")] == "needs no check"
    scene.act("Ada", "heart_stab", "Orc")
    assert scene.health("Orc").stamina == 0


def test_a_spell_does_not_cost_its_target_this_rounds_action():
    scene = Scene().foe()
    scene.answer("add_ability", "Ada", name="Sleep", text="asleep", stops=True)
    scene.begin().answer("action", "Ada", action="ability:0")
    assert scene.marks("Orc", ANNA) == ["asleep (from the next round)"]
    scene.idle(until="Orc")
    assert scene.actors() == ["Orc"]
    scene.idle()
    scene.idle()
    assert scene.told("Orc cannot act: asleep.", ANNA) == ["Orc cannot act: asleep."]


def test_a_stopped_figure_gives_up_what_it_keeps_up_but_stays_flanked():
    scene = Scene().foe().begin()
    scene.act("Ada", "flank", "Orc")
    scene.act("Bo", "protect", "Ada")
    scene.act("Orc", "guard", "Hall")
    for label in ("Bo", "Orc"):
        hold(scene, label, stops=True)
    state = scene.fight.state
    assert (state.protects, state.guards) == ({}, {})
    assert state.flanks == {scene.id("Ada"): scene.id("Orc")}


def test_a_delay_is_lost():
    scene = Scene().foe().begin()
    scene.act("Ada", "delay")
    scene.idle()
    hold(scene, "Ada", stops=True)
    scene.idle(until="Orc")
    scene.act("Orc", "attack", "Bo")
    assert "preempt" not in scene.waiting()


def test_the_order_leaves_out_a_seat_whose_figure_is_stopped():
    scene = Scene().foe().begin()
    assert scene.strip(ANNA)["Ben"] == "next"
    hold(scene, "Bo", stops=True)
    assert scene.strip(ANNA) == {"Anna": "active", "Ben": "done", "GM": "next"}


def test_a_pinned_figure_fights_but_goes_nowhere():
    scene = Scene().foe().foe("Archer", at="Cellar").begin()
    for label in ("Ada", "Archer"):
        hold(scene, label, pins=True)
    assert scene.refused("Ada", "move", "Hall") == scene.refused("Ada", "flee") == "T9"
    assert scene.default("Ada") == scene.value("attack", "Orc")
    scene.idle(until="Archer")
    assert scene.default("Archer") == "delay"


def test_one_who_is_pinned_in_flight_does_not_get_away():
    scene = Scene().foe(count=2).begin()
    scene.idle(until="Orc 1")
    scene.act("Orc 1", "flee")
    hold(scene, "Orc 1", pins=True)
    scene.idle()
    scene.idle()
    assert scene.stance("Orc 1").presence == "fighting"


def test_the_urgent_deeds_say_so():
    scene = Scene().foe()
    scene.answer("set_health", "Bo", fate="dying")
    choices = scene.begin().shown(scene.prompt("action", "Ada"))["fields"][0]["choices"]
    assert [one["value"] for one in choices if one.get("urgent")] == [scene.value("tend", "Bo")]


def test_a_sleeper_whose_morale_breaks_flees_only_once_it_is_awake():
    scene = Scene(morale_rolls="ask").foe(count=2).begin()
    hold(scene, "Orc 1", stops=True)
    scene.answer("call_morale", figures=[scene.id("Orc 1")])
    scene.answer("morale_roll", roll=12)
    scene.idle()
    scene.idle()
    assert scene.stance("Orc 1").presence == "fighting"
    scene.answer("lift_condition", "Orc 1")
    scene.idle(until="Orc 1")
    assert scene.default("Orc 1") == "flee"
