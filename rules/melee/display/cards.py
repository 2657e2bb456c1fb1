"""A fighter at a glance, and the strip that says what each engagement is at."""

from rules.engine.contract import Card, Meter, Slot
from rules.melee.mechanics import positions
from rules.melee.mechanics.fighters import engagement_of, sheltered
from rules.melee.moves import stance
from rules.melee.sheet import CONDITION, STAMINA
from rules.melee.state import Engagement, Fighter, Melee
from rules.text import Text, counted

MAX_NAMED = 3
"""More engagements than these would not fit the strip of a phone."""


def card(fight: Melee, fighter: Fighter) -> Card:
    sheet, health = fighter.sheet, fighter.health
    meters = [
        Meter(CONDITION, health.condition, sheet.condition),
        Meter(STAMINA, health.stamina, sheet.stamina),
    ]
    if not health.condition:
        return Card(meters)
    if fighter.id in fight.state.gone:
        return Card(meters, [Text("has left")])
    engagement = engagement_of(fight.state, fighter.id)
    left = engagement.series.get(fighter.id) if engagement else None
    details = [counted("{count} blow left", "{count} blows left", left)] if left else []
    if fighter.with_players:
        details.append(stance.describe_split(fighter))
    return Card(meters, _marks(fight, fighter.id), details)


def _marks(fight: Melee, fighter: str) -> list[Text]:
    state, marks = fight.state, []
    if position := positions.position_of(state, fighter):
        marks.append(positions.NAMES[position.kind]())
    elif fighter in sheltered(state):
        marks.append(Text("sheltered"))
    if positions.stands_fast(fight, fighter):
        marks.append(Text("stands fast"))
    if fighter in state.retreating:
        marks.append(Text("retreating"))
    return marks


def order_strip(fight: Melee) -> list[Slot]:
    """Engagements run side by side, so nobody is next: each is at work or done."""
    engagements = fight.state.engagements
    if len(engagements) <= MAX_NAMED:
        return [_slot(fight, engagement) for engagement in engagements]
    done = sum(engagement.step == "done" for engagement in engagements)
    progress = Text("{done} of {count} engagements done", done=done, count=len(engagements))
    return [Slot(progress, "active")]


def _slot(fight: Melee, engagement: Engagement) -> Slot:
    lone = fight.figures[engagement.lone]
    if not engagement.groups:
        label = Text("{figure} forms up", figure=lone)
    elif engagement.initiative == "lone":
        label = Text("{figure} attacks", figure=lone)
    else:
        label = Text("{figure} defends", figure=lone)
    return Slot(label, "done" if engagement.step == "done" else "active")
