"""The page that answers "how deadly is this?"."""

import msgspec
from django.http import HttpRequest, HttpResponse

from combat import history
from combat.access import Actor
from combat.forecast.report import report
from combat.forecast.worker import Progress
from combat.services import forecasts
from combat.views.base import go_to, seated, table_page
from rules.registry import ruleset


@seated("GET", "POST", gm=True)
def forecast(request: HttpRequest, actor: Actor, ident: str) -> HttpResponse:
    if request.method == "POST":
        if "cancel" in request.POST:
            forecasts.cancel(actor)
        else:
            forecasts.start(actor, ident)
        return go_to(request, f"/t/{actor.code}/encounters/{ident}/forecast")
    encounter = history.encounter_for(actor, ident)
    row = forecasts.latest(encounter)
    progress = msgspec.json.decode(row.progress, type=Progress) if row and row.progress else None
    return table_page(
        request,
        actor,
        "forecast/page.html",
        encounter=encounter,
        rules=ruleset(encounter.ruleset),
        running=row and row.running,
        outdated=row and row.step != encounter.head,
        report=report(progress) if progress else None,
    )
