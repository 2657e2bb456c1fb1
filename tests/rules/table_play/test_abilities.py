"""Abilities: written in a form, used in place of an attack, and chosen sensibly by defaults."""

import pytest
from msgspec import structs

from rules.basics.figures import GM_VIEWER
from rules.basics.text import Refusal
from rules.engine.mechanics import roster
from rules.engine.mechanics.abilities import form
from rules.engine.tokens import Tokens
from rules.engine.views.voice import Voice
from rules.registry import RULESETS
from rules.testing.table import ANNA, BEN
from tests.rules.melee.field import Field
from tests.rules.table_play.fights import Skirmish, each_game
from tests.rules.zones.scene import Scene

POTION = {"name": "Potion", "targets": "self", "health": "+5", "uses": 1, "per": "rest"}
FIREBALL = {"name": "Fireball", "targets": "area", "range": 2, "check": "halves", "health": "7"}
BLESSING = {
    "name": "Blessing",
    "targets": "several",
    "affects": "allies",
    "range": 1,
    "text": "blessed",
    "modifies": "attack",
    "amount": "+1",
    "duration": 99,
}


def able(key, ability, who="Ada", **options):
    fight = Skirmish(key, **options)
    fight.answer("add_ability", who, **ability)
    return fight


def default_of(prompt):
    return next(field.default for field in prompt.form if field.name == "action")


@each_game
def test_a_potion_costs_the_action_and_is_gone_until_a_rest(key):
    fight = able(key, POTION).begin()
    fight.answer("adjust", figures=fight.ids("Ada"), amount="8")
    prompt = fight.turn_of("Ada")
    before = fight.health("Ada")
    fight.send(prompt, {"action": "ability:0"})
    assert fight.told(f"Ada is healed by 5 ({before} → {before + 5})", BEN)
    assert prompt.key not in [one.key for one in fight.required()]
    with pytest.raises(Refusal, match="no uses left"):
        fight.send(fight.turn_of("Ada"), {"action": "ability:0"})
    fight.answer("end_fight")
    fight.answer("rest")
    assert fight.view(ANNA)["figures"][0]["abilities"][0]["uses_left"] == 1


def test_a_fireball_fills_a_zone_in_range_and_each_target_checks_for_half():
    scene = Scene(auto_rolls=False).foe(count=2, at="Cellar").foe("Far", "Crypt")
    scene.foe("Lurker", "Cellar", hidden=True).foe("Near").begin()
    scene.answer("add_ability", "Ada", **FIREBALL | {"health": "-2d6"})
    with pytest.raises(Refusal):
        scene.act("Ada", "ability:0", ability_0_aim=scene.zone("Crypt"))
    scene.act("Ada", "ability:0", ability_0_amount={"faces": [3, 4]})
    assert scene.waiting() == ["ability_check"]
    scene.answer("ability_check", **{scene.id("Orc 1"): 8, scene.id("Orc 2"): 7})
    left = [scene.health(name).stamina for name in ("Orc 1", "Orc 2", "Far", "Lurker", "Near")]
    assert left == [17, 13, 20, 20, 20]
    assert scene.actors() == ["Bo"]


def test_a_breath_hits_an_engagement_and_its_player_makes_the_check():
    field = Field(2, auto_rolls=True)
    field.answer("add_ability", 1, **FIREBALL | {"health": "600", "range": 0, "needs": 1500})
    field.begin().one_group("Trantor")
    field.answer("use_ability", 1)
    field.answer("ability_check", "Trantor", **{field.id("Trantor"): {"total": 1500}})
    assert field.condition("Trantor") == 4700


def test_a_failed_check_of_the_user_spends_the_use():
    scene = Scene().foe().begin()
    scene.answer("add_ability", "Ada", name="Bolt", check="user", health="9", uses=2)
    scene.act("Ada", "ability:0", ability_0_check=5)
    scene.idle()
    scene.act("Ada", "ability:0", ability_0_check=6)
    assert scene.health("Orc").stamina == 11
    scene.idle()
    assert "ability:0" not in scene.offered("Ada")


@each_game
def test_words_alone_get_a_verdict_that_can_harm_and_leave_a_condition(key):
    fight = able(key, {"name": "Illusion", "range": 1}).begin()
    orc = fight.id("Orc 2")
    fight.send(fight.turn_of("Ada"), {"action": "ability:0", "ability_0_aim": orc})
    before = fight.health("Orc 2")
    verdict = {"health": "3", "text": "dazed", "modifies": "checks", "amount": "-1"}
    fight.answer("ability_verdict", remark="It believes it.", **verdict)
    assert fight.told(f"Orc 2 takes 3 damage ({before} →")
    assert fight.conditions("Orc 2") == ["dazed"]


def test_the_verdict_on_something_else_can_harm_too():
    scene = Scene().foe().begin()
    scene.act("Ada", "other", words="the chandelier")
    scene.answer("verdict", figures=[scene.id("Orc")], health="6")
    assert scene.health("Orc").stamina == 14


def test_a_declared_ability_can_be_stopped_and_is_then_not_used_up():
    scene = Scene().foe().begin()
    scene.answer("add_ability", "Ada", **POTION)
    scene.mark("Orc", holds_delay=True)
    scene.act("Ada", "ability:0")
    scene.answer("preempt", answer="stop")
    assert scene.figure("Ada").abilities[0].spent == 0


def test_a_rule_set_that_knows_nothing_of_abilities_offers_one_a_round():
    fight = able("toy", FIREBALL | {"check": "none", "health": "2"}).begin()
    fight.send(fight.prompt("use_ability", seat=ANNA))
    assert [fight.health(f"Orc {number}") for number in (1, 2, 3)] == [7, 7, 7]
    assert not fight.prompts("use_ability", seat=ANNA)
    fight.until_clock(2)
    assert fight.prompts("use_ability", seat=ANNA)


@each_game
def test_defaults_drink_only_when_it_is_needed(key):
    fight = able(key, POTION).begin()
    assert default_of(fight.turn_of("Ada")) != "ability:0"
    fight.answer("adjust", figures=fight.ids("Ada"), amount=str(fight.full // 2))
    assert default_of(fight.turn_of("Ada")) == "ability:0"


@each_game
def test_defaults_bless_those_who_lack_it(key):
    fight = able(key, BLESSING).begin()
    fight.send(fight.turn_of("Ada"))
    assert fight.conditions("Ada") == fight.conditions("Bo") == ["blessed"]
    assert default_of(fight.turn_of("Ada")) != "ability:0"


@pytest.mark.parametrize(
    ("orcs", "affects", "burns"), [(2, "foes", True), (1, "foes", False), (5, "everyone", False)]
)
def test_defaults_save_a_fireball_for_a_crowd_without_friends(orcs, affects, burns):
    fight = able("zones", FIREBALL | {"affects": affects, "uses": 1}, orcs=orcs).begin()
    assert (default_of(fight.turn_of("Ada")) == "ability:0") == burns


@each_game
def test_the_gms_figures_use_theirs_unasked(key):
    fight = able(key, {"name": "Net", "text": "entangled", "uses": 1}, who="Orc 1").begin()
    fight.until_clock(4)
    assert len(fight.told("Orc 1 uses Net")) == 1


def test_in_a_melee_a_neighbours_wound_leaves_an_open_form_its_token():
    field = Field(2, heroes=("Trantor", "Gloron"))
    field.answer("add_ability", "Trantor", name="Cure", affects="allies", range=1, health="+5")
    field.begin("Heroes").play_defaults(until=lambda: field.prompts("attack", "Trantor"))

    def token():
        prompt = field.prompt("attack", "Trantor")
        return Tokens("secret", {}).token(prompt), default_of(prompt)

    before, _ = token()
    field.answer("adjust", figures=field.ids("Gloron"), amount="4000")
    assert token() == (before, "ability:0")


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({}, "name"),
        ({"name": "Potion"}, "name"),
        ({"name": "Hex", "check": "halves"}, "check"),
        ({"name": "Hex", "modifies": "attack", "amount": "-1"}, "text"),
        ({"name": "Hex", "health": "much"}, "health"),
    ],
)
def test_the_form_refuses_what_makes_no_sense(values, field):
    with pytest.raises(Refusal) as refusal:
        able("zones", POTION).answer("add_ability", "Ada", **values)
    assert refusal.value.field == field


def test_abilities_are_edited_deleted_and_limited():
    fight = able("zones", POTION)
    fight.answer("edit_ability", "Ada", health="+9")
    assert fight.figure("Ada").abilities[0].health == "+9"
    fight.answer("edit_ability", "Ada", delete=True)
    for number in range(form.MAX_ABILITIES):
        fight.answer("add_ability", "Ada", name=f"Trick {number}")
    assert not fight.prompts("add_ability", "Ada")


@each_game
def test_every_samples_abilities_are_what_the_form_would_make(key):
    samples = [roster.worded_sample(one, Voice(GM_VIEWER)) for one in RULESETS[key].samples]
    names = set()
    for sample in samples:
        as_typed = tuple(structs.replace(one, app_names=()) for one in sample.abilities)
        assert form.from_lines(form.as_lines(sample.abilities)) == as_typed
        names.update(ability.name for ability in sample.abilities)
    assert names == {"Healing potion", "Blessing", "Fireball", "Net", "Fiery breath", "Sleep"}


def test_open_checks_outlast_their_user_but_not_their_target():
    fight = able("zones", FIREBALL, who="Orc 1").begin()
    fight.answer("use_ability", "Orc 1")
    fight.answer("set_health", "Ada", stamina=0, fate="dead")
    fight.answer("remove_figure", "Orc 1")
    (check,) = fight.prompts("ability_check")
    fight.send(check, {fight.id("Bo"): 2})
    assert fight.health("Bo") == fight.full - 7


@pytest.mark.parametrize(("health", "targets"), [("+3", ["Ada", "Bo"]), ("3", ["Orc"])])
def test_unless_it_says_otherwise_healing_is_for_allies_and_harm_for_foes(health, targets):
    scene = Scene().foe().begin()
    scene.answer("add_ability", "Ada", name="Touch", health=health)
    aim = scene.shown(scene.prompt("action", "Ada"))["fields"][1]
    assert [choice["label"] for choice in aim["choices"]] == targets
