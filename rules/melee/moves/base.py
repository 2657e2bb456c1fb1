"""The moment of a fighter who stands alone and has the initiative, and what he can do with it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.engine.fields import Field
from rules.engine.values import Values
from rules.melee.mechanics import series
from rules.melee.mechanics.fighters import is_active
from rules.melee.state import Engagement, Fighter, Melee, MeleeDraft
from rules.text import Refusal, Text


class Turn(NamedTuple):
    """`others` are the fighters outside his engagement, each with their own if they have one.

    Those who fall stay in their engagements until the second ends, and so stay among the choices:
    a form must not change because somebody else has rolled.
    """

    fight: Melee
    engagement: Engagement
    fighter: Fighter
    others: Sequence[tuple[Fighter, Engagement | None]]

    def is_settled(self, other: Engagement) -> bool:
        """Whether the other engagement's groups and results were there before this turn."""
        return bool(other.groups) and other.formed <= self.engagement.seen

    def objection_to_several_groups(self, rule: str) -> Refusal | None:
        if len(self.engagement.groups) == 1:
            return None
        return Refusal(Text("Only while you face a single group."), rule)

    def require_standing(self, fighters: Sequence[Fighter], rule: str) -> None:
        for one in fighters:
            if not is_active(self.fight, one):
                raise Refusal(Text("{figure} has just left the fight.", figure=one), rule)

    def hold_blow(self, draft: MeleeDraft) -> None:
        """A manoeuvre takes the place of this second's blow (M21)."""
        self.engagement.acted.append(self.fighter.id)
        self.engagement.exposed = True
        series.use_blow(draft, self.engagement, self.fighter.id)


class Manoeuvre(NamedTuple):
    """One of the actions of a turn. `objection` says why it is closed, and `shows` its fields."""

    key: str
    label: Text
    detail: Text
    play: Callable[[MeleeDraft, Turn, Values], None]
    objection: Callable[[Turn], Refusal | None] = lambda turn: None
    shows: tuple[str, ...] = ()


class ManoeuvreSet(NamedTuple):
    """Moves that belong together, and the fields that they share."""

    manoeuvres: Sequence[Manoeuvre]
    fields: Callable[[Turn], Sequence[Field]]
