"""Configures Django. The environment variables that change it are listed in docs/reference/settings.md."""

import os
import ssl
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import certifi
import environ

from campaign.infra.secret_key import keep_secret
from campaign.site.privacy import make_private

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = Path(os.environ.get("MAPROOM_DATA") or "data").expanduser().resolve()
DATABASE_URL = os.environ.get("DATABASE_URL", "")
REDIS_URL = os.environ.get("REDIS_URL", "")
SITE_URL = os.environ.get("MAPROOM_URL", "").rstrip("/")


def _switch(name: str, *values: str) -> str:
    """Read a variable that must be one of `values`, by default the first. A later release may add others."""
    value = os.environ.get(name, "").lower() or values[0]
    if value not in values:
        raise SystemExit(f"{name} must be {' or '.join(values)}.")
    return value


RATE_LIMITS = _switch("MAPROOM_RATE_LIMITS", "on", "off") == "on"
_preload = _switch("MAPROOM_HSTS", "site", "preload") == "preload"

try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = keep_secret(DATA_DIR / "secret_key")
except OSError as error:
    raise SystemExit(
        f"Cannot use {DATA_DIR} as the data folder: {error.strerror}. Set MAPROOM_DATA to another."
    ) from error
# By name, since the folder may hold someone else's files too.
_ours = ("secret_key", "uploads", "cache", "backups", "last_address", "last_sweep", "migration.lock")
make_private(DATA_DIR / name for name in _ours)

DEBUG = False
ROOT_URLCONF = "campaign.site.urls"

INSTALLED_APPS = [
    "campaign",
    "campaign.accounts",
    "campaign.http.guard",
    "campaign.club.announcements",
    "campaign.club.nights",
    "campaign.club.notices",
    "campaign.site",
    "campaign.club.stories",
    "campaign.transfer",
    "campaign.workshop",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "campaign.http.middleware.content_security_policy",
    "campaign.http.middleware.local_hosts_only",
    "django.middleware.security.SecurityMiddleware",
    "campaign.http.polls.answer_unchanged",
    "campaign.http.middleware.CompressText",
    "campaign.site.assets.StaticFiles",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "campaign.http.middleware.AppendSlashToReads",
    "campaign.site.request_limits.Guard",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaign.club.offline.sending.acknowledge_kept_forms",
]

# Addresses

# A laptop's address changes with the hall, so `local_hosts_only` judges the name instead of a list.
ALLOWED_HOSTS = ["*"]
if SITE_URL:
    _site = urlsplit(SITE_URL)
    if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
        raise SystemExit("MAPROOM_URL must be an address with no path, such as https://maproom.example.org")
    ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    if _site.scheme == "https":
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
        SECURE_SSL_HOST = _site.netloc
        SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
        SECURE_HSTS_SECONDS = 365 * 24 * 3600
        # These bind every name under the site's to HTTPS, nearly for good. Only the club knows whether that is safe.
        SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _preload
        SILENCED_SYSTEM_CHECKS = [] if SECURE_HSTS_PRELOAD else ["security.W005", "security.W021"]

# Whose X-Forwarded-For is believed. Map Room speaks no HTTPS itself, so with an https address there is a proxy.
_proxies = os.environ.get("MAPROOM_PROXIES") or ("127.0.0.1,::1" if SITE_URL.startswith("https:") else "")
try:
    PROXIES = [ip_network(each) for each in _proxies.replace(",", " ").split()]
except ValueError as error:
    raise SystemExit(f"MAPROOM_PROXIES must list addresses or networks, such as 10.0.0.0/8: {error}") from error

# Browsers ignore this header over plain HTTP on a hall's network, and log an error for it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SITE_URL.startswith("https:") else None

# Data

_database: dict[str, Any] = (
    environ.Env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "maproom.sqlite3"}
)
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    make_private(Path(f"{_database['NAME']}{suffix}") for suffix in ("", "-journal", "-wal", "-shm"))
    # A deferred transaction that starts writing fails at once if another writer is there; IMMEDIATE waits.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # A kept statement holds on to its last values, which after an import is 2 MB for each thread.
        "cached_statements": 0,
        # The journal is SQLite's default one: see `database.leave_wal`. EXTRA makes a commit outlast a power cut.
        # Without fullfsync, a Mac's commit may still be in the drive's cache when the battery runs out.
        "init_command": "PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON; "
        # Each connection would keep 2 MB of pages, which the system has in its own cache anyway. But a write whose
        # pages spill from there keeps readers out until it ends, so it may hold 20 MB.
        "PRAGMA cache_size=-500; PRAGMA cache_spill=5000",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    # Without these, a server that vanished without a word would hold a thread for as long as TCP cares to wait.
    _limits = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10, "tcp_user_timeout": 60_000}
    # And the other way: a client that froze or vanished would keep a campaign locked, and every writer waiting for it.
    _own = "-c lock_timeout=20s -c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_user_timeout=60s"
    _database["OPTIONS"] = _limits | {"options": _own} | _database.get("OPTIONS", {})
    # Without the check, each kept connection would fail one request after PostgreSQL restarts.
    _database["CONN_HEALTH_CHECKS"] = True
else:
    raise SystemExit("DATABASE_URL must start with postgres:// or sqlite://")
# Each thread keeps its own connection. A pool would back off, and stay away long after an outage.
_database["CONN_MAX_AGE"] = None
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = DATA_DIR / "uploads"

# The list builder sends about ten fields for each of up to 500 units.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000

# Members

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["campaign.accounts.sessions.MemberBackend"]
SESSION_ENGINE = "campaign.accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
CSRF_FAILURE_VIEW = "campaign.site.errors.out_of_date"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A campaign lasts a season, and nobody wants to recall a password at ten at night.
SESSION_COOKIE_AGE = 180 * 24 * 3600

# Pages

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

# With no "loaders" given, Django wraps these in its cached loader.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "campaign.http.template_tags"],
            "libraries": {
                "offline": "campaign.club.offline.template_tags",
                "season": "campaign.club.season.template_tags",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "campaign.site.assets.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaign.http.rest.auth.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["campaign.http.rest.parsers.JSONBodyParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.http.problems.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Map Room",
    "DESCRIPTION": (
        "Make a personal token on your account page and send it as `Authorization: Bearer TOKEN`. "
        "Errors are RFC 9457 problem documents."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_PATCH": False,
    # The default hook renames enums by the fields that hold them, and pydantic has named them already.
    "POSTPROCESSING_HOOKS": ["campaign.api.schema_hooks.finish"],
}

# Work

if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise SystemExit("REDIS_URL must start with redis://, rediss:// or redis+socket://")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# Celery would otherwise take any certificate. An address with ssl_ options is left to say what it wants.
if REDIS_URL.startswith("rediss:") and "ssl_" not in urlsplit(REDIS_URL).query:
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_ca_certs": certifi.where()}
_redis = {
    # Another program may use this Redis, and each would take and discard the other's messages.
    "global_keyprefix": "maproom:",
    # A request must not wait for a Redis that is down or frozen: the sweep finds what a lost message left.
    # A worker is more patient, and replaces these (see workers.py).
    "max_retries": 0,
    "socket_timeout": 0.3,
    "socket_connect_timeout": 0.3,
}
CELERY_BROKER_TRANSPORT_OPTIONS = _redis if REDIS_URL else {"polling_interval": 0.1}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A Redis that is full or cannot save answers with errors, which would end the worker and its sweep.
CELERY_BROKER_CHANNEL_ERROR_RETRY = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Django warns of every 4xx reply, which would bury the real errors and log one-time links.
    # Waitress warns whenever a request waits for a thread.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
