"""Starts and cancels forecasts. Progress goes through the database, so any process can show it."""

import logging
import secrets
import threading
import time

import msgspec
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import QuerySet

from combat import limits
from combat.auth.actors import Actor
from combat.errors import TooOften
from combat.forecast import jobs
from combat.forecast.series import FIGHTS
from combat.models import Forecast
from combat.selectors import encounters, tables
from combat.services.writing import one_writer
from combat.workers import Worker, WorkerDied
from rules.basics.text import Text
from rules.engine.storage import formats
from rules.engine.tools import forecast

_NICENESS = 15
"""A forecast gives way to files too, since somebody waits for those."""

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
    # A cancelled forecast ends with its present batch, so its place is worth a short wait.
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
    """Runs in a thread of its own for as long as the forecast does."""
    row = Forecast.objects.filter(pk=pk, running=True)
    try:
        try:
            with Worker(limits.MAX_BACKGROUND_BYTES, niceness=_NICENESS) as worker:
                _play(worker, ruleset, snapshot, row)
        finally:
            with one_writer():
                row.update(running=False)
    except (TimeoutError, WorkerDied):
        logger.warning("A forecast broke off, since it took too long or its worker was ended.")
    except (OperationalError, InterfaceError) as error:
        logger.warning("A forecast broke off, since the database is away: %r", error)
    except Exception:
        logger.exception("A forecast broke off.")
    finally:
        _workers.release()
        connection.close()


def _play(worker: Worker, ruleset: str, snapshot: bytes, row: QuerySet[Forecast]) -> None:
    seed = secrets.randbelow(2**32)
    seconds = limits.MAX_FORECAST_DURATION.total_seconds()
    deadline = time.monotonic() + seconds
    progress, variants = worker.run(jobs.prepare, ruleset, snapshot, seed, seconds=seconds)
    for change, variant in variants.items():
        tally = progress.tallies[change]
        while tally.fights < FIGHTS:
            seconds = deadline - time.monotonic()
            tally = worker.run(jobs.play_batch, ruleset, variant, seed, tally, seconds=seconds)
            progress.tallies[change] = tally
            progress.reported_at = time.time()
            with one_writer():
                still_wanted = row.update(progress=msgspec.json.encode(progress))
            if not still_wanted:
                return
