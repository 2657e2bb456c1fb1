"""Reads a table's encounters, whether they are on the table or not, and their forecasts."""

from django.db.models import QuerySet
from django.utils import timezone

from combat import limits
from combat.auth.actors import Actor
from combat.errors import no_such_thing
from combat.models import Encounter, Forecast


def newest_first(table_id: int) -> QuerySet[Encounter]:
    return Encounter.objects.filter(table=table_id).defer("opening", "ledger").order_by("-pk")


def find(actor: Actor, ident: str) -> Encounter:
    """The GM finds every encounter; others only finished ones and the one that is being played."""
    encounters = Encounter.objects.select_related("table")
    encounter = encounters.filter(table=actor.table_id, ident=ident).first()
    if encounter is None:
        raise no_such_thing()
    in_play = encounter.phase == "running" and encounter.table.current_id == encounter.pk
    if not (actor.is_gm or in_play or encounter.phase == "finished"):
        # The same error as above, so that a player cannot tell that it exists.
        raise no_such_thing()
    return encounter


def latest_forecast(encounter: Encounter) -> Forecast | None:
    forecast = Forecast.objects.filter(encounter=encounter).first()
    if forecast and timezone.now() > forecast.started_at + limits.MAX_FORECAST_DURATION:
        # Its server process may have been lost, and then nobody would ever mark it as ended.
        forecast.running = False
    return forecast
