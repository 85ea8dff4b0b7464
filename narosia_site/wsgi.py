import os

from django.core.wsgi import get_wsgi_application

from narosia_site import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "narosia_site.settings")
data_folder.prepare()
application = get_wsgi_application()
