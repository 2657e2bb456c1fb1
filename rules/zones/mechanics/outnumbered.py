"""Group formation inside a zone fight: who has a place round one figure (Z32).

The outnumbered figure is called the lone one. Those who attack it in melee are its foes.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.api import (
    GM,
    PUBLIC,
    Contender,
    Field,
    Modifier,
    Prompt,
    Refusal,
    Roll,
    Saying,
    Text,
    Values,
    Viewer,
    group_chances,
    grouping,
    what_is_better,
)
from rules.zones.mechanics import checks
from rules.zones.mechanics.standing import viewer_for
from rules.zones.state import Draft, Engagement, Fight, Figure, Order

MAX_UNKNOWN = 3
"""The most checks that are open at once: those of the figure and of its first two foes."""

FORMS_UP = Saying("zones.forms_up", "{figure} makes a formation check: {total}.", "Z32")
FORMS_UP_UNSEEN = Saying("zones.forms_up_unseen", "{figure} makes a formation check.", "Z32")
RESULT = Saying("zones.formation_sum", "{sum}")
NO_PLACE = Saying(
    "zones.no_place", "{figure} finds no place against {foe} and keeps the action.", "Z32"
)

_NO_PLACE = Text("There is no place left to strike that foe from.")


class Formation(NamedTuple):
    """How the foes stand round a lone figure. `groups` and `places` hold positions in `foe_ids`."""

    foe_ids: list[str]
    groups: list[list[int]]
    places: list[int]

    def group_of(self, foe_id: str) -> list[str]:
        """Return the ids of all in this foe's group; none if it is in no group."""
        for group in self.groups:
            member_ids = [self.foe_ids[position] for position in group]
            if foe_id in member_ids:
                return member_ids
        return []


def engaged_with(fight: Fight, lone_id: str, joining_id: str = "") -> list[str]:
    """Return the ids of the foes, with one that is joining, in roster order, which settles ties."""
    foe_ids = []
    for figure_id in fight.figures:
        if figure_id == joining_id or fight.state.engaged.get(figure_id) == lone_id:
            foe_ids.append(figure_id)
    return foe_ids


def formation(
    fight: Fight, lone_id: str, joining_id: str = "", size: grouping.Weapon = "normal"
) -> Formation | None:
    """Work out the groups round a figure. None until the checks are in.

    With `joining_id`, that figure counts among the foes, with a weapon of this `size`.
    """
    engagement = fight.state.presses.get(lone_id)
    if engagement is None or lone_id not in engagement.results:
        return None
    results = engagement.results
    foe_ids = [foe_id for foe_id in engaged_with(fight, lone_id, joining_id) if foe_id in results]
    if len(foe_ids) < 2 or (joining_id and joining_id not in foe_ids):
        return None
    groups = grouping.form_groups([results[foe_id] for foe_id in foe_ids], results[lone_id])
    sizes = [engagement.sizes.get(foe_id, "normal") for foe_id in foe_ids]
    if joining_id:
        sizes[foe_ids.index(joining_id)] = size
    limit = fight.options.places
    # Whoever has struck this round keeps that place, even from a better foe who came later.
    places = [position for position, foe_id in enumerate(foe_ids) if foe_id in engagement.struck]
    room = _room_left(engagement, limit)
    for position in grouping.take_places(groups, sizes, limit):
        group = next(group for group in groups if position in group)
        group_is_full = sum(member in places for member in group) >= grouping.PLACES_PER_GROUP
        needed = grouping.ROOM_TAKEN[sizes[position]]
        if position not in places and not group_is_full and needed <= room:
            places.append(position)
            room -= needed
    return Formation(foe_ids, groups, places)


def _room_left(engagement: Engagement, limit: int) -> int:
    """Measure the room that the attacks already made this round have left (Z32)."""
    taken = sum(grouping.ROOM_TAKEN[size] for size in engagement.struck.values())
    return limit * grouping.ROOM_TAKEN["normal"] - taken


def place_objection(
    fight: Fight, figure: Figure, lone_id: str, size: grouping.Weapon, *, may_roll: bool = True
) -> Refusal | None:
    """Object if the figure has no place to strike the lone one from."""
    engagement = fight.state.presses.get(lone_id)
    # A figure that has struck this round has its place already.
    if not fight.options.outnumbered or engagement is None or figure.id in engagement.struck:
        return None
    # A newcomer who may roll is let through: its formation check decides.
    will_roll = may_roll and figure.id not in engagement.results
    if will_roll and len(engaged_with(fight, lone_id, figure.id)) > 1:
        return None
    if _has_place(fight, figure, lone_id, size):
        return None
    return Refusal(_NO_PLACE, "Z32")


def _has_place(fight: Fight, figure: Figure, lone_id: str, size: grouping.Weapon) -> bool:
    if grouping.ROOM_TAKEN[size] > _room_left(fight.state.presses[lone_id], fight.options.places):
        return False
    formed = formation(fight, lone_id, figure.id, size)
    return formed is None or formed.foe_ids.index(figure.id) in formed.places


def engage(fight: Fight, figure: Figure, lone_id: str, size: grouping.Weapon) -> None:
    """Make the figure one of the foes round the lone one, with a weapon of this size."""
    fight.state.engaged[figure.id] = lone_id
    engagement = fight.state.presses.setdefault(lone_id, Engagement())
    engagement.sizes[figure.id] = size


def record_blow(
    fight: Fight, figure: Figure, lone_id: str, size: grouping.Weapon, *, hit: bool
) -> None:
    """Note that the figure has used a place this round, and whether it hit."""
    if not fight.options.outnumbered:
        return
    engagement = fight.state.presses.setdefault(lone_id, Engagement())
    engagement.struck[figure.id] = size
    if hit and figure.id not in engagement.hit_by:
        engagement.hit_by.append(figure.id)


def groups_that_hit(fight: Fight, figure: Figure, lone_id: str) -> int:
    """Count the groups, other than the figure's own, that have hit the lone one this round."""
    engagement = fight.state.presses.get(lone_id)
    if engagement is None or not engagement.hit_by:
        return 0
    formed = formation(fight, lone_id, figure.id)
    if formed is None:
        return 0
    other_groups = set()
    for foe_id in engagement.hit_by:
        group = formed.group_of(foe_id)
        if group and figure.id not in group:
            other_groups.add(tuple(group))
    return len(other_groups)


def yet_to_roll(fight: Fight, order: Order) -> list[Figure]:
    """Return the figures whose formation checks this order waits for."""
    state = fight.state
    if not fight.options.outnumbered or state.engaged.get(order.figure) != order.aim:
        return []
    foe_ids = engaged_with(fight, order.aim)
    # Nobody rolls until a second foe engages the figure (Z32).
    if len(foe_ids) < 2:
        return []
    results = state.presses[order.aim].results
    involved_ids = [order.aim, *foe_ids]
    return fight.named(figure_id for figure_id in involved_ids if figure_id not in results)


def prompts(fight: Fight, order: Order) -> Iterator[Prompt]:
    """Ask each seat for the missing formation checks of all its figures, in one form."""
    by_seat: dict[str, list[Figure]] = {}
    for figure in yet_to_roll(fight, order):
        by_seat.setdefault(figure.mover, []).append(figure)
    for seat, figures in by_seat.items():
        yield _formation_prompt(fight, seat, figures, order)


def _formation_prompt(fight: Fight, seat: str, figures: Sequence[Figure], order: Order) -> Prompt:
    lone = fight.figures[order.aim]
    by_field_name = {"roll": figures[0]}
    for number, figure in enumerate(figures[1:], start=2):
        by_field_name[f"roll_{number}"] = figure

    def fields() -> list[Field]:
        return [checks.check_field(name, figure) for name, figure in by_field_name.items()]

    def resolve(draft: Draft, values: Values) -> None:
        for name, figure in by_field_name.items():
            form_up(draft, figure, lone.id, values.roll(name))

    def notes() -> list[Text]:
        foes = fight.named(engaged_with(fight, lone.id))
        return [*group_odds(fight, figures[0], lone), what_is_better(seat, lone, foes)]

    return Prompt(
        "formation",
        seat,
        Text("Formation check: {figure} is outnumbered", figure=lone),
        resolve,
        fields,
        figure=figures[0].id,
        about=f"{fight.clock}.{order.figure}.{lone.id}",
        notes=notes,
        submit=Text("Roll for formation"),
        rule="Z32",
        auto=seat == GM,
    )


def form_up(draft: Draft, figure: Figure, lone_id: str, roll: Roll) -> None:
    """Store and log the figure's formation check in the engagement round the lone one."""
    result = checks.make(draft, figure, roll, _skill(figure))
    engagement = draft.fight.state.presses[lone_id]
    engagement.results[figure.id] = result.total
    engagement.unseen.pop(figure.id, None)
    if unseen := result.total - result.check.known_to(PUBLIC).total(roll):
        engagement.unseen[figure.id] = unseen
    if roll.secret:
        engagement.secret = True
    draft.log(
        FORMS_UP(figure=figure, total=result.check.told(lambda check: check.total(roll))),
        RESULT(sum=result.sum),
        uses=[figure],
        instead=FORMS_UP_UNSEEN(figure=figure),
    )


def group_odds(fight: Fight, figure: Figure, lone: Figure, *, anew: bool = False) -> list[Text]:
    """Word the chances of one, two or more groups, if the figure's player may know them.

    With `anew`, the lone figure is about to roll its check again.
    """
    engagement = fight.state.presses[lone.id]
    viewer = viewer_for(figure)
    involved = [lone, *fight.named(engaged_with(fight, lone.id))]
    # The chances would give away a secret roll.
    if not fight.shows_odds(viewer, *involved) or (engagement.secret and not viewer.is_gm):
        return []
    known = {one: engagement.result_for(viewer, one) for one in engagement.results}
    if anew:
        known.pop(lone.id, None)
    contenders = [_contender(fight, viewer, member, known) for member in involved]
    rolling = [contender for contender in contenders if contender.has_to_roll]
    if len(rolling) > MAX_UNKNOWN:
        return []
    chances = group_chances(checks.TWO_DICE, contenders[0], tuple(contenders[1:]))
    if chances is None:
        return []
    one, two, more = chances
    return [Text("One group {one} · two {two} · more {more}", one=one, two=two, more=more)]


def _contender(fight: Fight, viewer: Viewer, figure: Figure, known: Mapping[str, int]) -> Contender:
    """Describe the figure by its known result, or else by the bonus that it will roll with."""
    if figure.id in known:
        return Contender(known[figure.id], has_to_roll=False)
    return Contender.adding(checks.check_of(fight, figure, _skill(figure)).known_to(viewer).added)


def _skill(figure: Figure) -> list[Modifier]:
    return [Modifier(figure.sheet.skill, checks.SKILL)]
