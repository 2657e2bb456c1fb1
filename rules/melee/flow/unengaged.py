"""What a fighter without an opponent does with his second: join, shoot, or use an ability."""

from collections.abc import Iterator
from dataclasses import replace

from rules.api import (
    Choice,
    ChoiceField,
    ChoicesField,
    Declaration,
    Field,
    Offer,
    Prompt,
    Refusal,
    Text,
    Values,
    choices_of,
    counted,
    use_ability,
)
from rules.melee.flow import joining
from rules.melee.mechanics.fighters import (
    PromptBatch,
    active_fighters,
    batch_by_prompt,
    engagement_of,
    engagements_by_fighter,
    sheltered,
)
from rules.melee.moves import ability, missiles
from rules.melee.state import Engagement, Fighter, Join, Melee, MeleeDraft

_MISSILE_PREFIXES = (missiles.SHOOT_PREFIX, missiles.AIM_PREFIX)


def due_ids(fight: Melee) -> list[str]:
    """Those without an opponent who have something to decide, or whom the GM has sent somewhere."""
    engaged = engagements_by_fighter(fight.state)
    due = []
    for fighter in active_fighters(fight):
        if fighter.id in engaged:
            continue
        if fighter.id in fight.state.joins or _has_something_to_do(fight, fighter):
            due.append(fighter.id)
    return due


def _has_something_to_do(fight: Melee, fighter: Fighter) -> bool:
    if fighter.is_stopped:
        return False
    if _can_join(fight, fighter) or missiles.targets(fight, fighter):
        return True
    return ability.offer(fight, fighter).sensible() is not None


def _can_join(fight: Melee, fighter: Fighter) -> bool:
    return not fighter.is_pinned and fighter.id not in sheltered(fight.state)


def prompts(fight: Melee) -> Iterator[Prompt]:
    for batch in batch_by_prompt(fight, joining.undecided_ids(fight.state)):
        yield _prompt(fight, batch)


def _prompt(fight: Melee, batch: PromptBatch) -> Prompt:
    def fields() -> list[Field]:
        if not batch.is_automatic:
            return _own_fields(fight, batch.fighters[0])
        asked: list[Field] = []
        for fighter in batch.fighters:
            is_alone = len(batch.fighters) == 1
            asked.append(_action_field(fight, fighter, fighter.id, is_alone=is_alone))
            if fighter.sheet.missile_force:
                asked.append(missiles.roll_field(fight, fighter))
        return asked

    def resolve(draft: MeleeDraft, values: Values) -> None:
        for fighter in batch.fighters:
            # An ability that has just been used may have felled him.
            if fighter.id in fight.state.joining:
                _carry_out(draft, fighter, values, takes_defaults=batch.is_automatic)

    title = counted(
        "Where does {figures} join the fight?",
        "Where do {figures} join the fight?",
        len(batch.fighters),
        figures=batch.fighters,
    )
    if any(_has_other_means(fighter) for fighter in batch.fighters):
        title = Text("No opponent: {figures}", figures=batch.fighters)
    return Prompt(
        "join",
        batch.seat,
        title,
        resolve,
        fields,
        figure=batch.figure_id,
        about=str(fight.clock),
        submit=Text("Into the fight"),
        rule="M20",
        auto=batch.is_automatic,
    )


def _has_other_means(fighter: Fighter) -> bool:
    return bool(fighter.abilities or fighter.sheet.missile_force)


def _own_fields(fight: Melee, fighter: Fighter) -> list[Field]:
    """Only a fighter who is asked on his own can pick an ability, or whom to draw off."""
    # Abilities are always in a field called `action`.
    name = "action" if _has_other_means(fighter) else fighter.id
    action = _action_field(fight, fighter, name, is_alone=True)
    asked: list[Field] = [action]
    if fighter.ability_used_in < fight.clock:
        asked = ability.beside(action, fight, fighter)
    if fighter.sheet.missile_force:
        asked.append(missiles.roll_field(fight, fighter))
    if outnumbered := joining.outnumbered_allies(fight, fighter):
        asked.append(_draw_off_field(fight, outnumbered))
    return asked


def _action_field(fight: Melee, fighter: Fighter, name: str, *, is_alone: bool) -> ChoiceField:
    can_join = _can_join(fight, fighter)
    can_shoot = fighter.ability_used_in < fight.clock

    def choices() -> list[Choice]:
        listed = missiles.choices(fight, fighter) if can_shoot else []
        listed += (
            joining.where_choices(fight, fighter) if can_join else [joining.stay_choice(fight)]
        )
        # A button that sends several cannot say what just one of them does.
        return listed if is_alone else [replace(choice, deed=None) for choice in listed]

    default = missiles.default_action(fight, fighter) if can_shoot else None
    return ChoiceField(name, fighter, default or ("needed" if can_join else "stay"), choices)


def _carry_out(
    draft: MeleeDraft, fighter: Fighter, values: Values, *, takes_defaults: bool
) -> None:
    fight = draft.fight
    state = fight.state
    action = values.text("action" if "action" in values else fighter.id)
    abilities = ability.offer(fight, fighter)
    declaration: Declaration | None = None
    if action.startswith(Offer.PREFIX):
        declaration = abilities.declared(action, values)
    elif takes_defaults and not values.is_edited(fighter.id) and (value := abilities.sensible()):
        declaration = abilities.declared_by_default(value)

    if declaration is None and not action.startswith(_MISSILE_PREFIXES):
        foe_ids = tuple(values.picks("foes")) if "foes" in values else ()
        state.joins[fighter.id] = joining.join_of(action, foe_ids)
        _check_drawn_off(fight, state.joins[fighter.id])
        state.aims.pop(fighter.id, None)
        return

    state.joins[fighter.id] = Join("stay")
    # A shot, too, leaves no time for an ability in this second.
    fighter.ability_used_in = fight.clock
    if declaration:
        state.aims.pop(fighter.id, None)
        use_ability(abilities.reach, draft, fighter, declaration)
    else:
        missiles.carry_out(draft, fighter, action, values)


def _draw_off_field(fight: Melee, outnumbered: list[Engagement]) -> ChoicesField:
    foes = []
    for engagement in outnumbered:
        foes += fight.named(engagement.many)
    return ChoicesField(
        "foes",
        Text("Whom to draw off"),
        (),
        lambda: choices_of(foes),
        help=Text("With nobody picked: half of them."),
        conditional=True,
    )


def _check_drawn_off(fight: Melee, join: Join) -> None:
    """Refuse to draw off foes who are not that ally's opponents, or who are all of them."""
    if join.way != "beside":
        return
    ally_engagement = engagement_of(fight.state, join.fighter)
    if ally_engagement and not set(join.foes) < set(ally_engagement.many):
        raise Refusal(Text("Draw off some of that ally's opponents, but not all."), "M20", "foes")
