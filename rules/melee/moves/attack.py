"""The lone fighter attacks, or does something else with his initiative (M14, M16, M21)."""

from rules.engine.contract import Meter
from rules.engine.fields import Choice, ChoiceField, Field
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.engine.views import health_band
from rules.figures import PUBLIC, Viewer
from rules.melee.display import chances
from rules.melee.flow import facing
from rules.melee.mechanics.fighters import (
    engagements_by_fighter,
    exchange_key,
    is_active,
    plays_itself,
)
from rules.melee.moves import back_strike, blows, calls, leaving, take_over
from rules.melee.moves.base import Manoeuvre, Turn
from rules.melee.sheet import CONDITION
from rules.melee.state import Engagement, Fighter, Group, Melee, MeleeDraft
from rules.text import Refusal, Text

MANOEUVRE_SETS = (
    calls.MANOEUVRES,
    take_over.MANOEUVRES,
    back_strike.MANOEUVRES,
    leaving.MANOEUVRES,
)
MANOEUVRES_BY_KEY = {move.key: move for topic in MANOEUVRE_SETS for move in topic.manoeuvres}

_STRIKE = "strike:"
_STRIKE_AT = Text("Strike at")
_ATTACK = Text("Attack roll")


def due_groups(engagement: Engagement) -> list[Group]:
    """His blows alternate between the two groups in front of him."""
    front = facing.in_front(engagement)
    return [group for group in front if group.number != engagement.last_group] or front


def legal_target_ids(engagement: Engagement) -> list[str]:
    """Those who struck at him; in a group where none did, any member."""
    legal = set()
    for group in due_groups(engagement):
        legal.update([one for one in group.members if one in engagement.struck] or group.members)
    return [one for one in engagement.many if one in legal]


def attack_prompt(fight: Melee, engagement: Engagement) -> Prompt:
    fighter = fight.figures[engagement.lone]

    def fields() -> list[Field]:
        turn = _turn(fight, engagement)
        attack = blows.attack_field(fight, "attack", _ATTACK, fighter)
        attack.conditional = True
        return [
            _action_field(turn),
            *(field for topic in MANOEUVRE_SETS for field in topic.fields(turn)),
            attack,
        ]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        action = values.text("action")
        if action.startswith(_STRIKE):
            _strike(draft, engagement, fight.figures[action.removeprefix(_STRIKE)], values)
        else:
            MANOEUVRES_BY_KEY[action].play(draft, _turn(fight, engagement), values)
        calls.decline(draft, fighter)

    return Prompt(
        "attack",
        fighter.mover,
        Text("{figure} attacks", figure=fighter),
        resolve,
        fields,
        figure=fighter.id,
        about=exchange_key(fight, engagement),
        submit=Text("Do it"),
        rule="M14",
        auto=plays_itself(fight, fighter),
    )


def _turn(fight: Melee, engagement: Engagement) -> Turn:
    where = engagements_by_fighter(fight.state)
    others = [
        (one, theirs)
        for one in fight.figures.values()
        if (theirs := where.get(one.id)) is not engagement and (theirs or is_active(fight, one))
    ]
    return Turn(fight, engagement, fight.figures[engagement.lone], others)


def _action_field(turn: Turn) -> ChoiceField:
    """One choice of all that he can do: a blow at each legal target, and the rarer moves."""
    fight, engagement = turn.fight, turn.engagement
    legal = fight.named(legal_target_ids(engagement))

    def blow(target: Fighter) -> Choice:
        chance = chances.lands(fight, Viewer(turn.fighter.mover), turn.fighter, target)
        detail = Text("hits {chance}", chance=chance) if chance else None
        value = _STRIKE + target.id
        return Choice(value, target, detail=detail, figure=target.id, shows=("attack",))

    def rarer(move: Manoeuvre) -> Choice:
        closed = move.objection(turn)
        return Choice(
            move.key, move.label, detail=move.detail, rare=True, closed=closed, shows=move.shows
        )

    return ChoiceField(
        "action",
        _STRIKE_AT,
        _STRIKE + min(legal, key=lambda one: _apparent_strength(fight, one)).id,
        lambda: [*map(blow, legal), *map(rarer, MANOEUVRES_BY_KEY.values())],
        explain=lambda action: _why_not(engagement, action),
    )


def _apparent_strength(fight: Melee, fighter: Fighter) -> tuple[int, int]:
    """As far as players can tell, so that the default target betrays nothing."""
    disclosure = fight.disclosure(fighter, PUBLIC)
    if disclosure == "none":
        return 2, 0
    band = health_band(Meter(CONDITION, fighter.health.condition, fighter.sheet.condition))
    return band, fighter.health.condition if disclosure == "exact" else 0


def _why_not(engagement: Engagement, action: str) -> Refusal | None:
    if not action.startswith(_STRIKE):
        return None
    target = action.removeprefix(_STRIKE)
    if target not in engagement.many:
        return Refusal(Text("You can strike only your own opponents."), "M16")
    if any(target in group.members for group in due_groups(engagement)):
        return Refusal(Text("You can strike only those who have just struck at you."), "M16")
    return Refusal(Text("Your blows alternate between the two groups in front of you."), "M14")


def _strike(draft: MeleeDraft, engagement: Engagement, target: Fighter, values: Values) -> None:
    attacker = draft.fight.figures[engagement.lone]
    engagement.acted.append(attacker.id)
    engagement.exposed = True
    engagement.last_group = next(
        one.number for one in engagement.groups if target.id in one.members
    )
    engagement.blows.append(blows.strike(draft, attacker, target, values.roll("attack")))
