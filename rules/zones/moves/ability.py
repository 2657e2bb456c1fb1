"""Using an ability, as an action. The engine plays it out; this says what reach and checks are."""

from collections.abc import Iterable, Sequence

from rules.api import Area, Check, Declaration, Modifier, Offer, Reach, Refusal, Text, use_ability
from rules.zones.mechanics import checks, ground, poison, reach
from rules.zones.mechanics.standing import is_beaten
from rules.zones.moves.base import Action, Attempt
from rules.zones.state import Fight, Figure, Order


class ZoneReach(Reach):
    ranges = (
        Text("close by"),
        Text("up to one zone away"),
        *(Text("up to {count} zones away", count=count) for count in range(2, 10)),
    )
    area_name = Text("in a zone")

    def health(self, fight: Fight, figure: Figure) -> tuple[int, int]:
        return figure.health.stamina, figure.sheet.stamina

    def fights_on(self, fight: Fight, figure: Figure) -> bool:
        return not is_beaten(figure) and not reach.absence_objection(fight, figure)

    def is_there(self, fight: Fight, figure: Figure) -> bool:
        return fight.state.stances[figure.id].presence != "gone" and figure.health.fate != "dead"

    def in_range(self, fight: Fight, user: Figure, other: Figure, range_: int) -> bool:
        # Full cover keeps off what is aimed at a figure (Z14), but not what fills its zone.
        if other.side != user.side and fight.state.stances[other.id].cover == "full":
            return False
        return reach.is_within(fight, user, other, range_)

    def areas(self, fight: Fight, user: Figure, range_: int) -> Sequence[Area]:
        state = fight.state
        steps_to = {zone.id: ground.steps_to_zone(state, user, zone.id) for zone in state.zones}
        reached: dict[str, list[Figure]] = {zone.id: [] for zone in state.zones}
        for figure in fight.figures.values():
            # A fleeing figure counts as one zone further off (Z25).
            is_away = state.stances[figure.id].presence == "fleeing" and figure is not user
            for zone_id in ground.footing(state, figure):
                if not is_away or steps_to[zone_id] < range_:
                    reached[zone_id].append(figure)
        areas = []
        for zone in state.zones:
            if steps_to[zone.id] <= range_:
                areas.append(Area(zone.id, zone.label, reached[zone.id], on_board=zone.id))
        return areas

    def check(self, fight: Fight, figure: Figure, *, resisting: bool) -> tuple[Check, int]:
        if resisting:
            modifier = Modifier(figure.sheet.save, poison.SAVE)
            return checks.check_of(fight, figure, [modifier]), fight.options.success
        # As with an attack, a partial success is enough (Z10).
        modifier = Modifier(figure.sheet.skill, checks.SKILL)
        return checks.check_of(fight, figure, [modifier]), fight.options.partial

    def has_checked(self, fight: Fight, figure: Figure) -> None:
        fight.state.stances[figure.id].stumbling = False

    def is_idle(self, fight: Fight, figure: Figure) -> bool:
        return False


REACH = ZoneReach()


def offer(fight: Fight, figure: Figure) -> Offer:
    return Offer(REACH, fight, figure)


def declaration(fight: Fight, order: Order) -> Declaration:
    """An order that no form has filled in yet goes for the default targets."""
    figure = fight.figures[order.figure]
    return order.ability or offer(fight, figure).declared_by_default(order.value)


class UseAbility(Action):
    """The order's `aim` is the ability's position among the figure's."""

    key = Offer.PREFIX.rstrip(":")
    rule = Offer.RULE
    label = Text("Ability")
    leaves_cover = True

    def aims(self, fight: Fight, figure: Figure) -> Iterable[str]:
        return [str(index) for index in range(len(figure.abilities))]

    def objection(self, fight: Fight, figure: Figure, order: Order) -> Refusal | None:
        return offer(fight, figure).objection(declaration(fight, order))

    def perform(self, attempt: Attempt) -> None:
        use_ability(REACH, attempt.draft, attempt.figure, declaration(attempt.fight, attempt.order))


USE_ABILITY = UseAbility()
