"""The active seat's prompts: one order for many figures, and an action for each."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    choices_of,
    counted,
)
from rules.zones.flow import defaults, turns
from rules.zones.flow.choices import CROWD
from rules.zones.flow.menu import Menu
from rules.zones.mechanics import outnumbered, reach
from rules.zones.mechanics.standing import has_action, is_beaten
from rules.zones.moves import actions
from rules.zones.moves.attacks import ATTACK, Assault, best_strike
from rules.zones.moves.base import Action
from rules.zones.state import Draft, Fight, Figure, Order

PREVIEWED = 8
"""The form for one order for many shows the defaults of this many figures."""

CANNOT_OBEY = Saying("zones.cannot_obey", "{figure} cannot follow the order, and keeps the action.")

_EACH_ITS_DEFAULT = "default"
_EVERYONE = "all"
_PICKED = "picked"
_PLAIN_ORDERS = ("parry", "delay", "cover", "flee", "surrender", "wait")


def required(fight: Fight) -> Iterator[Prompt]:
    """Yield the active seat's open forms, or the next action under an order for many."""
    state = fight.state
    if state.commanded:
        figure = fight.figures[state.commanded[0]]
        menu = Menu(fight, figure, _as_commanded(fight, figure, state.command))
        yield menu.prompt("ordered_action", auto=True)
        return
    figures = list(turns.to_move(fight, state.active))
    if state.active == GM and len(figures) > 1:
        yield _order_many_prompt(fight, figures)
    for figure in figures[: _forms_on_panel(fight)]:
        yield Menu(fight, figure).prompt()


def optional(fight: Fight) -> Iterator[Prompt]:
    """Yield the action prompts of the active seat's figures that have no form on its panel."""
    if fight.state.commanded:
        return
    figures = list(turns.to_move(fight, fight.state.active))
    for figure in figures[_forms_on_panel(fight) :]:
        yield Menu(fight, figure).prompt()


def _forms_on_panel(fight: Fight) -> int:
    """How many of the seat's figures have a form on its panel. The others act from the board."""
    return 1 if fight.state.active == GM else 3


def skip_to_next_commanded(draft: Draft) -> None:
    """Move on to the first commanded figure that can still follow the order."""
    fight = draft.fight
    state = fight.state
    while state.commanded:
        figure = fight.figures[state.commanded[0]]
        # A figure stays first in the list until all of its actions are spent.
        if has_action(fight, figure) and turns.turn_of(figure) == state.active:
            if state.command == _EACH_ITS_DEFAULT or _as_commanded(fight, figure, state.command):
                return
            _log_why_not(draft, figure)
        del state.commanded[0]


def _log_why_not(draft: Draft, figure: Figure) -> None:
    """Say that the figure cannot follow the order for many."""
    fight = draft.fight
    order = Order.read(figure.id, fight.state.command)
    objection = actions.objection_to_order(fight, order)
    if objection and objection.rule == "Z32":
        draft.log(outnumbered.NO_PLACE(figure=figure, foe=fight.figures[order.aim]))
    else:
        draft.log(CANNOT_OBEY(figure=figure), gm_only=True)


def _as_commanded(fight: Fight, figure: Figure, command: str) -> Order | None:
    """Turn the order for many into this figure's own. None if the figure cannot follow it."""
    wanted = Order.read(figure.id, command)
    foe = fight.figures.get(wanted.aim)
    foe_is_down = wanted.action == ATTACK.key and (foe is None or is_beaten(foe))
    if command == _EACH_ITS_DEFAULT or foe_is_down:
        return defaults.default_order(fight, figure, fight.state.attacked)
    # A figure that cannot reach the foe or the zone yet goes towards it.
    if foe:
        if foe.hidden or foe.side == figure.side:
            return None
        order = (
            best_strike(fight, figure, foe)
            or defaults.flank_in_cover(fight, figure, [foe])
            or defaults.approach(fight, figure, [foe])
        )
    elif wanted.action == "move":
        order = defaults.move_towards(fight, figure, wanted.aim)
    else:
        order = wanted
    if order is None or actions.objection_to_order(fight, order):
        return None
    return order


def _check_command(fight: Fight, figures: Sequence[Figure], command: str) -> None:
    """Raise a `Refusal` unless at least one of the figures can follow the order."""
    if not figures:
        raise Refusal(Text("Pick at least one figure."), field="figures")
    if command == _EACH_ITS_DEFAULT:
        return
    if not any(_as_commanded(fight, figure, command) for figure in figures):
        objection = actions.objection_to_order(fight, Order.read(figures[0].id, command))
        raise objection or Refusal(Text("None of them can follow that order."), "Z8")


def _order_many_prompt(fight: Fight, figures: Sequence[Figure]) -> Prompt:
    def fields() -> list[Field]:
        return [
            ChoiceField("who", Text("Who"), _EVERYONE, lambda: _who_choices(figures)),
            ChoicesField(
                "figures", Text("Figures"), (), lambda: choices_of(figures), conditional=True
            ),
            ChoiceField(
                "order",
                Text("The order"),
                _EACH_ITS_DEFAULT,
                lambda: _order_choices(fight, figures),
            ),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        who = values.text("who")
        command = values.text("order")
        if who == _PICKED:
            chosen = fight.named(values.picks("figures"))
        else:
            chosen = [figure for figure in figures if who in (_EVERYONE, figure.kind)]
        _check_command(fight, chosen, command)
        fight.state.command = command
        fight.state.attacked = {}
        fight.state.commanded = [figure.id for figure in chosen]

    return Prompt(
        "order_many",
        GM,
        Text("One order for many"),
        resolve,
        fields,
        about=str(fight.clock),
        notes=lambda: _proposals(fight, figures),
        acting=[figure.id for figure in figures],
        submit=Text("Give the order"),
        rule="Z8",
    )


def _proposals(fight: Fight, figures: Sequence[Figure]) -> list[Text]:
    """Word what the first few would do by default. Those with the same plan share a line."""
    plans: dict[str, list[Order]] = {}
    attacked: Counter[str] = Counter()
    for figure in figures[:PREVIEWED]:
        order = defaults.default_order(fight, figure, attacked)
        if isinstance(actions.ACTIONS[order.action], Assault):
            attacked[order.aim] += 1
        plans.setdefault(order.value, []).append(order)
    lines = []
    for orders in plans.values():
        planners = fight.named(order.figure for order in orders)
        plan = actions.describe(fight, orders[0])
        lines.append(Text("{figures} – {plan}", figures=planners, plan=plan))
    more = len(figures) - PREVIEWED
    if more > 0:
        lines.append(counted("and {count} more figure", "and {count} more figures", more))
    return lines


def _who_choices(figures: Sequence[Figure]) -> list[Choice]:
    """List who can be given the order: all, all of one kind, or those that the GM picks."""
    kinds: dict[str, list[Figure]] = {}
    for figure in figures:
        kinds.setdefault(figure.kind, []).append(figure)
    choices = [Choice(_EVERYONE, Text("All {count}", count=len(figures)))]
    for kind, members in kinds.items():
        # A kind of one is picked by name, and a kind that is everyone is listed already.
        if 1 < len(members) < len(figures):
            label = Text("{count} × {name}", count=len(members), name=members[0].name_label)
            choices.append(Choice(kind, label))
    choices.append(Choice(_PICKED, Text("Only those I pick"), shows=("figures",)))
    return choices


def _order_choices(fight: Fight, figures: Sequence[Figure]) -> list[Choice]:
    """List the orders for many. Each figure finds out by itself whether it can follow."""
    choices = [
        Choice(
            _EACH_ITS_DEFAULT, Text("Each as proposed"), deed=Text("Give the orders as proposed")
        )
    ]
    for position, foe in enumerate(_targets(fight, figures)):
        rare = position >= CROWD
        choices.append(
            Choice(
                f"attack:{foe.id}",
                foe,
                group=ATTACK.label,
                figure=foe.id,
                rare=rare,
                deed=_as_order(ATTACK, foe),
            )
        )
    if len(fight.state.zones) > 1:
        move = actions.ACTIONS["move"]
        for zone in fight.state.zones:
            choices.append(
                Choice(
                    f"move:{zone.id}",
                    zone.label,
                    group=move.label,
                    rare=True,
                    area=zone.id,
                    deed=_as_order(move, zone.label),
                )
            )
    others = Text("Anything else")
    for key in _PLAIN_ORDERS:
        action = actions.ACTIONS[key]
        choices.append(Choice(key, action.label, group=others, rare=True, deed=_as_order(action)))
    return choices


def _as_order(action: Action, aim: object = "") -> Text:
    return Text("Give the order: {deed}", deed=action.deed_at(aim))


def _targets(fight: Fight, figures: Sequence[Figure]) -> Iterator[Figure]:
    """Yield everyone in sight and still in the fight who is a foe of any of the figures."""
    sides = {figure.side for figure in figures}
    for other in fight.figures.values():
        # The GM may move several sides, and can then set them on each other.
        is_foe = sides != {other.side}
        if not is_foe or other.hidden or is_beaten(other):
            continue
        if not reach.absence_objection(fight, other):
            yield other
