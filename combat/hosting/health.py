"""The route that a monitor or a load balancer asks."""

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe


@require_safe
def report(request: HttpRequest) -> HttpResponse:
    """Without Redis play is slower but goes on, so only the database decides the status."""
    parts = {"database": "ok" if _database_answers() else "down"}
    if settings.REDIS_URL:
        parts["redis"] = "down" if redis_failure() else "ok"
    return JsonResponse(parts, status=200 if parts["database"] == "ok" else 503)


def redis_failure() -> Exception | None:
    # Part of the `server` extra.
    import redis

    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2, retry=None
        ) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return error
    return None


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return False
    return True
