"""Figures that enter, change or leave at any moment, without upsetting the fight (Z9)."""

from rules.engine.fields import ChoiceField, Field
from rules.text import Text
from rules.zones import ground, rounds, turns
from rules.zones.standing import is_beaten
from rules.zones.state import Draft, Fight, Figure, Stance


def zone_field(fight: Fight, side: str, like: Figure | None) -> Field:
    """By default with `like` or the side; a new side starts at the far end."""
    state = fight.state
    open_ground = [zone.id for zone in state.zones if not zone.inside]
    company = like or next((one for one in fight.figures.values() if one.side == side), None)
    far_end = open_ground[-1 if fight.figures else 0]
    default = state.stances[company.id].zone if company else far_end
    return ChoiceField("zone", Text("Zone"), default, lambda: ground.zone_choices(state))


def enter(draft: Draft, figure: Figure, zone: str) -> None:
    draft.fight.state.stances[figure.id] = Stance(zone)
    if draft.fight.phase == "running":
        rounds.take_stock(draft, figure)


def change(draft: Draft, figure: Figure, before: Figure) -> None:
    state = draft.fight.state
    stance = state.stances[figure.id]
    if not is_beaten(figure):
        stance.out = False
    if figure.health.fate != "dying":
        stance.dies_in = 0
    if figure.player:
        stance.breaks_in = 0
    if figure.side != before.side or figure.hidden:
        ground.release(draft, figure)
    if figure.hidden:
        _forget_as_wielder(draft.fight, figure)
    # A player figure that was its own seat and became a secret must not stay in the order.
    if figure.secret:
        turns.forget(draft.fight, figure)


def leave(draft: Draft, figure: Figure) -> None:
    fight, state = draft.fight, draft.fight.state
    ground.release(draft, figure)
    turns.forget(fight, figure)
    _forget_as_wielder(fight, figure)
    if state.declared and state.declared.figure == figure.id:
        state.declared = None
    del state.stances[figure.id]
    lists = [state.commanded, state.offers or [], *(due.figures for due in state.dues)]
    for ids in (*lists, *(stance.watched for stance in state.stances.values())):
        if figure.id in ids:
            ids.remove(figure.id)


def _forget_as_wielder(fight: Fight, figure: Figure) -> None:
    state = fight.state
    state.dues = [due for due in state.dues if due.wielder != figure.id]
    for stance in state.stances.values():
        stance.cowed_by = [one for one in stance.cowed_by if one != figure.id]
        stance.cowed_next = [one for one in stance.cowed_next if one != figure.id]
