"""The one tap that ends a turn (I3, I4)."""

from collections.abc import Iterator

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    Field,
    Offer,
    Prompt,
    Reach,
    Text,
    Values,
    Viewer,
    use_ability,
)
from rules.initiative.fifth import turn
from rules.initiative.flow import order, rounds
from rules.initiative.health import gets_turns
from rules.initiative.state import Draft, Fight, Figure

_END_TURN = Text("End the turn")


def prompts(reach: Reach, fight: Fight) -> Iterator[Prompt]:
    # The hidden go first: their turns came before the one that players see.
    active = fight.named(fight.state.round.active)
    for figure in sorted(active, key=lambda figure: not figure.secret):
        if fight.options.is_fifth and (action := turn.required(reach, fight, figure)):
            yield action
        if not rounds.is_idle(fight, figure):
            yield _end_turn(reach, fight, figure)


def optional(fight: Fight) -> Iterator[Prompt]:
    active = _of_the_side(fight)
    if len(active) < 2:
        return

    def resolve(draft: Draft, values: Values) -> None:
        for figure in active:
            rounds.end_turn(draft, figure)

    title = Text("End the side's turn")
    about = f"{fight.clock} {fight.state.round.side}"
    yield Prompt("end_side", GM, title, resolve, about=about, place="question", rule="I3")


def _of_the_side(fight: Fight) -> list[Figure]:
    """Those who are up because their side is."""
    now = fight.state.round
    return [one for one in fight.named(now.active) if one.side == now.side]


def _end_turn(reach: Reach, fight: Fight, figure: Figure) -> Prompt:
    viewer = Viewer(figure.mover)
    holds_up_play = not figure.secret or rounds.waits_for_the_hidden(fight)
    side = _of_the_side(fight) if figure.side == fight.state.round.side else []

    def still_due() -> list[Figure]:
        return [one for one in order.due(fight) if one.is_known_to(viewer)]

    def fields() -> list[Field]:
        if fight.options.is_fifth:
            return who_is_next()
        return [*who_is_next(), *_ability_fields(Offer(reach, fight, figure))]

    def who_is_next() -> list[Field]:
        if fight.options.turns != "picked" or not holds_up_play:
            return []
        label, candidates = Text("Who is next?"), still_due()
        # A hidden figure that comes last must not overrule what players have seen picked.
        is_open = not (fight.options.roll_each_round or fight.state.opens_next_round)
        if not candidates and is_open:
            label = Text("Who begins the next round?")
            everyone = order.in_order(fight)
            candidates = [one for one in everyone if gets_turns(one) and one.is_known_to(viewer)]
        if len(candidates) < 2:
            return []
        # The GM's clicks on the board select targets, and must not hand anyone the turn.
        choices = [Choice(one.id, one, figure="" if viewer.is_gm else one.id) for one in candidates]
        return [ChoiceField("next", label, candidates[0].id, lambda: choices)]

    def notes() -> list[Text]:
        listed = [Text("{text}", text=field.label) for field in who_is_next()]
        if figure.secret and (seeming := rounds.seem_active(fight)):
            listed.append(
                Text("Hidden. For players, it is the turn of: {figures}.", figures=seeming)
            )
        return listed

    def resolve(draft: Draft, values: Values) -> None:
        if "action" in values and values.text("action").startswith(Offer.PREFIX):
            declaration = Offer(reach, fight, figure).declared(values.text("action"), values)
            figure.ability_used_in = fight.clock
            use_ability(reach, draft, figure, declaration)
            return
        if "next" in values and still_due():
            fight.state.round.queue.insert(0, values.text("next"))
        elif "next" in values:
            fight.state.opens_next_round = values.text("next")
        rounds.end_turn(draft, figure)
        if draft.plays_on and fight.options.is_fifth:
            turn.use_legendary_actions(draft, after=figure)

    return Prompt(
        "end_turn",
        figure.mover,
        Text("{figure} is up", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        about=str(fight.clock),
        notes=notes,
        submit=_END_TURN,
        # The others of a side are not listed one by one. Each has this prompt in its dialog.
        acting=[one.id for one in side if one is not figure],
        rule="I4",
        shared=True,
        unseen=not holds_up_play,
        place="question" if fight.options.is_fifth else "tool",
    )


def _ability_fields(offer: Offer) -> list[Field]:
    """One ability in each round (T3). Using it does not end the turn."""
    figure, fight = offer.figure, offer.fight
    is_able = figure.ability_used_in < fight.clock and offer.reach.fights_on(fight, figure)
    if not is_able or not offer.has_uses_left():
        return []
    end = Choice("end_turn", _END_TURN, deed=_END_TURN)
    return offer.beside(ChoiceField("action", Text("What now"), end.value, lambda: [end]))
