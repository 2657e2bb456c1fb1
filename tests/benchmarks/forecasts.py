"""How fast forecasts are, and what they cost play."""

import asyncio
import gc
import os
import random
import re
import subprocess
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from rules.engine.danger.verdict import VERDICTS
from tests.benchmarks import release
from tests.benchmarks.many_tables import ANSWER_EVERY, play_for_a_minute
from tests.benchmarks.tables import LiveTable, megabytes, seated_group
from tests.browser.campaign import Campaign
from tests.cast import Group
from tests.server import ROOT

# These fights last some 200 answers, so they can be forecast, and outlast a measurement.
MORTAL = {"melee": {"condition": 4000}, "zones": {"stamina": 30, "morale": 12}}
QUIET_SECONDS = 7


def pauses():
    """As static/js/pace.js makes them."""
    pause = 0.12
    while True:
        yield pause
        pause = min(pause * 1.4, 1)


def command_times(example):
    """The earlier release, and this one on one core and on all. They take turns three times."""
    with release.checked_out() as earlier:

        def run(folder, *flags):
            command = [sys.executable, "-m", "combat", "forecast", "--example", example, *flags]
            started = time.perf_counter()
            subprocess.run([*command, "--seed", "1"], cwd=folder, check=True, capture_output=True)
            return time.perf_counter() - started

        run(earlier, "--fights", "1")
        rounds = [(run(earlier), run(ROOT, "--cores", "1"), run(ROOT)) for _ in range(3)]
    return [median(times) for times in zip(*rounds, strict=True)]


def time_until(http, address, is_there, *, asks_at_once=True):
    started = time.perf_counter()
    waits = pauses()
    if not asks_at_once:
        time.sleep(next(waits))
    while not is_there(http.get(address).text):
        assert time.perf_counter() - started < 300
        time.sleep(next(waits))
    return time.perf_counter() - started


def waits_of_a_gm(server, ruleset, example):
    """For the first verdict after a change, each aim's proposals, and the gauge after a step."""
    http = server.http()
    campaign = Campaign(Group(http, ()), ruleset)
    campaign.post("encounters", start=f"{ruleset}/{example}")
    builder = re.search(r'href="([^"]+/build)"', http.get(campaign.here).text)[1]
    gm = campaign.group.gm

    def is_settled(page):
        return "data-pending" not in page

    time_until(http, builder, is_settled)
    own = re.search(r'class="verdict (\w+)', http.get(builder).text)[1]
    aims = [time_until(http, f"{builder}?aim={aim}", is_settled) for aim in VERDICTS if aim != own]
    verdicts = []
    for number in range(9):
        gm.answer("notes", notes=str(number))
        verdicts.append(time_until(http, builder, lambda page: " fights, ±" in page))
    gauges = []
    for _ in range(9):
        gm.play_defaults(1)
        gauges.append(time_until(http, f"{campaign.here}/gauge", bool, asks_at_once=False))
    return median(verdicts), max(aims), median(gauges)


@asynccontextmanager
async def gauge_of(table, readings):
    """Asks as the dashboard does. Each reading's version is added to `readings`."""
    gm = table.group.gm

    async def ask():
        reader, writer = await asyncio.open_connection("127.0.0.1", table.port)
        writer.write(
            f"GET /t/{gm.code}/gauge HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Cookie: seat-{gm.code}={gm.key}\r\n\r\n".encode()
        )
        reply = (await reader.read()).decode()
        writer.close()
        assert reply.startswith(("HTTP/1.1 200", "HTTP/1.1 202")), reply
        return reply

    async def follow():
        while True:
            version = table.versions[gm]
            for pause in pauses():
                await asyncio.sleep(pause)
                reply = await ask()
                if 'class="chance' in reply:
                    readings.add((gm.code, version))
                is_settled = "data-version" in reply and "data-pending" not in reply
                if is_settled or table.versions[gm] != version:
                    break
            while table.versions[gm] == version:
                await asyncio.sleep(0.1)

    task = asyncio.create_task(follow())
    yield
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


def mortal_table(server, ruleset):
    with server.http() as http:
        return LiveTable(server.port, seated_group(http, ruleset, sheet=MORTAL[ruleset]))


async def answers_beside_a_gauge(server, ruleset):
    """The medians without and with it. A table answers twice a second, in turns of 30."""
    times = {False: [], True: []}
    for has_gauge in (False, True, True, False, False, True):
        async with AsyncExitStack() as stack:
            table = await stack.enter_async_context(mortal_table(server, ruleset))
            await table.answers(5)
            if has_gauge:
                await stack.enter_async_context(gauge_of(table, set()))
            for _ in range(30):
                await asyncio.sleep(0.5)
                times[has_gauge].append(await table.answer())
        await asyncio.sleep(QUIET_SECONDS if has_gauge else 0)
    return median(times[False]), median(times[True])


async def many_gauges(server, count):
    """A minute without gauges, one with them, and another without."""
    offsets = random.Random(1)
    async with AsyncExitStack() as stack:
        tables = []
        for ruleset in islice(cycle(MORTAL), count):
            table = await asyncio.to_thread(mortal_table, server, ruleset)
            tables.append(await stack.enter_async_context(table))
            await table.answers(offsets.randint(1, 7))
        starts = [offsets.uniform(0, ANSWER_EVERY) for _ in tables]

        async def a_minute():
            gc.disable()
            times = await asyncio.gather(*map(play_for_a_minute, tables, starts))
            gc.enable()
            return [one for own in times for one in own]

        without = await a_minute()
        readings = set()
        async with AsyncExitStack() as gauges:
            for table in tables:
                await gauges.enter_async_context(gauge_of(table, readings))
            with_gauges = await a_minute()
            workers = worker_megabytes(server)
        await asyncio.sleep(QUIET_SECONDS)
        without += await a_minute()
    slow = [quantiles(times, n=20)[-1] for times in (without, with_gauges)]
    answered = len(readings) / (len(with_gauges) + count)
    return *slow, answered, workers, megabytes(server, "VmHWM")


def worker_megabytes(server):
    sizes = []
    for children in Path(f"/proc/{server.process.pid}/task").glob("*/children"):
        for pid in children.read_text().split():
            if os.getpriority(os.PRIO_PROCESS, int(pid)) > os.getpriority(os.PRIO_PROCESS, 0):
                status = Path(f"/proc/{pid}/status").read_text()
                sizes.append(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024)
    return sizes
