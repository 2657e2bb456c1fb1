"""Looking back: the whole log, as a page or a file, and the replay."""

from collections.abc import Iterable, Iterator
from itertools import chain

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_GET

from combat import limits
from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.files.logs import log_markdown
from combat.models import Encounter
from combat.rendering import board
from combat.rendering.data import worded_fight
from combat.rendering.log import turns
from combat.selectors import encounters, history, recaps, tables
from combat.selectors.consistency import consistent_read
from combat.site.languages import voice
from combat.views.decorators import seat_required
from combat.views.recaps import recap_for
from combat.views.shortcuts import render_table_page
from combat.views.transfers import download
from rules.engine.views.story import Told, story
from rules.registry import ruleset

STEPS_PER_PAGE = 40
FIGHTS_PER_PAGE = 20


@require_GET
@seat_required
def past_fights(request: HttpRequest, actor: Actor) -> HttpResponse:
    finished = encounters.newest_first(actor.table_id).filter(phase="finished")
    page = Paginator(finished, FIGHTS_PER_PAGE).get_page(request.GET.get("page"))
    fights = [{"ident": encounter.ident, "title": _title(encounter, actor)} for encounter in page]
    return render_table_page(request, actor, "past_fights.html", {"fights": fights, "page": page})


@require_GET
@seat_required
def log(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """The log reads oldest first, and opens on its last page."""
    encounter = encounters.find(actor, ident)
    steps = history.played_steps(encounter, actor.is_gm).values_list("events", flat=True)
    if beginning := history.beginning(encounter):
        steps = steps.filter(number__gte=beginning)
    paginator = Paginator(steps, STEPS_PER_PAGE)
    page = paginator.get_page(request.GET.get("page") or paginator.num_pages)
    # Each turn gets a heading of its own here, and one in which nothing happened gets none.
    told = [one for one in _story(encounter, page, actor) if one.shown != "heading"]
    context = {
        "ident": ident,
        "title": _title(encounter, actor),
        "ruleset": encounter.ruleset,
        "turns": turns(ruleset(encounter.ruleset), told, {}, voice(actor.language)),
        "page": page,
    }
    return render_table_page(request, actor, "log.html", context)


@limits.big_work
@require_GET
@seat_required
def export_log(request: HttpRequest, actor: Actor, ident: str) -> HttpResponseBase:
    encounter = encounters.find(actor, ident)
    # Only the GM knows what an encounter is called.
    title = _title(encounter, actor) if actor.is_gm else encounter.table.name
    return download(title, "md", _log_file, actor, ident, title)


@require_GET
@seat_required
def replay(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """Each step is drawn from its own snapshot, so it shows what was known then and no more."""
    encounter = encounters.find(actor, ident)
    beginning = history.beginning(encounter)
    if beginning is None:
        raise no_such_thing()
    steps = history.played_steps(encounter, actor.is_gm).filter(number__gte=beginning)
    paginator = Paginator(steps.values_list("number", "events"), per_page=1)
    page = paginator.get_page(request.GET.get("page"))
    number, events = page[0]
    say = voice(actor.language, actor.viewer)
    rules = ruleset(encounter.ruleset)
    fight = worded_fight(rules, history.fight_at(encounter, number), say)
    figures = board.pieces(fight["figures"], actor.shown_code)
    table = tables.for_actor(actor)
    context = {
        "ident": ident,
        "title": _title(encounter, actor),
        "fight": fight,
        "order": board.order_with_faces(fight["order"], figures),
        "turns": turns(rules, _story(encounter, [events], actor), figures, say),
        "page": page,
        "has_discord": bool(table.rows.table.discord),
        # The slider asks only for the moment.
        "recap": None if "HX-Request" in request.headers else recap_for(actor, encounter),
        "figures": figures,
        "board": board.context(fight, figures, actor.is_gm, editable=False),
    }
    return render_table_page(request, actor, "replay.html", context)


def _log_file(actor: Actor, ident: str, title: str) -> Iterator[bytes]:
    with consistent_read(actor):
        encounter = encounters.find(actor, ident)
        rules = ruleset(encounter.ruleset)
        steps = history.played_steps(encounter, actor.is_gm).values_list("events", flat=True)
        told = (history.told_events(rules, [events], actor) for events in steps.iterator())
        lines = (event.lines[0] for event in chain.from_iterable(told))
        for line in log_markdown(title, rules, lines, voice(actor.language)):
            yield f"{line}\n".encode()


def _story(
    encounter: Encounter, stored_events: Iterable[bytes | memoryview], actor: Actor
) -> list[Told]:
    events = history.told_events(ruleset(encounter.ruleset), stored_events, actor)
    return story(events, voice(actor.language, actor.viewer))


def _title(encounter: Encounter, actor: Actor) -> str:
    if actor.is_gm:
        return encounters.worded_name(encounter, actor.language)
    return recaps.public_title(encounter, actor.language)
