"""Starts and cancels forecasts. Progress goes through the database, so any process can show it."""

import logging
import secrets
import subprocess
import threading

from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import QuerySet

from combat import limits, workers
from combat.auth.actors import Actor
from combat.errors import TooOften
from combat.forecast import worker
from combat.models import Forecast
from combat.selectors import encounters, tables
from combat.services.writing import one_writer
from rules.basics.text import Text
from rules.engine.storage import formats
from rules.engine.tools import forecast

logger = logging.getLogger(__name__)

_workers = threading.BoundedSemaphore(limits.MAX_RUNNING_FORECASTS)


def start(actor: Actor, ident: str) -> None:
    """A table has one forecast; a new one replaces it."""
    actor.require_gm()
    encounter = encounters.find(actor, ident)
    loaded = tables.load_encounter(tables.for_actor(actor), encounter)
    fight = loaded.fight
    forecast.check(fight, loaded.rules)
    cancel(actor)
    # A cancelled worker leaves at its next report, so its place is worth a short wait.
    if not _workers.acquire(timeout=1):
        raise TooOften(Text("The server is busy with other forecasts. Try again in a minute."))
    try:
        with one_writer(), transaction.atomic():
            Forecast.objects.filter(encounter__table=actor.table_id).delete()
            row = Forecast.objects.create(encounter=encounter, step=encounter.head)
    except BaseException:
        _workers.release()
        raise
    arguments = (row.pk, encounter.ruleset, formats.dump(fight))
    threading.Thread(target=_supervise, args=arguments, name="forecast", daemon=True).start()


def cancel(actor: Actor) -> None:
    actor.require_gm()
    with one_writer():
        Forecast.objects.filter(encounter__table=actor.table_id).update(running=False)


def _supervise(pk: int, ruleset: str, snapshot: bytes) -> None:
    """Run in a thread of its own for as long as the worker process does."""
    row = Forecast.objects.filter(pk=pk, running=True)
    seed = str(secrets.randbelow(2**32))
    try:
        with subprocess.Popen(
            [*workers.command(worker.__name__), ruleset, seed],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=workers.CREATION_FLAGS,
        ) as process:
            deadline = threading.Timer(limits.MAX_FORECAST_DURATION.total_seconds(), process.kill)
            deadline.daemon = True
            deadline.start()
            try:
                _store_reports(process, snapshot, row)
            finally:
                deadline.cancel()
                process.kill()
        with one_writer():
            row.update(running=False)
    except (OperationalError, InterfaceError) as error:
        logger.warning("A forecast broke off, since the database is away: %r", error)
    except (DatabaseError, OSError):
        logger.exception("A forecast broke off.")
    finally:
        _workers.release()
        connection.close()


def _store_reports(
    process: "subprocess.Popen[bytes]", snapshot: bytes, row: QuerySet[Forecast]
) -> None:
    assert process.stdin
    assert process.stdout
    with process.stdin:
        process.stdin.write(snapshot)
    for report in process.stdout:
        # A worker that is killed may leave half a line.
        if not report.endswith(b"\n"):
            return
        with one_writer():
            still_wanted = row.update(progress=report)
        if not still_wanted:
            return
