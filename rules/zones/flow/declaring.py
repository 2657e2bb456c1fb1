"""An action's way from its declaration to its end: formation checks, pre-empts, then the dice."""

from collections.abc import Iterator

from rules.engine.fields import Choice, ChoiceField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.text import Saying, Text
from rules.zones.flow import turns
from rules.zones.mechanics import checks, outnumbered
from rules.zones.mechanics.standing import has_action, has_forced_action, takes_part
from rules.zones.moves import actions
from rules.zones.moves.attacks import STRIKES, Assault, best_strike, dice_fields
from rules.zones.moves.base import Attempt
from rules.zones.state import Draft, Fight, Figure, Order

DECLARES = Saying("zones.declares", "{figure} is about to act, and can be pre-empted.", "Z16")
PREEMPTS = Saying("zones.preempts", "{figure} pre-empts {foe}.", "Z16")
INTERVENES = Saying("zones.intervenes", "{figure} tries to stop {foe}.", "Z16")
CANCELLED = Saying("zones.cancelled", "The action of {figure} is stopped, and spent.", "Z16")
VOID = Saying("zones.void", "{figure} can no longer do that, and keeps the action.", "Z9")


def keep_typed_dice(fight: Fight, order: Order, values: Values) -> None:
    """Keep what was typed. The rest is rolled when the action's time has come."""
    for name in actions.ACTIONS[order.action].field_names(
        fight, fight.figures[order.figure], order
    ):
        if name != "words" and values.typed(name):
            order.typed[name] = values.roll(name)


def declare(draft: Draft, order: Order) -> None:
    fight, action = draft.fight, actions.ACTIONS[order.action]
    figure = fight.figures[order.figure]
    if figure.hidden and action.aimed_at in ("foe", "ally"):
        order.from_hiding = True
        draft.reveal(figure)
    if fight.options.outnumbered and isinstance(action, Assault):
        blow = action.blow(fight, order)
        if blow.melee and takes_part(fight, blow.target):
            outnumbered.engage(fight, figure, order.aim, blow.weapon.size)
    fight.state.declared, fight.state.offers = order, None


def advance(draft: Draft, order: Order) -> bool:
    """Take the declared action as far as it can go. False while it waits for someone."""
    fight, state = draft.fight, draft.fight.state
    figure = fight.figures[order.figure]
    bar = actions.objection_to_order(fight, order)
    if bar or not has_action(fight, figure):
        state.declared = None
        if bar and bar.rule == "Z32" and order.aim in fight.figures:
            draft.log(outnumbered.NO_PLACE(figure=figure, foe=fight.figures[order.aim]))
        else:
            draft.log(VOID(figure=figure))
        return True
    if outnumbered.yet_to_roll(fight, order):
        return False
    if state.offers is None:
        state.offers = _holders(fight, order)
        if state.offers:
            unseen = all(holder.secret for holder in fight.named(state.offers))
            draft.log(DECLARES(figure=figure), gm_only=unseen)
            # Or a player could act, see whether the table waits, and take it back.
            draft.revealed |= unseen
    else:
        state.offers = [one for one in state.offers if _is_offered(fight, one, order)]
    if state.offers:
        return False
    state.declared = None
    actions.carry_out(draft, order)
    return True


def prompts(fight: Fight, order: Order) -> Iterator[Prompt]:
    if outnumbered.yet_to_roll(fight, order):
        yield from outnumbered.prompts(fight, order)
    elif fight.state.offers:
        yield _offer(fight, fight.figures[fight.state.offers[0]], order)


def _holders(fight: Fight, order: Order) -> list[str]:
    """In seat order."""
    holding = [one for one, stance in fight.state.stances.items() if stance.holds_delay]
    offered = [one for one in holding if _is_offered(fight, one, order)]
    if len(offered) > 1:
        seats = turns.clockwise(fight)
        offered.sort(key=lambda one: seats.index(turns.turn_of(fight.figures[one])))
    return offered


def _is_offered(fight: Fight, holder_id: str, order: Order) -> bool:
    holder, actor = fight.figures[holder_id], fight.figures[order.figure]
    stance = fight.state.stances[holder_id]
    unseen = actor.hidden or order.from_hiding
    no_action = order.action == "wait" or fight.state.stances[actor.id].strikes_left
    if holder is actor or unseen or no_action or not stance.holds_delay:
        return False
    if not takes_part(fight, holder) or has_forced_action(fight, holder):
        return False
    if stance.watch == "chosen":
        return actor.id in stance.watched
    if stance.watch == "nobody" or holder.side == actor.side:
        return False
    return stance.watch == "foes" or _counterstrike(fight, holder, order) is not None


def _counterstrike(fight: Fight, holder: Figure, order: Order) -> Order | None:
    actor = fight.figures[order.figure]
    if holder.side == actor.side:
        return None
    return best_strike(fight, holder, actor, exposed=actions.ACTIONS[order.action].leaves_cover)


def _offer(fight: Fight, holder: Figure, order: Order) -> Prompt:
    state, actor = fight.state, fight.figures[order.figure]
    stance, exposed = state.stances[holder.id], actions.ACTIONS[order.action].leaves_cover
    strike = _counterstrike(fight, holder, order)
    rolls = dice_fields(fight, holder)

    def choices() -> list[Choice]:
        listed = [
            Choice("pass", Text("Let it pass")),
            Choice("pass_all", Text("Let all pass this round"), rare=True),
            Choice(
                "check",
                Text("Stop it another way"),
                detail=checks.odds(fight, holder),
                shows=("roll",),
                rare=strike is not None,
            ),
        ]
        if strike:
            action = STRIKES[strike.action]
            odds = action.blow(fight, strike, exposed=exposed).odds()
            needs = action.field_names(fight, holder, strike)
            label = Text("Strike first")
            listed.insert(0, Choice("strike", label, detail=odds, shows=needs, figure=actor.id))
        return listed

    def resolve(draft: Draft, values: Values) -> None:
        answer = values.text("answer")
        state.offers = [one for one in state.offers or () if one != holder.id]
        if answer == "pass_all":
            stance.watch = "nobody"
        if answer in ("strike", "check"):
            own = strike or Order(holder.id, "other_check", actor.id)
            keep_typed_dice(fight, own, values)
            _preempt(draft, own, order, strikes=answer == "strike", exposed=exposed)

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
        basis=order.value,
        rule="Z16",
    )


def announcement(fight: Fight, order: Order) -> Text:
    figure, plan = fight.figures[order.figure], actions.describe(fight, order)
    return Text("{figure} declares – {plan}", figure=figure, plan=plan)


def _preempt(draft: Draft, own: Order, declared: Order, *, strikes: bool, exposed: bool) -> None:
    attempt = Attempt(draft, own)
    holder, actor = attempt.figure, attempt.target
    own.from_hiding, attempt.stance.holds_delay = holder.hidden, False
    draft.reveal(holder)
    if strikes:
        draft.log(PREEMPTS(figure=holder, foe=actor))
        stopped = STRIKES[own.action].strike(attempt, exposed=exposed)
    else:
        result = attempt.check()
        attempt.log(INTERVENES(figure=holder, foe=actor), result)
        stopped = result.grade == "success"
    if stopped or draft.fight.options.preempt_always_cancels:
        draft.fight.state.declared = None
        draft.log(CANCELLED(figure=actor))
        actions.carry_out(draft, declared, cancelled=True)
