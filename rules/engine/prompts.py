"""A question to one seat. Prompts are derived from the fight and never stored."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from rules.basics.figures import Viewer
from rules.basics.text import Text
from rules.engine.draft import AnyDraft
from rules.engine.fields import Field, RollField
from rules.engine.values import Values

Resolve = Callable[[AnyDraft, Values], None]
Place = Literal[
    "panel", "figure", "sheet", "plans", "tool", "scene", "board", "question", "details"
]


@dataclass(slots=True)
class Prompt:
    """Everything in a prompt is shown to its seat, so it holds only what that seat may know.

    The engine builds the prompt anew from the draft before it calls `resolve`, so closures may
    hold figures and state, and change them. `fields` and `notes` are built on demand.
    """

    kind: str
    seat: str
    title: Text
    resolve: Resolve
    fields: Callable[[], Sequence[Field]] = tuple
    _: KW_ONLY
    figure: str = ""
    about: str = ""
    """Tells prompts of one kind and figure apart, also from one second or round to the next."""
    notes: Callable[[], Sequence[Text]] = tuple
    usual_fields: Callable[[], Sequence[Field]] | None = None
    """All that an answer without values reads, where `fields` take much longer to build."""
    submit: Text | None = None
    short_title: Text | None = None
    """For its button on the panel, where that stands beside its figure's name."""
    rule: str = ""
    basis: object = None
    """Plain data, beyond the fields, that an answer relies on. When it changes, the token dies."""
    auto: bool = False
    """A required prompt of the GM that takes its defaults by itself, if the options allow."""
    certain: Callable[[], bool] | None = None
    """Whether it only asks for a roll whose outcome is certain, by what its seat may know."""
    routine: Callable[[], bool] | None = None
    """Whether its dice are all that matters now, although it has other fields too."""
    decided: bool = False
    """Its seat has said beforehand that it takes the defaults."""
    acting: Sequence[str] = ()
    """The figures whose turn it is, besides `figure`. The GM is shown their notes."""
    slow: bool = False
    """Its answer may take seconds, so it is never worked out while the table is locked."""
    shared: bool = False
    """It is as much the GM's to answer as its seat's, and the dashboard asks it as its own."""
    unseen: bool = False
    """It is about a secret and holds nobody up, so players are not told that it is open."""
    ending_answer: str = ""
    """The button that ends the fight. Screens put it forward, whatever the default is."""
    is_edit: bool = False
    """Its defaults are its figure's present values, and a value that is left out stays as it is."""
    place: Place = "tool"
    """Where a screen offers an optional prompt:

    - `tool`: among the seat's tools. `scene`: the same, and in view while the GM prepares.
    - `figure`: among its figure's moves. `sheet`: with its figure's values.
    - `details`: wherever the rule set's `details.html` puts it.
    - `panel`: beside a player's own figure. All players are sent its titles.
    - `question`: as a button below the question.
    - `plans`: above the GM's board. `board`: only by pointing at the board.
    """
    required: bool = False
    """Set by the engine."""
    _form: Sequence[Field] | None = field(default=None, init=False, repr=False)

    @property
    def form(self) -> Sequence[Field]:
        """The fields, built once: both the token and the view need them."""
        if self._form is None:
            self._form = self.fields()
        return self._form

    @property
    def is_only_a_roll(self) -> bool:
        """Whether it leaves nothing to choose, so that a player may leave it to the app."""
        if self.routine:
            return self.routine()
        return bool(self.form) and all(isinstance(field, RollField) for field in self.form)

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.seat}:{self.figure}:{self.about}"

    def open_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm or viewer.seat == self.seat
