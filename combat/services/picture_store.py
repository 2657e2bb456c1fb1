"""Stores pictures, notes which steps name them, and frees those that nothing names any more.

All but `read_upload` runs inside a write.
"""

import secrets

from combat import limits, rates
from combat.auth.actors import Actor
from combat.errors import TooLarge
from combat.files.pictures import reader
from combat.files.pictures.renditions import Renditions
from combat.models import Picture, PictureUse, Rendition, Step
from combat.selectors.pictures import unused, usage
from rules.basics.text import Text
from rules.engine.fight import AnyFight
from rules.engine.tools import pictures
from rules.registry import ruleset


def new_ident() -> str:
    return secrets.token_hex(12)


def read_upload(actor: Actor, data: bytes, *, is_portrait: bool = False) -> Renditions:
    """This can take seconds, so it comes before the table is locked."""
    actor.require_player_or_gm()
    rates.PICTURES.spend(f"{actor.table_id}:{actor.seat}")
    with reader.decoder() as worker:
        return reader.read(worker, data, is_portrait=is_portrait)


def add(table_id: int, picture: Picture, renditions: Renditions) -> str:
    """Saves the new row with its files. Returns its id, which is made here unless it has one."""
    picture.table_id = table_id
    picture.ident = picture.ident or new_ident()
    picture.size = sum(map(len, renditions.values()))
    picture.save()
    Rendition.objects.bulk_create(
        Rendition(picture=picture, width=width, data=data) for width, data in renditions.items()
    )
    return picture.ident


def note_uses(step: Step, fight: AnyFight) -> None:
    """Record the pictures that this step is the first to name, or to show in a player's replay."""
    held = pictures.held(fight)
    if not held:
        return
    shown = pictures.public(ruleset(fight.ruleset), fight) if step.public else set()
    uses = {(ident, ident in shown) for ident in held}
    so_far = PictureUse.objects.filter(encounter=step.encounter_id, step__number__lte=step.number)
    uses -= set(so_far.values_list("picture", "public"))
    PictureUse.objects.bulk_create(
        PictureUse(encounter_id=step.encounter_id, step=step, picture=ident, public=public)
        for ident, public in sorted(uses)
    )


def require_room(table_id: int, *, by_player: bool) -> None:
    """Call it once the new pictures are in use. It first frees those that nothing needs."""
    unused(table_id).delete()
    check_usage(table_id, by_player=by_player)


def check_usage(table_id: int, *, by_player: bool) -> None:
    """Players have their own limit. A shared one would tell them of the GM's secret pictures."""
    used = usage(table_id, by_player=by_player)
    if by_player and used.pictures > limits.MAX_PLAYERS_PORTRAITS:
        reason = Text(
            "The players have used their {limit} portraits. Ask the GM to delete old encounters,"
            " and to empty “Recently deleted”.",
            limit=limits.MAX_PLAYERS_PORTRAITS,
        )
        raise TooLarge(reason)
    if used.pictures > limits.MAX_PICTURES or used.size > limits.MAX_TABLE_PICTURE_BYTES:
        raise no_room()


def no_room() -> TooLarge:
    reason = Text(
        "A table holds at most {count} pictures, of {size} MB together. Delete handouts or old"
        " encounters, or remove portraits from the library, and then empty “Recently deleted”.",
        count=limits.MAX_PICTURES,
        size=limits.MAX_TABLE_PICTURE_BYTES // 2**20,
    )
    return TooLarge(reason)
