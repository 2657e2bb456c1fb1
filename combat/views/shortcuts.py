"""What many views share: reading a form, and the usual responses."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from combat import edits
from combat.auth import codes, credentials
from combat.auth.actors import SCREEN, Actor
from combat.auth.keys import SeatKey
from combat.edits import Edit
from combat.errors import no_such_thing
from combat.rendering.data import form_fields
from combat.selectors import table_names, tables
from combat.selectors.state import TableState
from rules.basics.figures import GM
from rules.basics.text import Text
from rules.basics.typed import whole_number
from rules.engine.contract import AnyRuleSet
from rules.engine.fields import Field
from rules.registry import RULESETS


def get_ruleset_or_404(key: str) -> AnyRuleSet:
    if key not in RULESETS:
        raise no_such_thing()
    return RULESETS[key]


def posted_number(request: HttpRequest, name: str) -> int:
    """0 if it is missing or no number."""
    return whole_number(request.POST.get(name, "")) or 0


def posted_values(request: HttpRequest) -> dict[str, object]:
    return form_values(request.POST)


def posted_edit(request: HttpRequest) -> Edit:
    return Edit(posted_values(request), request.POST.get("shown", ""))


def form_values(form: QueryDict) -> dict[str, object]:
    """The values of a form made by partials/fields.html, whose input names carry their shape."""
    values: dict[str, object] = {}
    for key, sent in form.lists():
        shape, _, name = key.partition(".")
        if shape == "value":
            values[name] = sent[-1]
        elif shape == "flag":
            # A hidden "off" stands before each checkbox, since an empty box sends nothing.
            values[name] = sent[-1] == "on"
        elif shape == "list":
            # Likewise, a hidden "" tells an empty list from one that was left out.
            values[name] = [value for value in sent if value]
    return values


def render_table_page(
    request: HttpRequest, actor: Actor, template: str, context: Mapping[str, object]
) -> HttpResponse:
    """Render a page or a dialog of the actor's table."""
    table = tables.for_actor(actor)
    name = table_names.worded(table.name, actor.language)
    common = {
        # Not the state itself, which holds every secret.
        "table": {"name": name, "join_code": table.join_code, "ruleset": table.ruleset},
        "code": actor.shown_code,
        "gm": actor.is_gm,
        "seat": actor.seat,
        "other_seats": _other_seats(request, actor, table),
    }
    return render(request, template, {**common, **context})


def render_saved_form(
    request: HttpRequest, actor: Actor, key: str, heading: Text, fields: Sequence[Field]
) -> HttpResponse:
    """The dialog for a figure of the library or of the party, or for one of its abilities."""
    context = {
        "ruleset": key,
        "heading": heading,
        "fields": form_fields(fields, actor),
        "shown": edits.shown(fields, actor),
    }
    return render_table_page(request, actor, "dialogs/saved_figure.html", context)


def _other_seats(request: HttpRequest, actor: Actor, table: TableState) -> dict[str, str]:
    """The names of the seats that this browser has besides, by their ids."""
    if len(credentials.cookie_keys(request, actor.code)) <= 1:
        return {}
    held = [seat.actor.seat for seat in credentials.held_seats(request, actor.code)]
    return {seat: table.name_of(seat) for seat in held if seat != actor.seat}


def take_seat(request: HttpRequest, new: SeatKey) -> HttpResponse:
    """Give this browser the seat, and send it to the table."""
    held = {seat.actor.seat for seat in credentials.held_seats(request, new.code)} - {SCREEN}
    if new.seat == SCREEN:
        response = redirect(request, "screen", codes.screen_code(new.code))
        # Any seat can show the shared screen, so a browser that has one needs no key for that.
        if held:
            return response
    else:
        is_one_of_several = new.seat != GM and held - {new.seat}
        query = {"seat": new.seat} if is_one_of_several else {}
        response = _redirect_to(request, reverse("table", args=[new.code], query=query))
    credentials.keep_key(request, response, new)
    return response


def no_content() -> HttpResponse:
    """For a change that the page will hear of through its socket."""
    return HttpResponse(status=204)


def refresh() -> HttpResponse:
    """Have htmx load its page again."""
    return HttpResponse(status=204, headers={"HX-Refresh": "true"})


def redirect(
    request: HttpRequest, name: str, *args: str, query: dict[str, Any] | None = None
) -> HttpResponse:
    """Like Django's, but htmx has to be told: it would load the new page into the old one."""
    address = reverse(name, args=args, query=query)
    if address.startswith("/t/"):
        seat = credentials.seat_query(request, args[0], credentials.named_seat(request))
        address = reverse(name, args=args, query=(query or {}) | seat)
    return _redirect_to(request, address)


def _redirect_to(request: HttpRequest, address: str) -> HttpResponse:
    if HtmxDetails(request):
        return HttpResponseClientRedirect(address, status=204)
    return HttpResponseRedirect(address, status=303)
