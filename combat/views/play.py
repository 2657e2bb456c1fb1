"""The live screens, their dialogs, and the forms that they post."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from combat import edits
from combat.auth import codes, credentials
from combat.auth.actors import SCREEN, Actor
from combat.errors import Changed, Unauthorised, no_seat
from combat.live import routing
from combat.network import addresses
from combat.rendering import data, forms, panel
from combat.rendering.figure_dialog import figure_dialog
from combat.rendering.frame import Frame
from combat.rendering.regions import regions
from combat.rendering.updates import HeldRegions, list_of_digests
from combat.selectors import tables, talk
from combat.selectors.state import TableState
from combat.services import answers, presence
from combat.views.decorators import actor_from_cookie, in_builder_too, seat_required
from combat.views.shortcuts import (
    form_values,
    no_content,
    posted_number,
    posted_values,
    redirect,
    render_table_page,
)
from rules.basics.text import Text
from rules.engine.prompts import Prompt
from rules.engine.tools import figure_tools


@require_safe
def table(request: HttpRequest, code: str) -> HttpResponse:
    try:
        actor = actor_from_cookie(request, code)
    except Unauthorised:
        # Whoever had a seat is told that it is gone. Anyone else is asked to take one.
        if credentials.cookie_keys(request, code):
            return _lost_seat(request, code)
        return redirect(request, "join", codes.normalised(code))
    if actor.seat == SCREEN:
        return redirect(request, "screen", actor.shown_code)
    template = "dashboard.html" if actor.is_gm else "player.html"
    response = render_table_page(request, actor, template, _live_context(actor, shown_to=actor))
    # Browsers drop a cookie after about a year, however often it is used.
    for cookie, key in credentials.cookie_keys(request, actor.code).items():
        credentials.set_cookie(response, cookie, key)
    return response


def _lost_seat(request: HttpRequest, code: str) -> HttpResponse:
    if HtmxDetails(request):
        raise no_seat()
    code = codes.normalised(code)
    context = {
        "code": code,
        "has_other_seat": bool(credentials.held_seats(request, code)),
        "code_invites": codes.invites(code),
    }
    return render(request, "lost_seat.html", context, status=401)


@require_GET
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """The shared screen shows what all players know, even on the GM's own browser."""
    try:
        actor = actor_from_cookie(request, code)
    except Unauthorised:
        if credentials.cookie_keys(request, code):
            raise
        # Someone has typed the GM's address into a television.
        reason = Text("The shared screen has a link of its own. The GM finds it under “Table”.")
        raise Unauthorised(reason) from None
    watcher = actor.as_shared_screen()
    context = _live_context(actor, shown_to=watcher)
    context.update(gm=False, seat=SCREEN, code=watcher.shown_code)
    return render_table_page(request, actor, "screen.html", context)


@require_GET
@seat_required
def poll(request: HttpRequest, actor: Actor) -> HttpResponse:
    """What the socket would push, for networks that block it."""
    held = HeldRegions.from_query(actor, request.GET)
    table = tables.for_actor(actor)
    return HttpResponse(held.poll(table, talk.for_actor(actor), presence.online(actor)))


@require_POST
@seat_required
@in_builder_too
def answer(request: HttpRequest, actor: Actor) -> HttpResponse:
    token, shown = request.POST.get("token", ""), request.POST.get("shown", "")
    answers.answer(actor, token, posted_values(request), shown)
    return no_content()


@require_POST
@seat_required
@in_builder_too
def undo(request: HttpRequest, actor: Actor) -> HttpResponse:
    answers.undo(actor, posted_number(request, "version"))
    return no_content()


@require_POST
@seat_required
@in_builder_too
def redo(request: HttpRequest, actor: Actor) -> HttpResponse:
    answers.redo(actor, posted_number(request, "version"))
    return no_content()


@require_GET
@seat_required
@in_builder_too
def prompt(request: HttpRequest, actor: Actor, handle: str) -> HttpResponse:
    state = tables.for_actor(actor)
    found = state.require_encounter().find_prompt(handle)
    if found is None or not found.open_to(actor.viewer):
        raise Changed(Text("That is no longer open."))
    return _prompt_dialog(request, actor, state, found)


@require_GET
@seat_required
@in_builder_too
def tool(request: HttpRequest, actor: Actor, kind: str) -> HttpResponse:
    """The seat's prompt of this kind, for the `figure` or whatever else it is `about`."""
    actor.require_player_or_gm()
    state = tables.for_actor(actor)
    figure_id, about = request.GET.get("figure"), request.GET.get("about", "")
    for found in state.require_encounter().prompts():
        is_meant = (found.seat, found.kind, found.about) == (actor.seat, kind, about)
        if is_meant and not found.required and figure_id in (None, found.figure):
            return _prompt_dialog(request, actor, state, found)
    raise Changed(Text("That is no longer open."))


@require_GET
@seat_required
@in_builder_too
def figure(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    context = figure_dialog(tables.for_actor(actor), actor, ident)
    return render_table_page(request, actor, "dialogs/figure.html", context)


def _prompt_dialog(
    request: HttpRequest, actor: Actor, state: TableState, found: Prompt
) -> HttpResponse:
    """The address can fill fields in, under the names that the form would send."""
    form = data.prompt_form(state, found, actor)
    filled = form_values(request.GET)
    for field in form["fields"]:
        sent = filled.get(field["name"])
        if isinstance(sent, list if field["type"] == "choices" else str):
            field["default"] = sent
    form = panel.shaped_form(Frame(state, actor), form, short=False)
    form["source"] = request.get_full_path()
    if found.is_edit:
        form["shown"] = edits.shown(found.form, actor)
    if found.is_edit and found.seat == actor.seat:
        # Its handle ends when another tab saves it, and what was typed here has to outlast that.
        place = {"figure": found.figure}
        form["source"] = reverse("tool", args=[actor.code, found.kind], query=place)
    encounter = state.require_encounter()
    if found.kind in figure_tools.FIGURE_FORMS:
        is_new = not found.figure
        form["sheet"] = forms.figure_sheet(
            form["fields"],
            encounter.rules,
            encounter.edition,
            actor,
            is_new=is_new,
            asks_side=is_new,
        )
    elif found.kind in figure_tools.ABILITY_FORMS:
        abilities = encounter.fight.figures[found.figure].abilities
        edited = next(iter(abilities[int(found.about) :]), None)
        form["sentence"] = forms.ability_sentence(
            request, state, actor, encounter.rules, form["fields"], edited
        )
    is_area = found.about in encounter.rules.areas(encounter.fight)
    context = {"prompt": form, "area": found.about if is_area else ""}
    return render_table_page(request, actor, "dialogs/prompt.html", context)


def _live_context(actor: Actor, shown_to: Actor) -> dict[str, object]:
    online = presence.online(actor)
    frame = Frame(tables.for_actor(actor), shown_to)
    shown = regions(frame, shown_to, talk.for_actor(actor), online)
    return {
        "regions": {region.id: region for region in shown},
        "digests": list_of_digests(shown),
        "address_may_change": addresses.current().may_change,
        "socket_url": reverse("socket", routing.__name__, args=[shown_to.shown_code]),
    }
