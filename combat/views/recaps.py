"""A finished fight's recap: the part of the replay's page, and passing it on to the table."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from combat.auth.actors import Actor
from combat.discord import setup
from combat.errors import Changed, no_such_thing
from combat.models import Encounter
from combat.rendering import recaps as rendering
from combat.rendering.data import Data
from combat.selectors import encounters, history, recaps, tables
from combat.selectors.course import Course, course_of
from combat.selectors.recaps import Chances
from combat.services import recaps as showing
from combat.site.languages import LANGUAGES
from combat.views.decorators import gm_required, seat_required
from combat.views.shortcuts import no_content, redirect, render_table_page
from rules.basics.text import Text


def recap_for(actor: Actor, row: Encounter) -> Data | None:
    """Each moment has the `page` of the reader's own replay."""
    course = _course_if_over(row)
    if course is None:
        return None
    if not actor.is_gm:
        chances = recaps.shown_chances(tables.for_actor(actor).rows.table, row)
    else:
        chances = recaps.ask_for_chances(row, course) if recaps.has_chances(course) else None
    recap = rendering.recap(row, course, chances, rendering.Reader(actor.is_gm, actor.language))
    replayed = history.played_steps(row, actor.is_gm).filter(number__gte=course.steps[0])
    for moment in recap["moments"]:
        moment["page"] = replayed.filter(number__lte=moment.pop("step")).count()
    return recap


@require_GET
@seat_required
def recap(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """The replay's page asks for it again while its chances are pending."""
    told = recap_for(actor, encounters.find(actor, ident))
    if told is None:
        raise no_such_thing()
    return render_table_page(
        request, actor, "partials/own_recap.html", {"recap": told, "ident": ident}
    )


@require_POST
@gm_required
def show(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    row, course, chances = _to_pass_on(request, actor, ident)
    told = {one: rendering.for_everyone(row, course, chances, one) for one in LANGUAGES}
    showing.show(actor, ident, (chances and chances.known) or [], told)
    return redirect(request, "table", actor.code)


@require_POST
@gm_required
def take_down(request: HttpRequest, actor: Actor) -> HttpResponse:
    showing.take_down(actor)
    return no_content()


@require_POST
@gm_required
def post(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    setup.post_recap(actor, *_to_pass_on(request, actor, ident))
    return no_content()


def _course_if_over(row: Encounter) -> Course | None:
    if row.phase != "finished":
        return None
    course = course_of(row)
    return course if course.steps else None


def _to_pass_on(
    request: HttpRequest, actor: Actor, ident: str
) -> tuple[Encounter, Course, Chances | None]:
    """The chances rest on the GM's secrets, so they go along only if the GM says so."""
    row = encounters.find(actor, ident)
    course = _course_if_over(row)
    if course is None:
        raise Changed(Text("This fight is not over."))
    if "chances" not in request.POST or not recaps.has_chances(course):
        return row, course, None
    chances = recaps.ask_for_chances(row, course)
    if chances.known is None:
        raise Changed(Text("The chances are not worked out yet. Try again in a moment."))
    return row, course, chances
