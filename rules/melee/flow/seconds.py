"""Time runs in seconds, all engagements in step (M8).

A second begins with those who join. Then each engagement has its exchange, side by side with the
others. What reaches from one engagement into another takes effect when all are done.
"""

from collections.abc import Iterator

from rules.api import Prompt, Text
from rules.melee.flow import ending, exchange, forming_up, initiative, joining, spread, unengaged
from rules.melee.mechanics import checks, engagements, groups
from rules.melee.mechanics.fighters import (
    can_act,
    engagements_by_fighter,
    in_roster_order,
    is_standing,
)
from rules.melee.moves import back_strike, leaving, missiles, take_over
from rules.melee.state import Melee, MeleeDraft, State


def required_prompts(fight: Melee) -> Iterator[Prompt]:
    """The prompts that the fight waits for, wherever `advance` has stopped."""
    state = fight.state
    if state.overtime:
        yield ending.overtime_prompt(fight)
    elif not state.engagements:
        if ending.is_contested(fight):
            yield from spread.prompts(fight)
        else:
            yield ending.hidden_foes_prompt(fight)
    elif state.joining:
        yield from unengaged.prompts(fight)
    else:
        if state.calls:
            yield from forming_up.invitation_prompts(fight)
        for engagement in state.engagements:
            yield from exchange.prompts(fight, engagement)
        if _all_exchanges_done(fight) and not fight.is_on_hold:
            yield from _closing_prompts(fight)


def advance(draft: MeleeDraft) -> None:
    """Play second after second, until an answer is needed or the fight is over."""
    fight = draft.fight
    state = fight.state
    while not state.overtime:
        if not state.engagements:
            _engage_anew_or_finish(draft)
            if not state.engagements:
                return
        if state.joining:
            if joining.undecided_ids(state):
                return
            joining.carry_out(draft)
        # Over a copy, since an engagement can end while it advances.
        for engagement in list(state.engagements):
            exchange.advance(draft, engagement)
        if not state.engagements:
            continue
        if not _all_exchanges_done(fight) or fight.is_on_hold:
            return
        missiles.land(draft)
        if _awaits_verdicts(state):
            return
        draft.wind_up()
        _remove_fallen_and_gone(draft)
        if fight.is_on_hold and state.engagements:
            return
        checks.excuse_the_stopped(fight, _ids_needing_results(fight))
        if _awaits_manoeuvres(fight):
            return
        _end_second(draft)


def _engage_anew_or_finish(draft: MeleeDraft) -> None:
    """With no engagement left, spread the sides again (M19) or end the fight (M31)."""
    fight = draft.fight
    _drop_all_plans(fight.state)
    if ending.is_contested(fight):
        spread.advance(draft)
    elif not ending.hidden_foes(fight):
        ending.finish(draft)


def _drop_all_plans(state: State) -> None:
    state.joining = []
    state.joins = {}
    state.calls = []
    state.take_overs = {}
    state.back_strikes = []
    state.attempts = []
    state.shots = []


def _all_exchanges_done(fight: Melee) -> bool:
    for engagement in fight.state.engagements:
        if engagement.step != "done" or not engagement.groups:
            return False
    return True


def _awaits_verdicts(state: State) -> bool:
    """Whether the GM has yet to say what comes of a back strike, an attempt or a shot."""
    return bool(state.back_strikes or state.attempts or state.shots)


def _awaits_manoeuvres(fight: Melee) -> bool:
    """Whether a position or a take-over still needs an answer before the second can end."""
    if not fight.state.engagements:
        return False
    if fight.state.calls and any(forming_up.invitation_prompts(fight)):
        return True
    return bool(_closing_prompts(fight))


def _closing_prompts(fight: Melee) -> list[Prompt]:
    """What the end of a second asks: the GM's verdicts, missing results, then position checks."""
    state = fight.state
    if _awaits_verdicts(state):
        return [
            *back_strike.verdict_prompts(fight),
            *leaving.verdict_prompts(fight),
            *missiles.verdict_prompts(fight),
        ]
    if not (state.calls or state.take_overs):
        return []
    # A position check has to beat the opponents' results, so these must be in first (M23).
    return _missing_result_prompts(fight) or list(forming_up.check_prompts(fight))


def _ids_needing_results(fight: Melee) -> list[str]:
    return [*take_over.ids_needing_results(fight), *forming_up.ids_needing_results(fight)]


def _missing_result_prompts(fight: Melee) -> list[Prompt]:
    """Ask for the standing results that a manoeuvre needs. Duellists may have none (M4)."""
    note = Text("A manoeuvre needs this result.")
    prompts = checks.formation_prompts(
        fight,
        in_roster_order(fight, _ids_needing_results(fight)),
        fight.state.results,
        str(fight.clock),
        lambda viewer: [note],
    )
    return list(prompts)


def _remove_fallen_and_gone(draft: MeleeDraft) -> None:
    """Take those who fell or left in this second out of their engagements."""
    fight = draft.fight
    for fighter in fight.named(engagements_by_fighter(fight.state)):
        if not is_standing(fight, fighter):
            engagements.forget(draft, fighter.id)


def _end_second(draft: MeleeDraft) -> None:
    """Carry out what has waited for the end of the second, and begin the next one."""
    fight = draft.fight
    state = fight.state
    if state.calls or state.take_overs:
        _carry_out_manoeuvres(draft)
    # Those whom the GM has moved become free here, and so join elsewhere in the next second.
    for moved_id in list(state.joins):
        engagements.withdraw(draft, moved_id)
    for engagement in list(state.engagements):
        if engagement.blows or not can_act(fight, engagement.fighters):
            engagement.last_blows = engagement.blows
        exchange.restart(engagement)
        groups.give_places(fight, engagement)
        initiative.pass_on_if_due(draft, engagement)
    # The clock does not move on once the fight is decided.
    if not state.engagements and not ending.is_contested(fight):
        return
    state.overtime = fight.clock % fight.options.time_limit == 0
    draft.tick()
    for engagement in state.engagements:
        engagement.seen = state.formations
    state.joining = unengaged.due_ids(fight)
    # An aim is lost by whoever has no leisure to shoot.
    state.aims = {one: aim for one, aim in state.aims.items() if one in state.joining}


def _carry_out_manoeuvres(draft: MeleeDraft) -> None:
    # The calls are judged first, against the opponents that members had before any take-over.
    new_positions = forming_up.close_calls(draft)
    take_over.carry_out(draft)
    for position in new_positions:
        engagements.take_position(draft, position)
