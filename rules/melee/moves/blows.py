"""Rolling blows, and who strikes besides the lone fighter (M9, M13, M15, M18)."""

from collections.abc import Iterator

from rules.api import (
    Check,
    Choice,
    ChoiceField,
    Field,
    Offer,
    Prompt,
    Roll,
    RollField,
    Saying,
    Text,
    Values,
    effects,
)
from rules.melee.display import chances
from rules.melee.flow import facing
from rules.melee.mechanics import checks
from rules.melee.mechanics.fighters import PromptBatch, batch_by_prompt, exchange_key
from rules.melee.mechanics.positions import has_covered_back
from rules.melee.moves import ability, onslaught
from rules.melee.moves.base import PINNED
from rules.melee.state import Blow, Engagement, Fighter, Melee, MeleeDraft

STRIKES = Saying("melee.blow.strikes", "{attacker} strikes at {target}.", "M9")
FROM_BEHIND = Saying("melee.blow.behind", "{attacker} strikes {target} from behind.", "M15")
MISSES = Saying("melee.blow.misses", "{attacker} misses {target}.", "M9")
ATTACK = Saying("melee.working.attack", "Attack {check}")
FALLS_SHORT = Saying("melee.working.miss", "Attack {check}, below {threshold}")
BREAKS_AWAY = Saying("melee.blow.breaks_away", "{figure} breaks away.", "M18")

STRIKE = Text("Strike")
_FLEE = Text("Flee")


def attack_field(fight: Melee, name: str, label: object, attacker: Fighter) -> RollField:
    """The field for an attack roll, with the chance to be on target if that may be shown."""
    check = checks.attack(fight, attacker)
    hint = checks.dice_hint(attacker, check)
    chance = chances.on_target(fight, attacker)
    if chance:
        hint = Text("{roll} · on target {chance}", roll=hint, chance=chance)
    return checks.roll_field(fight, name, label, hint, bonus=check.bonus)


def strike(
    draft: MeleeDraft, attacker: Fighter, target: Fighter, roll: Roll, *, parryable: bool = True
) -> Blow:
    """Turn an attack roll into a blow, and log it. The caller stores the blow."""
    fight = draft.fight
    check = checks.attack(fight, attacker).rolled(draft.roll_effect)
    attack = checks.result_of(fight, attacker, check, roll)
    on_target = attack.total >= fight.options.hit_threshold
    blow = Blow(attacker.id, target.id, attack, attacker.sheet.force, on_target, parryable)
    if target.is_stopped:
        blow.parryable = False
    if attacker.conditions:
        blow.damage_effects = effects.rolled(effects.on(attacker, "damage"), draft.roll_effect)
    if not draft.silent:
        _log_blow(draft, blow, check, roll, STRIKES if parryable else FROM_BEHIND)
    return blow


def _log_blow(draft: MeleeDraft, blow: Blow, check: Check, roll: Roll, saying: Saying) -> None:
    options = draft.fight.options
    attacker = draft.fight.figures[blow.attacker]
    target = draft.fight.figures[blow.target]
    rolled = checks.working(check, roll)
    # Where the GM says which blows are on target, no blow is a miss before he has spoken.
    if blow.on_target or options.typed_hits:
        working = ATTACK(check=rolled)
    else:
        saying = MISSES
        working = FALLS_SHORT(check=rolled, threshold=options.hit_threshold)
    draft.log(saying(attacker=attacker, target=target), working, uses=[attacker])


def due_striker_ids(fight: Melee, engagement: Engagement) -> list[str]:
    """The ids of those among the many who have yet to strike in this second, in roster order."""
    entitled_ids = striker_ids(fight, engagement)
    if not entitled_ids:
        return []
    strikers = [fighter_id for fighter_id in engagement.many if fighter_id in entitled_ids]
    return [fighter_id for fighter_id in strikers if not has_acted(fight, engagement, fighter_id)]


def has_acted(fight: Melee, engagement: Engagement, fighter_id: str) -> bool:
    """In this second. He may have shot, aimed or cast before a foe has reached him (M34)."""
    is_spent = fight.figures[fighter_id].ability_used_in == fight.clock
    return is_spent or fighter_id in engagement.acted


def striker_ids(fight: Melee, engagement: Engagement) -> set[str]:
    """The ids of all among the many who get a blow in this second."""
    if engagement.initiative == "many":
        return {fighter_id for fighter_id, blows_left in engagement.series.items() if blows_left}
    # Each opponent with a place gets a parting blow at one who flees (M18).
    if engagement.lone in engagement.fleeing and fight.options.parting_blows:
        return set(engagement.places)
    # While he carries on his series, the place-holders of the groups at his back strike (M15).
    behind_ids: set[str] = set()
    if engagement.exposed and len(engagement.groups) > facing.IN_FRONT:
        for group in facing.at_back(engagement):
            behind_ids.update(group.members)
    return behind_ids.intersection(engagement.places)


def prompts(fight: Melee, engagement: Engagement) -> Iterator[Prompt]:
    """Ask those of the many who are due for their attack rolls."""
    for batch in batch_by_prompt(fight, due_striker_ids(fight, engagement)):
        yield _blows_prompt(fight, engagement, batch)


def _blows_prompt(fight: Melee, engagement: Engagement, batch: PromptBatch) -> Prompt:
    lone = fight.figures[engagement.lone]
    first = batch.fighters[0]
    keeps_on = not batch.is_automatic and bool(onslaught.target_id(fight, engagement, first))

    def fields() -> list[Field]:
        asked: list[Field] = []
        # One of the many can flee instead of attacking, if he is asked on his own (M18).
        if engagement.initiative == "many" and not batch.is_automatic:
            action = _strike_or_flee_field(first, lone)
            asked += [action] if keeps_on else ability.beside(action, fight, first)
            asked += onslaught.fields(fight, engagement, first)
        for fighter in batch.fighters:
            asked.append(attack_field(fight, fighter.id, fighter, fighter))
        return asked

    def usual_fields() -> list[Field]:
        if batch.is_automatic:
            return checks.bare_rolls(fight, [fighter.id for fighter in batch.fighters])
        return fields()

    def resolve(draft: MeleeDraft, values: Values) -> None:
        action = values.text("action") if "action" in values else "strike"
        fight.state.onslaughts.pop(first.id, None)
        if action == "flee":
            engagement.acted.append(batch.figure_id)
            engagement.fleeing.append(batch.figure_id)
            draft.log(BREAKS_AWAY(figure=fight.figures[batch.figure_id]))
        elif action.startswith(Offer.PREFIX):
            declaration = ability.offer(fight, first).declared(action, values)
            ability.use(draft, engagement, first, declaration)
        else:
            _strike_all(draft, engagement, batch, values)
            onslaught.note(fight, engagement, first, lone, values)

    return Prompt(
        "blows",
        batch.seat,
        Text("Attack on {figure}", figure=lone),
        resolve,
        fields,
        usual_fields=usual_fields,
        figure=batch.figure_id,
        about=exchange_key(fight, engagement),
        acting=[fighter.id for fighter in batch.fighters],
        submit=strike_at(lone),
        rule="M9",
        auto=batch.is_automatic,
        decided=keeps_on,
    )


def _strike_all(
    draft: MeleeDraft, engagement: Engagement, batch: PromptBatch, values: Values
) -> None:
    """Those who play themselves use a fitting ability instead, unless their roll was typed."""
    fight = draft.fight
    lone = fight.figures[engagement.lone]
    parryable = lone_can_parry(fight, engagement)
    may_choose = batch.is_automatic and engagement.initiative == "many"
    for fighter in batch.fighters:
        # An ability that has just been used may have felled either of them.
        if fighter.id not in engagement.many or engagement not in fight.state.engagements:
            continue
        if may_choose and fighter.abilities and not values.typed(fighter.id):
            abilities = ability.offer(fight, fighter)
            if value := abilities.sensible():
                ability.use(draft, engagement, fighter, abilities.declared_by_default(value))
                continue
        engagement.acted.append(fighter.id)
        blow = strike(draft, fighter, lone, values.roll(fighter.id), parryable=parryable)
        engagement.blows.append(blow)


def strike_at(target: Fighter) -> Text:
    return Text("Strike {figure}", figure=target)


def _strike_or_flee_field(fighter: Fighter, lone: Fighter) -> ChoiceField:
    away = Text("Your allies cover you; you leave the fight.")
    closed = PINNED if fighter.is_pinned else None
    actions = [
        Choice("strike", STRIKE, figure=lone.id, shows=("keep_on",), deed=strike_at(lone)),
        Choice("flee", _FLEE, detail=away, rare=True, closed=closed, deed=_FLEE),
    ]
    return ChoiceField("action", Text("What now"), "strike", lambda: actions)


def is_on_guard(fight: Melee, engagement: Engagement, fighter_id: str) -> bool:
    """Whether he parries at all in this second, wherever the blows come from."""
    return fighter_id not in engagement.unguarded and not fight.figures[fighter_id].is_stopped


def lone_can_parry(fight: Melee, engagement: Engagement) -> bool:
    """Whether the blows of the many come from where the lone fighter can parry them."""
    if engagement.initiative == "many":
        return True
    if engagement.lone in engagement.fleeing:
        return False
    # These blows come from the groups at his back (M15).
    return has_covered_back(fight, engagement.lone)
