"""What every worker process can be relied on for."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from combat import background, limits
from combat.errors import TooLarge, Unavailable
from combat.workers import Worker, WorkerDied
from tests.server import wait_until
from tests.workers import hang

GB = 2**30
PATIENCE = 60

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses Linux's signals and cap.")


def is_running(pid):
    return pid in [child.pid for child in multiprocessing.active_children()]


def test_a_worker_gives_way_is_capped_and_is_killed_when_its_time_is_over(capfd):
    with Worker(GB, niceness=3, quiet=True) as worker:
        pid = worker.run(os.getpid, seconds=PATIENCE)
        assert worker.run(os.nice, 0, seconds=PATIENCE) == min(os.nice(0) + 3, 19)
        assert not worker.run(eval, "'django' in __import__('sys').modules", seconds=PATIENCE)
        with pytest.raises(MemoryError):
            worker.run(bytes, GB, seconds=PATIENCE)
        worker.run(os.write, 2, b"a file's secret", seconds=PATIENCE)
        with pytest.raises(TimeoutError):
            worker.run(hang, seconds=0.05)
        assert is_running(pid)
    assert not is_running(pid)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGINT])
def test_a_worker_that_is_ended_between_jobs_says_so_and_harms_no_other(end, capfd):
    with Worker(GB) as victim, Worker(GB) as other:
        others_pid = other.run(os.getpid, seconds=PATIENCE)
        os.kill(victim.run(os.getpid, seconds=PATIENCE), end)
        with pytest.raises(WorkerDied):
            victim.run(hang, seconds=PATIENCE)
        assert other.run(os.getpid, seconds=PATIENCE) == others_pid
    assert "Traceback" not in capfd.readouterr().err


BUSY_WORKER = """
from combat.workers import Worker
job = "import time; print('busy', flush=True); time.sleep(120)"
Worker(2**30).run(exec, job, seconds=120)
"""


def test_a_busy_worker_ends_with_a_server_that_is_killed():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", BUSY_WORKER], **pipes) as server:
        assert server.stdout.readline() == b"busy\n"
        server.kill()
        # The pipes stay open for as long as the worker lives.
        _, errors = server.communicate(timeout=PATIENCE)
    assert b"Traceback" not in errors


def test_a_server_that_is_a_daemon_of_multiprocessing_has_workers_and_still_ends():
    code = "from combat.workers import Worker; assert Worker(2**30).run(abs, -1, seconds=60) == 1"
    server = multiprocessing.get_context("spawn").Process(target=exec, args=[code], daemon=True)
    server.start()
    server.join(PATIENCE)
    server.kill()
    assert server.exitcode == 0


@pytest.fixture
def big_work(monkeypatch, tmp_path):
    """Calls a function as a big request does."""
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "combat.site.settings")
    monkeypatch.setenv("KAMPFTISCH_DATA_DIR", str(tmp_path))
    with ThreadPoolExecutor(1, initializer=background.mark_thread) as thread:
        yield lambda *job: thread.submit(background.call, *job).result()


def test_a_worker_for_big_work_stays_for_a_while_and_is_replaced_if_it_dies(big_work, monkeypatch):
    first = big_work(os.getpid)
    assert big_work(os.getpid) == first != os.getpid()
    (idle,) = background._idle
    os.kill(first, signal.SIGKILL)
    wait_until(lambda: not idle.is_alive(), "its end to be noticed")
    monkeypatch.setattr(background, "IDLE_SECONDS", 0)
    second = big_work(os.getpid)
    assert second != first
    wait_until(lambda: not is_running(second), "the idle worker to end")


def test_big_work_past_its_memory_or_time_gets_a_message(big_work, monkeypatch):
    with pytest.raises(TooLarge, match="more memory"):
        big_work(bytes, limits.MAX_BACKGROUND_BYTES)
    monkeypatch.setattr(limits, "MAX_BACKGROUND_SECONDS", 0.05)
    with pytest.raises(Unavailable, match="could not finish"):
        big_work(hang)
