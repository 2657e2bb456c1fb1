"""`kampftisch link CODE`: for a GM who has lost their link."""

import argparse
import sys

from django.conf import settings
from django.urls import reverse

from combat.errors import CommandFailed
from combat.ops.database import open_database
from combat.ops.schema import require_current_schema
from combat.site import environment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", metavar="CODE", help="as `kampftisch tables` lists it")


def run(arguments: argparse.Namespace) -> int:
    with open_database(existing=True):
        require_current_schema()

        # These import models, which have to wait until Django is set up.
        from combat.auth import codes
        from combat.services.seats import renew_gm_link

        table = codes.table_with(arguments.code)
        if table is None:
            raise CommandFailed("No table has this code.", hint="`kampftisch tables` lists them.")
        key = renew_gm_link(table).key
    origin = settings.PUBLIC_URL or environment.last_origin()
    print(f"The GM's new link to {table.name!r}. The old one no longer works.", file=sys.stderr)
    print(origin + reverse("personal-link", args=[key]))
    return 0
