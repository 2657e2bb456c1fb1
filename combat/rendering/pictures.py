"""The contexts of the dialogs for portraits, map pictures and handouts."""

from combat import limits
from combat.auth.actors import Actor
from combat.selectors.pictures import figure_to_portray, handouts, usage
from combat.selectors.state import EncounterState, TableState
from combat.site.languages import voice
from rules.basics.figures import Blueprint
from rules.engine.tools import pictures

_MB = 2**20
_UPLOAD = {"max_megabytes": limits.MAX_PICTURE_BYTES // _MB}


def portrait_dialog(encounter: EncounterState, actor: Actor, ident: str) -> dict[str, object]:
    figure = figure_to_portray(actor, encounter, ident)
    alike = len(pictures.same_kind(encounter.fight, ident)) if actor.is_gm else 1
    name = figure.label(actor.viewer)
    return {**_UPLOAD, "name": name, "portrait": figure.portrait_id, "alike": alike}


def saved_portrait_dialog(figure: Blueprint, actor: Actor) -> dict[str, object]:
    name = figure.name if actor.is_gm else figure.public_name
    return {**_UPLOAD, "name": name, "portrait": figure.portrait_id, "alike": 1}


def map_dialog(encounter: EncounterState, actor: Actor, chosen: str) -> dict[str, object]:
    say = voice(actor.language, actor.viewer)
    areas = []
    for area, name in pictures.areas(encounter.rules, encounter.fight).items():
        picture = encounter.fight.pictures.get(area, "")
        areas.append({"id": area, "name": say(name), "picture": picture})
    return {**_UPLOAD, "encounter": encounter.ident, "areas": areas, "chosen": chosen}


def handouts_dialog(table: TableState) -> dict[str, object]:
    used = usage(table.pk, by_player=False)
    return {
        **_UPLOAD,
        "handouts": list(handouts(table.pk).values("ident", "name")),
        "shown": table.handout,
        "usage": {
            "count": used.pictures,
            "max_count": limits.MAX_PICTURES,
            "size": round(used.size / _MB),
            "max_size": limits.MAX_TABLE_PICTURE_BYTES // _MB,
        },
    }
