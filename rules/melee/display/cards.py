"""A fighter at a glance, and the strip that says what each engagement is at."""

from rules.api import Card, Mark, Meter, Slot, SlotState, Text, counted
from rules.melee.flow import joining
from rules.melee.mechanics import positions
from rules.melee.mechanics.fighters import engagement_of, sheltered
from rules.melee.moves import stance
from rules.melee.sheet import CONDITION, STAMINA
from rules.melee.state import Engagement, Fighter, Melee

MAX_NAMED = 3
"""More engagements than these would not fit the strip of a phone."""


def card(fight: Melee, fighter: Fighter) -> Card:
    """The fighter's meters and, while he is in the fight, his marks and details."""
    sheet = fighter.sheet
    health = fighter.health
    meters = [
        Meter(CONDITION, health.condition, sheet.condition),
        Meter(STAMINA, health.stamina, sheet.stamina),
    ]
    if not health.condition:
        return Card(meters)
    if fighter.id in fight.state.gone:
        return Card(meters, [Mark("💨", Text("has left"))], fate=Text("got away"))
    return Card(meters, _marks(fight, fighter.id), _details(fight, fighter))


def _marks(fight: Melee, fighter_id: str) -> list[Text]:
    """What anyone can see of the fighter."""
    state = fight.state
    marks: list[Text] = []
    if fight.phase == "finished":
        return marks
    position = positions.position_of(state, fighter_id)
    if position:
        marks.append(positions.NAMES[position.kind]())
    elif fighter_id in sheltered(state):
        marks.append(Mark("☂️", Text("sheltered")))
    if positions.stands_fast(fight, fighter_id):
        marks.append(Mark("⚓", Text("stands fast")))
    if fighter_id in state.aims:
        target = fight.figures[state.aims[fighter_id]]
        marks.append(Mark("🎯", Text("aims at {figure}", figure=target)))
    if fighter_id in state.retreating:
        marks.append(Mark("👣", Text("retreating")))
    return marks


def _details(fight: Melee, fighter: Fighter) -> list[Text]:
    """What the engine shows only to those who know the fighter's values."""
    details = []
    blows_left = _blows_left(fight, fighter.id)
    if blows_left:
        details.append(counted("{count} blow left", "{count} blows left", blows_left))
    if fighter.with_players and fight.phase != "finished":
        details.append(stance.describe_split(fighter))
    return details


def _blows_left(fight: Melee, fighter_id: str) -> int:
    engagement = engagement_of(fight.state, fighter_id)
    if engagement is None or fight.phase != "running" or fighter_id in engagement.fleeing:
        return 0
    return engagement.series.get(fighter_id, 0)


def order_strip(fight: Melee) -> list[Slot]:
    """One slot for each engagement. They run side by side, so none is ever next (M8)."""
    state = fight.state
    # Those without an opponent decide first, and the engagements wait for them.
    if 0 < len(undecided := joining.undecided_ids(state)) <= MAX_NAMED:
        label = Text("No opponent: {figures}", figures=fight.named(undecided))
        return [Slot(label, "active", figures=undecided, names_them=True)]
    engagements = state.engagements
    if len(engagements) <= MAX_NAMED:
        return [_slot(fight, engagement) for engagement in engagements]
    done = [engagement for engagement in engagements if engagement.step == "done"]
    progress = Text("{done} of {count} fights done", done=len(done), count=len(engagements))
    return [Slot(progress, "active")]


def _slot(fight: Melee, engagement: Engagement) -> Slot:
    lone = fight.figures[engagement.lone]
    if not engagement.groups:
        label = Text("{figure} forms up", figure=lone)
    elif lone.id in engagement.fleeing:
        label = Text("{figure} flees", figure=lone)
    elif engagement.initiative == "lone":
        label = Text("{figure} attacks", figure=lone)
    else:
        label = Text("{figure} defends", figure=lone)
    state: SlotState = "done" if engagement.step == "done" else "active"
    return Slot(label, state, figures=[lone.id], names_them=True)
