"""Newcomers, and those whose engagement has ended, find a place in the fight (M20)."""

from typing import cast

from rules.api import (
    Choice,
    Saying,
    Text,
)
from rules.melee.mechanics import engagements
from rules.melee.mechanics.fighters import (
    engagement_of,
    engagements_by_fighter,
    free_fighters,
)
from rules.melee.mechanics.positions import position_of
from rules.melee.state import Engagement, Fighter, Join, JoinWay, Melee, MeleeDraft, State

JOINS = Saying("melee.join.against", "{figure} joins the attack on {foe}.", "M20")
HELPS = Saying("melee.join.beside", "{figure} comes to the aid of {ally}.", "M20")

_WHERE_NEEDED = Text("Where help is needed most")


def outnumbered_allies(fight: Melee, fighter: Fighter) -> list[Engagement]:
    """The engagements in which an ally of the fighter stands alone against several."""
    found = []
    for engagement in fight.state.engagements:
        is_ally = fight.figures[engagement.lone].side == fighter.side
        if is_ally and len(engagement.many) > 1 and fighter.id not in engagement.fighters:
            found.append(engagement)
    return found


def _lone_foes(fight: Melee, fighter: Fighter) -> dict[str, int]:
    """Map the id of each foe that the fighter can set on to that foe's number of opponents."""
    by_fighter = engagements_by_fighter(fight.state)
    own_engagement = by_fighter.get(fighter.id)
    free_ids = {other.id for other in free_fighters(fight)}
    opponent_counts = {}
    for foe in fight.figures.values():
        if foe.side == fighter.side:
            continue
        engagement = by_fighter.get(foe.id)
        if foe.id in free_ids:
            opponent_counts[foe.id] = 0
        elif engagement and engagement is not own_engagement and engagement.stands_alone(foe.id):
            opponent_counts[foe.id] = len(engagement.many)
    return opponent_counts


def where_needed(fight: Melee, fighter: Fighter) -> Join:
    """The default: help the most outnumbered ally, or set on the foe with the fewest opponents."""
    outnumbered = outnumbered_allies(fight, fighter)
    if outnumbered:
        worst = max(outnumbered, key=lambda engagement: len(engagement.many))
        return Join("beside", worst.lone)
    opponent_counts = _lone_foes(fight, fighter)
    if not opponent_counts:
        return Join("stay")
    foe_id = min(opponent_counts, key=lambda foe_id: opponent_counts[foe_id])
    # To attack together with others would cost him his position.
    if opponent_counts[foe_id] > 0 and position_of(fight.state, fighter.id):
        return Join("stay")
    return Join("against", foe_id)


def where_choices(fight: Melee, fighter: Fighter) -> list[Choice]:
    """Where a fighter can join. `join_of` reads the value of each."""
    default_label = _label(fight, where_needed(fight, fighter))
    listed = [Choice("needed", _WHERE_NEEDED, detail=default_label, deed=default_label)]
    for engagement in outnumbered_allies(fight, fighter):
        listed.append(_choice(fight, Join("beside", engagement.lone)))
    for foe_id in _lone_foes(fight, fighter):
        listed.append(_choice(fight, Join("against", foe_id)))
    listed.append(_choice(fight, Join("stay")))
    return listed


def way_into(fight: Melee, fighter: Fighter, engagement: Engagement) -> Choice | None:
    """The one of the `where_choices` that puts a fighter on his own side of this engagement."""
    for choice in where_choices(fight, fighter):
        if choice.figure in engagement.fighters:
            return choice
    return None


def value_of(join: Join) -> str:
    """The value that stands for this join among the `where_choices`."""
    return f"{join.way}:{join.fighter}" if join.fighter else join.way


def join_of(value: str, foe_ids: tuple[str, ...] = ()) -> Join:
    """Read one of the `where_choices`: `needed`, `stay`, `beside:ID` or `against:ID`."""
    way, _, fighter_id = value.partition(":")
    return Join(cast(JoinWay, way), fighter_id, foe_ids)


def _choice(fight: Melee, join: Join) -> Choice:
    shows = ("foes",) if join.way == "beside" else ()
    label = _label(fight, join)
    if not join.fighter:
        return Choice(value_of(join), label, deed=label)
    group = Text("Help") if join.way == "beside" else Text("Set on")
    return Choice(value_of(join), label, group=group, figure=join.fighter, shows=shows, deed=label)


def _label(fight: Melee, join: Join) -> Text:
    if join.way == "beside":
        return Text("Help {ally}", ally=fight.figures[join.fighter])
    if join.way == "against":
        return Text("Set on {foe}", foe=fight.figures[join.fighter])
    return Text("Stay out of it for now")


def stay_choice(fight: Melee) -> Choice:
    return _choice(fight, Join("stay"))


def undecided_ids(state: State) -> list[str]:
    """The joining fighters who have yet to say where they go."""
    return [fighter_id for fighter_id in state.joining if fighter_id not in state.joins]


def carry_out(draft: MeleeDraft) -> None:
    """Let the fighters join in roster order, once all of them have decided where."""
    fight = draft.fight
    state = fight.state
    for fighter in fight.named(state.joining):
        # One who joined before him may have set on him already.
        if engagement_of(state, fighter.id):
            continue
        join = state.joins[fighter.id]
        if not _can_go_as_chosen(fight, fighter, join):
            join = where_needed(fight, fighter)
        if join.way == "beside":
            _draw_off(draft, fighter, join)
        elif join.way == "against":
            _set_on(draft, fighter, fight.figures[join.fighter])
    state.joining = []
    state.joins = {}


def _can_go_as_chosen(fight: Melee, fighter: Fighter, join: Join) -> bool:
    """Whether the join names an aim that is still there. `needed` names none."""
    if join.way == "beside":
        outnumbered = outnumbered_allies(fight, fighter)
        return any(engagement.lone == join.fighter for engagement in outnumbered)
    if join.way == "against":
        return join.fighter in _lone_foes(fight, fighter)
    return join.way == "stay"


def _draw_off(draft: MeleeDraft, fighter: Fighter, join: Join) -> None:
    """Move some of an ally's opponents into a new engagement with the fighter."""
    ally_engagement = engagement_of(draft.fight.state, join.fighter)
    assert ally_engagement
    foe_ids = _foes_to_draw_off(ally_engagement.many, join.foes)
    draft.log(HELPS(figure=fighter, ally=draft.fight.figures[join.fighter]))
    for foe_id in foe_ids:
        engagements.withdraw(draft, foe_id)
    engagements.engage(draft, fighter.id, foe_ids)


def _foes_to_draw_off(many_ids: list[str], picked_ids: tuple[str, ...]) -> list[str]:
    """The picked foes who are still among the many, or else the last half of the many."""
    still_there = [foe_id for foe_id in many_ids if foe_id in picked_ids]
    if still_there:
        # Others may have drawn off the rest by now, and the ally has to keep one opponent.
        return still_there[: len(many_ids) - 1]
    half = len(many_ids) // 2
    return many_ids[-half:]


def _set_on(draft: MeleeDraft, fighter: Fighter, foe: Fighter) -> None:
    """Add the fighter to the foe's opponents, or open a duel if the foe is free."""
    foe_engagement = engagement_of(draft.fight.state, foe.id)
    if foe_engagement:
        draft.log(JOINS(figure=fighter, foe=foe))
        engagements.add_opponents(draft, foe_engagement, foe.id, [fighter.id])
    else:
        engagements.engage(draft, foe.id, [fighter.id])
