"""Has a worker process read pictures, and words its refusals.

A file that needs too much memory or time, or crashes Pillow, costs no more than its own upload.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from combat import limits
from combat.errors import TooLarge
from combat.files.pictures.jobs import Fault, Job, Renditions
from combat.workers import Worker, WorkerDied
from rules.basics.text import Refusal, Text

FIELD = "picture"
"""The name of the file input in every form that takes a picture."""

_decoders = threading.BoundedSemaphore(limits.MAX_DECODERS)


@contextmanager
def decoder() -> Iterator[Worker]:
    """For the pictures of one upload. It sees no other's, and does not set Django up."""
    with _decoders, Worker(limits.MAX_DECODER_BYTES, quiet=True) as worker:
        yield worker


def read(worker: Worker, job: Job) -> Renditions:
    if len(job.data) > limits.MAX_PICTURE_BYTES:
        limit = limits.MAX_PICTURE_BYTES // 2**20
        raise TooLarge(Text("A picture has at most {limit} MB.", limit=limit), field=FIELD)
    try:
        result = worker.run(_encode, job, seconds=limits.MAX_DECODING_SECONDS)
    except TimeoutError:
        reason = Text("Reading this picture takes too long. Try a smaller one.")
        raise TooLarge(reason, field=FIELD) from None
    except WorkerDied:
        raise _refusal("broken") from None
    if isinstance(result, str):
        raise _refusal(result)
    return result


def _encode(job: Job) -> Renditions | Fault:
    # Only the worker loads Pillow.
    from combat.files.pictures import encoding

    return encoding.encode(job)


def _refusal(fault: Fault) -> Refusal:
    if fault == "huge":
        reason = Text(
            "This picture is too large. A JPEG has at most {jpeg} megapixels, and others {other}.",
            jpeg=limits.MAX_JPEG_MEGAPIXELS,
            other=limits.MAX_MEGAPIXELS,
        )
        return TooLarge(reason, field=FIELD)
    reasons = {
        "unknown": Text("This file is no PNG, JPEG or WebP picture. Save it as one of these."),
        "broken": Text("This picture is damaged or incomplete. Save or download it again."),
        "animated": Text("This picture is animated. Choose a still one."),
    }
    return Refusal(reasons[fault], field=FIELD)
