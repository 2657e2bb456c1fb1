"""Where sockets do what must not hold up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from channels.db import database_sync_to_async

T = TypeVar("T")

# Channels would run all of this in one shared thread, where a slow table holds up the others.
_THREADS = ThreadPoolExecutor(4, thread_name_prefix="socket")
# More threads would not be faster, and each would take turns with everyone's answers.
_CROWDS_THREAD = ThreadPoolExecutor(1, thread_name_prefix="crowd")


async def in_thread(work: Callable[[], T]) -> T:
    return await database_sync_to_async(work, thread_sensitive=False, executor=_THREADS)()


async def in_crowds_thread(render: Callable[[], T]) -> T:
    """For rendering a crowded fight. A room waits for each result, so crowds take turns."""
    return await asyncio.get_running_loop().run_in_executor(_CROWDS_THREAD, render)
