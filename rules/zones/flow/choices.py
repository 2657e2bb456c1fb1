"""The choices on a figure's menu: every legal order, and why some others are closed."""

from collections.abc import Iterator, Sequence

from rules.api import Choice, Refusal, Text, names
from rules.zones.flow import defaults
from rules.zones.mechanics import reach
from rules.zones.mechanics.standing import foes_of, has_forced_action, is_beaten, is_broken
from rules.zones.moves import ability, actions
from rules.zones.moves.attacks import ATTACK, UNARMED, best_strike
from rules.zones.moves.base import Action
from rules.zones.sheet import weapons_of
from rules.zones.state import Fight, Figure, Order

CROWD = 12
"""Beyond this many aims, attacks fold away, and other actions list look-alikes only once."""

# The samples carry one of these each. Their lines are translated whole, with dice and traits.
_SAMPLE_WEAPONS = (Text("Dagger"), Text("Torch"))
_PLAIN = Text("Or instead")
_MORE = Text("Anything else")
_NO_FOE = Refusal(Text("No foe is in sight."), "Z10")
_NO_WAY = Refusal(Text("No zone borders on this one."), "Z3")
_NO_BACKSTAB = Refusal(
    Text("Attack from hiding, or a foe whom the GM has marked unaware: that is a backstab."), "Z17"
)


def list_choices(fight: Fight, figure: Figure, default: Order) -> list[Choice]:
    """List the figure's menu, in the order of `ACTIONS`."""
    listed: dict[str, Choice] = {}
    for choice in _all_choices(fight, figure):
        listed.setdefault(choice.value, choice)
    # In a crowd, the default may be aimed at a look-alike that is not listed.
    if default.value not in listed:
        listed[default.value] = _choice(fight, figure, default)
    return list(listed.values())


def _all_choices(fight: Fight, figure: Figure) -> Iterator[Choice]:
    # Actions that are aimed at the same kind of thing share one list of aims.
    aims: dict[str, list[str]] = {}
    for action in actions.ACTIONS.values():
        objection = actions.objection_to_action(fight, figure, action.key)
        if objection:
            if action.listed_when_closed:
                yield Choice(action.key, action.label, closed=objection)
        elif action is ATTACK:
            yield from _attacks(fight, figure)
        elif action is ability.USE_ABILITY:
            yield from ability.offer(fight, figure).choices()
        else:
            if action.aimed_at not in aims:
                aim_ids = list(action.aims(fight, figure))
                aims[action.aimed_at] = _without_look_alikes(fight, action, aim_ids)
            yield from _action_choices(fight, figure, action, aims[action.aimed_at])


def _action_choices(
    fight: Fight, figure: Figure, action: Action, aim_ids: Sequence[str]
) -> Iterator[Choice]:
    """Yield a choice for each legal aim. With none, the action may be listed as closed."""
    objections = []
    for aim_id in aim_ids:
        order = Order(figure.id, action.key, aim_id)
        objection = action.objection(fight, figure, order)
        if objection:
            objections.append(objection)
        else:
            yield _choice(fight, figure, order)
    # On a field of one zone, nobody looks for a way to another.
    if not aim_ids and action.key == "move" and len(fight.state.zones) > 1:
        yield Choice(action.key, action.label, closed=_NO_WAY)
    all_closed = aim_ids and len(objections) == len(aim_ids)
    # A broken figure has only two actions (Z23), so it is told why one of them is missing.
    if all_closed and (action.listed_when_closed or is_broken(fight, figure)):
        yield Choice(action.key, action.label, closed=objections[0])


def _attacks(fight: Fight, figure: Figure) -> Iterator[Choice]:
    """Yield the best attack on each foe, then the closed ones, then those with other weapons."""
    present = [foe for foe in foes_of(fight, figure) if not reach.absence_objection(fight, foe)]
    best_orders = []
    unreachable = []
    for foe in defaults.by_weakness(fight, figure, present):
        order = best_strike(fight, figure, foe)
        if order:
            best_orders.append(order)
        else:
            unreachable.append(foe)
    yield from _best_attacks(fight, figure, best_orders)
    yield from _closed_attacks(fight, figure, unreachable, any_open=bool(best_orders))
    yield from _other_weapons(fight, figure, best_orders)
    # A backstab is no action of its own (Z17), so whoever looks for one is told how it comes about.
    if best_orders and not any(_is_backstab(fight, figure, order.aim) for order in best_orders):
        yield Choice("backstab", Text("Backstab"), closed=_NO_BACKSTAB)


def _best_attacks(fight: Fight, figure: Figure, orders: Sequence[Order]) -> Iterator[Choice]:
    for position, order in enumerate(orders):
        choice = _choice(fight, figure, order)
        choice.group = ATTACK.label
        choice.rare = position >= CROWD
        weapon = _weapon_name(figure, order)
        if weapon:
            choice.label = Text("{figure} ({weapon})", figure=choice.label, weapon=weapon)
        yield choice


def _closed_attacks(
    fight: Fight, figure: Figure, foes: Sequence[Figure], *, any_open: bool
) -> Iterator[Choice]:
    """Yield the foes who are within range and still cannot be attacked, or why nobody can."""
    ranges = [weapon.range for weapon in weapons_of(figure.sheet)]
    longest_index = ranges.index(max(ranges))
    within_range = []
    too_far = []
    for foe in foes:
        order = Order(figure.id, ATTACK.key, foe.id, longest_index)
        objection = ATTACK.objection(fight, figure, order) or _NO_FOE
        # Z3 is the rule that objects to mere distance.
        if objection.rule == "Z3":
            too_far.append(objection)
        else:
            within_range.append((order, objection))
    for order, objection in within_range[:CROWD]:
        yield Choice(order.value, actions.describe(fight, order), closed=objection)
    if not any_open and not within_range:
        yield Choice(ATTACK.key, ATTACK.label, closed=too_far[0] if too_far else _NO_FOE)


def _other_weapons(fight: Fight, figure: Figure, best_orders: Sequence[Order]) -> Iterator[Choice]:
    """Yield, folded away, the legal attacks with another weapon than the best for that foe."""
    best_against = {order.aim: order for order in best_orders}
    foe_ids = _without_look_alikes(fight, ATTACK, list(best_against))
    for index in range(len(weapons_of(figure.sheet))):
        for foe_id in foe_ids:
            order = Order(figure.id, ATTACK.key, foe_id, index)
            if order == best_against[foe_id] or ATTACK.objection(fight, figure, order):
                continue
            choice = _choice(fight, figure, order)
            weapon = _weapon_name(figure, order) or Text("main weapon")
            choice.group = Text("Attack with: {weapon}", weapon=weapon)
            choice.rare = True
            yield choice


def _is_backstab(fight: Fight, figure: Figure, foe_id: str) -> bool:
    return ATTACK.blow(fight, Order(figure.id, ATTACK.key, foe_id)).backstab


def _weapon_name(figure: Figure, order: Order) -> Text | str:
    """Name the weapon of an attack. The main weapon's name is empty."""
    if order.action == UNARMED.key:
        return Text("unarmed")
    further = names.label(figure.app_names, "weapons", figure.sheet.weapons)
    if order.weapon and isinstance(further, names.AppName):
        for name in _SAMPLE_WEAPONS:
            if further.english.startswith(name.template):
                return name
    return weapons_of(figure.sheet)[order.weapon].name


def _choice(fight: Fight, figure: Figure, order: Order) -> Choice:
    """Build the choice for a legal order."""
    action = actions.ACTIONS[order.action]
    aim = actions.aim_of(fight, order)
    # A broken or held figure has so few choices that none is folded away.
    forced = has_forced_action(fight, figure)
    if aim:
        group = action.label
    elif forced:
        group = None
    elif action.rare:
        group = _MORE
    else:
        group = _PLAIN
    deed = action.deed_at(aim)
    if order.weapon:
        deed = Text("{deed} ({weapon})", deed=deed, weapon=_weapon_name(figure, order))
    return Choice(
        order.value,
        aim or action.label,
        detail=action.detail(fight, figure, order),
        group=group,
        urgent=action.urgent,
        rare=action.rare and not forced,
        shows=action.field_names(fight, figure, order),
        figure=order.aim if action.aimed_at in ("foe", "ally") else "",
        area=order.aim if action.aimed_at == "zone" else "",
        deed=deed,
    )


def _without_look_alikes(fight: Fight, action: Action, aim_ids: list[str]) -> list[str]:
    """In a crowd, keep only the first of all figures that nothing in plain sight tells apart."""
    if len(aim_ids) <= CROWD or action.aimed_at == "zone":
        return aim_ids
    state = fight.state
    tied_ids = set(state.guards)
    for ties in (state.flanks, state.hems, state.holds, state.protects):
        tied_ids.update(ties.keys(), ties.values())
    first_by_look: dict[object, str] = {}
    for figure in fight.named(aim_ids):
        stance = state.stances[figure.id]
        is_unique = (
            figure.id in tied_ids or stance.helpless or stance.unaware or figure.with_players
        )
        look = figure.id if is_unique else _look(fight, figure)
        first_by_look.setdefault(look, figure.id)
    return list(first_by_look.values())


def _look(fight: Fight, figure: Figure) -> tuple[object, ...]:
    """Sum up what players can see of a figure."""
    stance = fight.state.stances[figure.id]
    harm = (figure.hits_taken, figure.health.fate, is_beaten(figure))
    place = (stance.zone, stance.presence, stance.cover, stance.out)
    return figure.public_name, figure.side, harm, place
