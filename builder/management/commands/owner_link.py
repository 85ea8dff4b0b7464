import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command

from builder.owner_link import owner_path


class Command(BaseCommand):
    help = "Prints the one-time link that creates the site's owner, while there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--site", default="http://127.0.0.1:8000", help="the address that the site is served at")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        path = owner_path()
        if path is None:
            sys.exit("This site already has an owner.")
        self.stdout.write(options["site"].rstrip("/") + path)
