"""The page that shows the server's backups."""

import sys
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from combat.auth.actors import Actor
from combat.network import clients
from combat.ops import automatic_backups, backup_folder, backups
from combat.ops.backup_folder import Backup
from combat.views.decorators import gm_required
from combat.views.shortcuts import render_table_page


class OperatorsView(NamedTuple):
    """What only whoever runs the server may know: it tells of the machine and of other tables."""

    backups: list[Backup]
    folder: str
    failure: str
    command: str


@require_GET
@gm_required
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    found = backup_folder.listed()
    versions = {}
    for backup in found:
        rows = backups.query(
            backup.path, "SELECT version FROM combat_table WHERE code = ?", actor.code
        )
        if rows:
            versions[backup.made_at] = rows[0]["version"]
    times = list(versions)
    context: dict[str, object] = {
        "times": times,
        "is_current": bool(times) and versions[times[0]] == actor.version,
        "operator": None,
    }
    if clients.is_at_the_server(request):
        folder = str(backup_folder.location())
        failure = automatic_backups.failure()
        context["operator"] = OperatorsView(found, folder, failure, _restore_command())
    return render_table_page(request, actor, "backups.html", context)


def _restore_command() -> str:
    program = "kampftisch"
    if settings.RUNS_FROM_CHECKOUT:
        program = "python scripts/kampftisch" if sys.platform == "win32" else "scripts/kampftisch"
    return f'{program} --data-dir "{settings.DATA_DIR}" restore'
