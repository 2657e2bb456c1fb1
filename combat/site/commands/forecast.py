"""`kampftisch forecast`: many fights on default answers, in the shell."""

import argparse
import json
import multiprocessing
import os
import secrets
import signal
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.progress import track
from rich.table import Table

from combat.files.archives.archive import MAX_FILE_BYTES
from combat.files.archives.validation import opening_of
from combat.forecast import series
from combat.forecast.jobs import Tuning
from combat.forecast.series import FIGHTS
from combat.site.escaping import printable
from rules.basics.figures import GM, GM_VIEWER
from rules.basics.text import Refusal
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.danger import forecast, variants
from rules.engine.danger.forecast import Tally
from rules.engine.danger.tuner import Proposal
from rules.engine.danger.verdict import VERDICTS, Verdict, verdict_of
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.storage import formats
from rules.engine.views.voice import Voice
from rules.registry import RULESETS, ruleset

MAX_FIGHTS = 100_000
MAX_CORES = 60
_FIGHTS_AT_A_TIME = 20

_say = Voice(GM_VIEWER)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, help="an exported encounter")
    source.add_argument("--example", metavar="NAME", help="an example of the home page, by its key")
    parser.add_argument("--ruleset", choices=RULESETS, help="the example's rule set")
    parser.add_argument(
        "--fights", type=partial(_count, MAX_FIGHTS), default=FIGHTS, help=f"default: {FIGHTS}"
    )
    parser.add_argument("--seed", type=int, help="the same seed gives the same forecast")
    parser.add_argument("--aim", choices=VERDICTS, help="propose changes that give this verdict")
    parser.add_argument("--cores", type=partial(_count, MAX_CORES), help="default: all")
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def run(arguments: argparse.Namespace) -> int:
    try:
        rules, fight = _encounter(arguments)
        forecast.check(fight, rules)
    except (Refusal, OSError) as error:
        print(printable(_say(error)), file=sys.stderr)
        return 1
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    tally = _play(fight, seed, arguments.fights, arguments.cores or _all_cores())
    aim = VERDICTS.get(arguments.aim)
    proposals = _tune(fight, seed, verdict_of(tally), aim) if aim else []
    if arguments.json:
        tuning = {"proposals": [_proposal_as_json(rules, fight, one) for one in proposals]}
        print(json.dumps(_as_json(fight, tally, seed) | (tuning if aim else {})))
        return 0
    Console().print(_as_table(rules, fight, tally, seed))
    if aim:
        print(*_advice(rules, fight, verdict_of(tally), aim, proposals), sep="\n")
    return 0


def _count(most: int, text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= most:
        raise argparse.ArgumentTypeError(f"give a number from 1 to {most}")
    return int(text)


def _all_cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, MAX_CORES)


def _play(fight: AnyFight, seed: int, fights: int, cores: int) -> Tally:
    starts = range(0, fights, _FIGHTS_AT_A_TIME)
    shares = [range(start, min(start + _FIGHTS_AT_A_TIME, fights)) for start in starts]
    tally = Tally.of(fight)
    errors = Console(stderr=True)
    # Ctrl+C is for this process alone, which then ends the others.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.Pool(min(cores, len(shares)), signal.signal, deaf) as pool:
        parts = pool.imap(partial(_play_share, fight, seed), shares)
        is_quiet = not errors.is_terminal
        for part in track(
            parts, "Fighting", len(shares), console=errors, transient=True, disable=is_quiet
        ):
            tally.include(part)
    return tally


def _play_share(fight: AnyFight, seed: int, numbers: range) -> Tally:
    return series.tally_of(ruleset(fight.ruleset), fight, seed, numbers)


def _tune(fight: AnyFight, seed: int, verdict: Verdict, aim: Verdict) -> list[Proposal]:
    if aim is verdict:
        return []
    job = Tuning(fight.ruleset, formats.dump(fight), aim.key, aim.level > verdict.level, seed)
    batch = job.play_batch(None)
    while not batch.is_last:
        batch = job.play_batch(batch.result)
    return batch.result.proposals


def _encounter(arguments: argparse.Namespace) -> tuple[AnyRuleSet, AnyFight]:
    if arguments.file:
        with arguments.file.open("rb") as file:
            return opening_of(file.read(MAX_FILE_BYTES + 1))
    rules = ruleset(arguments.ruleset or _ruleset_with(arguments.example))
    return rules, play.start(rules, [FightSeat(GM, "")], "forecast", example=arguments.example)


def _ruleset_with(example: str) -> str:
    for key, rules in RULESETS.items():
        if example in rules.examples:
            return key
    # Any rule set will refuse an example that does not exist.
    return next(iter(RULESETS))


def _as_json(fight: AnyFight, tally: Tally, seed: int) -> dict[str, object]:
    wins = {}
    for side, count in tally.wins.items():
        # The key "draw" is taken by the fights that nobody wins.
        wins["draw (side)" if side == "draw" else side] = count
    return {
        "fights": tally.fights,
        "wins": wins | {"draw": tally.draws},
        "falls": {forecast.heroes(fight)[hero]: count for hero, count in tally.falls.items()},
        "lengths": dict(sorted(tally.lengths.items())),
        "verdict": verdict_of(tally).key,
        "seed": seed,
    }


def _proposal_as_json(rules: AnyRuleSet, fight: AnyFight, proposal: Proposal) -> dict[str, object]:
    tally = proposal.tally
    return {
        "changes": [_say(line) for line in variants.in_words(rules, fight, proposal.changes)],
        "verdict": verdict_of(tally).key,
        "win": tally.party_wins / tally.fights,
        "fights": tally.fights,
    }


def _advice(
    rules: AnyRuleSet, fight: AnyFight, verdict: Verdict, aim: Verdict, proposals: list[Proposal]
) -> Iterator[str]:
    if aim is verdict:
        yield f"It is {aim.key} as it stands."
    else:
        yield f"To make it {aim.key}:" if proposals else f"No small change makes it {aim.key}."
    for changes, tally in proposals:
        lines = "; ".join(_say(line) for line in variants.in_words(rules, fight, changes))
        yield f"- {printable(lines)} ({_chance(tally, tally.party_wins)} won)"


def _chance(tally: Tally, count: int) -> str:
    return f"{count / tally.fights:.1%} ± {tally.margin(count):.1%}"


def _as_table(rules: AnyRuleSet, fight: AnyFight, tally: Tally, seed: int) -> Table:
    table = Table("Outcome", "Chance", title=f"{tally.fights} fights, seed {seed}")
    counts = [(f"Victory: {side}", count) for side, count in tally.wins.items()]
    counts.append(("No winner", tally.draws))
    counts += [(f"{forecast.heroes(fight)[hero]} falls", n) for hero, n in tally.falls.items()]
    for outcome, count in counts:
        table.add_row(escape(printable(outcome)), _chance(tally, count))
    low, median, high = (forecast.quantile(tally.lengths, share) for share in (0.1, 0.5, 0.9))
    table.add_row(_say(rules.clock_unit), f"{median} (8 in 10: {low} to {high})")
    table.add_row("Verdict", _say(verdict_of(tally).word))
    return table
