"""Group formation inside a zone fight: who has a place round one figure (Z32)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.dice import Roll
from rules.engine.checks import Modifier
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.figures import GM
from rules.group_chances import Contender, group_chances
from rules.grouping import PLACES_PER_GROUP, ROOM_TAKEN, form_groups, take_places
from rules.grouping import Weapon as Size
from rules.text import Refusal, Saying, Text
from rules.zones.mechanics import checks
from rules.zones.mechanics.standing import viewer_for
from rules.zones.state import Draft, Engagement, Fight, Figure, Order

MAX_UNKNOWN = 3
"""The most checks that are open at once: those of the figure and of its first two foes."""

_MAX_THROWS = 11**MAX_UNKNOWN
"""2d6 have 11 totals, so these chances are always counted and never sampled."""

FORMS_UP = Saying("zones.forms_up", "{figure} makes a formation check: {total}.", "Z32")
FORMS_UP_UNSEEN = Saying("zones.forms_up_unseen", "{figure} makes a formation check.", "Z32")
RESULT = Saying("zones.formation_sum", "{sum}")
NO_PLACE = Saying(
    "zones.no_place", "{figure} finds no place against {foe} and keeps the action.", "Z32"
)

_NO_PLACE = Text("There is no place left to strike that foe from.")


class Formation(NamedTuple):
    """`groups` and `places` hold positions in `foes`."""

    foes: list[str]
    groups: list[list[int]]
    places: list[int]

    def group_of(self, foe: str) -> list[str]:
        groups = ([self.foes[position] for position in group] for group in self.groups)
        return next((group for group in groups if foe in group), [])


def engaged_with(fight: Fight, lone: str, joining: str = "") -> list[str]:
    """In roster order, which settles ties."""
    engaged = fight.state.engaged
    return [one for one in fight.figures if one == joining or engaged.get(one) == lone]


def formation(
    fight: Fight, lone: str, joining: str = "", size: Size = "normal"
) -> Formation | None:
    """The groups round a figure, were `joining` among its foes. None until the checks are in."""
    engagement = fight.state.presses.get(lone)
    if engagement is None or lone not in engagement.results:
        return None
    foes = [one for one in engaged_with(fight, lone, joining) if one in engagement.results]
    if len(foes) < 2 or (joining and joining not in foes):
        return None
    groups = form_groups([engagement.results[one] for one in foes], engagement.results[lone])
    sizes = [size if one == joining else engagement.sizes.get(one, "normal") for one in foes]
    return Formation(foes, groups, take_places(groups, sizes, fight.options.places))


def place_objection(
    fight: Fight, figure: Figure, lone: str, size: Size, *, may_roll: bool = True
) -> Refusal | None:
    """A newcomer who `may_roll` is let through: its check decides."""
    engagement = fight.state.presses.get(lone)
    if not fight.options.outnumbered or engagement is None or figure.id in engagement.struck:
        return None
    if (
        may_roll
        and figure.id not in engagement.results
        and len(engaged_with(fight, lone, figure.id)) > 1
    ):
        return None
    taken = sum(ROOM_TAKEN[one] for one in engagement.struck.values())
    fits = taken + ROOM_TAKEN[size] <= fight.options.places * ROOM_TAKEN["normal"]
    if fits and (formed := formation(fight, lone, figure.id, size)):
        struck = sum(one in engagement.struck for one in formed.group_of(figure.id))
        fits = formed.foes.index(figure.id) in formed.places and struck < PLACES_PER_GROUP
    return None if fits else Refusal(_NO_PLACE, "Z32")


def engage(fight: Fight, figure: Figure, lone: str, size: Size) -> None:
    fight.state.engaged[figure.id] = lone
    fight.state.presses.setdefault(lone, Engagement()).sizes[figure.id] = size


def record_blow(fight: Fight, figure: Figure, lone: str, size: Size, *, hit: bool) -> None:
    if fight.options.outnumbered:
        engagement = fight.state.presses.setdefault(lone, Engagement())
        engagement.struck[figure.id] = size
        if hit and figure.id not in engagement.hit_by:
            engagement.hit_by.append(figure.id)


def groups_that_hit(fight: Fight, figure: Figure, lone: str) -> int:
    """How many groups other than the figure's own have hit this round."""
    engagement = fight.state.presses.get(lone)
    formed = formation(fight, lone, figure.id) if engagement and engagement.hit_by else None
    if not engagement or not formed:
        return 0
    own = formed.group_of(figure.id)
    others = (formed.group_of(one) for one in engagement.hit_by if one not in own)
    return len({group[0] for group in others if group})


def yet_to_roll(fight: Fight, order: Order) -> list[Figure]:
    """Whose formation checks this order waits for."""
    state = fight.state
    if not fight.options.outnumbered or state.engaged.get(order.figure) != order.aim:
        return []
    foes, results = engaged_with(fight, order.aim), state.presses[order.aim].results
    involved = [order.aim, *foes] if len(foes) > 1 else []
    return fight.named(one for one in involved if one not in results)


def prompts(fight: Fight, order: Order) -> Iterator[Prompt]:
    """A form for each seat, with all of its figures."""
    by_seat: dict[str, list[Figure]] = {}
    for figure in yet_to_roll(fight, order):
        by_seat.setdefault(figure.mover, []).append(figure)
    for seat, figures in by_seat.items():
        yield _checks(fight, seat, figures, order)


def _checks(fight: Fight, seat: str, figures: Sequence[Figure], order: Order) -> Prompt:
    lone = fight.figures[order.aim]
    names = ["roll", *(f"roll_{number}" for number in range(2, len(figures) + 1))]

    def resolve(draft: Draft, values: Values) -> None:
        for name, figure in zip(names, figures, strict=True):
            form_up(draft, figure, lone.id, values.roll(name))

    return Prompt(
        "formation",
        seat,
        Text("Formation check: {figure} is outnumbered", figure=lone),
        resolve,
        lambda: [checks.check_field(name, one) for name, one in zip(names, figures, strict=True)],
        figure=figures[0].id,
        about=f"{fight.clock}.{order.figure}.{lone.id}",
        notes=lambda: group_odds(fight, figures[0], lone),
        rule="Z32",
        auto=seat == GM,
    )


def form_up(draft: Draft, figure: Figure, lone: str, roll: Roll) -> None:
    result = checks.make(draft.fight, figure, roll, _skill(figure))
    engagement = draft.fight.state.presses[lone]
    engagement.results[figure.id] = result.total
    engagement.secret |= roll.secret
    draft.log(
        FORMS_UP(figure=figure, total=result.total),
        RESULT(sum=result.sum),
        uses=[figure],
        instead=FORMS_UP_UNSEEN(figure=figure),
    )


def group_odds(fight: Fight, figure: Figure, lone: Figure, *, anew: bool = False) -> list[Text]:
    engagement, eyes = fight.state.presses[lone.id], viewer_for(figure)
    involved = [lone, *fight.named(engaged_with(fight, lone.id))]
    if not fight.shows_odds(eyes, *involved) or (engagement.secret and not eyes.is_gm):
        return []
    known = {one: total for one, total in engagement.results.items() if not anew or one != lone.id}
    contenders = []
    for member in involved:
        if member.id in known:
            contenders.append(Contender(known[member.id], has_to_roll=False))
        else:
            bonus = checks.check_of(fight, member, _skill(member)).bonus
            contenders.append(Contender(bonus, has_to_roll=True))
    if sum(contender.has_to_roll for contender in contenders) > MAX_UNKNOWN:
        return []
    chances = group_chances(checks.TWO_DICE, contenders[0], tuple(contenders[1:]), _MAX_THROWS)
    assert chances, "2d6 can always be counted"
    one, two, more = chances
    return [Text("One group {one} · two {two} · more {more}", one=one, two=two, more=more)]


def _skill(figure: Figure) -> list[Modifier]:
    return [Modifier(figure.sheet.skill, checks.SKILL)]
