"""The one settings file. docs/hosting.md explains what it reads from the environment."""

import os
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from combat import folders, languages
from combat.site import environment

DATA_DIR = environment.data_folder()
SECRET_KEY = environment.text("SECRET_KEY") or environment.secret_key(DATA_DIR)
DEBUG = environment.flag("DEBUG")

PUBLIC_URL = environment.text("PUBLIC_URL").rstrip("/")
LAN_URL = environment.text("LAN_URL")
BEHIND_PROXY = environment.flag("BEHIND_PROXY")
TABLE_PASSWORD = environment.text("TABLE_PASSWORD")
HEARTBEAT_SECONDS = environment.number("HEARTBEAT_SECONDS", 5)
ANSWERS_PER_MINUTE = environment.number("ANSWERS_PER_MINUTE", 3000)
TABLES_PER_HOUR = environment.number("TABLES_PER_HOUR", 300)
WRONG_GUESSES_PER_HOUR = environment.number("WRONG_GUESSES_PER_HOUR", 200)
SOCKETS_PER_SEAT = environment.number("SOCKETS_PER_SEAT", 12)

_public = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += environment.text("HOSTS").replace(",", " ").split()
if _public.hostname:
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]

CSRF_COOKIE_SECURE = SECURE_COOKIES = _public.scheme == "https"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "combat.views.errors.csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

INSTALLED_APPS = ["daphne", "django.contrib.staticfiles", "django_htmx", "combat"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "combat.views.middleware.Guard",
]
ROOT_URLCONF = "combat.site.urls"
ASGI_APPLICATION = "combat.site.asgi.application"
APPEND_SLASH = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_database: dict[str, Any] = (
    dict(dj_database_url.config())
    if os.environ.get("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "kampftisch.sqlite3"}
)
if _database["ENGINE"].endswith("sqlite3"):
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # SQLite ignores row locks, and a transaction that starts as a reader cannot wait to write.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["CONN_MAX_AGE"] = 0
    _database["CONN_HEALTH_CHECKS"] = True
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 12, "timeout": 5}
DATABASES = {"default": _database}

REDIS_URL = os.environ.get("REDIS_URL", "")
CHANNEL_LAYERS: dict[str, Any] = {
    # The other Redis layer times out when idle, and does not survive a restart of Redis.
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

LANGUAGE_CODE = "en"
LANGUAGES = list(languages.LANGUAGES.items())
LANGUAGE_COOKIE_NAME = "language"
TIME_ZONE = "UTC"

TEMPLATE_FOLDERS = [folders.TEMPLATES]
STATIC_URL = "/static/"
STATICFILES_DIRS = [folders.STATIC / "icons"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 24 * 60 * 60

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"no_keys": {"()": "combat.site.logs.WithoutKeys"}},
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "filters": ["no_keys"], "formatter": "plain"}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused answer is part of play, so only server errors are logged.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
