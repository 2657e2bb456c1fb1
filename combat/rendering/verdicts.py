"""How dangerous an encounter is, and what the tuner proposes: see partials/danger.html."""

import json
from typing import NamedTuple

from combat.auth.actors import Actor
from combat.forecast import schedule
from combat.forecast.jobs import FEWEST_FIGHTS, Forecast, Tuning, snapshot_of
from combat.rendering.chances import in_points, percent
from combat.rendering.data import Data
from combat.selectors.encounter_state import fight_after
from combat.selectors.state import EncounterState, TableState
from combat.site.languages import voice
from rules.basics.text import Text
from rules.engine.danger import forecast, variants
from rules.engine.danger.forecast import Tally
from rules.engine.danger.verdict import VERDICTS, Verdict, verdict_of
from rules.engine.fight import AnyFight

Rests = tuple[str, ...]
"""The keys of the rests that the party takes before a forecast."""

_FIGHTS_BEFORE_TUNING = 60
"""The search has to know which way to go."""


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
    is_rested: bool
    hidden_foes_wait: bool


class Danger(NamedTuple):
    """Without `odds`, a `note` says why, unless they are still `pending`."""

    odds: Odds | None = None
    pending: bool = False
    note: Text | None = None


def why_there_is_none(encounter: EncounterState) -> Text | None:
    if not encounter.edition.plays_itself:
        return forecast.NONE_IN_THIS_GAME
    if not forecast.heroes(encounter.fight):
        return Text("A verdict needs heroes.")
    if len(encounter.fight.all_sides()) < 2:
        return Text("A verdict needs foes.")
    return None


def every_rest(encounter: EncounterState) -> Rests:
    return tuple(encounter.rules.rests)


def planned_rest(encounter: EncounterState) -> Rests:
    key = encounter.row.rest_before
    return (key,) if key in encounter.rules.rests else ()


def is_rested_after(table: TableState, encounter: EncounterState, rests: Rests) -> bool:
    """Whether more rest would do nothing for the heroes of this encounter."""
    return _job(table, encounter, rests) == _job(table, encounter, every_rest(encounter))


def danger_of(table: TableState, encounter: EncounterState, gm: Actor, rests: Rests) -> Danger:
    if note := why_there_is_none(encounter):
        return Danger(note=note)
    tally, is_over = tally_so_far(table, encounter, rests)
    if tally:
        is_rested = is_rested_after(table, encounter, rests)
        return Danger(_odds(encounter, tally, gm, is_rested=is_rested), pending=not is_over)
    if is_over:
        return Danger(note=Text("The forecast stopped before it had a result."))
    return Danger(pending=True)


def tally_so_far(
    table: TableState, encounter: EncounterState, rests: Rests
) -> tuple[Tally | None, bool]:
    """And whether that is all. Asking is what keeps the forecast going."""
    job = _job(table, encounter, rests)
    schedule.ask(("verdict", encounter.pk, rests), job)
    tally, _, is_over, _ = schedule.progress_of(job)
    return (tally if tally and tally.fights >= FEWEST_FIGHTS else None), is_over


def tuning_of(table: TableState, danger: Danger, aim: Verdict, rests: Rests) -> Data:
    """For the encounter in the builder, whose own verdict is `danger`."""
    encounter, odds = table.require_encounter(), danger.odds
    is_tuned = bool(encounter.last_step and variants.is_tuning(encounter.last_step.events))
    tuning: Data = {"is_tuned": is_tuned, "proposals": [], "state": "pending"}
    if odds is None:
        return tuning
    is_too_early = danger.pending and odds.fights < _FIGHTS_BEFORE_TUNING
    if odds.key == aim.key and not is_too_early:
        return tuning | {"state": "reached"}
    # The first figures of a proposal that was just applied must not start another search.
    if is_too_early or (is_tuned and danger.pending):
        return tuning

    snapshot = _job(table, encounter, rests).snapshot
    job = Tuning(encounter.rules.key, snapshot, aim.key, aim.level > VERDICTS[odds.key].level)
    schedule.ask(("tuner", encounter.pk), job)
    tuned, _, is_over, is_complete = schedule.progress_of(job)
    for changes, tally in tuned.proposals if tuned else ():
        win, fall, death = map(percent, tally.shares)
        proposal = {
            "lines": variants.in_words(encounter.rules, encounter.fight, changes),
            "changes": json.dumps(changes),
            "win": win,
            "fall": fall,
            "death": death,
            "margin": in_points(tally.widest_margin),
        }
        tuning["proposals"].append(proposal)
    if is_over:
        tuning["state"] = "searched" if is_complete else "stopped"
    return tuning


def _job(table: TableState, encounter: EncounterState, rests: Rests) -> Forecast:
    def build() -> Forecast:
        taken = [encounter.rules.rests[key] for key in rests]
        fight = fight_after(encounter, taken) if taken else encounter.fight
        return Forecast(encounter.rules.key, snapshot_of(fight))

    return table.keep(("verdict", encounter.pk, rests), build)


def _odds(encounter: EncounterState, tally: Tally, gm: Actor, *, is_rested: bool) -> Odds:
    def of_all(count: int) -> int:
        return percent(count / tally.fights)

    heroes = []
    for key, name in forecast.heroes(encounter.fight).items():
        worded = voice(gm.language, gm.viewer)(encounter.fight.figures.get(key, name))
        heroes.append(HeroOdds(worded, of_all(tally.falls[key]), of_all(tally.deaths[key])))
    verdict = verdict_of(tally)
    return Odds(
        key=verdict.key,
        word=verdict.word,
        fights=tally.fights,
        margin=in_points(tally.widest_margin),
        win=of_all(tally.party_wins),
        fall=of_all(tally.anyone_falls),
        death=of_all(tally.anyone_dies) if encounter.rules.knows_death else None,
        length=forecast.quantile(tally.lengths, 0.5),
        heroes=sorted(heroes, key=lambda hero: -hero.fall),
        is_rested=is_rested,
        hidden_foes_wait=encounter.rules.hidden_figures_wait and _has_hidden_foes(encounter.fight),
    )


def _has_hidden_foes(fight: AnyFight) -> bool:
    party = forecast.party_side(fight)
    return any(one.hidden and one.side != party for one in fight.figures_and_reserves())
