"""Many tables in one process: how slow their answers get, and whether its memory creeps."""

import asyncio
import gc
import random
import resource
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice
from statistics import median, quantiles

from tests.benchmarks.tables import SHEETS, LiveTable, megabytes, seated_group

ANSWER_EVERY = 10
SECONDS = 60
SOAK_TABLES = 10


async def stages(server, counts, quiet_server):
    """Adds tables up to each count and lets all play.

    For each rule set it yields their 95th percentile, and the median of one table that is alone on
    the quiet server. That is taken just before and after, since a shared machine's speed drifts.
    """
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    rulesets, offsets, tables = cycle(SHEETS), random.Random(1), {}
    async with AsyncExitStack() as stack:
        alone = {}
        for ruleset in SHEETS:
            alone[ruleset] = await stack.enter_async_context(await _table(quiet_server, ruleset))
            await alone[ruleset].answers(20)
        for count in counts:
            for ruleset in islice(rulesets, count - len(tables)):
                table = await stack.enter_async_context(await _table(server, ruleset))
                tables[table] = ruleset
                # Real tables are not all at the same step of a round.
                await table.answers(offsets.randint(1, 7))
            # Opening them has taken so long that the server has let the first ones go idle.
            for table in tables:
                await table.answer()
            usual = {ruleset: await table.answers(60) for ruleset, table in alone.items()}
            # A pause of this process would count as the server's.
            gc.disable()
            played = [
                play_for_a_minute(table, offsets.uniform(0, ANSWER_EVERY)) for table in tables
            ]
            times = {ruleset: [] for ruleset in SHEETS}
            for ruleset, taken in zip(tables.values(), await asyncio.gather(*played), strict=True):
                times[ruleset] += taken
            gc.enable()
            results = {}
            for ruleset, table in alone.items():
                usual[ruleset] += await table.answers(60)
                results[ruleset] = quantiles(times[ruleset], n=20)[-1], median(usual[ruleset])
            yield count, results


async def _table(server, ruleset):
    with server.http() as http:
        return LiveTable(server.port, await asyncio.to_thread(seated_group, http, ruleset))


async def play_for_a_minute(table, offset):
    """An answer that is refused, or that misses a socket, ends the run with an error."""
    start, times = time.monotonic() + offset, []
    for turn in range(SECONDS // ANSWER_EVERY):
        await asyncio.sleep(start + turn * ANSWER_EVERY - time.monotonic())
        times.append(await table.answer())
    return times


async def soak(server, rounds):
    """Tables open, play and are left. Yields the server's memory after each ten."""
    for _ in range(rounds):
        for ruleset in islice(cycle(SHEETS), SOAK_TABLES):
            with server.http() as http:
                async with LiveTable(server.port, seated_group(http, ruleset)) as table:
                    await table.answers(15)
        yield megabytes(server, "VmRSS")
