"""The end of a round, when all that happened at once takes effect, and of the fight (Z7, Z30)."""

from collections.abc import Callable

from rules.api import Prompt, Saying, Text, counted, dice, ending
from rules.zones.mechanics import ground, harm, holds, morale
from rules.zones.mechanics.standing import can_fight, has_action_left, is_beaten
from rules.zones.moves import flight
from rules.zones.state import Draft, Due, Fight, Figure, Stance

DIES = Saying("zones.dies", "{figure} dies.", "Z27")


def let_harm_take_effect(draft: Draft, figure: Figure) -> bool:
    """Make the figure's wounds count, and put it out if it is beaten (Z7).

    Return whether it has gone out just now.
    """
    fight = draft.fight
    stance = fight.state.stances[figure.id]
    stance.wounds = figure.health.wounds
    if stance.out or not is_beaten(figure):
        return False
    stance.out = True
    stance.crossings = {}
    stance.end_delay_and_parry()
    # A figure that falls in flight stays on the field, and does not get away.
    if stance.presence == "fleeing":
        morale.stop_flight(fight, [figure])
    ground.release_ties(draft, figure)
    return True


def _fighting(fight: Fight) -> list[Figure]:
    return [figure for figure in fight.figures.values() if can_fight(fight, figure)]


def _count_losses(draft: Draft) -> None:
    """Settle who is out, who has got away and who dies, and call for morale rolls."""
    fight = draft.fight
    for figure in fight.figures.values():
        if figure.is_stopped and has_action_left(fight, figure) and not is_beaten(figure):
            draft.tell_idle(figure)
    draft.wind_up()
    fallen = []
    for figure in fight.figures.values():
        stance = fight.state.stances[figure.id]
        if let_harm_take_effect(draft, figure):
            fallen.append(figure)
        # A fleeing figure is gone when the round after its flight ends (Z25).
        if stance.presence == "fleeing" and stance.fled_in < fight.clock:
            stance.presence = "gone"
            draft.log(flight.GONE(figure=figure))
        if figure.health.fate == "dying":
            _count_down_to_death(draft, figure)
    if ending.is_contested(_fighting(fight)):
        morale.notice_shocks(fight, fallen)


def _count_down_to_death(draft: Draft, figure: Figure) -> None:
    fight = draft.fight
    stance = fight.state.stances[figure.id]
    if not stance.dies_in:
        # Dying since an earlier fight, or by the GM's word: it gets the longest time.
        longest = dice.parse(fight.options.dying_rounds).maximum
        stance.dies_in = harm.last_round(fight, longest - 1)
    elif stance.dies_in <= fight.clock:
        _die(draft, figure)


def _die(draft: Draft, figure: Figure) -> None:
    harm.worsen_fate(figure, "dead")
    draft.log(DIES(figure=figure))


def notice_hidden(draft: Draft) -> None:
    """Ask the GM what hidden figures do, if they are the only foes left."""
    hidden = ending.hidden_foes(_fighting(draft.fight))
    if hidden:
        draft.fight.state.add_due(Due("hidden", [figure.id for figure in hidden]))


def _check_for_end(draft: Draft) -> None:
    """End the fight if one side is left, or offer a draw if nobody has been harmed for long."""
    fight = draft.fight
    fighting = _fighting(fight)
    if ending.is_contested(fighting):
        if fight.clock - fight.state.harmed_in >= fight.options.draw_after:
            fight.state.add_due(Due("draw"))
        return
    dying = [figure for figure in fight.figures.values() if figure.health.fate == "dying"]
    # The rounds go on while the winners can still save one of their own (Z30).
    winning_sides = {figure.side for figure in fighting}
    if any(figure.side in winning_sides and not figure.secret for figure in dying):
        return
    if fight.challengers(ending.winner_among(fight, fighting)):
        # The engine will hold this end, and the GM's answer leads to this stage again.
        fight.state.closing -= 1
    else:
        # Nobody is left to save the other dying, so they are settled before the end (Z30).
        for figure in dying:
            _die(draft, figure)
    ending.finish(draft, fighting)


def _next_round(draft: Draft) -> None:
    fight = draft.fight
    state = fight.state
    for figure in fight.figures.values():
        # Harm may have been dealt while the round's end waited for an answer.
        let_harm_take_effect(draft, figure)
        _refresh(state.stances[figure.id])
    holds.begin(draft)
    for engagement in state.presses.values():
        engagement.struck = {}
        engagement.hit_by = []
    state.closing = 0
    state.active = state.first
    state.commanded = []
    draft.tick()


def _refresh(stance: Stance) -> None:
    """Give a figure its actions back. What was set for the next round begins, and the rest ends."""
    stance.spent = 0
    stance.strikes_left = 0
    stance.staggered = stance.staggered_next
    stance.staggered_next = False
    stance.holds_delay = stance.delayed
    stance.delayed = False
    stance.passing = False
    stance.preempted = False
    stance.seizing = False
    stance.left_zones = []
    if stance.cowed_by or stance.cowed_next:
        stance.cowed_by = stance.cowed_next
        stance.cowed_next = []
    # The choice of whom to wait for stands for as long as a delay is held (Z16).
    if stance.watch != "reach" and not stance.holds_delay:
        stance.watch = "reach"
        stance.watched = []


_STAGES: tuple[Callable[[Draft], None], ...] = (
    _count_losses,
    flight.notice_routs,
    notice_hidden,
    _check_for_end,
    _next_round,
)


def close(draft: Draft) -> None:
    """Go through one stage of the round's end. Each may leave questions to be answered first."""
    state = draft.fight.state
    stage = _STAGES[min(state.closing, len(_STAGES) - 1)]
    state.closing += 1
    stage(draft)


def hidden_prompt(fight: Fight, due: Due) -> Prompt:
    """Ask the GM what becomes of hidden figures that are the only foes left."""
    figures = fight.named(due.figures)

    def slip_away(draft: Draft) -> None:
        for figure in figures:
            draft.log(flight.GONE(figure=figure))
            flight.withdraw(draft, figure, "gone")

    rulings = {
        "reveal": ending.Ruling(Text("Reveal them"), ending.reveal_all(figures)),
        "stay": ending.Ruling(Text("They stay hidden this round"), deed=Text("Keep them hidden")),
        "leave": ending.Ruling(Text("They slip away"), slip_away, Text("Let them slip away")),
    }
    title = Text("The only foes left are hidden: {figures}", figures=figures)
    return ending.hidden_foes_prompt(title, "Z30", rulings)


def draw_prompt(fight: Fight, due: Due) -> Prompt:
    """Offer the GM a draw after many rounds without harm (Z30)."""

    def restart() -> None:
        fight.state.harmed_in = fight.clock

    quiet_rounds = fight.clock - fight.state.harmed_in
    title = counted("No harm for {count} round", "No harm for {count} rounds", quiet_rounds)
    return ending.stalemate_prompt(fight, "offer_draw", title, "Z30", restart)
