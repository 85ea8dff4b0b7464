import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection, connections
from waitress.server import create_server

from builder.accounts.owner_link import owner_path
from builder.transfer.backups import daily
from builder.views.links import is_local, network_addresses
from narosia_site.listening import listen
from narosia_site.starting import THREADS, serving_lock, settle_in


def _server(sockets: list[socket.socket]) -> Any:
    return create_server(
        get_wsgi_application(),
        sockets=sockets,
        threads=THREADS,
        max_request_body_size=settings.MAX_REQUEST,
        # Each browser keeps several connections open, and idle ones must not shut others out.
        connection_limit=200,
        channel_timeout=20,
        cleanup_interval=5,
        clear_untrusted_proxy_headers=False,  # the site's own settings say whom to believe
    )


class Command(BaseCommand):
    help = "Prepares the database, serves the site and opens it in the browser."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in others on this network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-browser", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        host, hosted = options["host"], bool(settings.SITE_URL)
        # First, so that a newer release does not migrate the database under one that is still running.
        sockets = listen(host, options["port"])
        serving = serving_lock()
        if connection.vendor == "sqlite":
            with suppress(OSError):  # another server holds it, or the disk is full
                serving.acquire()
        call_command("migrate", verbosity=0)
        call_command("clearsessions")
        first_page = owner_path()
        connections.close_all()

        settle_in()
        server = _server(sockets)
        here, *elsewhere = self._addresses(host, sockets[0].getsockname()[1])
        # Set before the first line, which whoever started us may answer with a signal.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        self.stdout.write(f"Narosia is at {here}/ (Ctrl-C stops it)")
        for address in elsewhere:
            self.stdout.write(f"Others reach it at {address}/")
        if host == "0.0.0.0" and not elsewhere:
            self.stdout.write("This machine is on no network, so nobody else can reach it. Join one and start again.")
        site = settings.SITE_URL or here
        if first_page and hosted and not self.stdout.isatty():  # then this is going into a log
            self.stdout.write("Run `narosia owner-link` for the link that creates the owner's account.")
        elif first_page:
            self.stdout.write(f"Create the owner's account at {site}{first_page}")
        self.stdout.flush()
        if not options["no_browser"]:
            # A laptop's own browser keeps to one address, where it stays signed in from one network to the next.
            page = (site if hosted else here) + (first_page or "/")
            # In a thread, because some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        settings.LISTENS_ON = host
        daily.start()
        server.run()

    def _addresses(self, host: str, port: int) -> list[str]:
        """The one for this machine, then those for other people. The site is told to answer to them."""
        names = [f"[{host}]" if ":" in host else host]
        if host in ("0.0.0.0", "::"):
            names = ["127.0.0.1", *network_addresses()] if host == "0.0.0.0" else ["[::1]"]
            own = socket.gethostname().lower()
            settings.ALLOWED_HOSTS += [own, f"{own}.local"]
        settings.ALLOWED_HOSTS += names
        addresses = [f"http://{name}:{port}" for name in names]
        if settings.SITE_URL:
            return [addresses[0], settings.SITE_URL]
        settings.SITE_URL = next((each for each in addresses if not is_local(each)), "")
        return addresses
