"""Attack rolls and saving throws, with what the usual conditions do to them (I11, I12, I15)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.api import (
    Chance,
    Check,
    Choice,
    ChoiceField,
    Field,
    Formula,
    Modifier,
    Roll,
    Saying,
    Text,
    Viewer,
    chance_to_reach,
    dice,
    effects,
    names,
    ways,
)
from rules.initiative.fifth import words
from rules.initiative.fifth.block import Attack, Stat
from rules.initiative.fifth.figures import block_of, conditions_of
from rules.initiative.state import Figure, Mode

D20 = dice.parse("1d20")
BY_THE_BOOK: Mode = "auto"
MODES = (
    Choice(BY_THE_BOOK, Text("As conditions say")),
    Choice("plain", Text("Normal")),
    Choice("advantage", Text("Advantage")),
    Choice("disadvantage", Text("Disadvantage")),
)

BONUS = Saying("initiative.5e.bonus", "bonus")
_EXHAUSTION = Saying("initiative.5e.exhaustion", "exhaustion")
_BECAUSE = {
    "advantage": Saying("initiative.5e.advantage", "advantage ({reasons}): {working}"),
    "disadvantage": Saying("initiative.5e.disadvantage", "disadvantage ({reasons}): {working}"),
}
_CHOSEN = words.loggable(Text("chosen"))
_HIDDEN = Text("hidden").template

_UNSEEN = {"invisible", _HIDDEN}
_HINDERED = {"blinded", "frightened", "poisoned", "prone", "restrained"}
_HELPLESS = {"paralysed", "petrified", "stunned", "unconscious"}
_EXPOSED = {"blinded", "restrained", *_HELPLESS}


class Die(NamedTuple):
    """How the d20 is rolled, and why."""

    mode: str
    reasons: Sequence[object] = ()

    @property
    def formula(self) -> Formula:
        if self.mode == "plain":
            return D20
        return D20.best_of_two(lowest=self.mode == "disadvantage")

    def explained(self, working: Text) -> Text:
        if self.mode == "plain":
            return working
        return _BECAUSE[self.mode](reasons=self.reasons, working=working)


class AttackRoll(NamedTuple):
    """Effects on the target's AC count against the check, so that one sum shows them all."""

    die: Die
    check: Check
    armour_class: int
    any_hit_is_critical: bool

    def hits(self, roll: Roll) -> bool:
        """The check's effects have to be rolled."""
        return roll.total == 20 or (roll.total > 1 and self.check.total(roll) >= self.armour_class)

    def chance(self, viewer: Viewer) -> Chance | None:
        """None if the effects have too many dice to count."""
        added = self.check.known_to(viewer).added
        faces = ways(self.die.formula) or {}
        hitting: Fraction | float = Fraction(faces[20])
        for face in range(2, 20):
            enough = chance_to_reach(added, self.armour_class - face)
            if enough is None:
                return None
            hitting += faces[face] * enough.value
        return Chance(hitting / sum(faces.values()))


def mode_field() -> Field:
    return ChoiceField("mode", Text("The d20"), BY_THE_BOOK, lambda: MODES, style="menu")


def attack_roll(attacker: Figure, target: Figure, attack: Attack, mode: str) -> AttackRoll:
    """An attack is taken to be made from within 5 feet, unless it can only be a ranged one."""
    own, other = _with_hiding(attacker), _with_hiding(target)
    helping = own & _UNSEEN | other & _EXPOSED
    hindering = own & _HINDERED | other & _UNSEEN
    is_melee = attack.reach != "ranged"
    if is_melee:
        helping |= other & {"prone"}
    else:
        hindering |= other & {"prone"}
    die = _die(mode, helping, hindering)
    on_defence = [effect.reversed() for effect in effects.on(target, "defence")]
    check = _check(attacker, die, attack.bonus)
    check = check._replace(effects=[*effects.on(attacker, "attack", "checks"), *on_defence])
    is_close = is_melee and mode == BY_THE_BOOK
    is_critical = is_close and bool(other & {"paralysed", "unconscious"})
    return AttackRoll(die, check, target.sheet.defence, is_critical)


def saving_throw(
    figure: Figure, stat: Stat | None, mode: str = BY_THE_BOOK, *, against_spell: bool = False
) -> tuple[Die, Check | None]:
    """The check is None if the stat block has no bonus for it. A death save has no `stat`."""
    block, conditions = block_of(figure), set(conditions_of(figure))
    helping = {Text("magic resistance").template} if against_spell else set()
    hindering = conditions & {"restrained"} if stat == "dex" else set()
    die = _die(mode, helping if block.magic_resistance else set(), hindering)
    is_hopeless = stat in ("str", "dex") and mode == BY_THE_BOOK and bool(conditions & _HELPLESS)
    if stat and stat not in block.saves and not is_hopeless:
        return die, None
    bonus = block.saves.get(stat, 0) if stat else 0
    return die, _check(figure, die, bonus)._replace(is_hopeless=is_hopeless)


def _check(figure: Figure, die: Die, bonus: int) -> Check:
    exhaustion = -2 * conditions_of(figure).count("exhausted")
    modifiers = [Modifier(bonus, BONUS()), Modifier(exhaustion, _EXHAUSTION())]
    return Check(die.formula, modifiers, effects=effects.on(figure, "checks"))


def _with_hiding(figure: Figure) -> set[str]:
    conditions = set(conditions_of(figure))
    return conditions | {_HIDDEN} if figure.hidden else conditions


def _die(mode: str, helping: set[str], hindering: set[str]) -> Die:
    """Any advantage and any disadvantage cancel each other out."""
    if mode != BY_THE_BOOK:
        return Die(mode, [_CHOSEN])
    if bool(helping) == bool(hindering):
        return Die("plain")
    reasons = [names.AppName(name) for name in sorted(helping | hindering)]
    return Die("advantage" if helping else "disadvantage", reasons)
