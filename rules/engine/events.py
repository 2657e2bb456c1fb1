"""What the log stores: a permanent kind plus facts, and who may read them."""

from typing import Literal, Union

from msgspec import Struct

from rules.basics.figures import GM_VIEWER, PUBLIC, AnyFigure, Figure
from rules.basics.names import AppName
from rules.basics.text import Text
from rules.dice import Formula, Roll

CHANGES = "changes"
"""A fact that any line may have without a gap for it: see `tools.changes`."""


class Sum:
    """Terms shown as `9 + 1 skill - 3 armour`: numbers or rolls, alone or paired with a reason.

    A term of 0 that has a reason is left out.
    """

    __slots__ = ("terms",)

    def __init__(self, *terms: int | Roll | tuple[int, Text]) -> None:
        self.terms = terms


class Veiled:
    """A fact that the GM reads as it is, and players as it would be without a secret."""

    __slots__ = ("real", "shown")

    def __init__(self, real: object, shown: object) -> None:
        self.real = real
        self.shown = shown


class Quoted:
    """A text that is no `Saying`, such as a field's label, for the log to store by its English."""

    __slots__ = ("text",)

    def __init__(self, text: Text) -> None:
        self.text = text


class Quote(Struct, frozen=True, tag="quote", omit_defaults=True):
    """An `AppName` or a `Quoted` text, stored. If the app drops the words, they stay English."""

    english: str
    after: str = ""
    facts: dict[str, "Fact"] = {}


class Name(Struct, frozen=True, tag="name", omit_defaults=True):
    """What a figure was called at the time, by the GM and by players. Older logs have no `id`."""

    real: str
    shown: str
    id: str = ""
    english: str = ""
    """If the app gave the name, `real` reads as this in translation, and then `after`."""
    after: str = ""
    disguised: bool = False
    """Then so does `shown`, unless it is another name."""
    disguise: Quote | None = None
    """That other name, if the app gave it to those among whom the figure hides."""


class Notation(Struct, frozen=True, tag="dice"):
    formula: str


class Term(Struct, frozen=True):
    value: int | Roll
    reason: Union["Phrase", None] = None


class Terms(Struct, frozen=True, tag="sum"):
    terms: list[Term]


class Versions(Struct, frozen=True, tag="versions"):
    """A `Veiled` fact, stored."""

    real: "Atom"
    shown: "Atom"


Atom = Union[int, str, Name, Notation, Quote, Roll, Terms, Versions, "Phrase"]
Fact = Atom | list[Atom]


class Phrase(Struct, frozen=True, tag="phrase"):
    kind: str
    facts: dict[str, Fact]


class Event(Struct, frozen=True, omit_defaults=True):
    """Players read `all` of it, its `outcome` without the working, or (`gm`) none of it.

    Where the line itself holds a secret, they read `instead`.
    """

    line: Phrase
    clock: int
    audience: Literal["all", "outcome", "gm"]
    working: Phrase | None = None
    instead: Phrase | None = None
    turn: Atom | None = None
    """Whose turn it was, in a game that has turns."""


class Recorder:
    """Turns a text into facts that can be stored, and notes whether any of them is secret."""

    def __init__(self) -> None:
        self.met_secret = False

    def phrase(self, text: Text) -> Phrase:
        assert text.kind, f"only a Saying can be logged, not {text!r}"
        return Phrase(text.kind, {name: self._fact(fact) for name, fact in text.facts.items()})

    def _fact(self, fact: object) -> Fact:
        if isinstance(fact, list | tuple):
            return [self.atom(one) for one in fact]
        return self.atom(fact)

    def atom(self, fact: object) -> Atom:
        match fact:
            case str() | Notation():
                return fact
            case int() | Roll():
                return self._value(fact)
            case Text():
                return self.phrase(fact)
            case Figure():
                self.met_secret |= fact.secret
                return _name_of(fact)
            case AppName():
                return Quote(fact.english, fact.after)
            case Quoted():
                facts = {name: self._fact(quoted(one)) for name, one in fact.text.facts.items()}
                return Quote(fact.text.template, facts=facts)
            case Formula():
                return Notation(fact.notation)
            case Veiled():
                return Versions(self.atom(fact.real), self.atom(fact.shown))
            case Sum():
                return Terms([self._term(term) for term in fact.terms])
        raise TypeError(f"The log cannot store {fact!r}.")

    def _term(self, term: int | Roll | tuple[int, Text]) -> Term:
        if isinstance(term, tuple):
            return Term(term[0], self.phrase(term[1]))
        return Term(self._value(term))

    def _value(self, value: int | Roll) -> int | Roll:
        if isinstance(value, Roll):
            self.met_secret |= value.secret
            return value
        return int(value)


def quoted(fact: object) -> object:
    """A fact of a prompt, in a form that the log can store."""
    if isinstance(fact, list | tuple):
        return [quoted(one) for one in fact]
    return Quoted(fact) if isinstance(fact, Text) and not fact.kind else fact


def _name_of(figure: AnyFigure) -> Name:
    real, shown = figure.label(GM_VIEWER), figure.label(PUBLIC)
    name = figure.label_to_word(GM_VIEWER)
    disguise = None
    if figure.shown_name and isinstance(public := figure.label_to_word(PUBLIC), AppName):
        disguise = Quote(public.english, public.after)
    if isinstance(name, AppName):
        is_disguised = bool(figure.shown_name)
        return Name(real, shown, figure.id, name.english, name.after, is_disguised, disguise)
    return Name(real, shown, figure.id, disguise=disguise)
