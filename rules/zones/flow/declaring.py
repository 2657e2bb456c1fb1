"""An action's way from its declaration to its end: formation checks, pre-empts, then the dice."""

from collections.abc import Iterator

from rules.api import Choice, ChoiceField, Prompt, Refusal, Saying, Text, Values
from rules.zones.flow import turns
from rules.zones.mechanics import checks, ground, outnumbered, reach
from rules.zones.mechanics.standing import has_action, has_forced_action, takes_part
from rules.zones.moves import actions
from rules.zones.moves.attacks import STRIKES, Assault, best_strike, dice_fields
from rules.zones.moves.base import Attempt
from rules.zones.sheet import weapons_of
from rules.zones.state import Draft, Fight, Figure, Order

DECLARES = Saying("zones.declares", "{figure} is about to act, and can be pre-empted.", "Z16")
PREEMPTS = Saying("zones.preempts", "{figure} pre-empts {foe}.", "Z16")
INTERVENES = Saying("zones.intervenes", "{figure} tries to stop {foe}.", "Z16")
STOPS = Saying("zones.stops", "{figure} gets in the way of {foe}.", "Z16")
GIVES_UP = Saying("zones.gives_up_delay", "{figure} gives up the delay for next round.", "Z16")
CANCELLED = Saying("zones.cancelled", "The action of {figure} is stopped, and spent.", "Z16")
VOID = Saying("zones.void", "{figure} can no longer do that, and keeps the action.", "Z9")


def keep_typed_dice(fight: Fight, order: Order, values: Values) -> None:
    """Store the typed dice in the order. The rest are rolled when it is carried out."""
    action = actions.ACTIONS[order.action]
    for name in action.field_names(fight, fight.figures[order.figure], order):
        if name not in ("words", "watch") and values.typed(name):
            order.typed[name] = values.roll(name)


def declare(draft: Draft, order: Order) -> None:
    """Make this the declared action. `advance` takes it on from there."""
    fight = draft.fight
    action = actions.ACTIONS[order.action]
    figure = fight.figures[order.figure]
    if figure.hidden and action.aimed_at in ("foe", "ally"):
        # Once the figure is revealed, only the order knows that this is a backstab (Z17).
        order.from_hiding = True
        draft.reveal(figure)
    if fight.options.outnumbered and isinstance(action, Assault):
        blow = action.blow(fight, order)
        # A figure is engaged with the foe that it last attacked in melee (Z32).
        stays = not ground.distance(fight.state, figure, blow.target)
        if blow.melee and stays and takes_part(fight, blow.target):
            outnumbered.engage(fight, figure, order.aim, blow.weapon.size)
    if fight.state.commanded and isinstance(action, Assault):
        fight.state.attacked[order.aim] = fight.state.attacked.get(order.aim, 0) + 1
    fight.state.declared = order
    fight.state.offers = None


def advance(draft: Draft, order: Order) -> bool:
    """Take the declared action as far as it can go. Return False while it waits for someone."""
    fight = draft.fight
    # A formation check or the GM may have made the order illegal since it was declared.
    objection = actions.objection_to_order(fight, order)
    if objection or not has_action(fight, fight.figures[order.figure]):
        _take_back(draft, order, objection)
        return True
    if outnumbered.yet_to_roll(fight, order):
        return False
    _update_offers(draft, order)
    if fight.state.offers:
        return False
    fight.state.declared = None
    actions.carry_out(draft, order)
    return True


def _take_back(draft: Draft, order: Order, objection: Refusal | None) -> None:
    """Drop the declared action without spending it (Z9, Z32)."""
    fight = draft.fight
    figure = fight.figures[order.figure]
    fight.state.declared = None
    if objection and objection.rule == "Z32" and order.aim in fight.figures:
        draft.log(outnumbered.NO_PLACE(figure=figure, foe=fight.figures[order.aim]))
        # That settles an order to attack this foe, which would otherwise be reported again.
        was_ordered = Order.read(figure.id, fight.state.command).aim == order.aim
        if was_ordered and figure.id in fight.state.commanded:
            fight.state.commanded.remove(figure.id)
    else:
        draft.log(VOID(figure=figure))


def _update_offers(draft: Draft, order: Order) -> None:
    """List the holders of a delay who are to be asked, or strike off those who no longer are."""
    fight = draft.fight
    state = fight.state
    if state.offers is not None:
        state.offers = _still_offered(fight, state.offers, order)
        return
    state.offers = _holders(fight, order)
    if state.offers:
        unseen = all(holder.secret for holder in fight.named(state.offers))
        draft.log(DECLARES(figure=fight.figures[order.figure]), gm_only=unseen)
        # Or a player could act, see whether the table waits, and take it back.
        if unseen:
            draft.revealed = True


def prompts(fight: Fight, order: Order) -> Iterator[Prompt]:
    """Yield what the declared action waits for: formation checks, or one pre-empt."""
    if outnumbered.yet_to_roll(fight, order):
        yield from outnumbered.prompts(fight, order)
    elif fight.state.offers:
        yield _preempt_prompt(fight, fight.figures[fight.state.offers[0]], order)


def _holders(fight: Fight, order: Order) -> list[str]:
    """Return the ids of those who may pre-empt the order, in seat order (Z16)."""
    stances = fight.state.stances
    holder_ids = [figure_id for figure_id, stance in stances.items() if stance.holds_delay]
    if not holder_ids:
        return []
    offered = _still_offered(fight, holder_ids, order)
    if len(offered) > 1:
        seats = turns.clockwise(fight)
        offered.sort(key=lambda holder_id: seats.index(turns.turn_of(fight.figures[holder_id])))
    return offered


def _still_offered(fight: Fight, holder_ids: list[str], order: Order) -> list[str]:
    return [holder_id for holder_id in holder_ids if _is_offered(fight, holder_id, order)]


def _is_offered(fight: Fight, holder_id: str, order: Order) -> bool:
    """Whether this holder of a delay can pre-empt the order, and wants to be asked."""
    holder = fight.figures[holder_id]
    actor = fight.figures[order.figure]
    stance = fight.state.stances[holder_id]
    # Nobody can pre-empt what it does not see coming.
    unseen = actor.hidden or order.from_hiding
    # Waiting leaves nothing to stop, and a further attack is part of an action that has begun.
    no_action = order.action == "wait" or fight.state.stances[actor.id].strikes_left
    if holder is actor or unseen or no_action or stance.passing or not stance.holds_delay:
        return False
    if not takes_part(fight, holder) or has_forced_action(fight, holder):
        return False
    # This comes before the test for sides: a holder may also wait for an ally (Z15).
    if stance.watch == "chosen":
        return actor.id in stance.watched
    if stance.watch == "nobody" or holder.side == actor.side:
        return False
    return stance.watch == "foes" or _can_stop(fight, holder, order)


def _can_stop(fight: Fight, holder: Figure, order: Order) -> bool:
    """Whether the holder could reach the figure that has declared, by one move or a weapon."""
    state = fight.state
    actor = fight.figures[order.figure]
    distance = reach.striking_distance(fight, holder, actor)
    if not distance:
        return True
    exit_ids = [] if holder.is_pinned else ground.neighbours(state, state.stances[holder.id].zone)
    for zone_id in ground.footing(state, actor):
        if zone_id in exit_ids and ground.actions_to_cross(fight, holder, zone_id) == 1:
            return True
    if state.stances[actor.id].cover == "full" and not _exposes_actor(order):
        return False
    return any(distance <= weapon.range for weapon in weapons_of(holder.sheet))


def _counterstrike(fight: Fight, holder: Figure, order: Order) -> Order | None:
    """Return the holder's best attack on the figure that has declared, if it has one."""
    actor = fight.figures[order.figure]
    if holder.side == actor.side:
        return None
    return best_strike(fight, holder, actor, exposed=_exposes_actor(order))


def _exposes_actor(order: Order) -> bool:
    """Whether the figure leaves its full cover for the moment of this action (Z14)."""
    return actions.ACTIONS[order.action].leaves_cover


def _preempt_prompt(fight: Fight, holder: Figure, order: Order) -> Prompt:
    """Ask the holder of a delay whether it pre-empts the declared order."""
    state = fight.state
    actor = fight.figures[order.figure]
    strike = _counterstrike(fight, holder, order)
    rolls = dice_fields(fight, holder)

    def choices() -> list[Choice]:
        return _preempt_choices(fight, holder, order, strike)

    def resolve(draft: Draft, values: Values) -> None:
        answer = values.text("answer")
        state.offers = [other_id for other_id in state.offers or () if other_id != holder.id]
        if answer == "pass_all":
            state.stances[holder.id].passing = True
        elif answer != "pass":
            own = strike or Order(holder.id, "other_check", actor.id)
            keep_typed_dice(fight, own, values)
            _preempt(draft, own, order, answer)

    default = "strike" if strike else "pass"
    return Prompt(
        "preempt",
        holder.mover,
        Text("Does {figure} pre-empt {foe}?", figure=holder, foe=actor),
        resolve,
        lambda: [ChoiceField("answer", Text("Your delay"), default, choices), *rolls],
        figure=holder.id,
        about=f"{fight.clock}.{actor.id}.{state.stances[actor.id].spent}",
        notes=lambda: [announcement(fight, order)],
        submit=Text("Do it"),
        basis=order.value,
        rule="Z16",
    )


def _preempt_choices(
    fight: Fight, holder: Figure, declared: Order, strike: Order | None
) -> list[Choice]:
    can_stop = _can_stop(fight, holder, declared)
    too_far = Refusal(Text("Neither one move nor a weapon reaches that far."), "Z16")
    listed = [
        Choice(
            "stop",
            Text("Stop it"),
            detail=Text("no roll, no damage"),
            closed=None if can_stop else too_far,
            figure=declared.figure,
            deed=Text("Stop it"),
        ),
        Choice("pass", Text("Let it pass"), deed=Text("Let it pass")),
        Choice("pass_all", Text("Let all pass this round"), rare=True, deed=Text("Let all pass")),
        Choice(
            "check",
            Text("Stop it another way"),
            detail=checks.odds(fight, holder),
            shows=("roll",),
            rare=can_stop,
            figure=declared.figure,
            deed=Text("Try to stop it"),
        ),
    ]
    if strike:
        action = STRIKES[strike.action]
        strike_first = Choice(
            "strike",
            Text("Strike first"),
            detail=action.blow(fight, strike).odds(),
            shows=action.field_names(fight, holder, strike),
            figure=declared.figure,
            deed=Text("Strike {figure} first", figure=fight.figures[declared.figure]),
        )
        listed.insert(0, strike_first)
    return listed


def announcement(fight: Fight, order: Order) -> Text:
    figure = fight.figures[order.figure]
    plan = actions.describe(fight, order)
    return Text("{figure} declares – {plan}", figure=figure, plan=plan)


def _preempt(draft: Draft, own: Order, declared: Order, answer: str) -> None:
    """Use up a delay on the declared order: stop it, or try to by an `own` strike or check."""
    attempt = Attempt(draft, own)
    holder = attempt.figure
    actor = attempt.target
    # This is read before the reveal, so that a hidden holder's strike is a backstab (Z17).
    own.from_hiding = holder.hidden
    attempt.stance.holds_delay = False
    attempt.stance.preempted = True
    draft.reveal(holder)
    # Or a figure could delay and pre-empt in every round (Z16).
    if attempt.stance.delayed:
        attempt.stance.delayed = False
        draft.log(GIVES_UP(figure=holder))
    if answer == "stop":
        draft.log(STOPS(figure=holder, foe=actor))
        stopped = True
    elif answer == "strike":
        draft.log(PREEMPTS(figure=holder, foe=actor))
        stopped = STRIKES[own.action].strike(attempt)
    else:
        result = attempt.check()
        attempt.log(INTERVENES(figure=holder, foe=actor), result)
        stopped = result.grade == "success"
    if stopped or draft.fight.options.preempt_always_cancels:
        draft.fight.state.declared = None
        draft.log(CANCELLED(figure=actor))
        # An action that is stopped is spent all the same (Z16).
        actions.carry_out(draft, declared, cancelled=True)
