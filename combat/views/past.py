"""Looking back: the whole log, and the replay."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from combat import history
from combat.access import Actor
from combat.languages import voice
from combat.pages.regions import board_facts
from combat.pages.state import worded_fight
from combat.problems import no_such_thing
from combat.views.base import seated, table_page
from rules.registry import ruleset

STEPS_PER_PAGE = 40


@seated("GET")
def log(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """Oldest first; it opens on the latest page."""
    encounter = history.encounter_for(actor, ident)
    rules, say = ruleset(encounter.ruleset), voice(actor.language)
    steps = history.played(encounter, actor.is_gm).values_list("events", flat=True)
    pages = Paginator(steps, STEPS_PER_PAGE)
    shown = pages.get_page(request.GET.get("page") or pages.num_pages)
    lines = [one.line(actor.is_gm, actor.language) for one in history.entries(shown, actor.is_gm)]
    return table_page(
        request,
        actor,
        "log.html",
        ident=ident,
        ruleset=rules.key,
        lines=lines,
        clocks={line.clock: say(rules.clock_name(line.clock)) for line in lines if line.clock},
        paging=shown,
    )


@seated("GET")
def replay(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    """Each step is drawn from its own snapshot, so it shows what was known then and no more."""
    encounter = history.encounter_for(actor, ident)
    rules = ruleset(encounter.ruleset)
    beginning = history.played(encounter, gm=False).values_list("number", flat=True).first()
    if beginning is None:
        raise no_such_thing()
    steps = history.played(encounter, actor.is_gm).filter(number__gte=beginning)
    pages = Paginator(steps.values_list("number", "events"), 1)
    shown = pages.get_page(request.GET.get("page"))
    number, events = shown[0]
    then = history.fight_at(encounter, number)
    fight = worded_fight(rules, then, actor.is_gm, actor.language)
    entries = history.entries([events], actor.is_gm)
    return table_page(
        request,
        actor,
        "replay.html",
        ident=ident,
        fight=fight,
        **board_facts(fight),
        lines=[one.line(actor.is_gm, actor.language) for one in entries],
        paging=shown,
    )
