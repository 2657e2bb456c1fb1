from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import dice
from rules.basics.chance import Chance, chance_that, ways
from rules.dice import DiceError
from tests.properties import seeded
from tests.rules.enumeration import outcomes


@pytest.mark.parametrize(
    ("typed", "notation", "minimum", "maximum"),
    [
        ("2W6+3", "2d6+3", 5, 15),
        ("2w6 + 3", "2d6+3", 5, 15),
        ("2D6+3", "2d6+3", 5, 15),
        ("W20", "1d20", 1, 20),
        ("d%", "1d100", 1, 100),
        ("1d8+1d6", "1d8+1d6", 2, 14),
        ("1d6 + -1", "1d6-1", 0, 5),
        ("4d6kh3", "4d6kh3", 3, 18),
        ("2d20kl1", "2d20kl1", 1, 20),
        ("2d10*100", "2d10*100", 200, 2000),
        ("100 × 2W10", "2d10*100", 200, 2000),
        ("2d10x100", "2d10*100", 200, 2000),
        ("(1d6+1)*10", "1d6*10+10", 20, 70),
        ("10-1d4", "-1d4+10", 6, 9),
        ("\u00a02 W6\u2009−\u200b1\n", "2d6-1", 1, 11),
        ("２ｄ６", "2d6", 2, 12),
        ("3", "3", 3, 3),
        ("3W", "3d6", 3, 18),
        ("1W+2", "1d6+2", 3, 8),
        ("2d - 1W", "2d6-1d6", -4, 11),
        ("W66", "1d66", 11, 66),
        ("100d66", "100d66", 1100, 6600),
        ("1d8!", "1d8!", 1, 48),
        ("2W ! + 1", "2d6!+1", 3, 73),
        ("4d6!kh3", "4d6!kh3", 3, 108),
    ],
)
def test_a_formula_is_read_as_a_player_means_it(typed, notation, minimum, maximum):
    formula = dice.parse(typed)
    assert (str(formula), formula.minimum, formula.maximum) == (notation, minimum, maximum)


@pytest.mark.parametrize(
    "typed",
    [
        *("2W6+", "1W0", "99999W6", "", "d", "0d6", "2d6 3", "2d6 fire", "2d6*1d6", "2d6kh3"),
        *("(2d6", "2d6)", "1d1001", "60d6+60d6", "1d6*9999999", "1+" * 60 + "1", "2d6/2", "1d6.5"),
        *("2d6²", "W", "W+2", "d!", "3!", "1d6!!", "1d1!", "W66!", "3WW", "1d6!*30000"),
    ],
)
def test_a_formula_that_is_only_partly_readable_is_refused_whole(typed):
    with pytest.raises(DiceError) as refused:
        dice.parse(typed)
    assert isinstance(refused.value, ValueError)
    assert "{" not in str(refused.value)


@seeded(400)
@given(st.text(max_size=120) | st.text("0123456789dwWkhl!%+-*x() ", max_size=14))
def test_any_text_gives_a_formula_that_reads_back_or_our_own_error(text):
    try:
        formula = dice.parse(text)
    except DiceError:
        return
    assert dice.parse(str(formula)) == formula
    for die in (lambda sides: 1, lambda sides: sides):
        assert formula.minimum <= formula.roll(die).total <= formula.maximum


def test_a_roll_keeps_its_faces_and_counts_only_those_kept():
    roll = dice.parse("4d6kh3+1").with_faces([1, 6, 3, 5])
    assert (roll.total, roll.faces, roll.origin) == (15, (1, 6, 3, 5), "faces")


def test_the_zero_on_a_ten_sided_die_is_ten():
    assert dice.parse("2d10*100").with_faces([0, 3]).total == 1300


@pytest.mark.parametrize("faces", [[7, 1], [0, 1], [3], [1, 2, 3]])
def test_faces_that_the_dice_cannot_show_are_refused(faces):
    with pytest.raises(DiceError):
        dice.parse("2d6").with_faces(faces)


@pytest.mark.parametrize(
    "text", ["2d6", "2d10*100", "4d6kh3-2", "3d4kl2*2-1d6", "5", "W66", "2d66kh1-1W"]
)
def test_the_counted_ways_equal_every_throw_of_the_dice(text):
    formula = dice.parse(text)
    throws = product(*(range(1, sides + 1) for sides in formula.dice))
    assert ways(formula) == Counter(map(formula.total, throws))


def test_a_chance_is_exact_and_never_rounds_to_a_certainty():
    assert chance_that(dice.parse("2d6"), lambda total: total >= 8).value == Fraction(15, 36)
    assert [str(Chance(value)) for value in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]


@pytest.mark.parametrize("text", ["100d1000", "20d20kh10", "100d6!", "8d6!kh3"])
def test_no_chance_is_given_where_counting_would_take_too_long(text):
    assert chance_that(dice.parse(text), lambda total: total > 50) is None


def test_a_d66_is_two_six_sided_dice_read_as_tens_and_ones():
    formula = dice.parse("W66")
    assert formula.with_faces([3, 5]).total == 35
    assert formula.roll(lambda sides: sides).faces == (6, 6)
    with pytest.raises(DiceError, match="cannot show 7"):
        formula.with_faces([1, 7])


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d8!", [5], 5),
        ("1d8!+1", [8, 8, 3], 20),
        ("1d8!", [8] * 6, 48),
        ("1d10!", [0, 2], 12),
        ("1d4!+1d6", [4, 1, 6], 11),
        ("2d6!kh1", [5, 6, 1], 7),
    ],
)
def test_a_die_that_explodes_is_thrown_again_up_to_the_cap(text, faces, total):
    typed = dice.parse(text).with_faces(faces)
    unread = iter(typed.faces)
    rolled = dice.parse(text).roll(lambda sides: next(unread))
    assert (typed.total, rolled.total, rolled.faces) == (total, total, typed.faces)


@pytest.mark.parametrize(
    ("faces", "reason"),
    [
        ([8], "missing"),
        ([], "missing"),
        ([3, 4], "one whole number"),
        ([8] * 7, "type 6 dice"),
        ([8, 9], "9"),
    ],
)
def test_typed_explosions_have_to_be_complete_and_possible(faces, reason):
    with pytest.raises(DiceError, match=reason):
        dice.parse("1d8!").with_faces(faces)


def every_throw(formula):
    return outcomes(lambda die: formula.roll(die).total)


@pytest.mark.parametrize("text", ["1d8!", "2d4!+1", "3d3!kh2", "2d2!kl1*3-1d4!", "d66+1d2!"])
def test_the_chances_of_exploding_dice_equal_every_throw(text):
    formula = dice.parse(text)
    counted = ways(formula)
    throws = sum(counted.values())
    chances = {total: Fraction(count, throws) for total, count in counted.items()}
    assert chances == every_throw(formula)
    assert (min(counted), max(counted)) == (formula.minimum, formula.maximum)
