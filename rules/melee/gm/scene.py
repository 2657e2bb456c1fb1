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


def scene_fields(fight: Melee) -> list[Field]:
    state = fight.state
    return [
        FlagField("wall", Text("There is a wall"), state.wall, rule="M25"),
        FlagField("confined", Text("Confined, like a corridor"), state.confined, rule="M23"),
    ]


def set_scene(fight: Melee, values: Values) -> None:
    fight.state.wall, fight.state.confined = values.flag("wall"), values.flag("confined")


def begin_fields(fight: Melee) -> list[Field]:
    def openers() -> list[Choice]:
        usual = Choice(_THE_MANY, Text("The many; duels roll for it"))
        return [usual, *(Choice(f"side:{side}", side) for side in fight.sides())]

    first = ChoiceField("initiative", Text("First initiative"), _THE_MANY, openers, rule="M8")
    return [first, *scene_fields(fight)]


def begin(fight: Melee, values: Values) -> None:
    opener = values.text("initiative")
    fight.state.opener = None if opener == _THE_MANY else opener.removeprefix("side:")
    set_scene(fight, values)


def prompts(fight: Melee) -> Iterator[Prompt]:
    yield _scene(fight)
    if active_fighters(fight):
        yield _set_position(fight)
    for position in fight.state.positions:
        for one in fight.named(position.members + position.sheltered):
            yield _leave_position(fight, one)
    for one in fight.figures.values():
        if one.hidden and one.seat and is_standing(fight, one):
            yield _come_out(one)


def _scene(fight: Melee) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        set_scene(fight, values)
        draft.log(CHANGED())

    title = Text("Wall or corridor")
    return Prompt("set_scene", GM, title, resolve, lambda: scene_fields(fight), submit=Text("Save"))


def _set_position(fight: Melee) -> Prompt:
    def fields() -> list[Field]:
        kinds = [Choice(kind, name()) for kind, name in positions.NAMES.items()]
        fighters = active_fighters(fight)
        party = [one.id for one in fighters if one.player]
        usual = {1: "wall", 2: "back_to_back"}.get(len(party), "circle")
        return [
            ChoiceField("position", Text("Kind of position"), usual, lambda: kinds),
            ChoicesField("members", Text("Who holds it"), party, lambda: choices_of(fighters)),
            ChoicesField("sheltered", Text("Who shelters"), (), lambda: choices_of(fighters)),
        ]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        members, inside = (
            in_roster_order(fight, values.picks(name)) for name in ("members", "sheltered")
        )
        position = Position(cast(PositionKind, values.text("position")), members, inside)
        positions.check_size(position)
        if len({one.side for one in fight.named(members + inside)}) > 1:
            raise Refusal(Text("Everyone in a position must be on the same side."), "M23")
        calls = fight.state.calls
        fight.state.calls = [one for one in calls if not set(one.position.members) & set(members)]
        engagements.take_position(draft, position)

    return Prompt(
        "set_position",
        GM,
        Text("Set a position"),
        resolve,
        fields,
        notes=lambda: [Text("It holds at once, without conditions or checks.")],
        rule="M27",
    )


def _leave_position(fight: Melee, fighter: Fighter) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        draft.log(STEPS_OUT(figure=fighter))
        positions.leave(draft, fighter.id)
        groups.give_all_places(fight)

    title = Text("Leave the position")
    return Prompt(
        "leave_position", fighter.mover, title, resolve, figure=fighter.id, place="figure"
    )


def _come_out(fighter: Fighter) -> Prompt:
    def resolve(draft: MeleeDraft, values: Values) -> None:
        draft.reveal(fighter)

    title = Text("Come out of hiding and join")
    return Prompt("come_out", fighter.mover, title, resolve, figure=fighter.id, place="panel")
