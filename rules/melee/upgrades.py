"""How stored melees of earlier revisions are brought up to date. Oldest first."""

from rules.api import Json, Upgrade


def _from_first_release(snapshot: Json) -> Json:
    for engagement in snapshot["state"].get("engagements", []):
        _set_late_order_aside(engagement)
    # Before there was an option for it, every position covered the back (M15).
    options = {**snapshot["options"], "positions_cover_back": True}
    return {**snapshot, "options": options}


def _set_late_order_aside(engagement: Json) -> None:
    """Move an order that was changed during the parries to `next_order` (M10).

    It used to replace `order` at once, while the blows stayed sorted as they were to be parried.
    """
    if engagement.get("initiative") != "many" or engagement.get("step") not in ("parry", "harm"):
        return
    group_numbers = {}
    for group in engagement.get("groups", []):
        group_numbers.update(dict.fromkeys(group["members"], group["number"]))
    # There are no groups while new formation checks are due.
    if not group_numbers:
        return
    struck = [group_numbers[blow["attacker"]] for blow in engagement.get("blows", [])]
    order = engagement["order"]
    if struck != sorted(struck, key=order.index):
        engagement["next_order"] = order
        engagement["order"] = list(dict.fromkeys(struck + order))


UPGRADES = (Upgrade(fight=_from_first_release),)
