"""Many tables in one process: how slow their answers get, and whether its memory creeps."""

import asyncio
import gc
import random
import resource
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice
from statistics import quantiles

from tests.benchmarks.tables import SHEETS, LiveTable, megabytes, seated_group

ANSWER_EVERY = 10
SECONDS = 60
SOAK_TABLES = 10


async def stages(server, counts):
    """Adds tables up to each count and lets all play. Yields the 95th percentiles by rule set."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    rulesets, offsets, tables = cycle(SHEETS), random.Random(1), {}
    async with AsyncExitStack() as stack:
        for count in counts:
            for ruleset in islice(rulesets, count - len(tables)):
                with server.http() as http:
                    group = await asyncio.to_thread(seated_group, http, ruleset)
                table = await stack.enter_async_context(LiveTable(server.port, group))
                tables[table] = ruleset
                await table.answers(4)
            # Opening them has taken so long that the server has let the first ones go idle.
            for table in tables:
                await table.answer()
            # A pause of this process would count as the server's.
            gc.disable()
            played = [_play(table, offsets.uniform(0, ANSWER_EVERY)) for table in tables]
            times = {ruleset: [] for ruleset in SHEETS}
            for ruleset, taken in zip(tables.values(), await asyncio.gather(*played), strict=True):
                times[ruleset] += taken
            gc.enable()
            yield count, {ruleset: quantiles(taken, n=20)[-1] for ruleset, taken in times.items()}


async def _play(table, offset):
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
