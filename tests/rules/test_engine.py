import json

import pytest

from rules.basics.figures import GM
from rules.basics.text import Refusal
from rules.engine.fight import FORMAT, FightSeat
from rules.engine.storage import formats
from rules.testing.table import ANNA, BEN, SEATS, Table
from tests.rules.toy import TOY


@pytest.fixture
def table():
    table = Table(TOY, "schoolyard")
    table.answer("begin")
    return table


def names(table, seat, side="Orcs"):
    return [one["name"] for one in table.view(seat)["figures"] if one["side"] == side]


def volley(table):
    clock = table.fight.clock
    table.play_defaults(until=lambda: table.fight.clock > clock)


def test_the_gms_figures_roll_within_the_step_that_called_for_it(table):
    assert [prompt.seat for prompt in table.required()] == [ANNA, BEN]
    assert table.kinds().count("toy.throws") == 2


def test_a_step_does_not_run_on_past_the_end_of_a_turn(table):
    volley(table)
    assert table.fight.state.throws == {}
    table.answer("throw", "Snowman 1")
    assert [prompt.seat for prompt in table.required()] == [ANNA, BEN]


def test_a_tool_does_not_make_the_rolls_that_were_already_waiting(table):
    volley(table)
    table.answer("add_condition", "Pia", text="cold")
    assert table.fight.state.throws == {}


def test_with_typed_results_nothing_rolls_by_itself():
    table = Table(TOY, "schoolyard", auto_rolls=False)
    table.answer("begin")
    assert table.dice_rolled == 0


def test_the_gm_may_answer_for_anyone_and_the_log_says_so(table):
    table.send(table.prompt("throw", "Pia"), {"throw": "3 4"}, by=GM)
    assert table.log(BEN)[-2:] == [
        "The GM answers for Anna.",
        "Pia throws 8. [7 (typed 3, 4) + 1]",
    ]


def test_a_player_cannot_answer_for_another(table):
    with pytest.raises(Refusal):
        table.send(table.prompt("throw", "Pia"), by=BEN)


def test_orc_2_of_five_hidden_in_preparation_leaves_orcs_1_to_4_and_is_numbered_on_reveal():
    table = Table(TOY, "schoolyard")
    table.add("Orc", "Orcs", count=5)
    table.answer("hide_figure", "Orc 2")
    table.answer("begin")
    assert names(table, ANNA) == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]
    table.answer("reveal_figure", "Orc A")
    assert sorted(names(table, ANNA)) == [f"Orc {number}" for number in range(1, 6)]
    assert table.log(ANNA)[-1] == "Orc 5 appears."


def test_a_lone_orc_has_no_number_that_would_betray_his_hidden_friend(table):
    table.add("Orc", "Orcs", hidden=True)
    table.add("Orc", "Orcs")
    assert names(table, ANNA) == ["Orc"]


def test_nobody_is_renumbered_when_orcs_come_and_go(table):
    table.add("Orc", "Orcs", count=3)
    table.answer("remove_figure", "Orc 2")
    table.add("Orc", "Orcs")
    assert names(table, ANNA) == names(table, GM) == ["Orc 1", "Orc 3", "Orc 4"]


def test_players_cannot_tell_a_figure_that_hides_from_one_that_is_removed(table):
    table.answer("hide_figure", "Snowman 1")
    table.answer("remove_figure", "Snowman 2")
    assert table.log(ANNA)[-2:] == [f"Snowman {n} is no longer in sight." for n in (1, 2)]


def test_figures_are_numbered_under_the_name_that_players_know(table):
    table.add("Guard", "Orcs", count=2)
    table.add("Assassin", "Orcs", shown_name="Guard")
    assert names(table, ANNA) == ["Guard 1", "Guard 2", "Guard 3"]
    assert names(table, GM)[-1] == "Assassin (Guard 3)"
    assert "Assassin" not in json.dumps([table.view(ANNA), table.log(ANNA)])


@pytest.mark.parametrize(
    ("shown", "meters", "state", "working"),
    [("exact", 1, None, True), ("words", 0, "unhurt", False), ("none", 0, None, False)],
)
def test_foes_values_are_shown_exactly_in_words_or_not_at_all(shown, meters, state, working):
    table = Table(TOY, "schoolyard", foe_values=shown)
    table.answer("begin")
    snowman = table.view(ANNA)["figures"][-1]
    assert (len(snowman["meters"]), snowman["state"]) == (meters, state)
    assert ("[" in table.log(ANNA)[-1]) == working
    assert "[" in table.log(GM)[-1]


def test_secret_rolls_show_players_only_their_outcome():
    table = Table(TOY, "schoolyard", secret_rolls=True)
    table.answer("begin")
    table.answer("throw", "Pia")
    assert ["rolled" in line for line in table.log(ANNA)[-3:]] == [False, False, True]


def test_what_was_secret_when_it_happened_stays_out_of_the_players_log(table):
    table.add("Yeti", "Winter", hidden=True)
    table.answer("reveal_figure", "Yeti")
    assert [line for line in table.log(ANNA) if "Yeti" in line] == ["Yeti appears."]
    assert any(line.startswith("Yeti throws") for line in table.log(GM))


def test_players_see_nothing_of_an_encounter_in_preparation():
    table = Table(TOY, "schoolyard")
    table.add("Yeti", "Winter")
    assert [one["name"] for one in table.view(ANNA)["figures"]] == ["Pia", "Max"]
    assert (table.view(ANNA)["board"], table.log(ANNA)) == (None, [])


def test_a_condition_counts_down_with_the_clock(table):
    table.answer("add_condition", "Pia", text="blinded", duration=2)
    volley(table)
    assert table.view(ANNA)["figures"][0]["marks"] == ["blinded (1 left)"]
    volley(table)
    assert table.figure("Pia").conditions == ()
    assert "Pia loses a condition: blinded." in table.log(ANNA)


def test_a_condition_can_end_with_another_figures_turn(table):
    table.answer("add_condition", "Pia", text="held", duration=1, counted_in=table.id("Max"))
    table.answer("throw", "Pia")
    assert table.figure("Pia").conditions
    table.answer("throw", "Max")
    assert not table.figure("Pia").conditions


def test_a_condition_tied_to_a_figure_that_leaves_goes_by_the_clock(table):
    table.answer("add_condition", "Pia", duration=1, counted_in=table.id("Snowman 1"))
    table.answer("remove_figure", "Snowman 1")
    volley(table)
    assert not table.figure("Pia").conditions


def test_the_free_roller_writes_to_the_log_unless_the_gm_keeps_it_secret(table):
    table.faces = [2, 5, 6]
    table.send(table.prompt("free_roll", seat=BEN), {"formula": "2W6+1", "purpose": "climb"})
    table.send(table.prompt("free_roll", seat=GM), {"formula": "d20", "secret": True})
    assert table.log(ANNA)[-1] == "Ben rolls 2d6+1 for “climb”: 8 (rolled 2, 5)"
    assert table.log(GM)[-1] == "The GM rolls 1d20: 6 (rolled 6)"


def test_an_encounter_holds_200_figures(table):
    table.answer("add_figures", name="Rat", count=196)
    with pytest.raises(Refusal, match="at most 200"):
        table.answer("add_figures", name="Rat")


def test_a_removed_seat_keeps_its_place_in_the_order(table):
    table.reseat([SEATS[0], SEATS[2], FightSeat("s3", "Cem")])
    assert [(seat.id, seat.gone) for seat in table.fight.seats] == [
        *((GM, False), (ANNA, True), (BEN, False), ("s3", False))
    ]


def test_a_snapshot_of_a_newer_format_is_refused_with_a_message(table):
    newer = json.loads(formats.dump(table.fight)) | {"format": FORMAT + 1}
    with pytest.raises(formats.FormatError, match="newer version"):
        formats.load(TOY, json.dumps(newer).encode())


def test_an_older_snapshot_is_upgraded_on_reading(table, monkeypatch):
    older = json.loads(formats.dump(table.fight)) | {"format": FORMAT - 1}
    older["volley"] = older.pop("clock")
    monkeypatch.setitem(formats.UPGRADES, FORMAT - 1, lambda old: old | {"clock": old["volley"]})
    assert formats.load(TOY, json.dumps(older).encode()) == table.fight


@pytest.mark.parametrize("damaged", [b"", b"[]", b'{"format":1,"ruleset":"toy"}', b"\xff"])
def test_a_damaged_snapshot_gives_our_own_error(damaged):
    with pytest.raises(formats.FormatError):
        formats.load(TOY, damaged)


def test_a_figure_that_is_removed_and_added_again_in_preparation_suggests_no_second_one():
    table = Table(TOY, "schoolyard")
    table.add("Orc", "Orcs")
    table.answer("remove_figure", "Orc")
    table.add("Orc", "Orcs")
    assert names(table, GM) == ["Orc"]


def test_a_side_typed_in_another_case_is_the_same_side(table):
    table.answer("add_figures", name="Lea", side="KIDS")
    table.answer("edit_figure", "Snowman 1", side="kids")
    assert table.fight.sides() == ["Kids", "Winter"]


def test_a_new_figure_for_a_player_joins_the_party_unless_a_side_is_named(table):
    table.answer("add_figures", name="Lea", seat=ANNA)
    table.answer("add_figures", name="Yeti", seat=BEN, side="Winter")
    assert (table.figure("Lea").side, table.figure("Lea").player) == ("Kids", True)
    assert not table.figure("Yeti").player


def test_foes_do_not_wear_the_partys_shape_while_it_is_absent():
    table = Table(TOY)
    table.add("Orc", "Orcs")
    assert table.view()["figures"][0]["shape"] == 1
