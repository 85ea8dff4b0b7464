import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command

from builder.accounts.owner_link import owner_path


class Command(BaseCommand):
    help = "Prints the one-time link that creates the site's owner, while there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        usual = settings.SITE_URL or "http://127.0.0.1:8000"
        parser.add_argument("--site", default=usual, help="the address that the site is served at")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        path = owner_path()
        if path is None:
            sys.exit("This site already has an owner. `narosia changepassword NAME` sets a forgotten password.")
        self.stdout.write(options["site"].rstrip("/") + path)
