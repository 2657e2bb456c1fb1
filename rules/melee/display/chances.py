"""The chances that a viewer is shown: none that rests on something secret from him."""

from collections.abc import Sequence

from rules.chance import Chance
from rules.figures import Viewer
from rules.group_chances import Contender, group_chances
from rules.melee.mechanics import checks, probability
from rules.melee.state import Blow, Engagement, Fighter, Group, Melee, Result
from rules.text import Text

MAX_EXACT_THROWS = 400


def may_read(viewer: Viewer, check: Result) -> bool:
    return viewer.is_gm or not check.secret


def on_target(fight: Melee, attacker: Fighter) -> Chance | None:
    options = fight.options
    if not options.odds or options.typed_hits:
        return None
    return checks.attack(fight, attacker).chance(options.hit_threshold)


def lands(fight: Melee, viewer: Viewer, attacker: Fighter, target: Fighter) -> Chance | None:
    options = fight.options
    if not fight.shows_odds(viewer, attacker, target) or options.typed_hits:
        return None
    attack = checks.attack(fight, attacker).bonus
    parry = checks.parry(fight, target).bonus
    return probability.lands(options.formula, attack, options.hit_threshold, parry)


def parry_holds(fight: Melee, viewer: Viewer, blow: Blow) -> Chance | None:
    if not fight.options.odds or blow.needed is None or not may_read(viewer, blow.needed):
        return None
    return checks.parry(fight, fight.figures[blow.target]).chance(blow.needed.total)


def group_counts(fight: Melee, viewer: Viewer, engagement: Engagement) -> list[Chance] | None:
    """Results that are in count as they stand, if the viewer may read them."""
    fighters = fight.named(engagement.fighters)
    dice = fight.options.formula
    if not fight.shows_odds(viewer, *fighters) or probability.few_totals(dice) is None:
        return None

    def contender(fighter: Fighter) -> Contender:
        result = fight.state.results.get(fighter.id)
        if result and may_read(viewer, result):
            return Contender(result.total, has_to_roll=False)
        return Contender(checks.formation(fight, fighter).bonus, has_to_roll=True)

    lone, *many = map(contender, fighters)
    return group_chances(dice, lone, tuple(sorted(many)), MAX_EXACT_THROWS)


def formation_note(fight: Melee, viewer: Viewer, engagement: Engagement) -> Text | None:
    counts = group_counts(fight, viewer, engagement)
    if counts is None:
        return None
    one, two, more = counts
    return Text(
        "Chance of one group {one}, of two {two}, of more {more}", one=one, two=two, more=more
    )


def safest_order(fight: Melee, viewer: Viewer, engagement: Engagement) -> Sequence[Group] | None:
    """For the blows of those whose series is running. Groups that cannot strike go last."""
    options, lone = fight.options, fight.figures[engagement.lone]
    if options.typed_hits or not fight.shows_odds(viewer, *fight.named(engagement.places)):
        return None
    attacks = {
        group.number: tuple(
            checks.attack(fight, fight.figures[one]).bonus
            for one in group.members
            if engagement.series.get(one)
        )
        for group in engagement.groups
    }
    striking = [group for group in engagement.groups if attacks[group.number]]
    order = probability.safest_order(
        options.formula,
        tuple(attacks[group.number] for group in striking),
        options.hit_threshold,
        checks.parry(fight, lone).bonus,
    )
    if order is None:
        return None
    idle = [group for group in engagement.groups if not attacks[group.number]]
    return [striking[index] for index in order] + idle
