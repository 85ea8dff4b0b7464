"""gunicorn -c python:narosia_site.gunicorn [--bind HOST:PORT] [--workers N]"""

import os

from django.core.management import call_command
from django.db import connections

from narosia_site.starting import THREADS, one_line_errors

wsgi_app = "narosia_site.wsgi"
preload_app = True
workers = os.environ.get("WEB_CONCURRENCY") or 2
threads = THREADS
timeout = 60
control_socket_disable = True  # it would be a file in the home folder


def on_starting(server: object) -> None:
    with one_line_errors():
        call_command("migrate", verbosity=0)
        call_command("clearsessions")
    connections.close_all()  # or every worker would inherit the same one
