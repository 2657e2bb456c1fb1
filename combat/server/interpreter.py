"""Keeps the interpreter's own pauses short, since each of them stops every table."""

import gc
import sys
from asyncio import AbstractEventLoop

_SWITCH_SECONDS = 0.001
_COLLECT_EVERY_SECONDS = 0.25
_FULL_COLLECTION_EVERY = 4 * 60 * 60
"""Counted in collections, so about once an hour."""
_YOUNG_GENERATIONS = 1
_THRESHOLDS = 20_000, 10, 2**30
"""Between ours, only a burst of new objects starts a collection, and never a full one."""


def tune(loop: AbstractEventLoop) -> None:
    # A write gives up the interpreter at each query, and all others wait until it has it back.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    loop.call_soon(_collect, loop, 1)


def _collect(loop: AbstractEventLoop, count: int) -> None:
    """Python waits until the number of objects has grown, but a step frees as many as it makes.

    So the young generation would come to hold every table's state before it is looked at.
    """
    if count % _FULL_COLLECTION_EVERY:
        gc.collect(_YOUNG_GENERATIONS)
    else:
        # Play leaves no cycles. This is for those of errors and of libraries.
        gc.collect()
    loop.call_later(_COLLECT_EVERY_SECONDS, _collect, loop, count + 1)
