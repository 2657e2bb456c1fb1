"""The live screens, their dialogs, and the forms that they post."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat import access, credentials, scenes
from combat.access import SCREEN, Actor
from combat.languages import voice
from combat.pages import panel, state
from combat.pages.regions import Feed, Region, regions
from combat.problems import Changed, Unauthorised, no_such_thing
from combat.services import answers, presence
from combat.views import links
from combat.views.base import actor_at, done, go_to, number_in, posted_values, seated, table_page
from rules.engine.entries import fields_of
from rules.engine.prompt_views import field_view
from rules.text import Text


@require_safe
def table(request: HttpRequest, code: str) -> HttpResponse:
    try:
        actor = actor_at(request, code)
    except Unauthorised:
        if credentials.cookie_key(request, code):
            raise
        return go_to(request, f"/j/{access.tidy_code(code)}")
    if actor.seat == SCREEN:
        return go_to(request, f"/t/{actor.code}/screen")
    key = credentials.cookie_key(request, code)
    response = table_page(
        request,
        actor,
        "dashboard.html" if actor.is_gm else "player.html",
        regions=_rendered(actor, actor),
        was_gm=bool(credentials.cookie_key(request, code, credentials.SPARE_COOKIE)),
    )
    # Browsers drop a cookie after about a year, however often it is used.
    credentials.remember(response, actor.code, key)
    return response


@seated("GET")
def screen(request: HttpRequest, actor: Actor) -> HttpResponse:
    shown = _rendered(actor, actor._replace(seat=SCREEN))
    return table_page(request, actor, "screen.html", regions=shown, gm=False, seat=SCREEN)


@seated("GET")
def poll(request: HttpRequest, actor: Actor) -> HttpResponse:
    """What the socket would push, for networks that block it."""
    scene, online = scenes.seen_by(actor), _online(actor)
    return HttpResponse(Feed.asked_for(actor, request.GET).frame(scene, online))


@seated("POST")
def answer(request: HttpRequest, actor: Actor) -> HttpResponse:
    answers.answer(actor, request.POST.get("token", ""), posted_values(request))
    return done()


@seated("POST")
def undo(request: HttpRequest, actor: Actor) -> HttpResponse:
    answers.undo(actor, number_in(request.POST.get("version"), 0))
    return done()


@seated("POST")
def redo(request: HttpRequest, actor: Actor) -> HttpResponse:
    answers.redo(actor, number_in(request.POST.get("version"), 0))
    return done()


@seated("GET")
def prompt(request: HttpRequest, actor: Actor, handle: str) -> HttpResponse:
    scene = scenes.seen_by(actor)
    found = scene.playing().tokens.find(handle)
    if found is None or not found.open_to(actor.viewer):
        raise Changed(Text("That is no longer open."))
    form = state.prompt_for(scene, found, actor)
    return table_page(request, actor, "dialogs/prompt.html", prompt=form)


@seated("GET")
def figure(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    scene = scenes.seen_by(actor)
    stage, say = scene.playing(), voice(actor.language, actor.viewer)
    known = state.fight(scene, actor.is_gm, actor.language)["figures"]
    view = next((one for one in known if one["id"] == ident), None)
    if view is None:
        raise no_such_thing()
    sheet = fields_of(stage.fight.figures[ident].sheet) if view["sheet"] else []
    actions = [
        panel.link(scene, one, actor)
        | {"token": None if one.form else state.token(scene, one), "required": one.required}
        | {"on_sheet": one.place in ("sheet", "tool") and not one.required}
        for one in stage.prompts
        if one.figure == ident
        and one.open_to(actor.viewer)
        and (one.required or one.place != "tool" or one.seat == actor.seat)
    ]
    return table_page(
        request,
        actor,
        "dialogs/figure.html",
        figure=view,
        sheet=[field_view(field, say) for field in sheet],
        actions=actions,
        played_by=view["seat"] and say(stage.fight.seat(view["seat"]).label),
    )


@seated("GET")
def invitation(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.must_play()
    scene = scenes.seen_by(actor)
    shown = links.with_qr(links.invitation(request, scene.join_code))
    return table_page(request, actor, "dialogs/invitation.html", locked=scene.locked, **shown)


@seated("GET")
def own_link(request: HttpRequest, actor: Actor) -> HttpResponse:
    link = links.personal(request, credentials.page_key(request, actor.code))
    shown = links.with_qr(link)
    return table_page(request, actor, "dialogs/link.html", owner=actor.seat, name=None, **shown)


def _online(actor: Actor) -> frozenset[str]:
    pulse = presence.pulse(actor.code, here={actor.seat})
    return pulse.online if pulse else frozenset()


def _rendered(actor: Actor, watching: Actor) -> dict[str, Region]:
    shown = regions(scenes.seen_by(actor), watching, _online(actor))
    return {region.name: region for region in shown}
