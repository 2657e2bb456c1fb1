"""The end of a round, when all that happened at once takes effect, and of the fight (Z7, Z30)."""

from collections.abc import Callable

from rules import dice
from rules.engine.fields import Choice, ChoiceField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Saying, Text, counted
from rules.zones.mechanics import ground, harm, morale
from rules.zones.mechanics.standing import can_fight, is_beaten
from rules.zones.moves import flight
from rules.zones.state import Draft, Due, Fight, Figure

DIES = Saying("zones.dies", "{figure} dies.", "Z27")

_HIDDEN_ANSWERS = (
    Choice("reveal", Text("Reveal them")),
    Choice("stay", Text("They stay hidden this round")),
    Choice("leave", Text("They slip away")),
)
_DRAW_ANSWERS = (Choice("draw", Text("Call it a draw")), Choice("go_on", Text("Fight on")))


def take_stock(draft: Draft, figure: Figure) -> bool:
    """Let wounds and being beaten take effect. True if the figure goes out now."""
    fight, stance = draft.fight, draft.fight.state.stances[figure.id]
    stance.wounds = figure.health.wounds
    if stance.out or not is_beaten(figure):
        return False
    stance.out = True
    stance.delayed = stance.holds_delay = stance.parrying = False
    if stance.presence == "fleeing":
        morale.stand(fight, [figure])
    ground.release(draft, figure)
    return True


def sides_left(fight: Fight) -> list[str]:
    return list({one.side: None for one in fight.figures.values() if can_fight(fight, one)})


def _count_losses(draft: Draft) -> None:
    fight, fallen = draft.fight, []
    for figure in fight.figures.values():
        stance = fight.state.stances[figure.id]
        if take_stock(draft, figure):
            fallen.append(figure)
        if stance.presence == "fleeing" and stance.fled_in < fight.clock:
            stance.presence = "gone"
            draft.log(flight.GONE(figure=figure))
        if figure.health.fate == "dying":
            if not stance.dies_in:
                # Dying since an earlier fight, or by the GM's word: it gets the longest time.
                longest = dice.parse(fight.options.dying_rounds).maximum
                stance.dies_in = harm.last_round(fight, longest - 1)
            elif stance.dies_in <= fight.clock:
                _die(draft, figure)
    if len(sides_left(fight)) > 1:
        morale.notice_shocks(fight, fallen)


def _die(draft: Draft, figure: Figure) -> None:
    harm.befall(figure, "dead")
    draft.log(DIES(figure=figure))


def notice_hidden(draft: Draft) -> None:
    """Ask the GM about hidden figures who are all the foes that some side has."""
    fight = draft.fight
    hidden = [one for one in fight.figures.values() if one.hidden and can_fight(fight, one)]
    if not hidden:
        return
    in_sight = {
        one.side for one in fight.figures.values() if not one.hidden and can_fight(fight, one)
    }
    lonely = {side for side in sides_left(fight) if in_sight <= {side}}
    if lurking := [one.id for one in hidden if lonely - {one.side}]:
        fight.state.owe(Due("hidden", lurking))


def _judge(draft: Draft) -> None:
    fight, sides = draft.fight, sides_left(draft.fight)
    if len(sides) > 1:
        if fight.clock - fight.state.harmed_in >= fight.options.draw_after:
            fight.state.owe(Due("draw"))
        return
    dying = [one for one in fight.figures.values() if one.health.fate == "dying"]
    if not any(one.side in sides and not one.secret for one in dying):
        for figure in dying:
            _die(draft, figure)
        # A side that players never saw is not named to them.
        known = {one.side for one in fight.figures.values() if not one.secret}
        draft.finish(next((side for side in sides if side in known), None))


def _next_round(draft: Draft) -> None:
    fight, state = draft.fight, draft.fight.state
    for figure in fight.figures.values():
        stance = state.stances[figure.id]
        take_stock(draft, figure)
        stance.spent = stance.strikes_left = 0
        stance.staggered, stance.staggered_next = stance.staggered_next, False
        stance.holds_delay, stance.delayed = stance.delayed, False
        if stance.cowed_by or stance.cowed_next:
            stance.cowed_by, stance.cowed_next = stance.cowed_next, []
        if stance.watch == "nobody" or (stance.watch != "reach" and not stance.holds_delay):
            stance.watch, stance.watched = "reach", []
    for press in state.presses.values():
        press.struck, press.hit_by = {}, []
    state.closing, state.active, state.commanded = 0, state.first, []
    draft.tick()


_STAGES: tuple[Callable[[Draft], None], ...] = (
    _count_losses,
    flight.notice_routs,
    notice_hidden,
    _judge,
    _next_round,
)


def close(draft: Draft) -> None:
    """Go through one stage of the round's end. Each may leave questions to be answered first."""
    state = draft.fight.state
    stage = _STAGES[min(state.closing, len(_STAGES) - 1)]
    state.closing += 1
    stage(draft)


def hidden_prompt(fight: Fight, due: Due) -> Prompt:
    figures = fight.named(due.figures)

    def resolve(draft: Draft, values: Values) -> None:
        for figure in figures:
            if values.text("answer") == "reveal":
                draft.reveal(figure)
            elif values.text("answer") == "leave":
                draft.log(flight.GONE(figure=figure))
                flight.withdraw(draft, figure, "gone")

    return Prompt(
        "hidden_foes",
        GM,
        Text("The only foes left are hidden: {figures}", figures=figures),
        resolve,
        lambda: [ChoiceField("answer", Text("What now?"), "reveal", lambda: _HIDDEN_ANSWERS)],
        rule="Z30",
    )


def draw_prompt(fight: Fight, due: Due) -> Prompt:
    def resolve(draft: Draft, values: Values) -> None:
        fight.state.harmed_in = fight.clock
        if values.text("answer") == "draw":
            draft.finish(None)

    quiet = fight.clock - fight.state.harmed_in
    return Prompt(
        "offer_draw",
        GM,
        counted("No harm for {count} round", "No harm for {count} rounds", quiet),
        resolve,
        lambda: [ChoiceField("answer", Text("What now?"), "draw", lambda: _DRAW_ANSWERS)],
        rule="Z30",
    )
