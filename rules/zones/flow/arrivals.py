"""Figures that enter, change or leave at any moment, without upsetting the fight (Z9)."""

from rules.engine.fields import Choice, ChoiceField, Field
from rules.text import Text
from rules.zones.flow import rounds, turns
from rules.zones.mechanics import ground
from rules.zones.mechanics.standing import is_beaten
from rules.zones.state import Draft, Fight, Figure, Stance

_WITH_SIDE = "side"


def zone_field(fight: Fight, like: Figure | None) -> Field:
    def choices() -> list[Choice]:
        return [Choice(_WITH_SIDE, Text("With its side")), *ground.zone_choices(fight.state)]

    default = fight.state.stances[like.id].zone if like else _WITH_SIDE
    return ChoiceField("zone", Text("Zone"), default, choices)


def _zone_of_side(fight: Fight, figure: Figure) -> str:
    """A new side starts at the far end; the party, or foes of whoever is there, at the near one."""
    stances = fight.state.stances
    placed = sorted((fight.figures[one] for one in stances), key=lambda one: one.secret)
    if company := next((one for one in placed if one.side == figure.side), None):
        return stances[company.id].zone
    open_ground = [zone.id for zone in fight.state.zones if not zone.inside]
    far_end_taken = any(stances[one.id].zone == open_ground[-1] for one in placed)
    near = figure.player or (far_end_taken and not any(one.player for one in placed))
    return open_ground[0 if near else -1]


def enter(draft: Draft, figure: Figure, zone: str) -> None:
    zone = _zone_of_side(draft.fight, figure) if zone == _WITH_SIDE else zone
    draft.fight.state.stances[figure.id] = Stance(zone)
    if draft.fight.phase == "running":
        rounds.let_harm_take_effect(draft, figure)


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
        ground.release_ties(draft, figure)
    if figure.hidden:
        _forget_as_wielder(draft.fight, figure)
    # A player figure that was its own seat and became a secret must not stay in the order.
    if figure.secret:
        turns.forget(draft.fight, figure)


def leave(draft: Draft, figure: Figure) -> None:
    fight, state = draft.fight, draft.fight.state
    ground.release_ties(draft, figure)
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
