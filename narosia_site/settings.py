"""Settings come from the environment and the settings file, and every default is safe on its own."""

from datetime import timedelta
from ipaddress import ip_network
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from narosia_site import assets, data_folder
from narosia_site.config import host_of, read_config

_config = read_config()

DEBUG = _config.NAROSIA_DEBUG
SECRET_KEY = data_folder.secret()
SETTINGS_FILE = _config.settings_file

# All that follows from where the site is reached.
SITE_URL = _config.NAROSIA_URL
LISTENS_ON = ""  # known only to `narosia serve`, which sets it
_https = SITE_URL.startswith("https:")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *_config.NAROSIA_HOSTS]
if SITE_URL:
    ALLOWED_HOSTS.append(host_of(SITE_URL))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
PROXIES = _config.NAROSIA_PROXIES or []
if _https and _config.NAROSIA_PROXIES is None:
    PROXIES = [ip_network("127.0.0.1"), ip_network("::1")]
if _https:
    if DEBUG:
        raise ImproperlyConfigured("NAROSIA_DEBUG shows the site's insides, so it cannot be on at an https address.")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# Some paths are secrets, so none is passed on, not even to this site's own proxy.
SECURE_REFERRER_POLICY = "strict-origin"

INSTALLED_APPS = [
    "builder",
    "narosia_site.records",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "narosia_site.middleware.health",
    "narosia_site.middleware.uncached_redirects",
    "django.middleware.security.SecurityMiddleware",
    "narosia_site.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "narosia_site.middleware.limit_body",
    "builder.accounts.middleware.SignInRequiredMiddleware",
    "builder.accounts.middleware.never_stale",
    "django.contrib.messages.middleware.MessageMiddleware",
    "builder.views.unsent.acknowledge",
    "builder.views.refusals.RefusalMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "narosia_site.urls"
WSGI_APPLICATION = "narosia_site.wsgi.application"
FORM_RENDERER = "builder.forms.rendering.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [assets.ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {"default": _config.database(data_folder.database())}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "builder.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
# A table of players shares one address, so one person's typing must not lock out the rest.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "builder.forms.accounts.throttled_name"
AXES_CLIENT_IP_CALLABLE = "narosia_site.middleware.client_address"
AXES_SENSITIVE_PARAMETERS = ["username", "next"]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
MAX_REQUEST = 50 * 2**20  # several files can be imported at once
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # a paste can offer a checkbox for each of 2,000 abilities

STATIC_URL = "/static/" if DEBUG else f"/static/{assets.edition()}/"
STATICFILES_DIRS = [assets.ROOT / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/[0-9a-f]{10}/"

# No mail is sent until there is an SMTP host. Mail carries links only when the site's address is known.
EMAIL_HOST = _config.NAROSIA_SMTP_HOST
EMAIL_PORT = _config.NAROSIA_SMTP_PORT
EMAIL_HOST_USER = _config.NAROSIA_SMTP_USER
EMAIL_HOST_PASSWORD = _config.NAROSIA_SMTP_PASSWORD
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and not _config.NAROSIA_SMTP_PLAIN
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = _config.NAROSIA_MAIL_FROM or EMAIL_HOST_USER or "narosia@localhost"

USE_I18N = False
TIME_ZONE = _config.NAROSIA_TIME_ZONE

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "timed": {"class": "narosia_site.logs.Formatter", "format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "psycopg": {"level": "ERROR"},
    },
}
