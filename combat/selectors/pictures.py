"""Reads a table's pictures, and decides who may see which.

A picture has no secrecy of its own. A seat may fetch it if some page would show it to that seat.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.fields.json import KT
from msgspec import structs

from combat.auth.actors import SCREEN, Actor
from combat.errors import Forbidden, no_such_thing
from combat.models import Deletion, Entry, Picture, PictureUse, Rendition
from combat.selectors import library, tables, talk
from combat.selectors.party import editable_member
from combat.selectors.state import EncounterState, TableState
from rules.basics.figures import AnyFigure, Blueprint
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.mechanics import roster
from rules.engine.storage import formats
from rules.engine.tools import pictures
from rules.registry import ruleset


class Usage(NamedTuple):
    pictures: int
    size: int


def content(actor: Actor, ident: str, width: int) -> bytes | None:
    """The file for this width. None both for a secret picture and for one that does not exist."""
    if not _may_see(actor, ident):
        return None
    renditions = Rendition.objects.filter(picture__table=actor.table_id, picture__ident=ident)
    # A picture that is too small for this width has only the smaller ones.
    fitting = renditions.filter(width__lte=width).order_by("-width")
    data = fitting.values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def handouts(table_id: int) -> QuerySet[Picture]:
    return Picture.objects.filter(table=table_id, kind=Picture.Kind.HANDOUT).order_by("-pk")


def lasting(table_id: int) -> QuerySet[Picture]:
    """All but those of table talk, which are not the GM's to count, export or know of."""
    return Picture.objects.filter(table=table_id).exclude(kind=Picture.Kind.TALK)


def usage(table_id: int, *, by_player: bool) -> Usage:
    counted = lasting(table_id).filter(by_player=by_player)
    return Usage(**counted.aggregate(pictures=Count("pk"), size=Sum("size", default=0)))


def unused(table_id: int) -> QuerySet[Picture]:
    """The portraits and maps that nothing names, not even something that can be restored."""
    deletions = Deletion.objects.filter(table=table_id)
    unnamed = lasting(table_id).exclude(kind=Picture.Kind.HANDOUT)
    unnamed = unnamed.exclude(_named_at([table_id])).exclude(_named_at(deletions.values("holder")))
    return unnamed.exclude(ident__in=deletions.values("picture"))


def in_use(table_id: int) -> QuerySet[Picture]:
    """The lasting pictures, without those that are only kept for something deleted."""
    return lasting(table_id).filter(Q(kind=Picture.Kind.HANDOUT) | _named_at([table_id]))


def largest_files(chosen: QuerySet[Picture]) -> Iterable[tuple[Picture, bytes]]:
    for picture in chosen.order_by("pk"):
        data = picture.renditions.values_list("data", flat=True).latest("width")
        yield picture, bytes(data)


def figure_to_portray(actor: Actor, encounter: EncounterState, ident: str) -> AnyFigure:
    """A figure or reserve of the encounter, if the actor may give it a portrait."""
    fight = encounter.fight
    figure = fight.figures.get(ident)
    if figure and (actor.is_gm or figure.seat == actor.seat):
        return figure
    for reserve in fight.reserves:
        if actor.is_gm and reserve.id == ident:
            return roster.waiting_figure(encounter.rules, reserve)
    if actor.is_gm:
        raise no_such_thing()
    # Also for an id that nobody has, so that a player cannot tell it from a secret figure's.
    raise Forbidden(Text("You can edit only your own figures."))


def saved_figure_to_portray(actor: Actor, rules: AnyRuleSet, ident: str) -> Blueprint:
    """A figure of the library or the party, if the actor may give it a portrait."""
    if not actor.is_gm:
        return editable_member(actor, rules, ident)
    saved = library.find(actor, rules, ident)
    if saved.is_sample:
        raise no_such_thing()
    return saved.blueprint


def _named_at(table_ids: Iterable[object]) -> Q:
    """Matches the pictures that a step or a saved figure of these tables names."""
    in_steps = PictureUse.objects.filter(encounter__table__in=table_ids).values("picture")
    portraits = Entry.objects.filter(table__in=table_ids).values_list(KT("blueprint__portrait_id"))
    in_entries = {portrait for (portrait,) in portraits if portrait}
    return Q(ident__in=in_steps) | Q(ident__in=in_entries)


def _may_see(actor: Actor, ident: str) -> bool:
    table = tables.for_actor(actor)
    if any(line.picture == ident for line in talk.for_actor(actor).lines_for(actor.seat)):
        return True
    if not lasting(table.pk).filter(ident=ident).exists():
        return False
    if actor.is_gm or ident == table.handout or _is_on_the_board(table, ident):
        return True
    # The shared screen has no party page.
    return _is_in_a_replay(table, ident) or (actor.seat != SCREEN and _is_in_party(table, ident))


def _is_on_the_board(table: TableState, ident: str) -> bool:
    encounter = table.encounter
    return encounter is not None and ident in pictures.public(encounter.rules, encounter.fight)


def _is_in_a_replay(table: TableState, ident: str) -> bool:
    """Of the encounters that `encounters.find` gives to players, and not in an undone step."""
    in_play = Q(encounter__phase="running", encounter=table.rows.table.current_id)
    return PictureUse.objects.filter(
        in_play | Q(encounter__phase="finished"),
        encounter__table=table.pk,
        picture=ident,
        public=True,
        step__number__lte=F("encounter__head"),
    ).exists()


def _is_in_party(table: TableState, ident: str) -> bool:
    for entry in Entry.objects.filter(table=table.pk, party=True):
        if entry.blueprint.get("portrait_id") != ident:
            continue
        member = formats.load_figure(ruleset(entry.ruleset), entry.blueprint)
        # A removed seat no longer makes a figure one of the players'.
        if member.seat not in table.key_hashes:
            member = structs.replace(member, seat=None)
        if not member.secret:
            return True
    return False
