"""The one settings file. docs/hosting.md explains what it reads from the environment."""

from urllib.parse import urlsplit

from django.http.request import split_domain_port
from jinja2 import StrictUndefined

from combat.site import environment, folders, languages, static_files
from rules.registry import RULESETS, assets_of

DATA_DIR = environment.data_folder()
SQLITE_FILE = environment.sqlite_file(DATA_DIR)
RUNS_FROM_CHECKOUT = folders.IS_CHECKOUT
SECRET_KEY = environment.text("SECRET_KEY") or environment.secret_key(DATA_DIR)
DEBUG = environment.flag("DEBUG")

PUBLIC_URL = environment.public_url()
_public = urlsplit(PUBLIC_URL)
_behind_tls = _public.scheme == "https"
LAN_URL = environment.text("LAN_URL").rstrip("/")
SHARE = environment.flag("SHARE")
BEHIND_PROXY = environment.flag("BEHIND_PROXY", default=_behind_tls)

_guests_only = environment.flag("GUESTS_ONLY")
_open_to_all = environment.flag("OPEN_TO_ALL")
GUESTS_ONLY = _guests_only or not _open_to_all
TABLE_PASSWORD = environment.text("TABLE_PASSWORD")
_operator_has_chosen = bool(TABLE_PASSWORD) or _guests_only or _open_to_all
MAKES_TABLE_PASSWORD = (bool(PUBLIC_URL) or BEHIND_PROXY) and not _operator_has_chosen
if MAKES_TABLE_PASSWORD:
    # Until `serve` has stored one, it is one that nobody knows.
    TABLE_PASSWORD = environment.stored_table_password() or environment.new_table_password()

HEARTBEAT_SECONDS = environment.number("HEARTBEAT_SECONDS", 5, minimum=1, maximum=25)
ANSWERS_PER_MINUTE = environment.number("ANSWERS_PER_MINUTE", 3000)
MESSAGES_PER_MINUTE = environment.number("MESSAGES_PER_MINUTE", 120)
PICTURES_PER_MINUTE = environment.number("PICTURES_PER_MINUTE", 20)
TABLES_PER_HOUR = environment.number("TABLES_PER_HOUR", 300)
WRONG_GUESSES_PER_HOUR = environment.number("WRONG_GUESSES_PER_HOUR", 200)
SEAT_REQUESTS_PER_HOUR = environment.number("SEAT_REQUESTS_PER_HOUR", 60)
SOCKETS_PER_SEAT = environment.number("SOCKETS_PER_SEAT", 12)
DISCORD_TESTS_PER_MINUTE = environment.number("DISCORD_TESTS_PER_MINUTE", 10)
DISCORD_HOSTS = environment.text("DISCORD_HOSTS").lower().replace(",", " ").split()
OPEN5E_PAGES_PER_HOUR = environment.number("OPEN5E_PAGES_PER_HOUR", 100)
OPEN5E_URL = environment.text("OPEN5E_URL", "https://api.open5e.com").rstrip("/")

FIXED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
FIXED_HOSTS += environment.text("HOSTS").replace(",", " ").split()
if PUBLIC_URL:
    FIXED_HOSTS.append(split_domain_port(_public.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
# `combat.network.addresses` adds those of the local network and of the tunnel, as they come.
ALLOWED_HOSTS = FIXED_HOSTS
if BEHIND_PROXY or SHARE:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if _behind_tls:
    SECURE_HSTS_SECONDS = environment.number("HSTS_SECONDS", 365 * 24 * 60 * 60)
    SILENCED_SYSTEM_CHECKS = [
        # The proxy redirects to HTTPS. Here that would loop if a proxy did not name the scheme.
        "security.W008",
        # HSTS for subdomains, and preloading, bind other sites of the domain: its owner decides.
        "security.W005",
        "security.W021",
    ]

# `HttpsMiddleware` has the last word, for each request.
CSRF_COOKIE_SECURE = _behind_tls
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "combat.views.errors.csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "combat.files.temporary.UploadHandler",
]

INSTALLED_APPS = ["django.contrib.staticfiles", "django_htmx", "combat"]
# Views make their own `HtmxDetails`: django-htmx's middleware leaves each request in a cycle.
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "combat.site.middleware.HttpsMiddleware",
    # Above WhiteNoise, which by itself serves only what a build step has compressed.
    "combat.site.middleware.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "combat.site.middleware.PageHeadersMiddleware",
    "combat.site.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "combat.urls"
APPEND_SLASH = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_database = environment.database(DATA_DIR)
if _database["ENGINE"].endswith("sqlite3"):
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # SQLite ignores row locks, and a transaction that starts as a reader cannot wait to write.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Without `fullfsync`, macOS leaves a commit in the drive's cache. Others ignore it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
else:
    _database["CONN_MAX_AGE"] = 0
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        **_database.get("OPTIONS", {}),
        # Left to retry for long, the pool backs off for as long as an outage has lasted.
        "pool": {"min_size": 2, "max_size": 17, "timeout": 3, "reconnect_timeout": 2},
    }
DATABASES = {"default": _database}

REDIS_URL = environment.redis_url()
_layer: dict[str, object] = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
if REDIS_URL:
    # The other Redis layer times out when idle, and does not survive a restart of Redis.
    _layer["BACKEND"] = "channels_redis.pubsub.RedisPubSubChannelLayer"
    _layer["CONFIG"] = {"hosts": [REDIS_URL]}
CHANNEL_LAYERS = {"default": _layer}

LANGUAGE_CODE = "en"
LANGUAGES = list(languages.LANGUAGES.items())
LANGUAGE_COOKIE_NAME = "language"
TIME_ZONE = "UTC"

RULESET_ASSETS = {key: assets_of(rules) for key, rules in RULESETS.items()}
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [folders.TEMPLATES],
        "OPTIONS": {
            "environment": "combat.rendering.templating.environment",
            "context_processors": [
                "combat.rendering.templating.theme",
                "combat.ops.automatic_backups.template_context",
            ],
            "undefined": StrictUndefined,
        },
    }
]

STATIC_URL = "/static/"
STATIC_VERSION = static_files.version(
    [folders.STATIC, static_files.HTMX_FOLDER, *RULESET_ASSETS.values()]
)
STATICFILES_FINDERS = [
    "combat.site.static_files.Finder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
]
STATICFILES_DIRS = [folders.STATIC / "icons", (STATIC_VERSION, folders.STATIC)]
STATICFILES_DIRS.append((f"{STATIC_VERSION}/htmx", static_files.HTMX_FOLDER))
for _key, _assets in RULESET_ASSETS.items():
    STATICFILES_DIRS.append((f"{STATIC_VERSION}/rulesets/{_key}", _assets))
RULESETS_WITH_STYLES = [key for key in RULESETS if (RULESET_ASSETS[key] / "board.css").exists()]
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
# While debugging, files change under the same version.
if not DEBUG:
    WHITENOISE_MAX_AGE = 24 * 60 * 60
    WHITENOISE_IMMUTABLE_FILE_TEST = f"^{STATIC_URL}{STATIC_VERSION}/"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "no_keys": {
            "class": "combat.site.logs.WithoutKeys",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "no_keys"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused answer is part of play, so only server errors are logged.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
