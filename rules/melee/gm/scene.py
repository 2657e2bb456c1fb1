"""The GM's scene, and optional prompts about where a fighter stands in it (M20, M25, M27)."""

from collections.abc import Iterator
from typing import cast

from rules.api import (
    GM,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    changes,
    choices_of,
)
from rules.melee.gm.forms import is_untouched
from rules.melee.mechanics import engagements, groups, positions
from rules.melee.mechanics.fighters import active_fighters, in_roster_order, is_active, is_standing
from rules.melee.state import Fighter, Melee, MeleeDraft, Position, PositionKind

CHANGED = Saying("melee.scene.changed", "The GM changes the scene.", "M25")
STEPS_OUT = Saying("melee.position.left", "{figure} leaves the position.", "M27")

_THE_MANY = "many"
_NO_POSITION = "none"
_SIDE_PREFIX = "side:"
_DISTANCES = (
    Choice("near", Text("Near")),
    Choice("middle", Text("Middling")),
    Choice("far", Text("Far")),
)


def scene_fields(fight: Melee) -> list[Field]:
    state = fight.state
    fields: list[Field] = [
        FlagField("wall", Text("There is a wall"), state.wall, rule="M25"),
        FlagField("confined", Text("Confined, like a corridor"), state.confined, rule="M23"),
    ]
    if any(fighter.sheet.missile_force for fighter in fight.figures.values()):
        label = Text("Range of shots")
        fields.append(
            ChoiceField("distance", label, state.distance, lambda: _DISTANCES, rule="M36")
        )
    return fields


def set_scene(fight: Melee, values: Values) -> None:
    """Store the answers to `scene_fields`."""
    fight.state.wall = values.flag("wall")
    fight.state.confined = values.flag("confined")
    if "distance" in values:
        fight.state.distance = values["distance"]


def begin_fields(fight: Melee) -> list[Field]:
    """What the GM is asked when he begins the fight: the first initiative (M8), and the scene."""

    def openers() -> list[Choice]:
        choices = [Choice(_THE_MANY, Text("The many; duels roll for it"))]
        for side in fight.sides():
            choices.append(Choice(_SIDE_PREFIX + side, fight.side_label(side)))
        return choices

    first = ChoiceField("initiative", Text("First initiative"), _THE_MANY, openers, rule="M8")
    return [first, *scene_fields(fight)]


def begin(fight: Melee, values: Values) -> None:
    """Store the answers to `begin_fields`."""
    opener = values.text("initiative")
    fight.state.opener = None if opener == _THE_MANY else opener.removeprefix(_SIDE_PREFIX)
    set_scene(fight, values)


def prompts(fight: Melee) -> Iterator[Prompt]:
    """The optional prompts about the scene, positions and hiding."""
    yield _scene_prompt(fight)
    if active_fighters(fight):
        yield _set_position_prompt(fight)
    for position in fight.state.positions:
        for fighter in fight.named(position.members + position.sheltered):
            yield _leave_position_prompt(fight, fighter)
    for fighter in fight.figures.values():
        if fighter.hidden and fighter.seat and is_standing(fight, fighter):
            yield _come_out_prompt(fighter)


def _scene_prompt(fight: Melee) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        if is_untouched(scene_fields(fight), values):
            return
        changes.log(draft, CHANGED(), changes.asked_for(scene_fields(fight), values))
        set_scene(fight, values)

    title = Text("Wall, corridor and range")
    return Prompt(
        "set_scene",
        GM,
        title,
        resolve,
        lambda: scene_fields(fight),
        submit=Text("Save"),
        place="scene",
    )


def _set_position_prompt(fight: Melee) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        if is_untouched(_position_fields(fight), values):
            return
        if values.text("position") == _NO_POSITION:
            _dissolve_positions(draft, values.picks("members"))
        else:
            _set_position(draft, values)
        groups.give_all_places_at_once(fight)

    return Prompt(
        "set_position",
        GM,
        Text("Set a position"),
        resolve,
        lambda: _position_fields(fight),
        notes=lambda: [Text("It holds at once, without conditions or checks.")],
        rule="M27",
    )


def _position_fields(fight: Melee) -> list[Field]:
    """The form opens with the position that was taken last. Without one, it picks the party."""
    kinds = [Choice(_NO_POSITION, Text("No position"))]
    kinds += [Choice(kind, name()) for kind, name in positions.NAMES.items()]
    kind = _NO_POSITION
    member_ids = [fighter.id for fighter in active_fighters(fight) if fighter.player]
    sheltered_ids: list[str] = []
    if fight.state.positions:
        latest = fight.state.positions[-1]
        kind = latest.kind
        member_ids = _still_active(fight, latest.members)
        sheltered_ids = _still_active(fight, latest.sheltered)
    fighters = choices_of(active_fighters(fight))
    return [
        ChoiceField("position", Text("Kind of position"), kind, lambda: kinds),
        ChoicesField("members", Text("Who holds it"), member_ids, lambda: fighters),
        ChoicesField("sheltered", Text("Who shelters"), sheltered_ids, lambda: fighters),
    ]


def _still_active(fight: Melee, fighter_ids: list[str]) -> list[str]:
    """Leave out those who have just fallen. They stay in their position until the second ends."""
    return [fighter.id for fighter in fight.named(fighter_ids) if is_active(fight, fighter)]


def _set_position(draft: MeleeDraft, values: Values) -> None:
    fight = draft.fight
    kind = cast(PositionKind, values.text("position"))
    member_ids = in_roster_order(fight, values.picks("members"))
    sheltered_ids = in_roster_order(fight, values.picks("sheltered"))
    position = Position(kind, member_ids, sheltered_ids)
    positions.check_size(position)
    sides = {fighter.side for fighter in fight.named(member_ids + sheltered_ids)}
    if len(sides) > 1:
        raise Refusal(Text("Everyone in a position must be on the same side."), "M23")
    positions.cancel_calls(draft, position)
    engagements.take_position(draft, position)


def _dissolve_positions(draft: MeleeDraft, member_ids: list[str]) -> None:
    """Dissolve every position that one of these fighters holds."""
    held = [one for one in draft.fight.state.positions if set(one.members) & set(member_ids)]
    if not held:
        raise Refusal(Text("Choose a kind of position."), "M27", "position")
    for position in held:
        positions.dissolve(draft, position)


def _leave_position_prompt(fight: Melee, fighter: Fighter) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        draft.log(STEPS_OUT(figure=fighter))
        positions.leave(draft, fighter.id)
        # The limit of the members who stay may change too (M27).
        groups.give_all_places_at_once(fight)

    title = Text("Leave the position")
    return Prompt(
        "leave_position", fighter.mover, title, resolve, figure=fighter.id, place="figure"
    )


def _come_out_prompt(fighter: Fighter) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        draft.reveal(fighter)

    title = Text("Come out of hiding and join")
    return Prompt("come_out", fighter.mover, title, resolve, figure=fighter.id, place="panel")
