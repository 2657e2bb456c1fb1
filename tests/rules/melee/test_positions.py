"""M21, M23 and M25 to M27."""

import pytest

from rules.testing.table import ANNA, BEN
from tests.rules.melee.field import HIT, MISS, Field, pair, three_groups


def posted(kind, size, orcs, sheltered=0, **options):
    """Heroes H1, H2 and so on in a position, with all orcs on the first."""
    heroes = [f"H{number}" for number in range(1, size + sheltered + 1)]
    field = Field(orcs, heroes=heroes, **options)
    if kind:
        members, inside = field.ids(*heroes[:size]), field.ids(*heroes[size:])
        field.answer("set_position", position=kind, members=members, sheltered=inside)
    field.answer("begin")
    if field.prompts("spread"):
        field.answer("spread", **dict.fromkeys(field.ids(*range(1, orcs + 1)), field.id("H1")))
    return field


@pytest.mark.parametrize(
    ("kind", "size", "normal", "two_handed", "polearm"),
    [
        (None, 1, 4, 3, 6),
        ("back_to_back", 2, 3, 2, 4),
        ("wall", 1, 3, 2, 4),
        ("circle", 3, 3, 2, 4),
        ("circle", 9, 3, 2, 4),
        ("circle", 10, 2, 1, 3),
        ("confined_front", 2, 2, 1, 3),
        ("open_front", 2, 2, 1, 3),
    ],
)
def test_m23_each_position_limits_each_weapon(kind, size, normal, two_handed, polearm):
    for weapon, limit in (("normal", normal), ("two_handed", two_handed), ("polearm", polearm)):
        field = posted(kind, size, 12, orc={"weapon": weapon}, front_holds=2)
        field.form("H1", 2500 if kind == "open_front" else 0, *[500] * 12)
        assert len(field.asked("blows")) == limit, weapon


def called_back_to_back(**options):
    field = pair(**options).one_group("Trantor", "Gloron")
    field.answer("attack", "Trantor", action="back_to_back")
    return field


def test_m23_each_member_is_asked_and_must_beat_his_best_opponent():
    field = called_back_to_back()
    assert field.prompt("join_position").seat == BEN
    field.answer("join_position")
    field.type("position_check", {"Trantor": 501, "Gloron": 501})
    assert field.positions() == [("back_to_back", ["Trantor", "Gloron"])]
    assert [one["limit"] for one in field.view(ANNA)["board"]["engagements"]] == [3, 3]


def test_m23_if_one_check_fails_nobody_moves():
    field = called_back_to_back()
    field.answer("join_position")
    field.type("position_check", {"Trantor": 9000, "Gloron": 500})
    assert (field.positions(), field.waiting()) == ([], ["attack", "attack"])


def test_m23_the_gm_can_waive_the_checks_and_two_equal_calls_are_one():
    field = called_back_to_back(position_checks=False)
    field.answer("attack", "Gloron", action="back_to_back")
    assert field.positions() == [("back_to_back", ["Trantor", "Gloron"])]


def test_m23_one_who_strikes_instead_has_declined():
    field = called_back_to_back()
    field.strike("Gloron", 4, parry=HIT)
    assert field.waiting() == ["attack", "attack"]


def test_m23_an_ally_who_attacks_two_groups_cannot_join():
    field = pair().form("Gloron", 100, 500, 500).one_group("Trantor")
    assert "back_to_back" not in field.offered("attack", "Trantor", "action")
    assert field.refusal("attack", "Trantor", action="back_to_back") == "M23"


def test_m23_a_circle_takes_three():
    field = pair().one_group("Trantor", "Gloron")
    assert field.refusal("attack", "Trantor", action="circle") == "M23"


@pytest.mark.parametrize(("confined", "kind"), [(False, "open_front"), (True, "confined_front")])
def test_m23_the_scene_decides_whether_a_front_is_confined(confined, kind):
    field = pair(position_checks=False).one_group("Trantor", "Gloron")
    field.answer("set_scene", confined=confined)
    field.answer("attack", "Trantor", action="front")
    field.answer("join_position")
    assert field.positions() == [(kind, ["Trantor", "Gloron"])]


def test_m23_a_circle_formed_in_the_fight_takes_an_ally_out_of_reach():
    field = Field(8, heroes=("A", "B", "C", "D"), position_checks=False).begin("Heroes")
    field.one_group("A", "B", "C", "D")
    field.answer("attack", "A", action="circle", sheltered=field.ids("D"))
    field.answer("join_position", "B")
    field.answer("join_position", "C")
    field.strike("D", 7, MISS)
    field.answer("join")
    assert (field.positions(), field.engagement("D")) == ([("circle", ["A", "B", "C"])], None)
    assert (field.opponents(7), field.opponents(8)) == (["A"], ["B"])


def five_who_face_one_group():
    field = Field(10, heroes=("A", "B", "C", "D", "E")).begin("Heroes", confined=True)
    return field.one_group("A", "B", "C", "D", "E")


def called(field):
    calls = field.fight.state.calls
    return [
        (field.names(one.position.members), field.names(one.position.sheltered)) for one in calls
    ]


def test_m23_a_call_is_off_when_one_of_its_members_is_picked_to_shelter():
    field = five_who_face_one_group()
    field.answer("attack", "A", action="back_to_back", partner=field.id("B"))
    field.answer("attack", "C", action="front", partners=field.ids("D"), sheltered=field.ids("B"))
    assert called(field) == [(["C", "D"], ["B"])]
    assert "The position that A, B were to take is called off." in field.log(ANNA)


def test_m23_one_who_is_called_as_a_member_no_longer_shelters_in_an_older_call():
    field = five_who_face_one_group()
    field.answer("attack", "C", action="front", partners=field.ids("D"), sheltered=field.ids("B"))
    field.answer("attack", "A", action="back_to_back", partner=field.id("B"))
    assert called(field) == [(["C", "D"], []), (["A", "B"], [])]


def test_m21_waiting_for_an_ally_uses_up_a_blow_each_second():
    field = pair()
    field.answer("set_initiative", "Gloron", initiative="many")
    field.one_group("Trantor", "Gloron").answer("attack", "Trantor", action="back_to_back")
    field.type("blows", {4: MISS, 5: MISS})
    field.answer("join_position", "Trantor")
    assert field.series("Trantor") == 6
    field.one_group("Gloron").answer("join_position", "Gloron")
    assert field.asked("position_check") == ["Trantor", "Gloron"]


def test_m25_the_wall_needs_a_wall_but_no_single_group():
    field = three_groups("Heroes")
    field.answer("face_groups", groups=["1", "2"])
    field.answer("set_scene", wall=False)
    assert field.refusal("attack", action="wall") == "M25"
    field.answer("set_scene", wall=True)
    field.answer("attack", action="wall")
    field.type("blows", {3: MISS, 4: MISS})
    field.type("position_check", {"Trantor": 1101})
    assert (field.positions(), field.places()) == ([("wall", ["Trantor"])], [1, 2, 3])


@pytest.mark.parametrize(
    ("kind", "holds", "groups", "stands"),
    [
        ("open_front", 1, 1, True),
        ("open_front", 1, 2, False),
        ("open_front", 2, 2, True),
        ("open_front", 2, 3, False),
        ("confined_front", 1, 3, True),
    ],
)
def test_m26_too_many_groups_break_a_front_in_the_open(kind, holds, groups, stands):
    field = posted(kind, 2, 6, front_holds=holds).form("H1", 3000 // groups - 1, *[500] * 6)
    assert (len(field.groups("H1")), bool(field.positions())) == (groups, stands)


@pytest.mark.parametrize(("groups", "stands"), [(2, True), (3, False)])
def test_m26_by_default_an_open_front_holds_with_two_groups(groups, stands):
    field = posted("open_front", 2, 6).form("H1", 3000 // groups - 1, *[500] * 6)
    assert (len(field.groups("H1")), bool(field.positions())) == (groups, stands)


def test_m27_a_circle_of_ten_becomes_one_of_nine():
    field = posted("circle", 10, 11).form("H1", 0, *[500] * 11)
    field.fell("H10")
    assert field.places("H1") == [1, 2, 3]


def test_m27_a_circle_of_three_becomes_back_to_back_and_a_pair_dissolves():
    field = posted("circle", 3, 5, sheltered=1)
    field.fell("H3")
    position = field.fight.state.positions[0]
    assert (position.kind, position.sheltered) == ("back_to_back", [])
    field.answer("leave_position", "H2")
    assert field.positions() == []


def test_m27_those_sheltered_from_the_start_cannot_be_faced():
    field = Field(5, heroes=("A", "B", "C", "D"))
    members, inside = field.ids("A", "B", "C"), field.ids("D")
    field.answer("set_position", position="circle", members=members, sheltered=inside)
    field.answer("begin")
    assert field.names(field.offered("spread", None, field.id(1))) == ["A", "B", "C"]


def test_the_gm_cannot_set_a_position_across_sides_or_of_the_wrong_size():
    field = Field(2)
    for members in (field.ids("Trantor", 1), field.ids(1)):
        assert field.refusal("set_position", position="back_to_back", members=members) == "M23"
