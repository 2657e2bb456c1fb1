"""Has a worker process read pictures, and words its refusals.

A thread could be neither capped nor stopped. With a process, a file that needs too much memory or
time, or crashes a decoder, costs no more than its own upload.
"""

import subprocess
import threading
from collections.abc import Sequence

import msgspec

from combat import limits, workers
from combat.errors import TooLarge
from combat.files.pictures.jobs import Fault, Job, Renditions
from rules.basics.text import Refusal, Text

FIELD = "picture"
"""The name of the file input in every form that takes a picture."""

WORKER = workers.command("combat.files.pictures.worker")

_decoders = threading.BoundedSemaphore(limits.MAX_DECODERS)


def read(job: Job) -> Renditions:
    return read_all([job])[0]


def read_all(jobs: Sequence[Job]) -> list[Renditions]:
    """One worker reads them all. The first that is no good refuses the lot."""
    if any(len(job.data) > limits.MAX_PICTURE_BYTES for job in jobs):
        limit = limits.MAX_PICTURE_BYTES // 2**20
        raise TooLarge(Text("A picture has at most {limit} MB.", limit=limit), field=FIELD)
    with _decoders:
        results = _run_worker(jobs)
    pictures = []
    for result in results:
        if isinstance(result, str):
            raise _refusal(result)
        pictures.append(result)
    return pictures


def _run_worker(jobs: Sequence[Job]) -> list[Renditions | Fault]:
    try:
        done = subprocess.run(
            WORKER,
            input=msgspec.msgpack.encode(jobs),
            stdout=subprocess.PIPE,
            timeout=limits.MAX_DECODING_SECONDS,
            check=True,
            creationflags=workers.CREATION_FLAGS,
        )
    except subprocess.TimeoutExpired:
        reason = Text("Reading this picture takes too long. Try a smaller one.")
        raise TooLarge(reason, field=FIELD) from None
    except subprocess.CalledProcessError:
        # The worker reports every error that Python can catch, so a decoder has crashed.
        return ["broken"]
    return msgspec.msgpack.decode(done.stdout, type=list[Renditions | Fault])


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
