"""The GM's tool for where a zone is drawn. It changes no border and no rule."""

from collections.abc import Iterator

from rules.api import GM, Choice, ChoiceField, Field, Prompt, Refusal, Saying, Text, Values
from rules.zones.display import map_layout
from rules.zones.mechanics import ground
from rules.zones.state import Draft, Fight

ARRANGED = Saying("zones.arranged", "The GM arranges the zones on the board.")

_SIDES = (
    Choice("stay", Text("Where it is")),
    Choice("left", Text("Left of"), shows=("beside",)),
    Choice("right", Text("Right of"), shows=("beside",)),
    Choice("above", Text("Above"), shows=("beside",)),
    Choice("below", Text("Below"), shows=("beside",)),
    Choice("automatic", Text("Lay all zones out automatically")),
)


def prompts(fight: Fight) -> Iterator[Prompt]:
    state = fight.state
    zones = ground.outer_zones(state)
    if len(zones) < 2:
        return

    def choices() -> list[Choice]:
        return ground.zone_choices(state, rings=False)

    def fields() -> list[Field]:
        return [
            ChoiceField("area", Text("Zone"), zones[-1].id, choices),
            ChoiceField("side", Text("Draw it"), "stay", lambda: _SIDES),
            ChoiceField("beside", Text("This zone"), zones[0].id, choices, conditional=True),
        ]

    def resolve(draft: Draft, values: Values) -> None:
        side = values.text("side")
        before = map_layout.of_field(state)
        if side == "automatic":
            state.arrangement = ()
        elif side != "stay":
            state.arrangement = _moved(before, values.text("area"), side, values.text("beside"))
        if map_layout.of_field(state) != before:
            draft.log(ARRANGED(), gm_only=True)

    note = Text("You can also drag a zone by its name. A narrow screen may turn the board.")
    yield Prompt(
        "place_area",
        GM,
        Text("Arrange the zones"),
        resolve,
        fields,
        notes=lambda: [note],
        submit=Text("Save"),
    )


def _moved(
    layout: list[list[str]], zone_id: str, side: str, beside_id: str
) -> tuple[tuple[str, ...], ...]:
    """Ranks are the columns of a wide screen: left and right of a zone is a rank of its own."""
    if zone_id == beside_id:
        raise Refusal(Text("Pick two different zones."), field="beside")
    ranks = [[other for other in rank if other != zone_id] for rank in layout]
    position = next(at for at, rank in enumerate(ranks) if beside_id in rank)
    rank = ranks[position]
    if side in ("left", "right"):
        ranks.insert(position + (side == "right"), [zone_id])
    elif len(rank) < map_layout.MAX_LANES:
        rank.insert(rank.index(beside_id) + (side == "below"), zone_id)
    else:
        limit = map_layout.MAX_LANES
        raise Refusal(
            Text("At most {limit} zones fit above each other.", limit=limit), field="side"
        )
    return tuple(tuple(rank) for rank in ranks if rank)
