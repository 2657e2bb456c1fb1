"""The page that answers "how deadly is this?"."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from combat.auth.actors import Actor
from combat.forecast.report import build_report
from combat.selectors import encounters, tables
from combat.selectors.forecasts import latest_forecast
from combat.services import forecasts
from combat.views.decorators import gm_required
from combat.views.shortcuts import redirect, render_table_page
from rules.registry import ruleset


@require_http_methods(["GET", "POST"])
@gm_required
def forecast(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    if request.method == "POST":
        if "cancel" in request.POST:
            forecasts.cancel(actor)
        else:
            forecasts.start(actor, ident)
        return redirect(request, "forecast", actor.code, ident)
    encounter = encounters.find(actor, ident)
    latest = latest_forecast(tables.for_actor(actor), encounter)
    report = None
    if latest and latest.progress:
        report = build_report(latest.progress)
    context = {
        "encounter": encounter,
        "name": encounters.worded_name(encounter, actor.language),
        "rules": ruleset(encounter.ruleset),
        "running": latest and latest.running,
        "outdated": latest and latest.outdated,
        "stopped": latest and not latest.running and not report,
        "report": report,
    }
    return render_table_page(request, actor, "forecast.html", context)
