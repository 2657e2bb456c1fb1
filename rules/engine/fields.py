"""The seven kinds of field that a prompt can have. Each checks what is sent for it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Literal

from rules.basics import names
from rules.basics.chance import ways
from rules.basics.figures import AnyFigure
from rules.basics.names import Label, Sources
from rules.basics.text import Refusal, Text
from rules.basics.typed import plain, whole_number
from rules.dice import MAX_RESULT, DiceError, Formula, Roll

Style = Literal["chips", "menu", "pair", "buttons"]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_SUM = re.compile(r"[0-9]{1,7}(?: ?[-+] ?[0-9]{1,7})+")
_TERM = re.compile(r"-?[0-9]+")
_HOW_TO_TYPE = Text("Type the total, or each die with spaces between them.")


@dataclass(slots=True)
class Choice:
    """One option. A `closed` one is not offered: it says why, and is refused if sent anyway.

    Options that aim at a `figure` or an `area` and share a `group` are one deed with its targets.
    `urgent` ones come first, and `rare` ones fold away. `shows` names the conditional fields that
    this option needs. Tapping its aim on the board picks the option, and `deed` is what the form's
    button says while it is picked.
    """

    value: str
    label: Text | object
    _: KW_ONLY
    detail: Text | None = None
    group: Text | None = None
    urgent: bool = False
    rare: bool = False
    closed: Refusal | None = None
    shows: tuple[str, ...] = ()
    figure: str = ""
    area: str = ""
    deed: Text | None = None


def choices_of(figures: Iterable[AnyFigure]) -> list[Choice]:
    return [Choice(one.id, one, figure=one.id) for one in figures]


@dataclass(slots=True)
class Field:
    """Fields with a `section` fold away under it; `conditional` ones wait for `Choice.shows`.

    A `docked` one says what a choice is aimed at. Screens ask it next, in place of that choice.
    """

    type: ClassVar[str]
    name: str
    label: Text | object
    default: Any = None
    _: KW_ONLY
    help: Text | None = None
    rule: str = ""
    section: Text | None = None
    conditional: bool = False
    docked: bool = False

    def read(self, sent: object) -> object:
        """The checked value of what was sent, or a `Refusal`."""
        raise NotImplementedError

    def terms(self) -> object:
        """What an answer relies on. When it changes, the prompt's token dies."""
        return self.default


def _whole(sent: object) -> int | None:
    if isinstance(sent, str):
        return whole_number(sent)
    if isinstance(sent, float) and sent.is_integer():
        return int(sent)
    return sent if type(sent) is int else None


@dataclass(slots=True)
class NumberField(Field):
    type: ClassVar[str] = "number"
    default: int = 0
    minimum: int = 0
    maximum: int = MAX_RESULT

    def read(self, sent: object) -> int:
        number = _whole(sent)
        if number is None or not self.minimum <= number <= self.maximum:
            raise Refusal(
                Text(
                    "Enter a whole number from {low} to {high}.",
                    low=self.minimum,
                    high=self.maximum,
                )
            )
        return number


@dataclass(slots=True)
class TextField(Field):
    """`check` may refuse the text, and returns it in the form that is stored.

    `app_names` are those of the default's owner. A default that the app gave is shown in the
    reader's language, and is no edit if it comes back so.
    """

    type: ClassVar[str] = "text"
    default: str = ""
    maximum: int = 60
    _: KW_ONLY
    blank: bool = True
    multiline: bool = False
    notation: bool = False
    suggestions: Sequence[Label] = ()
    check: Callable[[str], str] | None = None
    app_names: Sources = ()

    @property
    def shown(self) -> Label:
        return names.label(self.app_names, self.name, self.default)

    def read(self, sent: object) -> str:
        # A program may well send a plain number where dice could stand.
        if self.notation and type(sent) is int and abs(sent) <= MAX_RESULT:
            sent = str(sent)
        if not isinstance(sent, str) or _CONTROL_CHARACTERS.search(sent):
            raise Refusal(Text("Enter plain text."))
        lines = [" ".join(line.split()) for line in sent.splitlines()]
        text = unicodedata.normalize("NFC", ("\n" if self.multiline else " ").join(lines).strip())
        if len(text) > self.maximum:
            raise Refusal(Text("Use at most {limit} characters.", limit=self.maximum))
        if not self.blank and not plain(text):
            raise Refusal(Text("This cannot be empty."))
        return self.check(text) if self.check else text


@dataclass(slots=True)
class FlagField(Field):
    type: ClassVar[str] = "flag"
    default: bool = False

    def read(self, sent: object) -> bool:
        if not isinstance(sent, bool):
            raise Refusal(Text("Answer with true or false."))
        return sent


@dataclass(slots=True)
class OptionsField(Field):
    """A field with options. They are listed on demand, so playing on defaults never builds them.

    `explain` gives the rule against a value that is not listed at all.
    """

    choices: Callable[[], Sequence[Choice]] = tuple
    _: KW_ONLY
    explain: Callable[[str], Refusal | None] | None = None
    _listed: Sequence[Choice] | None = field(default=None, init=False, repr=False)

    def listed(self) -> Sequence[Choice]:
        if self._listed is None:
            self._listed = self.choices()
        return self._listed

    def offered(self) -> list[Choice]:
        return [choice for choice in self.listed() if not choice.closed]

    def terms(self) -> object:
        return self.default, [choice.value for choice in self.offered()]

    def _picked(self, sent: object) -> list[str]:
        if not isinstance(sent, list | tuple) or not all(isinstance(one, str) for one in sent):
            raise _not_offered()
        listed = {choice.value: choice for choice in self.listed()}
        for value in sent:
            if value not in listed:
                raise (self.explain and self.explain(value)) or _not_offered()
            if reason := listed[value].closed:
                raise reason
        if len(set(sent)) < len(sent):
            raise Refusal(Text("Pick each option only once."))
        return list(sent)


def _not_offered() -> Refusal:
    return Refusal(Text("That is not one of the options."))


@dataclass(slots=True)
class ChoiceField(OptionsField):
    """Drawn as `chips`, as a `menu`, or as one `pair` in a list of who goes with whom.

    As `buttons`, each choice sends the form. Only one field of a prompt can be drawn so.
    """

    type: ClassVar[str] = "choice"
    default: str = ""
    _: KW_ONLY
    style: Style = "chips"

    def read(self, sent: object) -> str:
        return self._picked([sent])[0]


@dataclass(slots=True)
class ChoicesField(OptionsField):
    type: ClassVar[str] = "choices"
    default: Sequence[str] = ()
    _: KW_ONLY
    minimum: int = 0
    maximum: int | None = None

    def read(self, sent: object) -> list[str]:
        picked = self._picked(sent)
        if len(picked) < self.minimum:
            raise Refusal(Text("Pick at least {count}.", count=self.minimum), self.rule)
        if self.maximum is not None and len(picked) > self.maximum:
            raise Refusal(Text("Pick at most {count}.", count=self.maximum), self.rule)
        return picked


@dataclass(slots=True)
class OrderField(OptionsField):
    type: ClassVar[str] = "order"
    default: Sequence[str] = ()

    def read(self, sent: object) -> list[str]:
        order = self._picked(sent)
        if len(order) != len(self.offered()):
            raise Refusal(Text("Put every option in the order."))
        return order


@dataclass(slots=True)
class RollField(Field):
    """Takes `{faces}`, `{total}`, or nothing for the server to roll.

    A typed total is the dice alone, unless it is `whole`: then it holds the figure's value too.
    """

    type: ClassVar[str] = "roll"
    _: KW_ONLY
    formula: Formula
    whole: bool = False
    bonus: int | None = None
    """What a whole result holds besides the dice, if that is known beforehand."""
    varies: bool = False
    """Its dice follow from another field. `formula` is that of the defaults, and is not shown."""

    @property
    def minimum(self) -> int:
        return 0 if self.whole else self.formula.minimum - self.formula.constant

    @property
    def maximum(self) -> int:
        return MAX_RESULT if self.whole else self.formula.maximum - self.formula.constant

    def terms(self) -> object:
        return self.formula.notation

    def read(self, sent: object) -> Roll | None:
        if isinstance(sent, str):
            return self._from_text(plain(sent))
        match {"total": sent} if isinstance(sent, int) else sent:
            case {"faces": [*faces], **rest} if not rest and all(type(f) is int for f in faces):
                return self.formula.with_faces(faces)
            case {"total": total, **rest} if not rest and (number := _whole(total)) is not None:
                return self._with_total(number)
            case {**rest} if not rest:
                return None
        raise Refusal(_HOW_TO_TYPE)

    def _with_total(self, total: int) -> Roll:
        if not self.minimum <= total <= self.maximum:
            raise Refusal(
                Text(
                    "{total} is not possible here, only {low} to {high}.",
                    total=total,
                    low=self.minimum,
                    high=self.maximum,
                )
            )
        if self.whole:
            return Roll(self.formula.notation, total, (), "result")
        with_bonus = total + self.formula.constant
        if (possible := ways(self.formula)) and with_bonus not in possible:
            raise Refusal(
                Text("{formula} cannot come to {total}.", formula=self.formula, total=total)
            )
        return Roll(self.formula.notation, with_bonus, (), "total")

    def _from_text(self, text: str) -> Roll | None:
        """What a person has typed. With a `!` at the end, they insist on an unlikely result."""
        if not text:
            return None
        typed = text.removesuffix("!")
        total = whole_number(typed)
        if total is None and _SUM.fullmatch(typed):
            terms = [int(term) for term in _TERM.findall(typed.replace(" ", ""))]
            if self._are_faces(terms):
                return self.formula.with_faces(terms)
            if not self.whole:
                raise Refusal(Text("Type the dice alone. The rest is added for you."))
            total = sum(terms)
        if total is None:
            return self._from_faces(typed)
        roll = self._with_total(total)
        self._refuse_bare_sum(total)
        if not text.endswith("!"):
            self._ask_if_unlikely(total)
        return roll

    def _from_faces(self, typed: str) -> Roll:
        """Several numbers, however separated: a phone's keypad has only a dot or a comma."""
        faces = []
        for part in re.findall(r"[^ ,;.+/]+", typed):
            face = whole_number(part)
            if face is None:
                raise Refusal(_HOW_TO_TYPE)
            faces.append(face)
        return self.formula.with_faces(faces)

    def _are_faces(self, terms: Sequence[int]) -> bool:
        """`3+4` are the two dice of 2d6, but `14+3` is a d20 and its bonus."""
        try:
            self.formula.with_faces(terms)
        except DiceError:
            return False
        if terms[-1] == self.bonus:
            # For 2d6+3, `5+3` may as well be the dice and the bonus.
            raise Refusal(_HOW_TO_TYPE)
        return True

    def _refuse_bare_sum(self, total: int) -> None:
        """A 12 for 2d10*100 is the two dice added up, and would pass as a hopeless result."""
        if self.whole and 0 < total <= min(sum(self.formula.dice), self.formula.minimum - 1):
            raise Refusal(
                Text("That looks like the dice alone. Type your whole result, or each die.")
            )

    def _ask_if_unlikely(self, total: int) -> None:
        """A group may add what the app knows nothing of, so no whole result is ruled out."""
        if self.bonus is None:
            return
        low, high = self.formula.minimum + self.bonus, self.formula.maximum + self.bonus
        if not low <= total <= high:
            question = Text(
                "Really {total}? This roll comes to {low} to {high}. If it is right, send it"
                " again.",
                total=total,
                low=low,
                high=high,
            )
            raise Refusal(question)


def with_app_names(fields: list[Field], app_names: Sources) -> list[Field]:
    """The same fields, for a form whose texts are named like the attributes that they edit."""
    if app_names:
        for one in fields:
            if isinstance(one, TextField):
                one.app_names = app_names
    return fields
