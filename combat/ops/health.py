"""Whether the database and Redis can be reached."""

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection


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


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return False
    return True
