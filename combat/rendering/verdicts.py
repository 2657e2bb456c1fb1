"""How dangerous a prepared encounter is, as partials/verdict.html shows it."""

from math import ceil
from typing import NamedTuple

from combat.auth.actors import Actor
from combat.forecast import jobs, schedule
from combat.forecast.jobs import Job
from combat.selectors.encounter_state import fight_after
from combat.selectors.state import EncounterState, TableState
from combat.site.languages import voice
from rules.basics.text import Text
from rules.engine.tools import forecast
from rules.engine.tools.forecast import Tally
from rules.engine.tools.verdict import verdict_of

FEWEST_FIGHTS = 20
"""With fewer, a word would be a guess."""


class HeroOdds(NamedTuple):
    name: str
    fall: int
    death: int


class Odds(NamedTuple):
    """In percent. `margin` is the widest of their 95% intervals, and `length` the median."""

    key: str
    word: Text
    fights: int
    margin: int
    win: int
    fall: int
    death: int | None
    length: int
    heroes: list[HeroOdds]


class Danger(NamedTuple):
    """Without `odds`, a `note` says why, unless they are still `pending`."""

    odds: Odds | None = None
    pending: bool = False
    note: Text | None = None


def danger_of(table: TableState, encounter: EncounterState, gm: Actor, *, rested: bool) -> Danger:
    """Asking is what keeps its forecast going."""
    fight = encounter.fight
    if not encounter.rules.plays_itself:
        return Danger(note=Text("This rule set resolves no attacks, so it has no forecast."))
    if not forecast.heroes(fight):
        return Danger(note=Text("A verdict needs heroes."))
    if len(fight.all_sides()) < 2:
        return Danger(note=Text("A verdict needs foes."))

    def job() -> Job:
        every_rest = encounter.rules.rests.values()
        return jobs.job_for(fight_after(encounter, every_rest) if rested else fight)

    asker = ("forecast", encounter.pk, rested)
    progress = schedule.ask(asker, table.keep(asker, job))
    if progress.tally and progress.tally.fights >= FEWEST_FIGHTS:
        return Danger(_odds(encounter, progress.tally, gm), pending=not progress.is_over)
    if progress.is_over:
        return Danger(note=Text("The forecast stopped before it had a result."))
    return Danger(pending=True)


def _odds(encounter: EncounterState, tally: Tally, gm: Actor) -> Odds:
    def percent(count: int) -> int:
        return round(100 * count / tally.fights)

    heroes = []
    for key, name in forecast.heroes(encounter.fight).items():
        worded = voice(gm.language, gm.viewer)(encounter.fight.figures.get(key, name))
        heroes.append(HeroOdds(worded, percent(tally.falls[key]), percent(tally.deaths[key])))
    verdict = verdict_of(tally)
    counts = (tally.party_wins, tally.anyone_falls, tally.anyone_dies)
    return Odds(
        key=verdict.key,
        word=verdict.word,
        fights=tally.fights,
        margin=ceil(100 * max(tally.margin(count) for count in counts)),
        win=percent(tally.party_wins),
        fall=percent(tally.anyone_falls),
        death=percent(tally.anyone_dies) if encounter.rules.knows_death else None,
        length=tally.length_at(0.5),
        heroes=sorted(heroes, key=lambda hero: -hero.fall),
    )
