"""Reads the brackets after an entry's name."""

import re

from rules.initiative.fifth.block import Action, Limit
from rules.initiative.fifth.reading.lines import Title
from rules.initiative.fifth.reading.words import Words, number, pattern

_COUNT = r"([1-9][0-9]?)"
_PER = r"(?: ?(?:/|x pro|pro|per) ?|-mal pro )"
_RECHARGE = pattern(r"(?:recharges?|aufladung|aufladen) (?:on (?:a )?)?([1-6])(?: ?[-–—] ?6|\+)?")
_DAILY = pattern(rf"{_COUNT}(?:{_PER}(?:day|tag|long rest|lange rast)|-mal täglich)")
_RESTED = pattern(rf"{_COUNT}{_PER}(?:(?:short (?:or long )?)?rest|(?:kurze )?rast)")
_AFTER_REST = pattern(
    r"recharges? (?:after|on) a (?:(short)(?: or long)?|long) rest"
    r"|(?:aufladung|wird|lädt sich) nach (?:einer )?(?:(kurze[nr])(?: oder lange[nr])?|lange[nr]) "
    r"rast(?: aufgeladen| auf)?"
)
_SLOT = pattern(r"level ([1-9]) slot|zauberplatz grad ([1-9])")
_COST = pattern(r"(?:costs |kostet )?([1-9]|zwei|drei) (?:actions?|aktion(?:en)?)")
_IN_LAIR = pattern(r"or [0-9]{1,2}/day in lair|im hort [0-9]{1,2}-mal täglich")
_FLAG = Words(
    {
        "cantrip": "cantrip|zaubertrick",
        "magical": "magical|magisch",
        "concentration": "concentration|konzentration",
        "bonus": "bonus action|bonusaktion",
        "reaction": "reaction|reaktion",
    }
)


def tagged(title: Title, action: Action) -> Action:
    """Tags that play knows nothing of, such as `Wolf Form Only`, stay in the name."""
    unknown = []
    for tag in re.split(r" ?[(),;] ?", title.tags):
        known = _with_tag(action, tag)
        if known:
            action = known
        elif tag:
            unknown.append(tag)
    if unknown:
        return action._replace(name=f"{title.name} ({', '.join(unknown)})")
    return action


def _with_tag(action: Action, tag: str) -> Action | None:
    if found := _SLOT.fullmatch(tag):
        limit = Limit("slot", int(found[1] or found[2]))
        return action._replace(limit=limit, is_spell=True, is_magical=True)
    if uses := _limit(tag):
        return action._replace(limit=uses)
    if found := _COST.fullmatch(tag):
        return action._replace(cost=number(found[1]))
    match _FLAG.get(tag):
        case "cantrip":
            return action._replace(is_spell=True, is_magical=True)
        case "magical":
            return action._replace(is_magical=True)
        case "concentration":
            return action._replace(concentration=True)
        case "bonus":
            return action._replace(section="bonus")
        case "reaction":
            return action._replace(section="reaction")
    return action if _IN_LAIR.fullmatch(tag) else None


def _limit(tag: str) -> Limit | None:
    if found := _RECHARGE.fullmatch(tag):
        return Limit("recharge", int(found[1]))
    if found := _DAILY.fullmatch(tag):
        return Limit("day", int(found[1]))
    if found := _RESTED.fullmatch(tag):
        return Limit("rest", int(found[1]))
    if found := _AFTER_REST.fullmatch(tag):
        return Limit("rest" if found[1] or found[2] else "day", 1)
    return None
