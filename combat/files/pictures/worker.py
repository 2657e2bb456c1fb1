"""`python -m combat.files.pictures.worker`: a list of jobs in, a list of their results out."""

import sys
import warnings

import msgspec

from combat import limits, workers
from combat import limits
from combat.files.confinement import confine
from combat.files.pictures import encoding
from combat.files.pictures.jobs import Job


def confine() -> None:
    workers.stay_in_background(niceness=5)
    # Other systems lack this limit, or do not enforce it. There the limits on pixels must do.
    if sys.platform == "linux":
        import resource

        _, allowed = resource.getrlimit(resource.RLIMIT_AS)
        cap = limits.MAX_DECODER_BYTES
        if allowed != resource.RLIM_INFINITY:
            cap = min(cap, allowed)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))


def main() -> None:
    confine(limits.MAX_DECODER_BYTES)
    # What Pillow thinks of someone's file does not belong in the server's log.
    warnings.simplefilter("ignore")
    jobs = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[Job])
    sys.stdout.buffer.write(msgspec.msgpack.encode([encoding.encode(job) for job in jobs]))


if __name__ == "__main__":
    main()
