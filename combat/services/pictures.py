"""Setting portraits and map pictures, and showing handouts.

`data` is an uploaded file, or None to remove the picture. Who may do what is checked twice: before
the work of decoding, and again under the lock.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec import structs

from combat import limits
from combat.auth.actors import Actor
from combat.errors import Changed, no_such_thing
from combat.models import Deletion, Entry, Picture
from combat.selectors import tables
from combat.selectors.pictures import figure_to_portray, handouts, saved_figure_to_portray
from combat.selectors.state import EncounterState, TableState
from combat.services import deletions, picture_store, steps, writing
from combat.services.writing import Write
from combat.site.languages import voice
from rules.basics.figures import AnyFigure, Blueprint
from rules.basics.text import Text
from rules.basics.typed import plain
from rules.engine.contract import AnyRuleSet
from rules.engine.storage import formats
from rules.engine.tools import pictures
from rules.registry import ruleset


def set_portrait(actor: Actor, figure_id: str, data: bytes | None, *, whole_kind: bool) -> None:
    """A step in the encounter on the table. Only the GM can give it to the `whole_kind`."""
    figure_to_portray(actor, tables.for_actor(actor).require_encounter(), figure_id)
    with _writing_picture(actor, Picture.Kind.PORTRAIT, data) as (write, ident):
        encounter = write.before.require_encounter()
        figure = figure_to_portray(actor, encounter, figure_id)
        member = _member(encounter, figure)
        if member and encounter.next_step and not actor.is_gm:
            # A step would take away what the GM can redo.
            put_saved_portrait(write, _entry(write, figure.origin), ident)
            return
        ids = [figure_id]
        if whole_kind and actor.is_gm:
            ids = pictures.same_kind(encounter.fight, figure_id)
        put_portrait(write, actor, encounter, ids, ident)


def set_saved_portrait(actor: Actor, rules: AnyRuleSet, entry: str, data: bytes | None) -> None:
    """For a figure of the library or of the party."""
    saved_figure_to_portray(actor, rules, entry)
    with _writing_picture(actor, Picture.Kind.PORTRAIT, data) as (write, ident):
        saved_figure_to_portray(actor, rules, entry)
        put_saved_portrait(write, _entry(write, entry), ident)


def set_map(actor: Actor, area: str, data: bytes | None, *, meant_for: str) -> None:
    """`meant_for` is the ident of the encounter that the GM's page showed."""
    actor.require_gm()
    _encounter_with(tables.for_actor(actor), area, meant_for)
    with _writing_picture(actor, Picture.Kind.MAP, data) as (write, ident):
        put_map(write, actor, _encounter_with(write.before, area, meant_for), area, ident)


def put_portrait(
    write: Write, actor: Actor, encounter: EncounterState, ids: Sequence[str], picture: str
) -> None:
    """`ids` are those of figures or reserves. What they had goes to "Recently deleted"."""
    replaced: dict[str, list[AnyFigure]] = {}
    for figure_id in ids:
        figure = figure_to_portray(actor, encounter, figure_id)
        if figure.portrait_id in ("", picture):
            continue
        if _member(encounter, figure):
            _keep_portrait(write, _entry(write, figure.origin))
        else:
            replaced.setdefault(figure.portrait_id, []).append(figure)
    for old, figures in replaced.items():
        place = {"figures": [figure.id for figure in figures]}
        _keep_from_fight(write, encounter, Deletion.Kind.PORTRAIT, figures[0].name, old, place)
    steps.amend(write, encounter, actor, partial(pictures.set_portrait, ids=ids, picture=picture))


def put_saved_portrait(write: Write, entry: Entry, picture: str) -> None:
    rules = ruleset(entry.ruleset)
    figure = formats.load_figure(rules, entry.blueprint)
    if figure.portrait_id not in ("", picture):
        _keep_portrait(write, entry)
    entry.blueprint = formats.dump_figure(rules, structs.replace(figure, portrait_id=picture))
    # No step holds this edit, so no undo may take the hero out of the party any more.
    entry.provisional = False
    entry.save(update_fields=["blueprint", "provisional"])


def put_map(write: Write, actor: Actor, encounter: EncounterState, area: str, picture: str) -> None:
    old = encounter.fight.pictures.get(area, "")
    if old not in ("", picture):
        name = voice(actor.language)(pictures.areas(encounter.rules, encounter.fight)[area])
        _keep_from_fight(write, encounter, Deletion.Kind.MAP, name, old, {"area": area})
    steps.amend(
        write,
        encounter,
        actor,
        partial(pictures.set_map, encounter.rules, area=area, picture=picture),
    )


def add_handout(actor: Actor, data: bytes, name: str, *, show: bool) -> None:
    actor.require_gm()
    name = plain(name)[: limits.MAX_NAME]
    with _writing_picture(actor, Picture.Kind.HANDOUT, data, name) as (write, ident):
        if show:
            write.table_fields.update(handout=ident, recap={})
        else:
            # No screen changes, and no player learns that the GM has something up their sleeve.
            write.keep_version = True


def show_handout(actor: Actor, ident: str) -> None:
    """An empty `ident` takes down the one that is shown."""
    with writing.as_gm(actor) as write:
        if ident and not handouts(actor.table_id).filter(ident=ident).exists():
            raise no_such_thing()
        write.table_fields.update(handout=ident, recap={})


def delete_handout(actor: Actor, ident: str) -> None:
    with writing.as_gm(actor) as write:
        if handout := handouts(actor.table_id).filter(ident=ident).first():
            deletion = Deletion(kind=Deletion.Kind.HANDOUT, name=handout.name, size=handout.size)
            deletions.keep(write, deletion)
            Picture.objects.filter(pk=handout.pk).update(table=deletion.holder_id)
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
        return
    renditions = picture_store.read_upload(actor, data, is_portrait=kind == Picture.Kind.PORTRAIT)
    picture = Picture(kind=kind, name=name, by_player=not actor.is_gm)
    with writing.as_seat(actor) as write:
        yield write, picture_store.add(actor.table_id, picture, renditions)
        picture_store.require_room(actor.table_id, by_player=picture.by_player)


def _member(encounter: EncounterState, figure: AnyFigure) -> Blueprint | None:
    """The member of the party who shares this figure's portrait."""
    member = None if encounter.as_they_were else encounter.party.members.get(figure.origin)
    return member if member and member.player == figure.player else None


def _entry(write: Write, ident: str) -> Entry:
    return Entry.objects.get(table=write.before.pk, ident=ident)


def _keep_portrait(write: Write, entry: Entry) -> None:
    deletion = Deletion(
        kind=Deletion.Kind.PORTRAIT,
        name=entry.blueprint["name"],
        ruleset=entry.ruleset,
        picture=entry.blueprint["portrait_id"],
        details={"entry": entry.ident},
    )
    deletions.keep(write, deletion)


def _keep_from_fight(
    write: Write,
    encounter: EncounterState,
    kind: str,
    name: str,
    picture: str,
    place: Mapping[str, object],
) -> None:
    """Undo would bring it back only along with all that has been played since."""
    deletion = Deletion(
        kind=kind,
        name=name,
        ruleset=encounter.rules.key,
        picture=picture,
        details={"encounter": encounter.ident, "encounter_name": encounter.name, **place},
    )
    deletions.keep(write, deletion)


def _encounter_with(table: TableState, area: str, meant_for: str) -> EncounterState:
    encounter = table.require_encounter()
    if encounter.ident != meant_for or area not in pictures.areas(encounter.rules, encounter.fight):
        raise Changed(Text("The board has changed in the meantime. Open this dialog again."))
    return encounter
