import json
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command
from django.urls import reverse

from builder.demo import make_demo


class Command(BaseCommand):
    help = "Adds a sample campaign, and prints three accounts with fresh random passwords."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print it as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        demo = make_demo()
        names = [character.name for character in demo.characters]
        if options["json"]:
            paths = {page: reverse(page, args=[demo.draft.pk]) for page in ("editor", "review")}
            self.stdout.write(json.dumps({"accounts": demo.accounts, "characters": names, "draft": paths}))
            return
        self.stdout.write(f"Added the campaign {demo.campaign}, with {', '.join(names)} and an NPC.\n\n")
        for role, account in demo.accounts.items():
            self.stdout.write(f"  {role:<10}{account['username']:<20}{account['password']}")
        self.stdout.write("\nRun `narosia` and sign in at /accounts/login/. The passwords are not shown again.")
