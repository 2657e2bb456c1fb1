"""The route that a monitor or a load balancer asks."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from combat.ops import automatic_backups, health


@require_safe
def report(request: HttpRequest) -> HttpResponse:
    database_is_up = health.database_answers()
    parts = {"database": "ok" if database_is_up else "down"}
    if settings.REDIS_URL:
        parts["redis"] = "down" if health.redis_failure() else "ok"
    if automatic_backups.failure():
        parts["backup"] = "failed"
    # Without Redis or a backup play goes on, so only the database decides the status.
    return JsonResponse(parts, status=200 if database_is_up else 503)
