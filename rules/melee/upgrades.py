"""How stored melees of earlier revisions are brought up to date. Oldest first."""

from rules.engine.upgrades import Json, Upgrade


def _keep_backs_covered(snapshot: Json) -> Json:
    """Before there was an option for it, every position covered the back (M15)."""
    options = {**snapshot["options"], "positions_cover_back": True}
    return {**snapshot, "options": options}


UPGRADES = (Upgrade(fight=_keep_backs_covered),)
