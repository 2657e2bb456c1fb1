"""The fields with which a figure's turn is asked for."""

from collections.abc import Iterator, Sequence

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    Formula,
    Offer,
    Reach,
    Refusal,
    Text,
    Viewer,
    choices_of,
)
from rules.initiative.fifth import acting, d20, defaults, dying, words
from rules.initiative.fifth.block import Action
from rules.initiative.fifth.figures import (
    is_dying,
    targets_in,
)
from rules.initiative.fifth.turn_options import (
    SOMETHING_ELSE,
    STABILISE,
    chance,
    dying_allies,
    offered,
    proposal,
    uses_left,
)
from rules.initiative.fifth.typed_dice import OpenRoll
from rules.initiative.state import Fight, Figure

_NOBODY = Refusal(Text("Nobody is there to use it on."), "I11")


class TurnForm:
    """A player picks a deed and then its target, so each deed has a field for that.

    The GM's figures, and programs, name their `targets`.
    """

    def __init__(self, reach: Reach, fight: Fight, figure: Figure) -> None:
        self.fight = fight
        self.figure = figure
        self.offer = Offer(reach, fight, figure)
        self.actions = offered(figure)
        self.default = proposal(reach, fight, figure) or SOMETHING_ELSE
        self.has_aims = figure.mover != GM

    def fields(self) -> list[Field]:
        action = ChoiceField("action", Text("What now"), self.default, self._choices)
        proposed = self.actions.get(self.default)
        aimed_at = defaults.targets(self.fight, self.figure, proposed) if proposed else []
        dice = acting.main_dice(self.figure, proposed) if proposed else []
        everyone, targets = self.fight.figures.values(), targets_in(self.fight)
        candidates = [one for one in everyone if one in targets or one is self.figure]
        following: list[Field] = [
            ChoicesField(
                "targets",
                Text("On whom"),
                [one.id for one in aimed_at],
                lambda: choices_of(candidates),
                docked=self.has_aims,
            ),
            *self._aims(),
            OpenRoll("attack", Text("To hit"), formula=d20.D20),
            OpenRoll("damage", Text("Damage or healing"), formula=sum(dice, Formula())),
        ]
        for field in following:
            field.conditional = self.has_aims or field.type == "roll"
        mode = d20.mode_field()
        mode.section = Text("Advantage or disadvantage") if self.has_aims else None
        return [*self.offer.beside(action), *following, mode]

    def _choices(self) -> list[Choice]:
        listed = [self._choice(value, action) for value, action in self.actions.items()]
        if dying_allies(self.fight, self.figure):
            name, check = Text("Stabilise"), Text("Medicine {dc}", dc=dying.DC)
            listed.append(
                Choice(STABILISE, name, detail=check, deed=name, shows=("aim_stabilise",))
            )
        other = Text("Something else")
        return [*listed, Choice(SOMETHING_ELSE, other, deed=other)]

    def _choice(self, value: str, action: Action) -> Choice:
        shows = ["attack"] if action.attack else []
        if any(formula.dice for formula in acting.main_dice(self.figure, action)):
            shows.append("damage")
        if self._takes_one(action):
            shows.append(f"aim_{value}")
        elif action.is_understood and not action.on_self:
            shows.append("targets")
        closed = acting.objection(self.fight, self.figure, action)
        if action.is_understood and not action.on_self and not self._candidates(action):
            closed = closed or _NOBODY
        parts = [part for part in (uses_left(self.figure, action), words.summary(action)) if part]
        is_usual = action.is_understood and action.section not in ("trait", "reaction")
        return Choice(
            value,
            action.name,
            detail=words.joined(parts),
            rare=not is_usual,
            closed=closed,
            shows=tuple(shows),
            deed=Text("{text}", text=action.name),
        )

    def _takes_one(self, action: Action) -> bool:
        is_single = bool(action.attack) or action.targets == 1
        return self.has_aims and action.is_understood and is_single and not action.on_self

    def _candidates(self, action: Action) -> list[Figure]:
        side = defaults.allies if defaults.helps(action) else defaults.foes
        return side(self.fight, self.figure)

    def _aims(self) -> Iterator[Field]:
        for value, action in self.actions.items():
            candidates = self._candidates(action) if self._takes_one(action) else []
            if candidates:
                [first, *_] = defaults.targets(self.fight, self.figure, action) or candidates
                choices = [self._target(action, target) for target in candidates]
                yield _aim_field(value, first, choices)
        if self.has_aims and (heroes := dying_allies(self.fight, self.figure)):
            yield _aim_field(STABILISE, heroes[0], choices_of(heroes))

    def _target(self, action: Action, target: Figure) -> Choice:
        choice = Choice(target.id, target, figure=target.id)
        odds = chance(
            self.fight, Viewer(self.figure.mover), self.figure, action, target, d20.BY_THE_BOOK
        )
        if odds and action.attack:
            choice.detail = Text("hits {chance}", chance=odds)
        elif is_dying(target):
            choice.detail = Text("dying")
        return choice


def _aim_field(value: str, default: Figure, choices: Sequence[Choice]) -> Field:
    return ChoiceField(f"aim_{value}", Text("On whom"), default.id, lambda: choices, docked=True)
