"""Whether the gauge and the tuner are right, by other dice than their own. No server is needed."""

from functools import partial
from multiprocessing import Pool

from combat.forecast import jobs, series
from rules.engine import play
from rules.engine.danger import variants
from rules.engine.danger.verdict import VERDICTS, severity, verdict_of
from rules.engine.storage import formats
from tests import calibration
from tests.encounters import generated

FIGHTS = 400
ENCOUNTERS = 30
OTHER_FIGHTS = 2000
OTHER_SEED = 99


def gauge_rows():
    with Pool() as pool:
        play_one = partial(calibration.readings, each_side=2, after_answers=(6, 12))
        fights = pool.map(play_one, range(FIGHTS), chunksize=4)
    for near, band in calibration.bands(fights).items():
        result = (
            f"{band.fights} fights, given {band.forecast:.0%},"
            f" won {band.won:.0%} ±{100 * band.margin:.0f}"
        )
        yield f"The gauge near {near:.0%}", result, abs(band.won - band.forecast) <= band.margin


def outcomes(number):
    """For each verdict that the encounter lacks: what became of the tuner's first proposal."""
    rules, fight = generated(number)
    snapshot = formats.dump(fight)
    own = verdict_of(calibration.played_to_the_end(jobs.Forecast(rules.key, snapshot)))
    results = []
    for aim in (verdict for verdict in VERDICTS.values() if verdict is not own):
        job = jobs.Tuning(rules.key, snapshot, aim.key, aim.level > own.level)
        proposals = calibration.played_to_the_end(job).proposals
        if not proposals:
            results.append("none")
            continue
        change = partial(variants.apply, rules, changes=proposals[0].changes)
        variant = play.settled(rules, fight, change, series.seeded_die("")).fight
        tally = series.tally_of(rules, variant, OTHER_SEED, range(OTHER_FIGHTS))
        is_near = int(severity(tally, -1)) <= aim.level <= int(severity(tally, 1))
        results.append("right" if verdict_of(tally) is aim else "near" if is_near else "wrong")
    return results


def tuner_rows():
    with Pool() as pool:
        results = [one for own in pool.map(outcomes, range(ENCOUNTERS), chunksize=1) for one in own]
    counts = {name: results.count(name) for name in ("right", "near", "wrong", "none")}
    result = ", ".join(f"{count} {name}" for name, count in counts.items())
    yield (
        "The tuner's first proposal",
        result,
        counts["right"] + counts["near"] >= 0.9 * len(results),
    )
