"""The home page: opening a table, and finding one by its code."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe

from combat.auth import actors, codes, credentials
from combat.errors import no_such_thing
from combat.network import clients
from combat.selectors import deletions, table_names
from combat.selectors.tables import seats_with_keys
from combat.services import encounters, tables
from combat.site.languages import voice
from combat.views.decorators import identify
from combat.views.shortcuts import get_ruleset_or_404, redirect, take_seat
from rules.registry import RULESETS

_LISTED_TABLES = 50
_PASTED_PERSONAL_LINK = re.compile(r"/s/([\w-]+)", re.ASCII)
_PASTED_TABLE_LINK = re.compile(r"/[jt]/([\w-]+)", re.ASCII | re.IGNORECASE)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    held_keys = credentials.keys_at_all_tables(request)[-_LISTED_TABLES:]
    needs_password = bool(settings.TABLE_PASSWORD)
    seats = list(seats_with_keys(held_keys))
    names = {seat.table_id: table_names.worded(seat.table.name, get_language()) for seat in seats}
    context = {
        "held_seats": seats,
        "deletions": deletions.tables_of_gm(held_keys),
        "table_names": names,
        "rulesets": RULESETS,
        "needs_password": needs_password,
        "may_open": needs_password or not clients.of(request).is_guest,
    }
    return render(request, "home.html", context)


@require_POST
def open_table(request: HttpRequest) -> HttpResponse:
    """With `example` as `ruleset/name`, that fight is running when the table opens."""
    key, _, example = request.POST.get("example", "").partition("/")
    # Checked first, so that a wrong example leaves no empty table behind.
    if key and example not in get_ruleset_or_404(key).examples:
        raise no_such_thing()
    new_key = credentials.new_key(request)
    if opened_before := actors.holder_of(new_key):
        return take_seat(request, opened_before)
    tables.authorise_new_table(request.POST.get("password", ""), clients.of(request))
    name = request.POST.get("name") or voice(get_language())(table_names.DEFAULT)
    gm_key = tables.open_table(name, new_key)
    if key:
        gm = identify(request, gm_key.code, gm_key.key)
        encounters.create(gm, key, example=example, begin=True)
    return take_seat(request, gm_key)


@require_POST
def find_table(request: HttpRequest) -> HttpResponse:
    """It takes a link as well, even one to an address that this server no longer has."""
    typed = request.POST.get("code", "")
    if link := _PASTED_PERSONAL_LINK.search(typed):
        return redirect(request, "personal-link", link[1])
    if link := _PASTED_TABLE_LINK.search(typed):
        typed = link[1]
    table = codes.table_to_join(typed, clients.address(request))
    return redirect(request, "join", table.join_code)
