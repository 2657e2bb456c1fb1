"""A stand-in for a worker process, and jobs that go wrong in a real one."""

import os
import pickle
import threading
from contextlib import AbstractContextManager

from combat.workers import Worker


class OnTheSpot(AbstractContextManager):
    """It starts no process, but all that would travel to and from one has to fit."""

    def __init__(self, *limits, **options):
        pass

    def __exit__(self, *error):
        pass

    def run(self, function, *args, seconds):
        function, args = _copied((function, args))
        return _copied(function(*args))


class Doomed(Worker):
    """Its process dies at the first job."""

    def run(self, function, *args, seconds):
        return super().run(die, seconds=seconds)


def _copied(value):
    return pickle.loads(pickle.dumps(value))


def die(*args):
    os._exit(9)


def hang(*args):
    threading.Event().wait()
