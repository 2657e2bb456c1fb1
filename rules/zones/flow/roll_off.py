"""Who begins: the aggressor, or the seat that rolls highest (Z6)."""

from collections.abc import Iterator

from rules.api import GM, Choice, ChoiceField, Field, Prompt, RollField, Saying, Text, Values
from rules.zones.flow import turns
from rules.zones.mechanics.checks import TWO_DICE
from rules.zones.state import Draft, Fight, RollOff

ROLLS = Saying("zones.roll_off", "{seat} rolls for the first turn: {roll}", "Z6")
ROLLS_UNSEEN = Saying("zones.roll_off_unseen", "{seat} rolls for the first turn.", "Z6")
TIE = Saying("zones.roll_off_tie", "A tie for the highest roll: {seats} roll again.", "Z6")
THE_GM = Saying("zones.seat.gm", "The GM")
GOES_FIRST = Saying("zones.goes_first", "{seat} goes first.", "Z6")

BY_DICE = "roll_off"


def aggressor_field(fight: Fight) -> Field:
    def choices() -> list[Choice]:
        seats = (Choice(turn, turns.label(fight, turn)) for turn in turns.in_play(fight))
        return [Choice(BY_DICE, Text("Roll for it")), *seats]

    why = Text("If it is clear who attacks, that seat goes first.")
    return ChoiceField("first", Text("Who goes first"), BY_DICE, choices, help=why, rule="Z6")


def start_turn_order(draft: Draft, first: str) -> None:
    """Give the first turn to the one that the GM has named, or start the roll-off."""
    if first == BY_DICE:
        draft.fight.state.roll_off = RollOff()
    else:
        _begin_with(draft, first)


def _begin_with(draft: Draft, turn: str) -> None:
    state = draft.fight.state
    state.roll_off = None
    state.first = turn
    state.active = turn
    draft.log(GOES_FIRST(seat=seat_name(draft.fight, turn)))


def seat_name(fight: Fight, turn: str) -> object:
    """Name a turn in a way that the log can store."""
    if turn == GM:
        return THE_GM()
    return fight.figures.get(turn) or fight.seat(turn).name


def decide(draft: Draft, roll_off: RollOff) -> None:
    """Once all have rolled, name the first seat or call for another throw."""
    fight = draft.fight
    rolling = _rolling(fight, roll_off)
    # With only one seat in play, there is nothing to roll for.
    if len(rolling) > 1:
        if any(turn not in roll_off.totals for turn in rolling):
            return
        highest = max(roll_off.totals[turn] for turn in rolling)
        rolling = [turn for turn in rolling if roll_off.totals[turn] == highest]
    if len(rolling) == 1:
        _begin_with(draft, rolling[0])
    else:
        fight.state.roll_off = RollOff(roll_off.throw + 1, rolling)
        draft.log(TIE(seats=[seat_name(fight, turn) for turn in rolling]))


def prompts(fight: Fight, roll_off: RollOff) -> Iterator[Prompt]:
    for turn in _rolling(fight, roll_off):
        if turn not in roll_off.totals:
            yield _throw_prompt(fight, roll_off, turn)


def _rolling(fight: Fight, roll_off: RollOff) -> list[str]:
    """List the turns that make this throw."""
    playing = turns.in_play(fight)
    tied = [turn for turn in playing if turn in roll_off.tied]
    # Everyone rolls on the first throw, and again if all who were tied have left.
    return tied or playing


def _throw_prompt(fight: Fight, roll_off: RollOff, turn: str) -> Prompt:
    def resolve(draft: Draft, values: Values) -> None:
        roll = values.roll("roll")
        seat = seat_name(fight, turn)
        roll_off.totals[turn] = roll.total
        draft.log(ROLLS(seat=seat, roll=roll), instead=ROLLS_UNSEEN(seat=seat))

    mover = turns.mover(fight, turn)
    return Prompt(
        "roll_off",
        mover,
        Text("Roll for the first turn") if roll_off.throw == 1 else Text("A tie: roll again"),
        resolve,
        lambda: [RollField("roll", turns.label(fight, turn), formula=TWO_DICE)],
        figure=turn if turn in fight.figures else "",
        about=str(roll_off.throw),
        submit=Text("Roll for the first turn"),
        rule="Z6",
        auto=mover == GM,
    )
