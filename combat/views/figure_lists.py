"""What the pages of the library and the party share: a list to search and sort, and one sheet."""

from collections.abc import Sequence
from urllib.parse import urlencode, urlsplit

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django_htmx.middleware import HtmxDetails

from combat.auth.actors import Actor
from combat.rendering import saved_figures
from combat.selectors import library, search, tables
from combat.selectors.search import Line
from combat.views.shortcuts import redirect
from rules.engine.contract import AnyRuleSet
from rules.engine.tools import sheets

PER_PAGE = 50

_PLACE = ("q", "show", "sort", "page")


def context(
    request: HttpRequest, actor: Actor, rules: AnyRuleSet, found: Sequence[Line], *, party: bool
) -> dict[str, object]:
    """For figure_list.html. Without a chosen `figure`, the sheet is that of the first."""
    table = tables.for_actor(actor)
    edition = tables.edition(table, rules)
    place = {name: request.GET[name] for name in _PLACE if request.GET.get(name)}
    lines = search.sorted_by(found, place.get("sort", ""))
    page = Paginator(lines, PER_PAGE).get_page(place.pop("page", None))
    figures = library.by_idents(actor, rules, [line.ident for line in page])

    asked_for = library.by_idents(actor, rules, [request.GET.get("figure", "")])
    asked_for = [saved for saved in asked_for if saved.in_party == party]
    chosen = saved_figures.known_to(asked_for, table, actor)
    shown = chosen or saved_figures.known_to(figures[:1], table, actor)
    return {
        "rules": rules,
        "is_party": party,
        "columns": sheets.columns(rules, edition),
        "offers_srd": not party and bool(rules.import_places.stat_block) and edition.plays_itself,
        "rows": saved_figures.list_rows(figures, rules, table, actor),
        "page": page,
        "place": place,
        "address": f"{request.path}?{urlencode(place)}&",
        "sheet": saved_figures.sheet(shown[0], rules, table, actor) if shown else None,
        "is_chosen": bool(chosen),
        "players": {player.id: player.name for player in table.players},
    }


def back_to_the_list(
    request: HttpRequest, actor: Actor, route: str, key: str, figure: str = ""
) -> HttpResponse:
    """To the search and the page that is being looked at, with this figure's sheet."""
    address = HtmxDetails(request).current_url_abs_path or ""
    shown = QueryDict(urlsplit(address).query)
    place = {name: shown[name] for name in _PLACE if shown.get(name)}
    if figure:
        place["figure"] = figure
    return redirect(request, route, actor.code, key, query=place)
