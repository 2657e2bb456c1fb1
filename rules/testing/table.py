"""A fight played straight through the engine, with a GM, two players and dice that a test sets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import to_builtins

from rules.basics.figures import GM, GM_VIEWER, AnyFigure, Blueprint, Viewer
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.editable import revised
from rules.engine.events import Event
from rules.engine.fight import FightSeat, reseated
from rules.engine.mechanics import roster
from rules.engine.prompts import Prompt
from rules.engine.storage import formats
from rules.engine.views import fight_views
from rules.engine.views.voice import Voice

ANNA, BEN = "s1", "s2"
SEATS = (FightSeat(GM, ""), FightSeat(ANNA, "Anna"), FightSeat(BEN, "Ben"))


class Table:
    """It starts in set-up, empty or with an example. Figures go by the names that the GM reads."""

    def __init__(
        self,
        rules: AnyRuleSet,
        example: str | None = None,
        *,
        seed: int = 0,
        seats: Sequence[FightSeat] = SEATS,
        **options: object,
    ) -> None:
        self.rules = rules
        chosen = revised(rules.options_type(), options)
        self.fight = play.start(rules, seats, "salt", chosen, example)
        self.events: list[Event] = []
        self.outcome: play.Outcome | None = None
        self.faces: list[int] = []
        """What the server's dice show next. When it is empty, they are seeded."""
        self.random = Random(seed)
        self.dice_rolled = 0

    def die(self, sides: int) -> int:
        self.dice_rolled += 1
        return self.faces.pop(0) if self.faces else self.random.randint(1, sides)

    def add(
        self,
        name: str,
        side: str,
        *,
        entry: Mapping[str, object] | None = None,
        sheet: Mapping[str, object] | None = None,
        **blueprint: Any,
    ) -> None:
        """Add figures; with a `seat` they are player figures."""
        blueprint.setdefault("player", "seat" in blueprint)
        values = to_builtins(revised(self.rules.sheet_type(), sheet or {}))
        made = Blueprint(name=name, side=side, sheet=values, **blueprint)
        self.amend(lambda draft: roster.add(self.rules, draft, made, entry))

    def amend(self, change: Callable[[AnyDraft], object]) -> None:
        self._take(play.amend(self.rules, self.fight, change, self.die))

    def reseat(self, seats: Sequence[FightSeat]) -> None:
        self.fight = reseated(self.fight, seats)

    def figure(self, label: str) -> AnyFigure:
        return next(one for one in self.fight.figures.values() if one.label(GM_VIEWER) == label)

    def id(self, label: str) -> str:
        return self.figure(label).id

    def prompts(
        self, kind: str | None = None, figure: str | None = None, seat: str | None = None
    ) -> list[Prompt]:
        return list(self._matching(kind, figure, seat))

    def required(self) -> list[Prompt]:
        return list(play.required(self.rules, self.fight))

    def prompt(self, kind: str, figure: str | None = None, seat: str | None = None) -> Prompt:
        found = next(self._matching(kind, figure, seat), None)
        assert found, f"no {kind} prompt; waiting for {[one.key for one in self.required()]}"
        return found

    def answer(self, kind: str, figure: str | None = None, /, **values: object) -> None:
        self.send(self.prompt(kind, figure), values)

    def send(
        self, prompt: Prompt, values: Mapping[str, object] | None = None, by: str | None = None
    ) -> None:
        answer = play.Answer(prompt.key, by or prompt.seat, values or {})
        self._take(play.apply(self.rules, self.fight, answer, self.die))

    def play_defaults(self, until: Callable[[], object] = lambda: False, limit: int = 5000) -> None:
        for _ in range(limit):
            if self.fight.phase == "finished" or until():
                return
            self.send(self.required()[0])
        raise AssertionError(f"the fight is still running after {limit} answers")

    def view(self, seat: str = GM) -> Any:
        viewer = Viewer(seat)
        return Voice(viewer).worded(fight_views.fight_view(self.rules, self.fight, viewer))

    def log(self, seat: str = GM) -> list[str]:
        """Each line that the seat may read, followed by its working in brackets."""
        lines = []
        for event in self.events:
            line = fight_views.log_line(event, Voice(Viewer(seat)))
            if line:
                lines.append(f"{line.text} [{line.working}]" if line.working else line.text)
        return lines

    def kinds(self) -> list[str]:
        return [event.line.kind for event in self.events]

    def reload(self) -> None:
        self.fight = formats.load(self.rules, formats.dump(self.fight))

    def _matching(self, kind: str | None, figure: str | None, seat: str | None) -> Iterator[Prompt]:
        for prompt in play.prompts(self.rules, self.fight):
            if kind not in (None, prompt.kind) or seat not in (None, prompt.seat):
                continue
            if figure is None or prompt.figure == self.id(figure):
                yield prompt

    def _take(self, outcome: play.Outcome) -> None:
        self.outcome = outcome
        self.fight = outcome.fight
        self.events += outcome.events
