"""`kampftisch forecast`: many fights on default answers, in the shell."""

import argparse
import json
import secrets
import sys
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.progress import track
from rich.table import Table

from combat.files.archives.archive import MAX_FILE_BYTES
from combat.files.archives.validation import opening_of
from combat.forecast.series import FIGHTS, tallies
from combat.site.escaping import printable
from rules.basics.figures import GM, GM_VIEWER
from rules.basics.text import Refusal
from rules.engine import play
from rules.engine.contract import AnyRuleSet
from rules.engine.fight import AnyFight, FightSeat
from rules.engine.tools import forecast
from rules.engine.tools.forecast import Tally
from rules.engine.views.voice import Voice
from rules.registry import RULESETS, ruleset

MAX_FIGHTS = 100_000

_say = Voice(GM_VIEWER)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, help="an exported encounter")
    source.add_argument("--example", metavar="NAME", help="an example of the home page, by its key")
    parser.add_argument("--ruleset", choices=RULESETS, help="the example's rule set")
    parser.add_argument("--fights", type=_fights, default=FIGHTS, help=f"default: {FIGHTS}")
    parser.add_argument("--seed", type=int, help="the same seed gives the same forecast")
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def run(arguments: argparse.Namespace) -> int:
    try:
        rules, fight = _encounter(arguments)
        forecast.check(fight, rules)
    except (Refusal, OSError) as error:
        print(printable(_say(error)), file=sys.stderr)
        return 1
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    errors = Console(stderr=True)
    *_, tally = track(
        tallies(rules, fight, arguments.fights, seed),
        "Fighting",
        arguments.fights,
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
    )
    if arguments.json:
        print(json.dumps(_as_json(fight, tally, seed)))
    else:
        Console().print(_as_table(rules, fight, tally, seed))
    return 0


def _fights(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_FIGHTS:
        raise argparse.ArgumentTypeError(f"give a number from 1 to {MAX_FIGHTS}")
    return int(text)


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
        "seed": seed,
    }


def _as_table(rules: AnyRuleSet, fight: AnyFight, tally: Tally, seed: int) -> Table:
    table = Table("Outcome", "Chance", title=f"{tally.fights} fights, seed {seed}")
    counts = [(f"Victory: {side}", count) for side, count in tally.wins.items()]
    counts.append(("No winner", tally.draws))
    counts += [(f"{forecast.heroes(fight)[hero]} falls", n) for hero, n in tally.falls.items()]
    for outcome, count in counts:
        table.add_row(
            escape(printable(outcome)), f"{count / tally.fights:.1%} ± {tally.margin(count):.1%}"
        )
    low, median, high = (tally.length_at(share) for share in (0.1, 0.5, 0.9))
    table.add_row(_say(rules.clock_unit), f"{median} (8 in 10: {low} to {high})")
    return table
