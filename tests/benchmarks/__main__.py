"""Runs the parts that are named, or all, and prints each result beside its target."""

import argparse
import asyncio
import random
import re
import resource
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager
from itertools import chain
from pathlib import Path
from statistics import median, quantiles

from rich.console import Console
from rich.table import Table

from combat.forecast.series import FIGHTS
from rules.registry import RULESETS
from tests.benchmarks import balance_melee, balance_zones, floor, keypress
from tests.benchmarks.departures import WITHOUT, command_without
from tests.benchmarks.tables import SHEETS, LiveTable, seated_group
from tests.cast import Group
from tests.server import KAMPFTISCH, Server

LOAD_TABLES, LOAD_SECONDS, ANSWER_EVERY = 200, 60, 10


class Run:
    def __init__(self):
        self.table = Table("Measure", "Result", "Ratio", "Target", "")
        self.floor = asyncio.run(floor.measure())
        self.table.add_row("Floor: a bare broadcast to 7 sockets", ms(self.floor))

    def note(self, measure, result, ratio, target, unit=" x"):
        verdict = "met" if ratio <= target else "MISSED"
        self.table.add_row(measure, result, f"{ratio:.2f}{unit}", f"{target}{unit}", verdict)


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


@contextmanager
def fresh_server(command=KAMPFTISCH):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", command=command, KAMPFTISCH_ANSWERS_PER_MINUTE=0) as server,
    ):
        yield server


def live(server, http, ruleset, figures=12):
    return LiveTable(server.port, seated_group(http, ruleset, figures))


async def typical(server, ruleset, figures=12, steps=300):
    """The median time and the mean characters pushed for one answer."""
    with server.http() as http:
        async with live(server, http, ruleset, figures) as table:
            await table.answers(20)
            table.pushed = 0
            return median(await table.answers(steps)), table.pushed / steps


def answers(run):
    for ruleset in SHEETS:
        with fresh_server() as server:
            small, small_size = asyncio.run(typical(server, ruleset))
            large, large_size = asyncio.run(typical(server, ruleset, 120, 150))
        run.note(f"{ruleset}: answer to 7 sockets", ms(small), small / run.floor, 8)
        run.note(f"{ruleset}: 120 figures against 12, time", ms(large), large / small, 10)
        sizes = f"{large_size / 1000:.0f} KB against {small_size / 1000:.0f} KB"
        run.note(f"{ruleset}: 120 figures against 12, bytes", sizes, large_size / small_size, 10)


def browser(run):
    for ruleset in SHEETS:
        with fresh_server() as server:
            taken = keypress.measure(server, ruleset)
        run.note(f"{ruleset}: key press to a player's DOM", ms(taken), taken / run.floor, 15)


def age(run):
    async def measure(server, ruleset):
        """The old table and a new one take turns, so a machine that drifts slows both alike."""
        with server.http() as http:
            async with live(server, http, ruleset) as old:
                for _ in range(10):
                    await old.answers(495)
                    await old.heal()
                async with live(server, http, ruleset) as new:
                    pairs = [(*await new.answers(1), *await old.answers(1)) for _ in range(100)]
        return map(median, zip(*pairs, strict=True))

    for ruleset in SHEETS:
        with fresh_server() as server:
            early, late = asyncio.run(measure(server, ruleset))
        run.note(f"{ruleset}: step 5,000 against step 50", ms(late), late / early, 1.2)


def load(run):
    async def play(table, offset):
        start, times = time.monotonic() + offset, []
        for turn in range(LOAD_SECONDS // ANSWER_EVERY):
            await asyncio.sleep(start + turn * ANSWER_EVERY - time.monotonic())
            times.append(await table.answer())
        return times

    async def measure(server):
        single = median([(await typical(server, ruleset))[0] for ruleset in SHEETS])
        with server.http() as http:
            tables = [live(server, http, list(SHEETS)[n % 2]) for n in range(LOAD_TABLES)]
        offsets = random.Random(1)
        async with AsyncExitStack() as stack:
            for table in tables:
                await stack.enter_async_context(table)
                await table.answers(8)
            played = [play(table, offsets.uniform(0, ANSWER_EVERY)) for table in tables]
            times = [one for series in await asyncio.gather(*played) for one in series]
            status = Path(f"/proc/{server.process.pid}/status").read_text()
        return single, times, int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with fresh_server() as server:
        single, times, megabytes = asyncio.run(measure(server))
    slow = quantiles(times, n=20)[-1]
    # An answer that is refused, or that misses a socket, ends the run with an error.
    run.note(
        "200 tables: p95 against one table", f"{ms(slow)}, {len(times)} answers", slow / single, 4
    )
    run.note("200 tables: peak memory", "", megabytes, 250, " MB")


def forecast(run):
    def start(server, ruleset, example):
        """Returns a function that says how many fights the page shows."""
        http = server.http()
        group = Group(http, ())
        http.get(group.gm.link, follow_redirects=True)
        http.headers["X-CSRFToken"] = http.cookies["csrftoken"]
        choice = {"start": f"{ruleset}/{example}"}
        page = http.post(f"/t/{group.code}/encounters", data=choice, follow_redirects=True)
        address = re.search(r'hx-post="([^"]+/forecast)"', page.text)[1]
        asked = time.perf_counter()
        http.post(address)

        def time_until(fights):
            while int([0, *re.findall(r"After (\d+) fights", http.get(address).text)][-1]) < fights:
                assert time.perf_counter() - asked < 300
                time.sleep(0.1)
            return time.perf_counter() - asked

        return time_until, lambda: "Cancel" in http.get(address).text

    for ruleset, rules in RULESETS.items():
        if not rules.plays_itself:
            continue
        example = next(iter(rules.examples))
        with fresh_server() as server:
            usual, _ = asyncio.run(typical(server, ruleset))
            time_until, is_running = start(server, ruleset, example)
            first, whole = time_until(1), time_until(FIGHTS)
            meanwhile, _ = asyncio.run(typical(server, ruleset, steps=150))
            assert is_running(), "the forecast ended before the live table was measured"
        run.note(f"{example}: 1,000 fights", f"{whole:.1f} s", whole / run.floor, 5000)
        run.note(f"{example}: first figures", f"{first:.2f} s", first / run.floor, 500)
        run.note(f"{ruleset}: live table during a forecast", ms(meanwhile), meanwhile / usual, 1.5)


def departures(run):
    async def measure(stock, ours, ruleset):
        """Both servers take turns, so a machine that drifts slows them alike."""
        with stock.http() as stock_http, ours.http() as our_http:
            async with (
                live(stock, stock_http, ruleset) as without,
                live(ours, our_http, ruleset) as with_it,
            ):
                times = {without: [], with_it: []}
                pings = {without: [], with_it: []}
                for _ in range(60):
                    for table in times:
                        times[table] += await table.answers(5)
                        pings[table] += [await table.pings() for _ in range(5)]
        return {
            "median": median(times[without]) / median(times[with_it]),
            "p99": quantiles(times[without], n=100)[-1] / quantiles(times[with_it], n=100)[-1],
            "bytes": without.pushed / with_it.pushed,
            "ping": median(pings[without]) / median(pings[with_it]),
        }

    for departure in WITHOUT:
        for ruleset in SHEETS:
            with fresh_server(command_without(departure)) as stock, fresh_server() as ours:
                ratios = asyncio.run(measure(stock, ours, ruleset))
            result = ", ".join(f"{name} {ratio:.2f} x" for name, ratio in ratios.items())
            run.table.add_row(f"{ruleset}: without {departure}", result)


def balance(run):
    for measure, result, met in chain(balance_melee.rows(), balance_zones.rows()):
        run.table.add_row(measure, result, "", "", "met" if met else "MISSED")


PARTS = {
    part.__name__: part for part in (answers, browser, load, forecast, age, departures, balance)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    console, results = Console(width=120), Run()
    try:
        for name in chosen:
            with console.status(f"Measuring: {name}"):
                PARTS[name](results)
    finally:
        console.print(results.table)
