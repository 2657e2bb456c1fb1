"""Puts the table's party into an encounter that has other heroes, such as an imported one."""

from msgspec import structs

from combat.services import steps
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.fight import AnyFight
from rules.engine.mechanics import roster
from rules.engine.tools.party import Party, absent


def in_place_of_its_heroes(rules: AnyRuleSet, opening: AnyFight, party: Party) -> AnyFight:
    """The members take over the heroes' side, so that their allies stay allies."""

    def swap(draft: AnyDraft) -> None:
        fight = draft.fight
        heroes = [one for one in fight.figures_and_reserves() if one.player]
        for figure in list(fight.figures.values()):
            if figure.player and figure.origin not in party.members:
                roster.remove(rules, draft, figure)
        for reserve in list(fight.reserves):
            if reserve.blueprint.player and reserve.blueprint.origin not in party.members:
                fight.reserves.remove(reserve)
        for member in absent(fight, party):
            side = heroes[0].side if heroes else member.side
            roster.add(rules, draft, structs.replace(member, side=side))

    return play.settled(rules, opening, swap, steps.system_die).fight
