"""Every house number, and the death table. The source itself gives almost none."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from rules.api import Editable, Refusal, Saying, TableOptions, Text

Effect = Literal["graze", "staggered", "wound", "maimed", "dying", "dead"]

_CHECKS = Text("House rules: checks")
_ACTIONS = Text("House rules: actions")
_MORALE = Text("House rules: morale and flight")
_HARM = Text("House rules: harm")


class Band(Struct, frozen=True):
    """A row of the death table. It holds from `lowest` up to where the next one begins."""

    lowest: int
    effect: Effect
    wording: str = ""


DEATH_TABLE = (
    Band(1, "graze"),
    Band(4, "staggered"),
    Band(6, "wound"),
    Band(9, "maimed"),
    Band(12, "dying"),
    Band(15, "dead"),
)


def _number(label: Text, rule: str, section: Text, lowest: int = 0, highest: int = 12) -> Editable:
    return Editable(label, lowest, highest, rule=rule, section=section)


def _dice(label: Text, rule: str, section: Text) -> Editable:
    return Editable(label, rule=rule, section=section, notation=True)


class Options(TableOptions, frozen=True, kw_only=True):
    time_unit: ClassVar[Text] = Saying("zones.unit", "round")()

    outnumbered: Annotated[
        bool, Editable(Text("Outnumbered: foes of one figure form groups"), rule="Z32")
    ] = False
    partial_results: Annotated[
        bool, Editable(Text("Partial results count for damage and poison"), rule="Z31")
    ] = False
    morale_rolls: Annotated[
        Literal["roll", "ask", "never"],
        Editable(
            Text("When a morale roll is due"),
            rule="Z23",
            choices={"roll": Text("Roll it"), "ask": Text("Ask me"), "never": Text("Skip it")},
        ),
    ] = "roll"

    success: Annotated[int, _number(Text("A success needs"), "Z1", _CHECKS, 2, 20)] = 8
    partial: Annotated[int, _number(Text("A partial success needs"), "Z1", _CHECKS, 2, 20)] = 6
    stumble_penalty: Annotated[
        int, _number(Text("Penalty after a partial crossing"), "Z4", _CHECKS)
    ] = 1

    hem_limit: Annotated[int, _number(Text("Highest bonus for hemming in"), "Z5", _ACTIONS)] = 2
    least_damage: Annotated[int, _number(Text("Least damage of a hit"), "Z10", _ACTIONS)] = 1
    flank_bonus: Annotated[int, _number(Text("Bonus for the flanker"), "Z11", _ACTIONS)] = 2
    flank_ally_bonus: Annotated[
        int, _number(Text("Bonus for the flanker's allies"), "Z11", _ACTIONS)
    ] = 1
    parry_bonus: Annotated[int, _number(Text("Armour from parrying"), "Z12", _ACTIONS)] = 2
    cover_bonus: Annotated[int, _number(Text("Armour from partial cover"), "Z14", _ACTIONS)] = 1
    preempt_always_cancels: Annotated[
        bool, Editable(Text("A pre-empt always cancels the action"), rule="Z16", section=_ACTIONS)
    ] = False
    backstab_bonus: Annotated[int, _number(Text("Bonus for a backstab"), "Z17", _ACTIONS)] = 2
    backstab_factor: Annotated[
        int, _number(Text("A backstab multiplies damage by"), "Z17", _ACTIONS, 1)
    ] = 2
    heart_dice: Annotated[
        int, _number(Text("Death dice from a stab to the heart"), "Z18", _ACTIONS, 1)
    ] = 4
    strangle_damage: Annotated[str, _dice(Text("Damage from strangling"), "Z19", _ACTIONS)] = "1d4"
    unarmed_damage: Annotated[str, _dice(Text("Unarmed damage"), "Z20", _ACTIONS)] = "1d2"
    places: Annotated[
        int, _number(Text("Outnumbered: places for normal weapons"), "Z32", _ACTIONS, 2)
    ] = 4
    group_bonus: Annotated[
        int, _number(Text("Outnumbered: bonus for each other group that hit"), "Z32", _ACTIONS)
    ] = 1

    morale_weapon_damage: Annotated[
        str, _dice(Text("Damage of a morale weapon to the unarmoured"), "Z21", _MORALE)
    ] = "1d4"
    panic_margin: Annotated[
        int, _number(Text("A morale weapon routs on a roll failed by"), "Z21", _MORALE, 1)
    ] = 3
    morale_passes: Annotated[
        int, _number(Text("Passed morale rolls that end the rolling"), "Z23", _MORALE, 1)
    ] = 2
    rally_range: Annotated[int, _number(Text("Zones that a rally carries"), "Z24", _MORALE)] = 1
    rout_bonus: Annotated[int, _number(Text("Bonus against a side that runs"), "Z25", _MORALE)] = 1
    chase_modifier: Annotated[
        int, _number(Text("What speed adds or takes in a chase"), "Z25", _MORALE)
    ] = 1

    stagger_penalty: Annotated[int, _number(Text("Penalty while staggered"), "Z27", _HARM)] = 1
    wound_penalty: Annotated[int, _number(Text("Penalty for each wound"), "Z27", _HARM)] = 1
    wound_limit: Annotated[int, _number(Text("Highest penalty for wounds"), "Z27", _HARM)] = 2
    dying_rounds: Annotated[str, _dice(Text("Rounds that the dying last"), "Z27", _HARM)] = "1d6"
    poison_dice: Annotated[int, _number(Text("Damage from poison, in d6"), "Z29", _HARM, 1)] = 1
    deadly_poison_dice: Annotated[
        int, _number(Text("Damage from deadly poison, in d6"), "Z29", _HARM, 1)
    ] = 3
    poison_penalty: Annotated[
        int, _number(Text("Penalty after a partial poison check"), "Z31", _HARM)
    ] = 1
    draw_after: Annotated[
        int, _number(Text("Rounds without harm before a draw is offered"), "Z30", _HARM, 1, 99)
    ] = 10

    death_table: tuple[Band, ...] = DEATH_TABLE

    def __post_init__(self) -> None:
        if self.partial > self.success:
            reason = Text("A partial success cannot need more than a full one.")
            raise Refusal(reason, "Z1", "partial")
