"""A real `kampftisch serve` on loopback, and the outside programs that some tests need."""

import os
import random
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.open5e import NOWHERE

ROOT = Path(__file__).parent.parent
KAMPFTISCH = (sys.executable, "-m", "combat")

# Each parallel worker has ports of its own, since a test may stop and restart a server.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
_OWN_PORTS = range(15_000 + _WORKER, 32_000, _WORKERS)
_PORTS = iter(random.SystemRandom().sample(_OWN_PORTS, len(_OWN_PORTS)))

# Only the dice are seeded. Were all of `secrets`, each compressed response would use some up.
_SEEDING = """
import random, sys
from combat.site import terminal
from combat.site.cli import main

def seed(*where):
    from django.db.models.signals import post_save
    from combat.models import Table
    from combat.services import steps

    dice = random.Random(1)
    steps.system_die = lambda sides: dice.randint(1, sides)

    def start_anew(instance, created, **unused):
        if created and instance.discard_at is None:
            dice.seed(1)

    post_save.connect(start_anew, sender=Table, weak=False)

terminal.announce = seed
sys.exit(main())
"""
SEEDED = (sys.executable, "-c", _SEEDING)
"""The command with repeatable dice. They start anew with each new table, so a test meets the same
fight whichever tests have used the server before it."""


def missing(what, how):
    """Skip for want of a program, except in CI, where everything has to run."""
    message = f"{what} was not found. {how}"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def free_port():
    """Below the ports that the system hands to clients, so it stays free while a server is down."""
    for port in _PORTS:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise AssertionError("no port is free")


def listens(port):
    try:
        socket.create_connection(("127.0.0.1", port), 1).close()
    except OSError:
        return False
    return True


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def outside_environment(**extra):
    own = ("KAMPFTISCH_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    kept["KAMPFTISCH_OPEN5E_URL"] = NOWHERE
    return kept | {name: str(value) for name, value in extra.items()}


class Server:
    def __init__(self, data_dir, *arguments, command=KAMPFTISCH, popen=subprocess.Popen, **env):
        self.data_dir = Path(data_dir)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir.parent / f"server-{self.port}.log"
        self.command = [*command, "serve", "--port", str(self.port), "--data-dir", str(data_dir)]
        self.command += arguments
        self.env = outside_environment(**env)
        self.popen = popen
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        with self.log.open("a") as log:
            self.process = self.popen(
                self.command, env=self.env, stdout=log, stderr=log, cwd=self.data_dir.parent
            )
        wait_until(self._answers, "the server to start")
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def http(self):
        # It speaks plain HTTP, and loading the certificates takes longer than most requests.
        return httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        return listens(self.port)
