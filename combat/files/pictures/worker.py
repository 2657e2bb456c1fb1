"""`python -m combat.files.pictures.worker`: a list of jobs in, a list of their results out."""

import sys
import warnings

import msgspec

from combat import limits, workers
from combat.files.pictures import encoding
from combat.files.pictures.jobs import Job


def main() -> None:
    workers.confine(limits.MAX_DECODER_BYTES)
    # What Pillow thinks of someone's file does not belong in the server's log.
    warnings.simplefilter("ignore")
    jobs = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[Job])
    sys.stdout.buffer.write(msgspec.msgpack.encode([encoding.encode(job) for job in jobs]))


if __name__ == "__main__":
    main()
