"""Time runs in seconds, all engagements in step (M8).

A second begins with those who join. Then each engagement has its exchange, side by side with the
others. What reaches from one engagement into another takes effect when all are done.
"""

from collections.abc import Iterator

from rules.engine.prompts import Prompt
from rules.melee.flow import ending, exchange, forming_up, initiative, joining, spread
from rules.melee.mechanics import checks, engagements, groups
from rules.melee.mechanics.fighters import free_fighters, in_roster_order, is_standing
from rules.melee.moves import back_strike, leaving, take_over
from rules.melee.state import Melee, MeleeDraft
from rules.text import Text


def required_prompts(fight: Melee) -> Iterator[Prompt]:
    state = fight.state
    if state.overtime:
        yield ending.overtime_prompt(fight)
    elif not state.engagements:
        contested = ending.is_contested(fight)
        yield from spread.prompts(fight) if contested else [ending.hidden_foes_prompt(fight)]
    elif state.joining:
        yield from joining.prompts(fight)
    else:
        if state.calls:
            yield from forming_up.invitation_prompts(fight)
        for engagement in state.engagements:
            yield from exchange.prompts(fight, engagement)
        if _all_done(fight):
            yield from _closing_prompts(fight)


def advance(draft: MeleeDraft) -> None:
    fight, state = draft.fight, draft.fight.state
    while not state.overtime:
        if not state.engagements and not _engage_anew(draft):
            return
        if state.joining:
            if any(one not in state.joins for one in state.joining):
                return
            joining.carry_out(draft)
        for engagement in list(state.engagements):
            exchange.advance(draft, engagement)
        if not state.engagements:
            continue
        if not _all_done(fight) or not _clear_the_field(draft):
            return
        _end_second(draft)


def _engage_anew(draft: MeleeDraft) -> bool:
    """Whether there are engagements again. If not, the fight is over or waits for an answer."""
    fight, state = draft.fight, draft.fight.state
    state.joining, state.joins, state.calls = [], {}, []
    state.take_overs, state.back_strikes, state.attempts = {}, [], []
    if ending.is_contested(fight):
        spread.advance(draft)
    elif not ending.hidden_foes(fight):
        ending.finish(draft)
    return bool(state.engagements)


def _all_done(fight: Melee) -> bool:
    return all(one.step == "done" and one.groups for one in fight.state.engagements)


def _closing_prompts(fight: Melee) -> list[Prompt]:
    """The GM's verdicts, then results that are missing, then the checks made against these."""
    state = fight.state
    if state.back_strikes or state.attempts:
        return [*back_strike.verdict_prompts(fight), *leaving.verdict_prompts(fight)]
    if not (state.calls or state.take_overs):
        return []
    concerned = in_roster_order(
        fight, [*take_over.ids_needing_results(fight), *forming_up.ids_needing_results(fight)]
    )
    note = Text("A manoeuvre needs this result.")
    missing = checks.formation_prompts(
        fight, concerned, state.results, str(fight.clock), lambda viewer: [note]
    )
    return list(missing) or list(forming_up.check_prompts(fight))


def _clear_the_field(draft: MeleeDraft) -> bool:
    """Take out those who fell or left. Says whether the second can end."""
    fight, state = draft.fight, draft.fight.state
    if state.back_strikes or state.attempts:
        return False
    fighting = fight.named(one for each in state.engagements for one in each.fighters)
    for fighter in fighting:
        if not is_standing(fight, fighter):
            engagements.forget(draft, fighter.id)
    if not state.engagements:
        return True
    return not (state.calls and any(forming_up.invitation_prompts(fight))) and not _closing_prompts(
        fight
    )


def _end_second(draft: MeleeDraft) -> None:
    fight, state = draft.fight, draft.fight.state
    if state.calls or state.take_overs:
        _carry_out_manoeuvres(draft)
    for moved in list(state.joins):
        engagements.withdraw(draft, moved)
    for engagement in list(state.engagements):
        engagement.last_blows = engagement.blows or engagement.last_blows
        exchange.restart(engagement)
        groups.give_places(fight, engagement)
        initiative.pass_on_if_due(draft, engagement)
    if not state.engagements and not ending.is_contested(fight):
        return
    state.overtime = fight.clock % fight.options.time_limit == 0
    draft.tick()
    for engagement in state.engagements:
        engagement.seen = state.formations
    state.joining = [one.id for one in free_fighters(fight)]


def _carry_out_manoeuvres(draft: MeleeDraft) -> None:
    positions = forming_up.close_calls(draft)
    take_over.carry_out(draft)
    for position in positions:
        engagements.take_position(draft, position)
