"""What morale offers the GM for a party that is losing (Z23)."""

from collections.abc import Iterator, Sequence

from rules.api import Text, WayOut
from rules.zones.mechanics import morale
from rules.zones.mechanics.standing import can_fight
from rules.zones.sheet import FEARLESS
from rules.zones.state import Draft, Fight, Figure


def offered(fight: Fight, foes: Sequence[Figure]) -> Iterator[WayOut]:
    shakable = [foe for foe in foes if _can_lose_morale(fight, foe)]
    if not shakable:
        return
    kinds: dict[str, list[Figure]] = {}
    for foe in shakable:
        kinds.setdefault(foe.kind, []).append(foe)
    most = max(kinds.values(), key=len)

    def roll(draft: Draft) -> None:
        morale.call_for_rolls(fight, shakable, "called")

    def give_way(draft: Draft) -> None:
        morale.break_morale(fight, most)
        draft.log(morale.BREAKS(figures=most))

    yield WayOut("morale_roll", Text("The foes roll for morale"), roll)
    title = Text("Morale breaks: {count} × {name}", count=len(most), name=most[0].name_label)
    yield WayOut("morale_breaks", title, give_way)


def _can_lose_morale(fight: Fight, foe: Figure) -> bool:
    if foe.sheet.morale >= FEARLESS or fight.state.stances[foe.id].breaks_in:
        return False
    return morale.is_subject_to_morale(fight, foe) and can_fight(fight, foe)
