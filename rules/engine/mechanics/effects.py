"""What conditions add to a figure's rolls. A rule set says which of its rolls is which."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct, structs

from rules.basics import amounts, names
from rules.basics.abilities import Modifies
from rules.basics.figures import PUBLIC, AnyFigure, Viewer
from rules.basics.names import Label, Sources
from rules.basics.text import Saying, Text
from rules.dice import Formula, Roll
from rules.engine.events import Veiled

__all__ = ["Modifies", "known_to", "of_being_pinned", "on", "rolled", "told", "total"]

FIXED = Saying("effect.fixed", "{text}")
ROLLED = Saying("effect.rolled", "{text} ({formula})")


class Effect(Struct, frozen=True, omit_defaults=True):
    """One condition's part in one roll. Its `value` is known once it is `rolled`."""

    text: str
    amount: str
    secret: bool = False
    value: int = 0
    app_names: Sources = ()

    @property
    def label(self) -> Label:
        return names.label(self.app_names, "text", self.text)

    @property
    def formula(self) -> Formula:
        return amounts.as_term(self.amount)

    @property
    def term(self) -> tuple[int, Text]:
        """Its value and reason, for a `Sum`."""
        size = amounts.size(self.amount)
        if size.dice:
            return self.value, ROLLED(text=self.label, formula=size)
        return self.value, FIXED(text=self.label)

    def worded(self) -> Text:
        """`+1d4 blessed`, before it is rolled."""
        sign, size = amounts.worded(self.amount)
        return Text("{sign}{amount} {text}", sign=sign, amount=size, text=self.label)

    def reversed(self) -> "Effect":
        """For a defence that counts against the attacker's roll."""
        return structs.replace(self, amount=amounts.opposite(self.amount))


def on(figure: AnyFigure, *modified: Modifies) -> Sequence[Effect]:
    """The effects of the figure's conditions on any of these. They all stack."""
    if not figure.conditions:
        return ()
    effects = []
    for condition in figure.conditions:
        if condition.modifies in modified:
            text, amount, secret = condition.text, condition.amount, condition.secret
            effects.append(Effect(text, amount, secret, app_names=condition.app_names))
    return effects


def of_being_pinned(figure: AnyFigure, amount: str) -> list[Effect]:
    """For a game in which that costs something. It counts once, and a secret cause stays secret."""
    pinning = [one for one in figure.conditions if one.pins and not one.is_setting_in]
    if not pinning:
        return []
    cause = min(pinning, key=lambda condition: condition.secret)
    return [Effect(cause.text, amount, cause.secret, app_names=cause.app_names)]


def rolled(effects: Iterable[Effect], roll: Callable[[Effect], Roll]) -> tuple[Effect, ...]:
    """`roll` is a draft's `roll_effect`."""
    return tuple(structs.replace(effect, value=roll(effect).total) for effect in effects)


def known_to(effects: Iterable[Effect], viewer: Viewer) -> list[Effect]:
    return [effect for effect in effects if viewer.is_gm or not effect.secret]


def total(effects: Iterable[Effect]) -> int:
    return sum(effect.value for effect in effects)


def told(effects: Sequence[Effect], word: Callable[[Sequence[Effect]], object]) -> object:
    """A fact for the log. Players read it as it would be without the secret effects."""
    public = known_to(effects, PUBLIC)
    if len(public) == len(effects):
        return word(effects)
    return Veiled(word(effects), word(public))
