"""Figures that enter, change or leave at any moment, without upsetting the fight (Z9)."""

from rules.api import Choice, ChoiceField, Field, Text
from rules.zones.flow import rounds, turns
from rules.zones.mechanics import ground, harm, morale
from rules.zones.mechanics.standing import is_beaten
from rules.zones.state import Draft, Fight, Figure, Stance

_WITH_SIDE = "side"


def zone_field(fight: Fight, like: Figure | None) -> Field:
    """Build the field for where new figures start: by default with `like`, or their side."""

    def choices() -> list[Choice]:
        return [Choice(_WITH_SIDE, Text("With its side")), *ground.zone_choices(fight.state)]

    default = fight.state.stances[like.id].zone if like else _WITH_SIDE
    return ChoiceField("zone", Text("Zone"), default, choices)


def _zone_of_side(fight: Fight, figure: Figure) -> str:
    """Return the id of the zone in which a new figure joins its side, or starts a new one."""
    stances = fight.state.stances
    # Secret figures come last, so that a newcomer's place betrays none if that can be helped.
    placed = sorted(fight.named(stances), key=lambda other: other.secret)
    for other in placed:
        if other.side == figure.side:
            return stances[other.id].zone
    zones = ground.outer_zones(fight.state)
    near_end = zones[0].id
    far_end = zones[-1].id
    if figure.player:
        return near_end
    # With no party on the field, a second side starts opposite the first.
    far_end_taken = any(stances[other.id].zone == far_end for other in placed)
    if far_end_taken and not any(other.player for other in placed):
        return near_end
    return far_end


def enter(draft: Draft, figure: Figure, zone_id: str) -> None:
    """Put a new figure on the field."""
    if zone_id == _WITH_SIDE:
        zone_id = _zone_of_side(draft.fight, figure)
    draft.fight.state.stances[figure.id] = Stance(zone_id)
    if draft.fight.phase == "running":
        rounds.let_harm_take_effect(draft, figure)


def change(draft: Draft, figure: Figure, before: Figure) -> None:
    """Drop whatever no longer fits a figure that has been edited."""
    state = draft.fight.state
    stance = state.stances[figure.id]
    if draft.fight.phase == "running":
        harm.log_overrule(draft, figure, before)
    harm.update_death_rolls(draft.fight, figure, before)
    # One roll needs one side and one morale (Z23).
    if figure.side != before.side or figure.sheet.morale != before.sheet.morale:
        morale.roll_apart(draft.fight, figure)
    if not is_beaten(figure):
        stance.out = False
    if figure.health.fate != "dying":
        stance.dies_in = 0
    # Morale is only for the GM's own figures (Z23).
    if figure.player:
        stance.breaks_in = 0
    # Ties show on both figures' cards, where they would betray a hidden one.
    if figure.side != before.side or figure.hidden:
        ground.release_ties(draft, figure)
    if figure.hidden:
        _forget_as_wielder(draft.fight, figure)
    # A player figure that was its own seat and became a secret must not stay in the order.
    if figure.secret:
        turns.forget(draft.fight, figure)


def follow_hold(draft: Draft, figure: Figure) -> None:
    """A pinned figure gets nowhere, and a stopped one keeps nothing up (T9)."""
    stance = draft.fight.state.stances[figure.id]
    if figure.is_pinned:
        stance.crossings = {}
        # Its morale stays broken, so it runs again once it can.
        if stance.presence == "fleeing":
            stance.presence = "fighting"
            stance.fled_in = 0
    if figure.is_stopped:
        stance.end_delay_and_parry()
        ground.release_own_ties(draft, figure)


def leave(draft: Draft, figure: Figure) -> None:
    """Take the id of a figure that is being removed out of the state."""
    fight = draft.fight
    state = fight.state
    ground.release_ties(draft, figure)
    turns.forget(fight, figure)
    _forget_as_wielder(fight, figure)
    if state.declared and state.declared.figure == figure.id:
        state.declared = None
    del state.stances[figure.id]
    state.attacked.pop(figure.id, None)
    id_lists = [state.commanded, state.offers or []]
    id_lists += [due.figures for due in state.dues]
    id_lists += [stance.watched for stance in state.stances.values()]
    for ids in id_lists:
        if figure.id in ids:
            ids.remove(figure.id)


def _forget_as_wielder(fight: Fight, figure: Figure) -> None:
    """End the fear of this figure's morale weapon, and the rolls due for it (Z21)."""
    state = fight.state
    state.dues = [due for due in state.dues if due.wielder != figure.id]
    for stance in state.stances.values():
        stance.cowed_by = [other_id for other_id in stance.cowed_by if other_id != figure.id]
        stance.cowed_next = [other_id for other_id in stance.cowed_next if other_id != figure.id]
