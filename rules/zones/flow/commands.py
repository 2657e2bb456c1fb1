"""The active seat's prompts: one order for many figures, and an action for each."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.engine.fields import Choice, ChoiceField, ChoicesField, Field, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.text import Refusal, Saying, Text, counted
from rules.zones.flow import defaults, turns
from rules.zones.flow.menu import CROWD, Menu
from rules.zones.mechanics import ground, reach
from rules.zones.mechanics.standing import has_action, is_beaten
from rules.zones.moves import actions
from rules.zones.moves.attacks import ATTACK, best_strike
from rules.zones.state import Draft, Fight, Figure, Order

PREVIEWED = 8

CANNOT_OBEY = Saying("zones.cannot_obey", "{figure} cannot follow the order, and keeps the action.")

_OBVIOUS = "default"
_EVERYONE = "all"
_PICKED = "picked"
_PLAIN_ORDERS = ("parry", "delay", "cover", "flee", "surrender", "wait")


def required(fight: Fight) -> Iterator[Prompt]:
    state = fight.state
    if state.commanded:
        figure = fight.figures[state.commanded[0]]
        menu = Menu(fight, figure, _as_commanded(fight, figure, state.command))
        yield menu.prompt("ordered_action", auto=True)
        return
    figures = list(turns.to_move(fight, state.active))
    if state.active == GM and len(figures) > 1:
        yield _order_many(fight, figures)
    for figure in figures[: _open_actions(fight)]:
        yield Menu(fight, figure).prompt()


def optional(fight: Fight) -> Iterator[Prompt]:
    if not fight.state.commanded:
        for figure in islice(turns.to_move(fight, fight.state.active), _open_actions(fight), None):
            yield Menu(fight, figure).prompt()


def _open_actions(fight: Fight) -> int:
    """How many of the seat's figures have a form on its panel. The others act from the board."""
    return 1 if fight.state.active == GM else 3


def skip_to_next_commanded(draft: Draft) -> None:
    """Move on to the first commanded figure that can still follow the order."""
    fight, state = draft.fight, draft.fight.state
    while state.commanded:
        figure = fight.figures[state.commanded[0]]
        if has_action(fight, figure) and turns.turn_of(figure) == state.active:
            if state.command == _OBVIOUS or _as_commanded(fight, figure, state.command):
                return
            draft.log(CANNOT_OBEY(figure=figure), gm_only=True)
        del state.commanded[0]


def _as_commanded(fight: Fight, figure: Figure, command: str) -> Order | None:
    """Those who cannot reach the foe or zone yet go towards it."""
    wanted = Order.read(figure.id, command)
    order: Order | None = wanted
    foe = fight.figures.get(wanted.aim)
    if command == _OBVIOUS or (wanted.action == ATTACK.key and (not foe or is_beaten(foe))):
        return defaults.default_order(fight, figure)
    if foe:
        order = best_strike(fight, figure, foe) or defaults.approach(fight, figure, [foe])
        if foe.hidden or foe.side == figure.side:
            return None
    elif wanted.action == "move":
        step = ground.step_towards(fight.state, fight.state.stances[figure.id].zone, wanted.aim)
        order = Order(figure.id, "move", step) if step else None
    return order if order and not actions.objection_to_order(fight, order) else None


def _order_many(fight: Fight, figures: Sequence[Figure]) -> Prompt:
    def fields() -> list[Field]:
        return [
            ChoiceField("who", Text("Who"), _EVERYONE, lambda: _squads(figures)),
            ChoicesField(
                "figures", Text("Figures"), (), lambda: choices_of(figures), conditional=True
            ),
            ChoiceField("order", Text("The order"), _OBVIOUS, lambda: _orders(fight, figures)),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        who, command = values.text("who"), values.text("order")
        if who == _PICKED:
            chosen = fight.named(values.picks("figures"))
        else:
            chosen = [one for one in figures if who in (_EVERYONE, one.kind)]
        if not chosen:
            raise Refusal(Text("Pick at least one figure."), field="figures")
        if command != _OBVIOUS and not any(_as_commanded(fight, one, command) for one in chosen):
            bar = actions.objection_to_order(fight, Order.read(chosen[0].id, command))
            raise bar or Refusal(Text("None of them can follow that order."), "Z8")
        fight.state.command, fight.state.commanded = command, [one.id for one in chosen]

    return Prompt(
        "order_many",
        GM,
        Text("One order for many"),
        resolve,
        fields,
        about=str(fight.clock),
        notes=lambda: _proposals(fight, figures),
        submit=Text("Give the order"),
        rule="Z8",
    )


def _proposals(fight: Fight, figures: Sequence[Figure]) -> list[Text]:
    """What the first few would do by default; those with the same plan share a line."""
    plans: dict[str, list[Order]] = {}
    for order in (defaults.default_order(fight, figure) for figure in figures[:PREVIEWED]):
        plans.setdefault(order.value, []).append(order)
    lines = [
        Text(
            "{figures} – {plan}",
            figures=fight.named(order.figure for order in orders),
            plan=actions.describe(fight, orders[0]),
        )
        for orders in plans.values()
    ]
    if (more := len(figures) - PREVIEWED) > 0:
        lines.append(counted("and {count} more figure", "and {count} more figures", more))
    return lines


def _squads(figures: Sequence[Figure]) -> list[Choice]:
    kinds: dict[str, list[Figure]] = {}
    for figure in figures:
        kinds.setdefault(figure.kind, []).append(figure)
    squads = [
        Choice(kind, Text("{count} × {name}", count=len(members), name=members[0].name))
        for kind, members in kinds.items()
        if 1 < len(members) < len(figures)
    ]
    return [
        Choice(_EVERYONE, Text("All {count}", count=len(figures))),
        *squads,
        Choice(_PICKED, Text("Only those I pick"), shows=("figures",)),
    ]


def _orders(fight: Fight, figures: Sequence[Figure]) -> list[Choice]:
    sides = {figure.side for figure in figures}
    foes = [
        one
        for one in fight.figures.values()
        if sides != {one.side}
        and not (one.hidden or is_beaten(one) or reach.absence_objection(fight, one))
    ]
    goals = (
        Choice(f"move:{zone.id}", zone.name, group=actions.ACTIONS["move"].label, rare=True)
        for zone in fight.state.zones
        if len(fight.state.zones) > 1
    )
    others = Text("Anything else")
    return [
        Choice(_OBVIOUS, Text("Each as proposed")),
        *(
            Choice(f"attack:{foe.id}", foe, group=ATTACK.label, figure=foe.id, rare=place >= CROWD)
            for place, foe in enumerate(foes)
        ),
        *goals,
        *(
            Choice(key, actions.ACTIONS[key].label, group=others, rare=True)
            for key in _PLAIN_ORDERS
        ),
    ]
