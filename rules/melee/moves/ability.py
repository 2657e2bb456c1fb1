"""Using an ability instead of a blow. The engine plays it out; this says what reach is."""

from collections.abc import Sequence

from rules.api import Area, Check, ChoiceField, Declaration, Field, Offer, Reach, Text, use_ability
from rules.melee.mechanics import checks, series
from rules.melee.mechanics.fighters import engagement_of, engagements_by_fighter, is_standing
from rules.melee.mechanics.positions import position_of
from rules.melee.state import Engagement, Fighter, Melee, MeleeDraft


class MeleeReach(Reach):
    """A range of 0 is the user's own engagement or position. Any other reaches everyone."""

    ranges = (Text("within the user's engagement"), Text("at any distance"))
    area_name = Text("in an engagement")

    def health(self, fight: Melee, figure: Fighter) -> tuple[int, int]:
        return figure.health.condition, figure.sheet.condition

    def fights_on(self, fight: Melee, figure: Fighter) -> bool:
        return is_standing(fight, figure)

    def is_there(self, fight: Melee, figure: Fighter) -> bool:
        return figure.id not in fight.state.gone

    def in_range(self, fight: Melee, user: Fighter, other: Fighter, range_: int) -> bool:
        if range_:
            return True
        engagement = engagement_of(fight.state, user.id)
        if engagement and other.id in engagement.fighters:
            return True
        position = position_of(fight.state, user.id)
        return position is not None and other.id in (*position.members, *position.sheltered)

    def areas(self, fight: Melee, user: Fighter, range_: int) -> Sequence[Area]:
        areas = []
        for engagement in fight.state.engagements:
            if range_ or user.id in engagement.fighters:
                label = Text("Around {figure}", figure=fight.figures[engagement.lone])
                fighters = fight.named(engagement.fighters)
                areas.append(Area(str(engagement.number), label, fighters, engagement.area()))
        engaged = engagements_by_fighter(fight.state)
        if range_ or user.id not in engaged:
            others = [one for one in fight.figures.values() if one.id not in engaged]
            areas.append(Area("free", Text("Those without an opponent"), others))
        return areas

    def check(self, fight: Melee, figure: Fighter, *, resisting: bool) -> tuple[Check, int]:
        # The threshold itself is made for attack values, and most formation checks would pass it.
        return checks.formation(fight, figure), fight.options.hit_threshold * 3 // 2

    def is_idle(self, fight: Melee, figure: Fighter) -> bool:
        return engagement_of(fight.state, figure.id) is None


REACH = MeleeReach()


def offer(fight: Melee, fighter: Fighter) -> Offer:
    return Offer(REACH, fight, fighter)


def beside(action: ChoiceField, fight: Melee, fighter: Fighter) -> list[Field]:
    """The field for what a fighter does with his second, with his abilities and their fields."""
    if not fighter.abilities:
        return [action]
    abilities = offer(fight, fighter)
    return abilities.beside(action, abilities.sensible())


def use(
    draft: MeleeDraft, engagement: Engagement, fighter: Fighter, declaration: Declaration
) -> None:
    """It costs one blow of the series, like a manoeuvre (M21)."""
    engagement.acted.append(fighter.id)
    if fighter.id == engagement.lone:
        engagement.exposed = True
    series.use_blow(draft, engagement, fighter.id)
    use_ability(REACH, draft, fighter, declaration)
