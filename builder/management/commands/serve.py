import sys
import threading
import webbrowser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections
from waitress.server import create_server

from builder.owner_link import owner_path
from rules.fields import MAX_UPLOAD


class Command(BaseCommand):
    help = "Prepares the database, serves the site and opens it in the browser."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-browser", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        call_command("migrate", verbosity=0)
        settings.ALLOWED_HOSTS.append(host)
        try:
            server = create_server(get_wsgi_application(), host=host, port=port, max_request_body_size=10 * MAX_UPLOAD)
        except (OSError, ValueError, OverflowError) as error:
            sys.exit(f"Cannot serve on {host}:{port}: {error}. Try another --port.")

        site = f"http://{host}:{getattr(server, 'effective_port', port)}"
        first_page = owner_path()
        connections.close_all()
        self.stdout.write(f"Narosia is at {site}/ (Ctrl-C stops it)")
        if first_page:
            self.stdout.write(f"Create the owner's account at {site}{first_page}")
        self.stdout.flush()
        if not options["no_browser"]:
            # In a thread, because some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[site + (first_page or "/")], daemon=True).start()
        server.run()
