"""Runs the parts that are named, or all, and prints each result beside its target."""

import argparse
import asyncio
import tempfile
from contextlib import AsyncExitStack, aclosing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import mean, median, quantiles
from types import SimpleNamespace

from rich.console import Console
from rich.table import Table

from rules.registry import RULESETS
from tests.benchmarks import (
    balance_means,
    balance_melee,
    balance_zones,
    far_link,
    floor,
    forecasts,
    keypress,
    many_tables,
    release,
    truth,
)
from tests.benchmarks.departures import NO_SCREENS, WITHOUT, command_with
from tests.benchmarks.neighbours import COSTLY_FIGHTS, LOADS
from tests.benchmarks.neighbours import results as beside_neighbours
from tests.benchmarks.preparing import times as preparing_times
from tests.benchmarks.tables import SHEETS, LiveTable, megabytes, seated_group
from tests.browser.wire import Counter
from tests.cast import Group
from tests.server import KAMPFTISCH, SEEDED, Server
from tests.system.watching import Watcher


class Run:
    def __init__(self):
        self.table = Table("Measure", "Result", "Ratio", "Target", "")

    def note(self, measure, result, ratio, target, unit=" x"):
        verdict = "met" if ratio <= target else "MISSED"
        self.table.add_row(measure, result, f"{ratio:.2f}{unit}", f"{target}{unit}", verdict)

    def note_time(self, measure, seconds, floor_seconds, target):
        result = f"{ms(seconds)}, floor {ms(floor_seconds)}"
        self.note(measure, result, seconds / floor_seconds, target)


def with_floor(measure):
    """The result, and the floor around it: a shared machine's speed drifts within minutes."""
    before = asyncio.run(floor.measure())
    result = measure()
    return result, mean([before, asyncio.run(floor.measure())])


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


@contextmanager
def fresh_server(command=KAMPFTISCH, **environment):
    no_limits = {"KAMPFTISCH_ANSWERS_PER_MINUTE": 0, "KAMPFTISCH_TABLES_PER_HOUR": 0}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", command=command, **no_limits, **environment) as server,
    ):
        yield server


@contextmanager
def released_server():
    with release.checked_out() as folder, fresh_server(PYTHONPATH=folder) as server:
        yield server


def live(server, http, ruleset, figures=12):
    return LiveTable(server.port, seated_group(http, ruleset, figures))


def typical(server, ruleset, figures=12, steps=200):
    """The median time and the mean characters pushed for one answer."""

    async def measure(http):
        async with live(server, http, ruleset, figures) as table:
            await table.answers(20)
            table.pushed = 0
            return median(await table.answers(steps)), table.pushed / steps

    with server.http() as http:
        return asyncio.run(measure(http))


def in_turn(ruleset, *servers):
    """Each server's median answer. They take turns, so a machine that drifts slows all alike."""

    async def measure():
        async with AsyncExitStack() as stack:
            times = {}
            for server in servers:
                http = stack.enter_context(server.http())
                times[await stack.enter_async_context(live(server, http, ruleset))] = []
            for _ in range(64):
                for table in times:
                    times[table] += await table.answers(5)
        return [median(seconds[20:]) for seconds in times.values()]

    return asyncio.run(measure())


def answers(run):
    for ruleset in SHEETS:
        with (
            fresh_server() as server,
            released_server() as released,
            fresh_server(command_with(NO_SCREENS)) as blind,
        ):
            times, bare = with_floor(partial(in_turn, ruleset, server, released, blind))
        now, then, unrendered = times
        result = f"{ms(now)} against {ms(then)}"
        run.note(f"{ruleset}: answer to 7 sockets, against the release", result, now / then, 0.55)
        run.note_time(f"{ruleset}: the same, against the floor", now, bare, 4.5)
        run.note_time(f"{ruleset}: the same with nothing rendered", unrendered, bare, 4.5)


def crowds(run):
    for ruleset in SHEETS:
        with fresh_server() as server:
            small, small_size = typical(server, ruleset)
            large, large_size = typical(server, ruleset, 120, 60)
        run.note(f"{ruleset}: 120 figures against 12, time", ms(large), large / small, 10)
        sizes = f"{large_size / 1000:.0f} KB against {small_size / 1000:.0f} KB"
        run.note(f"{ruleset}: 120 figures against 12, HTML", sizes, large_size / small_size, 10)


def wire(run):
    examples = [(key, example) for key, rules in RULESETS.items() for example in rules.examples]
    with fresh_server(SEEDED) as server, server.http() as http:
        for ruleset, example in examples:
            group = Group(http)
            group.gm.start(ruleset, example)
            with Counter(server.port) as counter:
                relay = SimpleNamespace(url=f"http://127.0.0.1:{counter.port}")
                with Watcher(relay, group.anna, html=True) as anna:
                    sizes = []
                    while len(sizes) < 60 and (asked := group.gm.required()):
                        before = counter.received
                        group.gm.send(asked[0])
                        anna.receive()
                        sizes.append(counter.received - before)
            result = f"{len(sizes)} steps, the largest {max(sizes) / 1000:.1f} KB"
            run.note(f"{example}: a step on the wire", result, mean(sizes) / 1000, 1, " KB")


def browser(run):
    round_trip = far_link.bare_round_trip()
    for ruleset in SHEETS:
        with (
            fresh_server() as server,
            released_server() as released,
            far_link.relay_to(server.port) as far_port,
        ):
            ways = (server, server.port), (released, released.port), (server, far_port)
            near, then, far = keypress.measure(ruleset, *ways)
        for index, until in enumerate(("a player's DOM", "the fitted board")):
            result = f"{ms(near[index])} against {ms(then[index])}"
            run.note(f"{ruleset}: key press to {until}", result, near[index] / then[index], 0.6)
            run.note_time(f"{ruleset}: the same on a far link", far[index], round_trip, 1.5)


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
    async def measure(server, quiet_server):
        most = dict.fromkeys(SHEETS, "fewer than 100")
        stages = many_tables.stages(server, range(100, 501, 50), quiet_server)
        async with aclosing(stages):
            async for count, results in stages:
                memory = megabytes(server, "VmHWM")
                for ruleset, (slow, usual) in results.items():
                    result = f"{ms(slow)} against {ms(usual)}"
                    run.note(f"{ruleset}: p95 of {count} tables", result, slow / usual, 4)
                    if slow <= 4 * usual:
                        most[ruleset] = f"{count}, in {memory:.0f} MB"
                if count == 200:
                    run.note("200 tables: peak memory", "", memory, 300, " MB")
                if count >= 200 and all(slow > 4 * usual for slow, usual in results.values()):
                    break
        for ruleset, result in most.items():
            run.table.add_row(f"{ruleset}: the most tables within 4 x", result)

    with fresh_server() as server, fresh_server() as quiet_server:
        asyncio.run(measure(server, quiet_server))


def soak(run):
    async def measure(server):
        return [memory async for memory in many_tables.soak(server, rounds=24)]

    with fresh_server() as server:
        sizes = asyncio.run(measure(server))
    result = " ".join(f"{size:.0f}" for size in sizes[2::3]) + " MB"
    run.note("Soak: memory's growth in the last third", result, sizes[-1] / sizes[-9], 1.02)


def preparing(run):
    with fresh_server() as server:
        for measure, small, large, target in preparing_times(server):
            run.note(measure, f"{ms(large)} against {ms(small)}", large / small, target)


def forecast(run):
    playing = {key: rules for key, rules in RULESETS.items() if rules.plays_itself}
    for ruleset, rules in playing.items():
        for example in rules.examples:
            earlier, one_core, all_cores = forecasts.command_times(example)
            for cores, now, target in (("all cores", all_cores, 2.5), ("one core", one_core, 1.4)):
                verdict = "met" if earlier / now >= target else "MISSED"
                result = f"{now:.1f} s against {earlier:.1f} s", f"{earlier / now:.2f} x"
                name = f"{example}: speed on {cores}"
                run.table.add_row(name, *result, f"{target} x", verdict)
            with fresh_server() as server:
                first, tuning, gauge = forecasts.waits_of_a_gm(server, ruleset, example)
            run.note(f"{example}: a first verdict", ms(first), first / all_cores, 0.1)
            run.note(f"{example}: the gauge after a step", ms(gauge), gauge / all_cores, 0.1)
            run.note(f"{example}: the slowest tuning", f"{tuning:.1f} s", tuning / all_cores, 3)


def gauges(run):
    for ruleset in forecasts.MORTAL:
        with fresh_server() as server:
            usual, beside = asyncio.run(forecasts.answers_beside_a_gauge(server, ruleset))
        result = f"{ms(beside)} against {ms(usual)}"
        run.note(f"{ruleset}: an answer with the gauge", result, beside / usual, 1.2)
    with fresh_server() as server:
        usual, beside, answered, workers, own = asyncio.run(forecasts.many_gauges(server, 50))
    run.note(
        "50 gauges: p95 of an answer", f"{ms(beside)} against {ms(usual)}", beside / usual, 1.5
    )
    memory = f"{own:.0f} MB, and {len(workers)} workers with {sum(workers):.0f} MB"
    run.table.add_row("50 gauges: peak memory", memory)
    run.table.add_row("50 gauges: steps that got a figure", f"{answered:.0%}")


def calibration(run):
    for measure, result, met in truth.gauge_rows():
        run.table.add_row(measure, result, "", "", "met" if met else "MISSED")


def tuner(run):
    for measure, result, met in truth.tuner_rows():
        run.table.add_row(measure, result, "", "9 in 10", "met" if met else "MISSED")


def neighbours(run, loads=LOADS):
    for ruleset in SHEETS:
        with fresh_server() as server:
            for name, usual, worst, peak, duration in beside_neighbours(server, ruleset, loads):
                result = f"{ms(worst)} against {ms(usual)}; {peak:.0f} MB, {duration:.0f} s"
                run.note(f"{ruleset}, beside: {name}", result, worst / usual, 10)


def costly(run):
    """The last three loads of `neighbours` alone."""
    neighbours(run, COSTLY_FIGHTS)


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
            with fresh_server(command_with(WITHOUT[departure])) as stock, fresh_server() as ours:
                ratios = asyncio.run(measure(stock, ours, ruleset))
            result = ", ".join(f"{name} {ratio:.2f} x" for name, ratio in ratios.items())
            run.table.add_row(f"{ruleset}: without {departure}", result)


def balance(run):
    rows = chain(balance_melee.rows(), balance_zones.rows(), balance_means.rows())
    for measure, result, met in rows:
        run.table.add_row(measure, result, "", "", "met" if met else "MISSED")


_ALL = (
    answers,
    crowds,
    wire,
    browser,
    load,
    soak,
    forecast,
    gauges,
    calibration,
    tuner,
    preparing,
    neighbours,
    age,
    departures,
    balance,
)
PARTS = {part.__name__: part for part in (*_ALL, costly)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    chosen = parser.parse_args().parts or [part.__name__ for part in _ALL]
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    console, results = Console(width=120), Run()
    try:
        for name in chosen:
            with console.status(f"Measuring: {name}"):
                PARTS[name](results)
    finally:
        console.print(results.table)
