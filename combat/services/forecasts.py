"""Starts and cancels forecasts. Progress goes through the database, so any process can show it."""

import logging
import secrets
import subprocess
import sys
import threading
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.utils import timezone

from combat import history
from combat.access import Actor
from combat.models import Encounter, Forecast
from combat.problems import TooOften
from combat.services.writing import one_writer
from rules import forecast
from rules.engine import formats
from rules.text import Text

MAX_RUNNING = 2
MAX_DURATION = timedelta(minutes=5)

logger = logging.getLogger(__name__)

_workers = threading.BoundedSemaphore(MAX_RUNNING)


def start(actor: Actor, ident: str) -> None:
    """A table has one forecast; a new one replaces it."""
    actor.must_be_gm()
    encounter = history.encounter_for(actor, ident)
    fight = history.fight_at(encounter, encounter.head)
    forecast.check(fight)
    cancel(actor)
    # A cancelled worker leaves at its next report.
    if not _workers.acquire(timeout=1):
        raise TooOften(Text("The server is busy with other forecasts. Try again in a minute."))
    try:
        with one_writer(), transaction.atomic():
            Forecast.objects.filter(encounter__table=actor.table).delete()
            row = Forecast.objects.create(encounter=encounter, step=encounter.head)
    except BaseException:
        _workers.release()
        raise
    work = (row.pk, encounter.ruleset, formats.dump(fight))
    threading.Thread(target=_relay, args=work, name="forecast", daemon=True).start()


def cancel(actor: Actor) -> None:
    actor.must_be_gm()
    with one_writer():
        Forecast.objects.filter(encounter__table=actor.table).update(running=False)


def latest(encounter: Encounter) -> Forecast | None:
    row = Forecast.objects.filter(encounter=encounter).first()
    if row and timezone.now() > row.started_at + MAX_DURATION:
        # Also ends the wait for a forecast whose server process was lost.
        row.running = False
    return row


def _relay(pk: int, ruleset: str, snapshot: bytes) -> None:
    """Waits on the worker's pipe and stores each report, until the row says to stop."""
    row = Forecast.objects.filter(pk=pk, running=True)
    seed = str(secrets.randbelow(2**32))
    command = [sys.executable, "-P", "-m", "combat.forecast.worker", ruleset, seed]
    try:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
            assert worker.stdin
            assert worker.stdout
            cap = threading.Timer(MAX_DURATION.total_seconds(), worker.kill)
            cap.daemon = True
            cap.start()
            try:
                with worker.stdin:
                    worker.stdin.write(snapshot)
                for report in worker.stdout:
                    with one_writer():
                        if not report.endswith(b"\n") or not row.update(progress=report):
                            break
            finally:
                cap.cancel()
                worker.kill()
        with one_writer():
            row.update(running=False)
    except (DatabaseError, OSError):
        logger.exception("A forecast broke off.")
    finally:
        _workers.release()
        connection.close()
