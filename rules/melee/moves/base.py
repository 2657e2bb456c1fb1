"""The turn of a lone fighter who has the initiative, and the manoeuvres that he can use it for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.api import Field, Refusal, Text, Values
from rules.melee.mechanics import series
from rules.melee.mechanics.fighters import is_active
from rules.melee.mechanics.positions import position_of
from rules.melee.state import Engagement, Fighter, Melee, MeleeDraft

PINNED = Refusal(Text("The figure cannot leave its place."), "T9")


class Turn(NamedTuple):
    """A lone fighter's chance to act in this second.

    `others` are the fighters outside his engagement, each with their own if they have one. Those
    who fall stay in their engagements until the second ends, and so stay among them: a form's
    token must not change because somebody else has rolled. `now` gives the turn with all news.
    """

    fight: Melee
    engagement: Engagement
    fighter: Fighter
    others: Sequence[tuple[Fighter, Engagement | None]]
    is_up_to_date: bool = False

    @property
    def can_reach_others(self) -> bool:
        """Whether the fighter is near the others and faces no more than one group (M22-M24)."""
        return not self.engagement.apart and len(self.engagement.groups) <= 1

    def knows_formation_of(self, other: Engagement) -> bool:
        """Whether the turn may rest on the other engagement's groups and results."""
        was_formed_before = bool(other.groups) and other.formed <= self.engagement.seen
        return self.is_up_to_date or was_formed_before

    def has_news(self) -> bool:
        """Whether `now` may close something that this turn leaves open."""
        for other, engagement in self.others:
            if not is_active(self.fight, other):
                return True
            if engagement and engagement.groups and not self.knows_formation_of(engagement):
                return True
        # A neighbour's roll can end his position, so holding it counts as news too.
        return position_of(self.fight.state, self.fighter.id) is not None

    def now(self) -> "Turn":
        """This turn with all that has happened in other engagements since it began."""
        others = [(other, where) for other, where in self.others if is_active(self.fight, other)]
        return self._replace(others=others, is_up_to_date=True)

    def objection_to_several_groups(self, rule: str) -> Refusal | None:
        """The refusal for a manoeuvre that needs a single group, or None if he faces just one."""
        if len(self.engagement.groups) == 1:
            return None
        return Refusal(Text("Only while you face a single group."), rule)

    def hold_blow(self, draft: MeleeDraft) -> None:
        """Spend this second's blow on a manoeuvre. The series goes on (M21)."""
        self.engagement.acted.append(self.fighter.id)
        self.engagement.exposed = True
        series.use_blow(draft, self.engagement, self.fighter.id)

    def end_series(self) -> None:
        """Spend this second and the rest of the series, so that the initiative passes (M17)."""
        self.engagement.acted.append(self.fighter.id)
        self.engagement.series[self.fighter.id] = 0


class Manoeuvre(NamedTuple):
    """Something that a fighter can do on his turn instead of striking one of his opponents.

    `objection` gives the reason why it is closed to him, if it is. `shows` names its fields.
    """

    key: str
    label: Text
    detail: Text
    play: Callable[[MeleeDraft, Turn, Values], None]
    objection: Callable[[Turn], Refusal | None] = lambda turn: None
    shows: tuple[str, ...] = ()
    deed: Text | None = None
    """What the button says, where the label would not do."""
    needs_footwork: bool = True


class ManoeuvreSet(NamedTuple):
    """Manoeuvres that belong together, and the fields that they add to the attack prompt."""

    manoeuvres: Sequence[Manoeuvre]
    fields: Callable[[Turn], Sequence[Field]]
