"""What happens by itself: at the start of a turn, and whenever conditions change (I13 to I15)."""

from msgspec import structs

from rules.api import PUBLIC, Saying, dice
from rules.initiative import health
from rules.initiative.fifth import dying, saves, uses
from rules.initiative.fifth.figures import STOPPING, block_of, is_dying, left, usual_name
from rules.initiative.moves import concentration
from rules.initiative.state import Draft, Figure, OpenSave, Turn

RECHARGES = Saying("initiative.5e.recharges", "{action} of {figure} recharges.", "I13")
STAYS_SPENT = Saying("initiative.5e.stays_spent", "{action} of {figure} does not recharge.", "I13")
_NEEDS = Saying("initiative.5e.needs", "{roll}, needs {needed}")

_D6 = dice.parse("1d6")


def turn_begins(draft: Draft, figure: Figure) -> None:
    state = draft.fight.state
    last = state.turns.get(figure.id) or Turn()
    # A monster looks round anew in each turn, while a hero stays with her foe.
    target = last.target if figure.with_players else ""
    state.turns[figure.id] = Turn(target=target, in_this_fight=last.in_this_fight)
    if is_dying(figure):
        state.saves.append(OpenSave(draft.new_id(), figure.id, "death", None, dying.DC))
    if figure.health.spent:
        _recharge(draft, figure)


def settle(draft: Draft) -> None:
    fight = draft.fight
    saves.forget_obsolete(fight)
    if not fight.options.is_fifth:
        return
    for figure in fight.figures.values():
        if not figure.conditions:
            continue
        listed = []
        for condition in figure.conditions:
            stops = condition.stops or usual_name(condition) in STOPPING
            listed.append(structs.replace(condition, stops=stops))
        draft.set_conditions(figure, tuple(listed))
        if figure.stopped_by(PUBLIC) and fight.kept_up_by(figure):
            concentration.lose(draft, figure)


def _recharge(draft: Draft, figure: Figure) -> None:
    limits = dict.fromkeys(action.limit for action in block_of(figure).actions)
    for limit in limits:
        if not limit or limit.kind != "recharge" or left(figure, uses.uses_of(limit)):
            continue
        is_foes = not figure.with_players
        roll = draft.roll_for(_D6, secret=is_foes)
        saying = RECHARGES if roll.total >= limit.number else STAYS_SPENT
        working = _NEEDS(roll=roll, needed=limit.number)
        draft.log(saying(figure=figure, action=limit.name), working, gm_only=is_foes)
        if saying is RECHARGES:
            health.spend(figure, uses.uses_of(limit), -1)
