"""What a worker process does to itself before it opens someone's file."""

import os
import sys


def confine(memory: int) -> None:
    # Live tables come first. Windows has no such call.
    if hasattr(os, "nice"):
        os.nice(5)
    # Other systems lack this limit, or do not enforce it. There the worker's own checks must do.
    if sys.platform == "linux":
        import resource

        _, allowed = resource.getrlimit(resource.RLIMIT_AS)
        if allowed != resource.RLIM_INFINITY:
            memory = min(memory, allowed)
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
