"""How fights that earlier revisions of this rule set have stored become today's."""

from rules.api import Json, Upgrade


def _several_crossings(snapshot: Json) -> Json:
    """A figure could make progress on one border only."""
    for stance in snapshot["state"].get("stances", {}).values():
        zone_id = stance.pop("crossing", "")
        progress = stance.pop("progress", 0)
        if zone_id:
            stance["crossings"] = {zone_id: progress}
    return snapshot


def _cover_of_two(snapshot: Json) -> Json:
    """Partial cover gave 2 armour by default. House rules that do not name it follow today's."""
    snapshot["options"].setdefault("cover_bonus", 2)
    return snapshot


UPGRADES = (Upgrade(fight=_several_crossings), Upgrade(fight=_cover_of_two))
