"""The party at rest, outside any fight."""

from collections.abc import Iterable

from msgspec import structs, to_builtins

from rules.basics.figures import Blueprint
from rules.engine.contract import AnyRuleSet
from rules.engine.extras import Rest
from rules.engine.mechanics import roster
from rules.engine.tools.party import Party


def rested(rules: AnyRuleSet, member: Blueprint, rest: Rest) -> Blueprint:
    """The very same member, if the rest does nothing for it."""
    sheet, health = roster.sheet_and_health(rules, member)
    recovered = rest.apply(sheet, health)
    abilities = roster.with_all_uses(member.abilities)
    if recovered == health and abilities == member.abilities:
        return member
    return structs.replace(
        member, health=to_builtins(recovered), excess_harm={}, abilities=abilities
    )


def after_rests(rules: AnyRuleSet, party: Party, rests: Iterable[Rest]) -> Party:
    members = dict(party.members)
    for rest in rests:
        members = {origin: rested(rules, member, rest) for origin, member in members.items()}
    return party._replace(members=members)
