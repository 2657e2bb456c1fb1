"""Has a worker process read pictures.

A file that needs too much memory or time, or crashes Pillow, costs no more than its own upload.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from combat import limits
from combat.errors import TooLarge
from combat.files.pictures.renditions import FIELD, Renditions, damaged
from combat.workers import Worker, WorkerDied
from rules.basics.text import Text

_decoders = threading.BoundedSemaphore(limits.MAX_DECODERS)


@contextmanager
def decoder() -> Iterator[Worker]:
    """For the pictures of one upload. It sees no other's, and does not set Django up."""
    with _decoders, Worker(limits.MAX_DECODER_BYTES, quiet=True) as worker:
        yield worker


def read(worker: Worker, data: bytes, *, is_portrait: bool = False) -> Renditions:
    if len(data) > limits.MAX_PICTURE_BYTES:
        limit = limits.MAX_PICTURE_BYTES // 2**20
        raise TooLarge(Text("A picture has at most {limit} MB.", limit=limit), field=FIELD)
    try:
        return worker.run(_encode, data, is_portrait, seconds=limits.MAX_DECODING_SECONDS)
    except TimeoutError:
        reason = Text("Reading this picture takes too long. Try a smaller one.")
        raise TooLarge(reason, field=FIELD) from None
    except WorkerDied:
        raise damaged() from None


def _encode(data: bytes, is_portrait: bool) -> Renditions:
    # Only the worker loads Pillow.
    from combat.files.pictures import encoding

    return encoding.encode(data, is_portrait)
