"""What people type into a roll's box: slips, sums and fractions."""

import pytest

from rules import dice
from rules.basics.text import Refusal
from rules.engine.fields import RollField
from rules.initiative.ruleset import INITIATIVE
from rules.melee.ruleset import MELEE
from rules.testing.table import Table

D20 = RollField("roll", "Initiative", formula=dice.parse("1d20"), whole=True, bonus=3)
TWO_DICE = RollField("roll", "Initiative", formula=dice.parse("2d6"), whole=True, bonus=3)
DICE_ALONE = RollField("roll", "Damage", formula=dice.parse("1d8+1"))


def refusal(field, typed):
    with pytest.raises(Refusal) as refused:
        field.read(typed)
    return str(refused.value.reason)


@pytest.mark.parametrize("typed", ["177", "24", "3", "14+30"])
def test_a_result_that_the_dice_cannot_give_is_asked_about(typed):
    assert "4 to 23" in refusal(D20, typed)


@pytest.mark.parametrize("sent", ["177!", {"total": 177}, 177])
def test_whoever_insists_gets_any_result_and_so_does_a_program(sent):
    assert D20.read(sent).plus(3) == 177


@pytest.mark.parametrize(
    ("field", "typed", "total"),
    [
        (D20, "14+3", 17),
        (D20, "14 + 3 \u2212 1", 16),
        (D20, "4", 4),
        (D20, "23", 23),
        (TWO_DICE, "9+3", 12),
        (TWO_DICE, "5+4+3", 12),
        (TWO_DICE, "5+4", 12),
    ],
)
def test_a_whole_result_can_be_typed_as_a_sum(field, typed, total):
    assert field.read(typed).plus(3) == total


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        (D20, "12.5", "Type one whole number."),
        (D20, "12,5!", "Type one whole number."),
        (D20, "14 3", "Type one whole number."),
        (DICE_ALONE, "2.5", "Type one whole number."),
        (DICE_ALONE, "5+1", "Type the dice alone. The rest is added for you."),
        (TWO_DICE, "5+3", "Type the total, or each die with spaces between them."),
        (TWO_DICE, "1 2 3", "For 2d6, type 2 dice, not 3."),
    ],
)
def test_what_is_no_roll_gets_a_plain_message(field, typed, message):
    assert refusal(field, typed) == message


@pytest.mark.parametrize(
    ("rules", "example", "kinds"),
    [
        (INITIATIVE, "goblin-ambush", {"roll_initiative"}),
        (MELEE, "five-orcs", {"formation", "attack", "blows", "parry"}),
    ],
)
def test_every_rule_set_asks_about_a_slip_of_the_finger(rules, example, kinds):
    table = Table(rules, example, auto_rolls=False)
    asked = set()
    for _ in range(40):
        if table.fight.phase == "finished":
            break
        prompt = table.required()[0]
        for field in prompt.form:
            # The value for a free `check` is typed in the same form, so its range is not known.
            if field.type == "roll" and field.name != "check":
                assert "send it again" in refusal(field, "9177")
                asked.add(prompt.kind)
        table.send(prompt)
    assert kinds <= asked
