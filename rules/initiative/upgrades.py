"""How fights that earlier revisions of this rule set have stored become today's."""

from rules.api import Json, Upgrade


def _turns_side_by_side(snapshot: Json) -> Json:
    """During a hidden figure's turn, the next one only seemed to be up."""
    now = snapshot["state"].get("round", {})
    announced = now.pop("announced", "")
    if announced in snapshot["figures"]:
        now["active"].append(announced)
        for plans in ("waiting", "queue"):
            now[plans] = [one for one in now.get(plans, []) if one != announced]
    now["reached"] = list(now.get("active", []))
    return snapshot


def _turns_counted(snapshot: Json) -> Json:
    """A condition did not note that its turn had counted, so the round's end would count again."""
    done = snapshot["state"].get("round", {}).get("done", [])
    for figure in snapshot["figures"].values():
        for condition in figure.get("conditions", []):
            if condition.get("turn_of") in done:
                condition["last_counted"] = snapshot["clock"]
    return snapshot


UPGRADES = (Upgrade(fight=_turns_side_by_side), Upgrade(fight=_turns_counted))
