import os

from django.core.wsgi import get_wsgi_application

from narosia_site import starting

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "narosia_site.settings")
with starting.one_line_errors():
    starting.prepare()
    application = get_wsgi_application()
starting.settle_in()
