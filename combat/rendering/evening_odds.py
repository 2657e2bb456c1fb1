"""The odds of the whole evening, as partials/evening_odds.html shows them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from combat.forecast import schedule
from combat.forecast.jobs import FEWEST_FIGHTS, Evening
from combat.rendering import chances, plots
from combat.rendering.data import Data
from combat.rendering.evening import MAX_DESCRIBED
from combat.selectors import encounters, tables
from combat.selectors.state import EncounterState, TableState
from rules.basics.text import Refusal, counted
from rules.engine.danger import forecast
from rules.engine.danger.evening import EveningTally
from rules.engine.storage import formats

MAX_FIGHTS = 10
"""Those that are prepared beyond them are for another evening."""
_FEWEST_WINS = 10
"""With fewer, the party's health after a fight would be a guess."""


class Planned(NamedTuple):
    """`label` is its number in the list, where a running fight has none."""

    label: str
    encounter: EncounterState

    @property
    def rest(self) -> str:
        key = self.encounter.row.rest_before
        is_planned = self.encounter.fight.phase == "setup" and key in self.encounter.rules.rests
        return key if is_planned else ""


def odds_of(table: TableState, game: str, language: str) -> Data | None:
    """None if the party has fewer than two fights ahead. Asking keeps the forecast going."""
    plan = table.keep("evening's plan", lambda: plan_of(table, game))
    if len(plan) < 2:
        return None
    job = table.keep("evening's forecast", lambda: job_for(plan))
    schedule.ask(("evening", table.pk), job)
    tally, _, is_over, _ = schedule.progress_of(job)
    if tally is None or tally.evenings < FEWEST_FIGHTS:
        return {"pending": not is_over, "fights": []}

    fights: list[Data] = []
    for planned, leg in zip(plan, tally.legs, strict=True):
        fight = {
            "label": planned.label,
            "name": encounters.worded_name(planned.encounter.row, language),
            "ends": chances.percent((leg.reached - leg.won) / tally.evenings),
            "health": forecast.quantile(leg.health_after, 0.5) if leg.won >= _FEWEST_WINS else None,
        }
        fights.append(fight)
    worst = max(fights, key=lambda fight: fight["ends"])
    return {
        "pending": not is_over,
        "evenings": counted(
            "{count} simulated evening", "{count} simulated evenings", tally.evenings
        ),
        "through": chances.percent(tally.got_through / tally.evenings),
        "margin": chances.in_points(forecast.margin(tally.got_through, tally.evenings)),
        "fights": fights,
        "worst": worst if worst["ends"] else None,
        "plot": _plot(plan, tally),
    }


def plan_of(table: TableState, game: str) -> list[Planned]:
    """The fights that the party has ahead, in their order."""
    plan = [one for one in _waiting(table, game) if _is_the_partys(one.encounter)]
    return plan[:MAX_FIGHTS]


def job_for(plan: Sequence[Planned]) -> Evening:
    legs = []
    for planned in plan:
        fight = planned.encounter.fight
        # A member may arrive whose seat plays nobody yet, so all seats stay.
        seats = [structs.replace(seat, name="") for seat in fight.seats]
        snapshot = formats.dump(structs.replace(fight, seats=seats))
        legs.append((snapshot, planned.rest, planned.encounter.with_party))
    first = plan[0].encounter
    return Evening(first.rules.key, first.party.members, tuple(first.party.former), tuple(legs))


def _waiting(table: TableState, game: str) -> Iterator[Planned]:
    rows = encounters.waiting(table.pk, game)
    running = table.encounter
    if running and running.fight.phase == "running" and running.rules.key == game:
        yield Planned("▸", running)
        rows = rows.exclude(pk=running.pk)
    for number, row in enumerate(rows[:MAX_DESCRIBED], 1):
        try:
            yield Planned(str(number), tables.waiting_encounter(table, row))
        except Refusal:
            # Its own card says why it cannot be opened.
            continue


def _is_the_partys(encounter: EncounterState) -> bool:
    fight = encounter.fight
    if encounter.as_they_were or not encounter.edition.plays_itself:
        return False
    has_members = any(one.origin in encounter.party.members for one in fight.figures.values())
    has_heroes = has_members or (encounter.with_party and bool(forecast.heroes(fight)))
    return has_heroes and len(fight.all_sides()) > 1


def _plot(plan: Sequence[Planned], tally: EveningTally) -> Data:
    """A fight takes up two parts of the width, and a rest one."""
    stops: list[tuple[int, Mapping[int, int]]] = [(0, tally.legs[0].health_before)]
    labels = []
    along = 0
    for index, (planned, leg) in enumerate(zip(plan, tally.legs, strict=True)):
        if index and planned.rest:
            along += 1
            stops.append((along, leg.health_before))
        labels.append((along + 1, planned.label))
        along += 2
        stops.append((along, leg.health_after))

    def line_at(share: float) -> list[plots.Spot]:
        known = [(at, seen) for at, seen in stops if sum(seen.values()) >= _FEWEST_WINS]
        return [(at / along, forecast.quantile(seen, share) / 100) for at, seen in known]

    return {
        "lines": [plots.line(line_at(0.5))],
        "band": plots.band(line_at(0.1), line_at(0.9)),
        "ticks": plots.ticks((at / along, label) for at, label in labels),
    }
