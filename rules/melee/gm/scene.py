"""The GM's scene, and optional prompts about where a fighter stands in it (M20, M25, M27)."""

from collections.abc import Iterator
from typing import cast

from rules.engine.fields import Choice, ChoiceField, ChoicesField, Field, FlagField, choices_of
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.melee.mechanics import engagements, groups, positions
from rules.melee.mechanics.fighters import active_fighters, in_roster_order, is_standing
from rules.melee.state import Fighter, Melee, MeleeDraft, Position, PositionKind
from rules.text import Refusal, Saying, Text

CHANGED = Saying("melee.scene.changed", "The GM changes the scene.", "M25")
STEPS_OUT = Saying("melee.position.left", "{figure} leaves the position.", "M27")

_THE_MANY = "many"
_SIDE_PREFIX = "side:"


def scene_fields(fight: Melee) -> list[Field]:
    state = fight.state
    return [
        FlagField("wall", Text("There is a wall"), state.wall, rule="M25"),
        FlagField("confined", Text("Confined, like a corridor"), state.confined, rule="M23"),
    ]


def set_scene(fight: Melee, values: Values) -> None:
    """Store the answers to `scene_fields`."""
    fight.state.wall = values.flag("wall")
    fight.state.confined = values.flag("confined")


def begin_fields(fight: Melee) -> list[Field]:
    """What the GM is asked when he begins the fight: the first initiative (M8), and the scene."""

    def openers() -> list[Choice]:
        choices = [Choice(_THE_MANY, Text("The many; duels roll for it"))]
        for side in fight.sides():
            choices.append(Choice(_SIDE_PREFIX + side, side))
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
        set_scene(fight, values)
        draft.log(CHANGED())

    title = Text("Wall or corridor")
    return Prompt("set_scene", GM, title, resolve, lambda: scene_fields(fight), submit=Text("Save"))


def _set_position_prompt(fight: Melee) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        kind = cast(PositionKind, values.text("position"))
        member_ids = in_roster_order(fight, values.picks("members"))
        sheltered_ids = in_roster_order(fight, values.picks("sheltered"))
        position = Position(kind, member_ids, sheltered_ids)
        positions.check_size(position)
        sides = {fighter.side for fighter in fight.named(member_ids + sheltered_ids)}
        if len(sides) > 1:
            raise Refusal(Text("Everyone in a position must be on the same side."), "M23")
        positions.cancel_calls(fight.state, member_ids)
        engagements.take_position(draft, position)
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
    """By default the players' figures hold the position, of a kind that suits their number."""
    kinds = [Choice(kind, name()) for kind, name in positions.NAMES.items()]
    fighters = active_fighters(fight)
    party_ids = [fighter.id for fighter in fighters if fighter.player]
    kind_by_size = {1: "wall", 2: "back_to_back"}
    default_kind = kind_by_size.get(len(party_ids), "circle")
    return [
        ChoiceField("position", Text("Kind of position"), default_kind, lambda: kinds),
        ChoicesField("members", Text("Who holds it"), party_ids, lambda: choices_of(fighters)),
        ChoicesField("sheltered", Text("Who shelters"), (), lambda: choices_of(fighters)),
    ]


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
