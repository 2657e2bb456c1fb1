"""What many views share: reading a form, and the usual responses."""

from collections.abc import Iterator, Mapping, Sequence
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
from combat.rendering import forms, notices
from combat.rendering.data import form_fields
from combat.selectors import games, table_names, tables
from combat.selectors.state import TableState
from combat.site.languages import voice
from rules.basics.figures import GM
from rules.basics.text import Text
from rules.basics.typed import plain, whole_number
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
    values = _plain_values(form)
    for name, sent in _of_shape(form, "sign"):
        # In an ability's sentence, a menu gives an amount its sign, or says that there is none.
        size = plain(str(values.get(name, ""))).lstrip("+-")
        values[name] = sent[-1] + size if sent[-1] else ""
    for _, sent in _of_shape(form, "several"):
        # There, one option can also stand for several values, which it holds like an address.
        values |= _plain_values(QueryDict(sent[-1]))
    return values


def _plain_values(form: QueryDict) -> dict[str, object]:
    values: dict[str, object] = {}
    for name, sent in _of_shape(form, "value"):
        values[name] = sent[-1]
    for name, sent in _of_shape(form, "flag"):
        # A hidden "off" stands before each checkbox, since an empty box sends nothing.
        values[name] = sent[-1] == "on"
    for name, sent in _of_shape(form, "list"):
        # Likewise, a hidden "" tells an empty list from one that was left out.
        values[name] = [value for value in sent if value]
    return values


def _of_shape(form: QueryDict, shape: str) -> Iterator[tuple[str, list[str]]]:
    for key, sent in form.lists():
        if key.startswith(f"{shape}."):
            yield key.removeprefix(f"{shape}."), sent


def render_table_page(
    request: HttpRequest, actor: Actor, template: str, context: Mapping[str, object]
) -> HttpResponse:
    """Render a page or a dialog of the actor's table."""
    table = tables.for_actor(actor)
    name = table_names.worded(table.name, actor.language)
    common = {
        # Not the state itself, which holds every secret.
        "table": {"name": name, "join_code": table.join_code, "ruleset": table.ruleset},
        "version": table.version,
        "fight_is_running": games.is_fighting(table),
        "code": actor.shown_code,
        "gm": actor.is_gm,
        "seat": actor.seat,
        "other_seats": _other_seats(request, actor, table),
    }
    return render(request, template, {**common, **context})


def render_figure_form(
    request: HttpRequest,
    actor: Actor,
    rules: AnyRuleSet,
    heading: Text,
    fields: Sequence[Field],
    *,
    filled: Mapping[str, object] | None = None,
    offers_another: bool = False,
) -> HttpResponse:
    """The dialog for a figure outside a fight. It opens as if someone had typed `filled`."""
    views = form_fields(fields, actor)
    is_new = any(view["name"] == "name" and not view["default"] for view in views)
    for view in views:
        view["default"] = (filled or {}).get(view["name"], view["default"])
    edition = tables.edition(tables.for_actor(actor), rules)
    context = {
        "ruleset": rules.key,
        "heading": heading,
        "sheet": forms.figure_sheet(views, rules, edition, actor, is_new=is_new),
        "shown": edits.shown(fields, actor),
        "offers_another": offers_another,
    }
    return render_table_page(request, actor, "dialogs/saved_figure.html", context)


def _other_seats(request: HttpRequest, actor: Actor, table: TableState) -> dict[str, str]:
    """The names of the seats that this browser has besides, by their ids."""
    if len(credentials.cookie_keys(request, actor.code)) <= 1:
        return {}
    held = [seat.actor.seat for seat in credentials.held_seats(request, actor.code)]
    return {seat: table.name_of(seat) for seat in held if seat != actor.seat}


def take_seat(request: HttpRequest, new: SeatKey) -> HttpResponse:
    """Give this browser the seat, and send it to the table. Between fights, a GM prepares."""
    held = {seat.actor.seat for seat in credentials.held_seats(request, new.code)} - {SCREEN}
    if new.seat == SCREEN:
        response = redirect(request, "screen", codes.screen_code(new.code))
        # Any seat can show the shared screen, so a browser that has one needs no key for that.
        if held:
            return response
    elif new.seat == GM and not tables.shows_open_encounter(new.code):
        response = _redirect_to(request, reverse("evening", args=[new.code], query={"opened": ""}))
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


def notice(actor: Actor, report: Text) -> dict[str, str]:
    """The query of a redirect whose page is to show this report."""
    return notices.query(actor.code, voice(actor.language)(report))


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
