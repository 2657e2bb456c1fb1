"""The game has no morale, but the GM can send foes off for a party that is losing (M18)."""

from collections.abc import Iterator, Sequence

from rules.api import Text, WayOut
from rules.melee.mechanics import engagements, groups
from rules.melee.state import Fighter, Melee, MeleeDraft


def offered(fight: Melee, foes: Sequence[Fighter]) -> Iterator[WayOut]:
    """The one who is worst off runs, or the half of them who are."""
    followers = [foe for foe in foes if not foe.hidden and not foe.is_boss and not foe.is_pinned]
    followers.sort(key=lambda foe: foe.health.condition / foe.sheet.condition)
    if followers:
        title = Text("Loses heart and leaves: {figure}", figure=followers[0])
        yield _leaving("one_leaves", title, followers[:1])
    if len(followers) > 2:
        half = followers[: (len(followers) + 1) // 2]
        title = Text("The {number} foes who are worst off leave", number=len(half))
        yield _leaving("half_leave", title, half)


def _leaving(key: str, title: Text, fighters: Sequence[Fighter]) -> WayOut:
    def leave(draft: MeleeDraft) -> None:
        for fighter in fighters:
            engagements.mark_gone(draft, fighter.id)
            engagements.forget(draft, fighter.id)
        groups.give_all_places_at_once(draft.fight)

    return WayOut(key, title, leave)
