"""Reads an encounter's latest forecast, and tells whether it still runs and still holds."""

import time
from typing import NamedTuple

import msgspec

from combat.forecast.jobs import Progress, digest
from combat.models import Encounter, Forecast
from combat.selectors import tables
from combat.selectors.state import TableState

MAX_SILENCE_SECONDS = 30
"""A worker reports several times a second, unless a single fight takes longer."""


class LatestForecast(NamedTuple):
    progress: Progress | None
    running: bool
    outdated: bool


def latest_forecast(table: TableState, encounter: Encounter) -> LatestForecast | None:
    row = Forecast.objects.filter(encounter=encounter).first()
    if row is None:
        return None
    progress = msgspec.json.decode(row.progress, type=Progress) if row.progress else None

    # If its server process was lost, nobody will ever mark it as ended.
    last_sign_of_life = progress.reported_at if progress else row.started_at.timestamp()
    running = row.running and time.time() - last_sign_of_life < MAX_SILENCE_SECONDS

    # The step's number would not do: heroes change without a step, and undo reuses numbers.
    present = tables.load_encounter(table, encounter).fight
    outdated = progress is not None and progress.source != digest(present)
    return LatestForecast(progress, running, outdated)
