"""The chances that a viewer is shown: none that rests on something secret from him."""

from collections.abc import Sequence

from rules.api import Chance, Contender, Formula, Text, Viewer, group_chances
from rules.melee.mechanics import checks, probability
from rules.melee.state import Blow, Engagement, Fighter, Group, Melee, Result


def may_read(viewer: Viewer, result: Result) -> bool:
    return viewer.is_gm or not result.secret


def on_target(fight: Melee, attacker: Fighter) -> Chance | None:
    """The chance that the attacker's next blow is on target (M9)."""
    options = fight.options
    # Where the GM says which blows are on target, the threshold gives no true chance.
    if not options.odds or options.typed_hits:
        return None
    check = checks.attack(fight, attacker).known_to(Viewer(attacker.mover))
    return check.chance(options.hit_threshold)


def lands(fight: Melee, viewer: Viewer, attacker: Fighter, target: Fighter) -> Chance | None:
    """The chance that the attacker's next blow is on target and is not parried."""
    options = fight.options
    if not fight.shows_odds(viewer, attacker, target) or options.typed_hits:
        return None
    if target.stopped_by(viewer):
        return checks.attack(fight, attacker).known_to(viewer).chance(options.hit_threshold)
    attack = checks.attack(fight, attacker).known_to(viewer).formula
    parry = checks.parry(fight, target).known_to(viewer).formula
    return probability.lands(attack, options.hit_threshold, parry)


def parry_holds(fight: Melee, viewer: Viewer, blow: Blow) -> Chance | None:
    """The chance that the target's parry reaches what this blow needs (M11)."""
    if not fight.options.odds or blow.needed is None or not may_read(viewer, blow.needed):
        return None
    check = checks.parry(fight, fight.figures[blow.target]).known_to(viewer)
    return check.chance(blow.needed.seen_by(viewer))


def group_counts(fight: Melee, viewer: Viewer, engagement: Engagement) -> list[Chance] | None:
    """The chances that the many form one group, two groups, and more (M3)."""
    fighters = fight.named(engagement.fighters)
    dice = fight.options.formula
    if not fight.shows_odds(viewer, *fighters) or probability.few_totals(dice) is None:
        return None

    def contender(fighter: Fighter) -> Contender:
        result = fight.state.results.get(fighter.id)
        # A result that is secret from the viewer counts as if it had yet to be rolled.
        if result and may_read(viewer, result):
            return Contender(result.seen_by(viewer), has_to_roll=False)
        return Contender.adding(checks.formation(fight, fighter).known_to(viewer).added)

    lone, *many = [contender(fighter) for fighter in fighters]
    # In any order the chances are the same, so one order lets the cache find them.
    many.sort(key=lambda one: (one.value, one.has_to_roll))
    return group_chances(dice, lone, tuple(many))


def formation_note(fight: Melee, viewer: Viewer, engagement: Engagement) -> Text | None:
    """Put `group_counts` into words, for the prompt of a formation check."""
    counts = group_counts(fight, viewer, engagement)
    if counts is None:
        return None
    one, two, more = counts
    return Text(
        "Chance of one group {one}, of two {two}, of more {more}", one=one, two=two, more=more
    )


def safest_order(fight: Melee, viewer: Viewer, engagement: Engagement) -> Sequence[Group] | None:
    """The order of parries that lets the fewest blows through. Groups without a blow go last."""
    options = fight.options
    if options.typed_hits or not fight.shows_odds(viewer, *fight.named(engagement.places)):
        return None
    striking_groups = []
    idle_groups = []
    attacks_by_group = []
    for group in engagement.groups:
        attacks = _attacks(fight, viewer, engagement, group)
        if attacks:
            striking_groups.append(group)
            attacks_by_group.append(attacks)
        else:
            idle_groups.append(group)
    parry = checks.parry(fight, fight.figures[engagement.lone]).known_to(viewer).formula
    order = probability.safest_order(tuple(attacks_by_group), options.hit_threshold, parry)
    if order is None:
        return None
    return [striking_groups[index] for index in order] + idle_groups


def _attacks(
    fight: Melee, viewer: Viewer, engagement: Engagement, group: Group
) -> tuple[Formula, ...]:
    """The attack roll of each member whose series is running."""
    attacks = []
    for member_id in group.members:
        if engagement.series.get(member_id):
            attacks.append(checks.attack(fight, fight.figures[member_id]).known_to(viewer).formula)
    return tuple(attacks)
