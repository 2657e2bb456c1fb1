import pytest

from rules import dice
from rules.basics.text import Refusal, Text
from rules.basics.typed import name_order
from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    FlagField,
    NumberField,
    OrderField,
    RollField,
    TextField,
)
from rules.engine.values import Values

CHECK = RollField("roll", "Check", formula=dice.parse("2d6"))
RESULT = RollField("roll", "Result", formula=dice.parse("2d10*100"), whole=True)
HUNDREDS = RollField("roll", "Dice", formula=dice.parse("2d10*100"))


def options():
    closed = Refusal(Text("Out of reach."), "Z3")
    return [Choice("a", "A"), Choice("b", "B"), Choice("c", "C", closed=closed)]


@pytest.mark.parametrize(
    ("field", "sent", "with_bonus_of_5"),
    [
        (CHECK, {"faces": [3, 4]}, 12),
        (CHECK, {"total": 7}, 12),
        (CHECK, "3 4", 12),
        (CHECK, "3,4", 12),
        (CHECK, "3+4", 12),
        (RESULT, "1.700", 1700),
        (RESULT, {"total": 1700}, 1700),
        (RESULT, "9 8", 1705),
    ],
)
def test_a_roll_is_typed_as_faces_or_as_a_total(field, sent, with_bonus_of_5):
    assert field.read(sent).plus(5) == with_bonus_of_5


@pytest.mark.parametrize(
    ("field", "sent"),
    [
        *((CHECK, sent) for sent in ("13", "1", "7 1", "seven", True, 3.5, [3, 4], {"sum": 7})),
        (CHECK, {"faces": [3, 4], "total": 9}),
        (CHECK, {"faces": [True, True]}),
        (HUNDREDS, "1250"),
        *((NumberField("n", "N", 1, 1, 9), sent) for sent in ("", "1,5", 0, 10, True, [1])),
        *((TextField("t", "T", blank=False), sent) for sent in (" ", "x" * 61, "a\x00", 5)),
        (FlagField("f", "F"), "yes"),
        (ChoiceField("c", "C", "a", options), ["a"]),
        (ChoicesField("c", "C", [], options), ["a", "a"]),
        (ChoicesField("c", "C", [], options, maximum=1), ["a", "b"]),
        (OrderField("o", "O", ["a", "b"], options), ["b"]),
    ],
)
def test_what_a_field_cannot_take_is_refused_under_its_name(field, sent):
    with pytest.raises(Refusal) as refused:
        Values([field], {field.name: sent})
    assert refused.value.field == field.name


def test_a_closed_option_is_not_offered_and_is_refused_with_its_rule():
    field = ChoiceField("c", "C", "a", options)
    assert [choice.value for choice in field.offered()] == ["a", "b"]
    with pytest.raises(Refusal) as refused:
        Values([field], {"c": "c"})
    assert refused.value.rule == "Z3"


def test_dice_that_nobody_typed_are_rolled_once_and_only_when_needed():
    rolled = []
    values = Values(
        [CHECK], {"roll": ""}, lambda formula: formula.roll(lambda s: rolled.append(s) or 2)
    )
    assert rolled == []
    assert values.roll("roll") == values.roll("roll")
    assert rolled == [6, 6]


def test_names_sort_as_a_german_speaker_expects():
    names = ["Zwerg", "Ork 10", "Ärger", "ork 2", "Bär", "Österreicher", "Affe"]
    assert sorted(names, key=name_order) == [
        *("Affe", "Ärger", "Bär", "ork 2", "Ork 10", "Österreicher", "Zwerg")
    ]


def test_a_typed_total_is_the_dice_alone_also_where_the_formula_has_a_bonus():
    damage = RollField("roll", "Damage", formula=dice.parse("1d8+1"))
    assert (damage.minimum, damage.maximum, damage.read("5").total) == (1, 8, 6)


def test_a_bare_dice_sum_typed_in_place_of_a_whole_result_is_queried():
    with pytest.raises(Refusal, match="whole result"):
        RESULT.read("12")
    assert RESULT.read({"total": 12}).total == 12


@pytest.mark.parametrize(
    ("text", "typed", "total", "impossible"),
    [("1d8!", "8 3", 11, "8"), ("1d8!", "11", 11, "49"), ("W66", "3 5", 35, "17")],
)
def test_exploding_dice_and_a_d66_are_typed_like_any_others(text, typed, total, impossible):
    field = RollField("roll", "Dice", formula=dice.parse(text))
    assert field.read(typed).total == total
    with pytest.raises(Refusal):
        field.read(impossible)
