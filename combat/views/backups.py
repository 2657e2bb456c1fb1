"""The page that shows the server's automatic backups."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from combat.auth.actors import Actor
from combat.views.decorators import gm_required
from combat.views.shortcuts import render_table_page


@require_GET
@gm_required
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    return render_table_page(request, actor, "backups.html", {})
