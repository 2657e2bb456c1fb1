"""What many views share: reading a form, and the usual responses."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.selectors import tables
from rules.engine.contract import AnyRuleSet
from rules.registry import RULESETS
from rules.typed import whole_number


def get_ruleset_or_404(key: str) -> AnyRuleSet:
    if key not in RULESETS:
        raise no_such_thing()
    return RULESETS[key]


def posted_number(request: HttpRequest, name: str) -> int:
    """0 if it is missing or no number."""
    return whole_number(request.POST.get(name, "")) or 0


def posted_values(request: HttpRequest) -> dict[str, object]:
    return form_values(request.POST)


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
    common = {
        # Not the state itself, which holds every secret.
        "table": {"name": table.name, "join_code": table.join_code, "ruleset": table.ruleset},
        "code": table.code,
        "gm": actor.is_gm,
        "seat": actor.seat,
    }
    return render(request, template, {**common, **context})


def no_content() -> HttpResponse:
    """For a change that the page will hear of through its socket."""
    return HttpResponse(status=204)


def redirect(
    request: HttpRequest, name: str, *args: str, query: dict[str, Any] | None = None
) -> HttpResponse:
    """Like Django's, but htmx has to be told: it would load the new page into the old one."""
    address = reverse(name, args=args, query=query)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponseClientRedirect(address, status=204)
    return HttpResponseRedirect(address, status=303)
