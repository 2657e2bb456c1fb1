"""The defender's question: his parries, or an ability in their place (M11, M33)."""

from collections.abc import Iterator

from rules.api import (
    Choice,
    ChoiceField,
    Field,
    Offer,
    Prompt,
    Saying,
    Text,
    Values,
    Viewer,
    use_ability,
)
from rules.melee import parry
from rules.melee.display import chances
from rules.melee.mechanics import checks
from rules.melee.mechanics.fighters import exchange_key, takes_defaults
from rules.melee.moves import ability
from rules.melee.state import Blow, Engagement, Fighter, Melee, MeleeDraft

UNGUARDED = Saying("melee.parry.given_up", "{figure} does not parry.", "M33")
_PARRY_NOW = Text("Parry now")


def prompts(fight: Melee, engagement: Engagement) -> Iterator[Prompt]:
    """Ask each defender for all his parries in one form (M11)."""
    blows_by_target: dict[str, list[Blow]] = {}
    for blow in parry.due(engagement):
        blows_by_target.setdefault(blow.target, []).append(blow)
    for target_id, blows in blows_by_target.items():
        yield _parry_prompt(fight, engagement, fight.figures[target_id], blows)


def _parry_prompt(
    fight: Melee, engagement: Engagement, target: Fighter, blows: list[Blow]
) -> Prompt:
    abilities = ability.offer(fight, target)

    def has_choice() -> bool:
        return not takes_defaults(fight, target) and abilities.has_uses_left()

    def fields() -> list[Field]:
        viewer = Viewer(target.mover)
        rolls = [_parry_field(fight, viewer, blow) for blow in blows]
        if not has_choice():
            return rolls
        parrying = Choice("parry", Text("Parry"), deed=_PARRY_NOW)
        action = ChoiceField("action", Text("What now"), parrying.value, lambda: [parrying])
        return [*abilities.beside(action), *rolls]

    def notes() -> list[Text]:
        roll = checks.dice_hint(target, checks.parry(fight, target))
        listed = [Text("For each blow: {roll}", roll=roll)]
        if has_choice():
            listed.append(Text("If you use an ability instead, every blow lands."))
        return listed

    def resolve(draft: MeleeDraft, values: Values) -> None:
        if "action" in values and values.text("action").startswith(Offer.PREFIX):
            declaration = abilities.declared(values.text("action"), values)
            engagement.unguarded.append(target.id)
            draft.log(UNGUARDED(figure=target))
            use_ability(abilities.reach, draft, target, declaration)
            return
        for blow in blows:
            parry.roll_parry(draft, target, blow, values.roll(blow.attacker))

    def is_routine() -> bool:
        return not abilities.sensible()

    def is_certain() -> bool:
        return is_routine() and all(_is_certain(fight, target, blow) for blow in blows)

    # The token changes with the basis, so a secret number in it would show when the GM changes it.
    open_needs = [blow.needed for blow in blows if blow.needed and not blow.needed.secret]
    return Prompt(
        "parry",
        target.mover,
        Text("{figure} parries", figure=target),
        resolve,
        fields,
        usual_fields=lambda: checks.bare_rolls(fight, [blow.attacker for blow in blows]),
        figure=target.id,
        about=exchange_key(fight, engagement),
        notes=notes,
        submit=_PARRY_NOW,
        rule="M11",
        basis=open_needs,
        acting=[blow.attacker for blow in blows],
        auto=takes_defaults(fight, target),
        certain=is_certain,
        routine=is_routine,
    )


def _is_certain(fight: Melee, target: Fighter, blow: Blow) -> bool:
    """Whether the parry holds, or fails, whatever the dice show, by all that its player knows."""
    viewer = Viewer(target.mover)
    if blow.needed is None or not chances.may_read(viewer, blow.needed):
        return False
    return checks.parry(fight, target).known_to(viewer).is_certain(blow.needed.seen_by(viewer))


def _parry_field(fight: Melee, viewer: Viewer, blow: Blow) -> Field:
    """The field for one parry. It shows need, carry and chance if the viewer may know them."""
    attacker = fight.figures[blow.attacker]
    bonus = checks.parry(fight, fight.figures[blow.target]).bonus
    if blow.needed is None or not chances.may_read(viewer, blow.needed):
        return checks.roll_field(fight, blow.attacker, attacker, bonus=bonus)
    hints: list[object] = []
    if blow.carry:
        hints.append(parry.carry_sum(blow, viewer))
    chance = chances.parry_holds(fight, viewer, blow)
    if chance:
        hints.append(Text("holds {chance}", chance=chance))
    needed = blow.needed.seen_by(viewer)
    label = Text("{attacker}: needs {needed}", attacker=attacker, needed=needed)
    hint = Text("{hints}", hints=hints) if hints else None
    return checks.roll_field(fight, blow.attacker, label, hint, bonus=bonus)
