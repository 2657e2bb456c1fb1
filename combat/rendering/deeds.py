"""Turns a flat list of choices into a few deeds, each with its targets: verb, then target.

Any deed on any target takes at most three taps. One in view takes the deed, the target and the
form's button. The others lie behind one tap, and there each lists its targets at once.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from msgspec import Struct

from combat.rendering.data import Data
from rules.engine.mechanics.abilities.offer import Offer

TILES_IN_VIEW = 6
"""Two rows on a phone. One of them opens the other deeds, if there are any."""


class Deed(Struct):
    """One with a `label` has a choice for each target. One without is a single choice."""

    label: str
    choices: list[Data]
    detail: str = ""
    is_ability: bool = False


def arrange(field: Data, others: Mapping[str, Data]) -> list[str]:
    """Give the field its `deeds` and `more_deeds`. Return the fields that these take over."""
    deeds, taken_over = _deeds(field, others)
    usual = [deed for deed in deeds if _is_usual(deed, field["default"])]
    ranked = _ranked(usual, field["default"])
    has_more = bool(field["closed"]) or len(deeds) > min(len(usual), TILES_IN_VIEW)
    room = TILES_IN_VIEW - 1 if has_more else TILES_IN_VIEW
    in_view = [deed for deed in ranked[:room] if _is_urgent(deed)]
    in_view += [deed for deed in deeds if deed in ranked[:room] and deed not in in_view]

    field["more_deeds"] = []
    for deed in deeds:
        if deed not in in_view:
            field["more_deeds"] += _with_single_picks(deed, others)
    # With one verb alone there is nothing to tell apart, so its targets are asked at once.
    field["targets_alone"] = len(in_view) == 1 and len(in_view[0].choices) <= room
    field["targets_alone"] &= not any(deed.is_ability for deed in in_view)
    field["deeds"] = in_view
    return taken_over


def _deeds(field: Data, others: Mapping[str, Data]) -> tuple[list[Deed], list[str]]:
    deeds = []
    by_verb: dict[str, Deed] = {}
    taken_over = []
    for choice in field["choices"]:
        is_ability = choice["value"].startswith(Offer.PREFIX)
        if aim := _aim_field(choice, others, "choice"):
            targets = [_aimed(choice, "value", aim, target) for target in aim["choices"]]
            if len(targets) == 1:
                # It gets no list of targets, whose heading would say what the deed does.
                targets[0]["detail"] = choice["detail"]
            deeds.append(Deed(choice["label"], targets, choice["detail"] or "", is_ability))
            taken_over.append(aim["name"])
            if choice["value"] == field["default"]:
                field["default"] = _joined(choice, "value", aim, aim["default"])
        elif choice["group"] and has_aim(choice):
            if choice["group"] not in by_verb:
                by_verb[choice["group"]] = Deed(choice["group"], [])
                deeds.append(by_verb[choice["group"]])
            by_verb[choice["group"]].choices.append(choice)
        else:
            deeds.append(Deed("", [choice], is_ability=is_ability))
    return deeds, taken_over


def has_aim(choice: Data) -> bool:
    return bool(choice["figure"]) or "area" in choice


def _aim_field(choice: Data, others: Mapping[str, Data], field_type: str) -> Data | None:
    """The further field that says what this choice is aimed at."""
    for name in choice["shows"]:
        field = others.get(name)
        if field is None or field["type"] != field_type or not field["choices"]:
            continue
        if "docked" in field or all(map(has_aim, field["choices"])):
            return field
    return None


def _joined(choice: Data, shape: str, aim: Data, target: str) -> str:
    """One value for two fields. js/forms.js takes it apart when the form is sent."""
    return f"{choice['value']}@{shape}.{aim['name']}@{target}"


def _aimed(choice: Data, shape: str, aim: Data, target: Data) -> Data:
    return target | {
        "value": _joined(choice, shape, aim, target["value"]),
        "shows": [name for name in choice["shows"] if name != aim["name"]],
        "deed": f"{choice.get('deed', choice['label'])}: {target['label']}",
        "rare": choice["rare"],
        "is_proposed": target["value"] == aim["default"],
    }


def _with_single_picks(deed: Deed, others: Mapping[str, Data]) -> list[Deed]:
    """An ability for several targets would take a tap more, so it is also offered for each one."""
    choice = deed.choices[0]
    aim = _aim_field(choice, others, "choices") if deed.is_ability else None
    if aim is None or len(aim["choices"]) < 2:
        return [deed]
    targets = [_aimed(choice, "list", aim, target) for target in aim["choices"]]
    return [deed, Deed(choice["label"], targets)]


def _is_urgent(deed: Deed) -> bool:
    return any("urgent" in choice for choice in deed.choices)


def _has(deed: Deed, value: str) -> bool:
    return any(choice["value"] == value for choice in deed.choices)


def _is_usual(deed: Deed, default: str) -> bool:
    return _has(deed, default) or not all(choice["rare"] for choice in deed.choices)


def _ranked(deeds: Sequence[Deed], default: str) -> list[Deed]:
    """The default and the urgent ones. Then the game's own deeds and abilities take turns."""
    first = [deed for deed in deeds if _has(deed, default)]
    first += [deed for deed in deeds if _is_urgent(deed) and deed not in first]
    plain = [deed for deed in deeds if not deed.is_ability and deed not in first]
    abilities = [deed for deed in deeds if deed.is_ability and deed not in first]
    for pair in zip_longest(plain, abilities):
        first += [deed for deed in pair if deed]
    return first
