"""Setting portraits and map pictures, and showing handouts.

`data` is an uploaded file, or None to remove the picture. Who may do what is checked twice: before
the work of decoding, and again under the lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec import structs

from combat import limits
from combat.auth.actors import Actor
from combat.errors import Changed, no_such_thing
from combat.models import Entry, Picture
from combat.selectors import tables
from combat.selectors.pictures import figure_to_portray, handouts, saved_figure_to_portray
from combat.selectors.state import EncounterState, TableState
from combat.services import picture_store, steps, writing
from combat.services.writing import Write
from rules.engine import formats, pictures
from rules.engine.contract import AnyRuleSet
from rules.figures import Blueprint
from rules.text import Text
from rules.typed import plain


def set_portrait(actor: Actor, figure_id: str, data: bytes | None, *, whole_kind: bool) -> None:
    """A step in the encounter on the table. Only the GM can give it to the `whole_kind`."""
    figure_to_portray(actor, tables.for_actor(actor).require_encounter(), figure_id)
    with _writing_picture(actor, Picture.Kind.PORTRAIT, data) as (write, ident):
        encounter = write.before.require_encounter()
        figure = figure_to_portray(actor, encounter, figure_id)
        member = None if encounter.as_they_were else encounter.party.members.get(figure.origin)
        if member and figure.player and encounter.next_step and not actor.is_gm:
            # A step would take away what the GM can redo.
            _save_portrait(actor, encounter.rules, figure.origin, member, ident)
            return
        ids = [figure_id]
        if whole_kind and actor.is_gm:
            ids = pictures.same_kind(encounter.fight, figure_id)
        steps.amend(write, encounter, actor, partial(pictures.set_portrait, ids=ids, picture=ident))


def set_saved_portrait(actor: Actor, rules: AnyRuleSet, entry: str, data: bytes | None) -> None:
    """For a figure of the library or of the party."""
    saved_figure_to_portray(actor, rules, entry)
    with _writing_picture(actor, Picture.Kind.PORTRAIT, data) as (_, ident):
        _save_portrait(actor, rules, entry, saved_figure_to_portray(actor, rules, entry), ident)


def set_map(actor: Actor, area: str, data: bytes | None, *, meant_for: str) -> None:
    """`meant_for` is the ident of the encounter that the GM's page showed."""
    actor.require_gm()
    _encounter_with(tables.for_actor(actor), area, meant_for)
    with _writing_picture(actor, Picture.Kind.MAP, data) as (write, ident):
        encounter = _encounter_with(write.before, area, meant_for)
        steps.amend(write, encounter, actor, partial(pictures.set_map, area=area, picture=ident))


def add_handout(actor: Actor, data: bytes, name: str, *, show: bool) -> None:
    actor.require_gm()
    name = plain(name)[: limits.MAX_NAME]
    with _writing_picture(actor, Picture.Kind.HANDOUT, data, name) as (write, ident):
        if show:
            write.table_fields["handout"] = ident
        else:
            # No screen changes, and no player learns that the GM has something up their sleeve.
            write.keep_version = True


def show_handout(actor: Actor, ident: str) -> None:
    """An empty `ident` takes down the one that is shown."""
    with writing.as_gm(actor) as write:
        if ident and not handouts(actor.table_id).filter(ident=ident).exists():
            raise no_such_thing()
        write.table_fields["handout"] = ident


def delete_handout(actor: Actor, ident: str) -> None:
    with writing.as_gm(actor) as write:
        handouts(actor.table_id).filter(ident=ident).delete()
        if write.before.handout == ident:
            write.table_fields["handout"] = ""
        else:
            write.keep_version = True


@contextmanager
def _writing_picture(
    actor: Actor, kind: str, data: bytes | None, name: str = ""
) -> Iterator[tuple[Write, str]]:
    """A write, and the id of the picture that it has stored. Without `data`, that is empty."""
    if data is None:
        with writing.as_seat(actor) as write:
            yield write, ""
            picture_store.free_unused(actor.table_id)
        return
    renditions = picture_store.read_upload(actor, data, is_portrait=kind == Picture.Kind.PORTRAIT)
    by_player = not actor.is_gm
    with writing.as_seat(actor) as write:
        ident = picture_store.add(actor.table_id, kind, renditions, name=name, by_player=by_player)
        yield write, ident
        picture_store.require_room(actor.table_id, by_player=by_player)


def _save_portrait(
    actor: Actor, rules: AnyRuleSet, entry: str, figure: Blueprint, picture: str
) -> None:
    stored = formats.dump_figure(rules, structs.replace(figure, portrait_id=picture))
    # No step holds this edit, so no undo may take the hero out of the party any more.
    row = Entry.objects.filter(table=actor.table_id, ident=entry)
    row.update(blueprint=stored, provisional=False)


def _encounter_with(table: TableState, area: str, meant_for: str) -> EncounterState:
    encounter = table.require_encounter()
    if encounter.ident != meant_for or area not in pictures.areas(encounter.rules, encounter.fight):
        raise Changed(Text("The board has changed in the meantime. Open this dialog again."))
    return encounter
