"""The lone fighter attacks, or does something else with his initiative (M14, M16, M21)."""

from rules.api import (
    Choice,
    ChoiceField,
    Field,
    Offer,
    Prompt,
    Refusal,
    Text,
    Values,
    Viewer,
)
from rules.melee.display import chances
from rules.melee.flow import facing
from rules.melee.mechanics import checks
from rules.melee.mechanics.fighters import (
    apparent_strength,
    can_act,
    engagements_by_fighter,
    exchange_key,
    is_active,
    takes_defaults,
)
from rules.melee.moves import (
    ability,
    back_strike,
    blows,
    calls,
    leaving,
    onslaught,
    steady,
    take_over,
)
from rules.melee.moves.base import PINNED, Manoeuvre, Turn
from rules.melee.state import Engagement, Fighter, Group, Melee, MeleeDraft

MANOEUVRE_SETS = (
    calls.MANOEUVRES,
    take_over.MANOEUVRES,
    back_strike.MANOEUVRES,
    leaving.MANOEUVRES,
)

_STRIKE_PREFIX = "strike:"
"""The action for a blow is this prefix and the target's id. Others are abilities or manoeuvres."""
_STRIKE_AT = Text("Strike at")
_ATTACK = Text("Attack roll")
MANOEUVRES_BY_KEY = {one.key: one for listed in MANOEUVRE_SETS for one in listed.manoeuvres}


def due_groups(fight: Melee, engagement: Engagement) -> list[Group]:
    """The groups that the lone fighter's next blow may aim at."""
    front = facing.in_front(engagement)
    # A group that is all stopped does not have to be kept in check.
    if not all(can_act(fight, group.members) for group in front):
        return front
    # His blows alternate between the two groups in front of him, if there are two (M14).
    not_struck_last = [group for group in front if group.number != engagement.last_group]
    return not_struck_last or front


def legal_target_ids(fight: Melee, engagement: Engagement) -> list[str]:
    """The ids of the opponents that the lone fighter may strike at now, in roster order."""
    legal_ids = set()
    for group in due_groups(fight, engagement):
        # He strikes back at those who struck at him. If none of them can go on, any will do (M16).
        struck_ids = [member_id for member_id in group.members if member_id in engagement.struck]
        legal_ids.update(struck_ids if can_act(fight, struck_ids) else group.members)
    return [fighter_id for fighter_id in engagement.many if fighter_id in legal_ids]


def attack_prompt(fight: Melee, engagement: Engagement) -> Prompt:
    """Ask the lone fighter whom he strikes, or which manoeuvre he makes instead."""
    fighter = fight.figures[engagement.lone]
    keeps_on = bool(onslaught.target_id(fight, engagement, fighter))

    def fields() -> list[Field]:
        turn = _build_turn(fight, engagement)
        asked = _turn_fields(turn)
        if turn.has_news():
            asked = steady.updated(asked, _turn_fields(turn.now()))
        attack = blows.attack_field(fight, "attack", _ATTACK, fighter)
        attack.conditional = True
        return [*with_abilities(asked), attack]

    def usual_fields() -> list[Field]:
        """No manoeuvre is ever the default, and only manoeuvres look at other engagements."""
        action = _action_field(Turn(fight, engagement, fighter, ()))
        return [*with_abilities([action]), *checks.bare_rolls(fight, ["attack"])]

    def with_abilities(asked: list[Field]) -> list[Field]:
        action, *others = asked
        assert isinstance(action, ChoiceField)
        deciding = [action] if keeps_on else ability.beside(action, fight, fighter)
        return [*deciding, *others, *onslaught.fields(fight, engagement, fighter)]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        action = values.text("action")
        fight.state.onslaughts.pop(fighter.id, None)
        if action.startswith(_STRIKE_PREFIX):
            target = fight.figures[action.removeprefix(_STRIKE_PREFIX)]
            _strike(draft, engagement, target, values)
        elif action.startswith(Offer.PREFIX):
            declaration = ability.offer(fight, fighter).declared(action, values)
            ability.use(draft, engagement, fighter, declaration)
        else:
            MANOEUVRES_BY_KEY[action].play(draft, _build_turn(fight, engagement).now(), values)
        # One who is called into a position and does something else has said no.
        calls.decline(draft, fighter)
        if engagement.lone_blow:
            target = fight.figures[engagement.lone_blow.target]
            onslaught.note(fight, engagement, fighter, target, values)

    return Prompt(
        "attack",
        fighter.mover,
        Text("{figure} attacks", figure=fighter),
        resolve,
        fields,
        usual_fields=usual_fields,
        figure=fighter.id,
        about=exchange_key(fight, engagement),
        submit=Text("Do it"),
        rule="M14",
        auto=takes_defaults(fight, fighter),
        decided=keeps_on,
    )


def _build_turn(fight: Melee, engagement: Engagement) -> Turn:
    by_fighter = engagements_by_fighter(fight.state)
    others = []
    for other in fight.figures.values():
        other_engagement = by_fighter.get(other.id)
        if other_engagement is engagement:
            continue
        # One who is engaged stays listed even if he has just fallen; `Turn` says why.
        if other_engagement or is_active(fight, other):
            others.append((other, other_engagement))
    return Turn(fight, engagement, fight.figures[engagement.lone], others)


def _turn_fields(turn: Turn) -> list[Field]:
    fields: list[Field] = [_action_field(turn)]
    for manoeuvre_set in MANOEUVRE_SETS:
        fields += manoeuvre_set.fields(turn)
    return fields


def _action_field(turn: Turn) -> ChoiceField:
    """The choice of all that the fighter can do: a blow at each legal target, or a manoeuvre."""
    fight = turn.fight
    targets = fight.named(legal_target_ids(fight, turn.engagement))
    chosen_id = onslaught.target_id(fight, turn.engagement, turn.fighter)
    default = min(targets, key=lambda one: (one.id != chosen_id, apparent_strength(fight, one)))

    def choices() -> list[Choice]:
        listed = [_blow_choice(turn, target) for target in targets]
        for manoeuvre in MANOEUVRES_BY_KEY.values():
            listed.append(_manoeuvre_choice(turn, manoeuvre))
        return listed

    return ChoiceField(
        "action",
        _STRIKE_AT,
        _STRIKE_PREFIX + default.id,
        choices,
        explain=lambda action: _explain_illegal_target(fight, turn.engagement, action),
    )


def _blow_choice(turn: Turn, target: Fighter) -> Choice:
    chance = chances.lands(turn.fight, Viewer(turn.fighter.mover), turn.fighter, target)
    detail = Text("hits {chance}", chance=chance) if chance else None
    value = _STRIKE_PREFIX + target.id
    return Choice(
        value,
        target,
        detail=detail,
        group=blows.STRIKE,
        figure=target.id,
        shows=("attack", "keep_on"),
        deed=blows.strike_at(target),
    )


def _manoeuvre_choice(turn: Turn, manoeuvre: Manoeuvre) -> Choice:
    is_held_back = manoeuvre.needs_footwork and turn.fighter.is_pinned
    return Choice(
        manoeuvre.key,
        manoeuvre.label,
        detail=manoeuvre.detail,
        rare=True,
        closed=PINNED if is_held_back else manoeuvre.objection(turn),
        shows=manoeuvre.shows,
        deed=manoeuvre.deed or manoeuvre.label,
    )


def _explain_illegal_target(fight: Melee, engagement: Engagement, action: str) -> Refusal | None:
    """Name the rule against a blow that is not among the choices."""
    if not action.startswith(_STRIKE_PREFIX):
        return None
    target_id = action.removeprefix(_STRIKE_PREFIX)
    if target_id not in engagement.many:
        return Refusal(Text("You can strike only your own opponents."), "M16")
    if any(target_id in group.members for group in due_groups(fight, engagement)):
        return Refusal(Text("You can strike only those who have just struck at you."), "M16")
    return Refusal(Text("Your blows alternate between the two groups in front of you."), "M14")


def _strike(draft: MeleeDraft, engagement: Engagement, target: Fighter, values: Values) -> None:
    attacker = draft.fight.figures[engagement.lone]
    engagement.acted.append(attacker.id)
    engagement.exposed = True
    engagement.last_group = engagement.group_of(target.id).number
    engagement.blows.append(blows.strike(draft, attacker, target, values.roll("attack")))
