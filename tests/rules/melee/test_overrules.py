"""The GM overrules, edits and removes in the middle of a second."""

from rules.basics.figures import GM
from tests.rules.melee.field import HIT, MISS, Field, example_of_the_source, pair


def under_attack():
    field = Field(2).begin().form("Trantor", 100, 600, 500)
    field.type("blows", {1: 1300, 2: 1400})
    return field


def test_a_changed_result_forms_the_groups_anew():
    field = example_of_the_source()
    field.answer("set_result", 5, result=2500)
    assert field.groups() == [[5], [1, 2], [3, 4]]


def test_places_that_the_gm_gives_out_hold_over_the_seconds():
    field = example_of_the_source()
    field.answer("set_places", places=field.ids(5))
    field.type("blows", {5: HIT})
    field.type("parry", {5: HIT})
    assert (field.fight.clock, field.asked("blows")) == (2, [5])


def test_a_changed_blow_changes_the_carry():
    field = under_attack()
    field.answer("set_blow", 1, attack=2000)
    assert field.needed() == {1: 2000, 2: 3400}
    field.answer("set_blow", 1, on_target=False)
    assert field.needed() == {2: 1400}


def test_setting_the_initiative_drops_the_blows_under_way():
    field = under_attack()
    field.answer("set_initiative", "Trantor", initiative="lone")
    assert (field.one_group("Trantor").waiting(), field.condition("Trantor")) == (["attack"], 5000)


def test_ending_the_last_series_passes_the_initiative():
    field = Field(1).begin("Foes")
    field.answer("set_series", 1, blows=0)
    assert field.prompt("attack").figure == field.id("Trantor")


def test_a_fighter_is_moved_to_another_engagement_with_the_next_second():
    field = pair().one_group("Trantor", "Gloron")
    field.answer("move_fighter", 1, where=f"against:{field.id('Gloron')}")
    field.strike("Trantor", 1, MISS)
    field.strike("Gloron", 4, MISS)
    assert field.opponents("Gloron") == [1, 4, 5]


def test_one_who_was_sent_off_can_be_brought_back():
    field = Field(2).begin("Heroes").one_group("Trantor")
    field.answer("send_off", 2)
    assert field.opponents("Trantor") == [1]
    field.answer("bring_back", 2)
    field.strike("Trantor", 1, parry=HIT)
    assert field.waiting() == ["join"]


def test_the_blow_of_a_removed_figure_is_neither_parried_nor_carried():
    field = under_attack()
    field.answer("remove_figure", 1)
    assert field.needed() == {2: 1400}


def test_a_figure_that_the_gm_steers_asks_him_for_its_moves():
    field = Field(1, auto_rolls=True)
    field.answer("steer_figure", 1)
    field.begin("Foes")
    assert (field.prompt("attack").seat, field.dice_rolled) == (GM, 0)


def test_editing_the_sheet_neither_heals_nor_leaves_more_than_the_maximum():
    field = Field(1)
    field.answer("set_health", 1, condition=700)
    harm = field.figure(1).sheet.condition - 700
    field.answer("edit_figure", 1, condition=600, stamina=900)
    health = field.figure(1).health
    assert (health.condition, health.stamina) == (600 - harm, 900)


def test_a_breather_restores_stamina_and_not_condition():
    field = Field(1)
    field.answer("set_health", "Trantor", condition=70, stamina=0)
    field.answer("rest", rest="breather")
    health = field.figure("Trantor").health
    assert (health.condition, health.stamina) == (70, 800)
