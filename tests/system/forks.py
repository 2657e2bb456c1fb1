"""Starts the `kampftisch` command as a fork of a Python that has imported the libraries already.

Importing them takes two thirds of a start, and the system tests make some three hundred. A fork is
a process like any other: it reads its own settings, gets signals, and ends as Python does.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
import time
from functools import cache

# None of these may read Django's settings or the environment, or start Twisted's reactor.
PRELOADED = (
    "channels.routing",
    "daphne.http_protocol",
    "daphne.ws_protocol",
    "django.contrib.staticfiles.finders",
    "django.core.asgi",
    "django.db.migrations.executor",
    "filelock",
    "jinja2.ext",
    "limits",
    "pebble",
    "psycopg",
    "rich.console",
    "rules.registry",
    "segno",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
    "yaml",
)

_one_question_at_a_time = threading.Lock()


def popen(command, *, env, cwd, stdout, stderr):
    """Like `subprocess.Popen`, which it uses for whatever needs a Python of its own."""
    is_this_python = command[0] == sys.executable and command[1] in ("-c", "-m")
    if sys.platform == "linux" and is_this_python and _for_python(env) == _for_python(os.environ):
        return Fork([str(word) for word in command[1:]], env, str(cwd), stdout.name, stderr.name)
    return subprocess.Popen(command, env=env, cwd=cwd, stdout=stdout, stderr=stderr)


def _for_python(env):
    return {name: value for name, value in env.items() if name.startswith("PYTHON")}


class Fork:
    """Has what the tests use of a `Popen`."""

    def __init__(self, *how):
        self.pid = _ask("start", how)
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask("poll", self.pid)
        return self.returncode

    def wait(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(f"process {self.pid}", timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _ask(*question):
    with _one_question_at_a_time:
        parent = _parent()
        print(json.dumps(question), file=parent.stdin, flush=True)
        return json.loads(parent.stdout.readline())


@cache
def _parent():
    command = [sys.executable, "-P", "-c", f"import {__name__} as forks; forks.be_the_parent()"]
    parent = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(parent.communicate)
    return parent


# The rest runs in the parent of the forks, and in them.


def be_the_parent():
    for name in PRELOADED:
        importlib.import_module(name)
    gc.freeze()
    for line in sys.stdin:
        verb, details = json.loads(line)
        if verb == "start":
            answer = os.fork()
            if answer == 0:
                _run(*details)
                return
        else:
            has_ended, status = os.waitpid(details, os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if has_ended else None
        print(json.dumps(answer), flush=True)


def _run(words, env, cwd, stdout, stderr):
    for number, path in enumerate([os.devnull, stdout, stderr]):
        opened = os.open(path, os.O_RDWR | os.O_APPEND)
        os.dup2(opened, number)
        os.close(opened)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    option, source, *sys.argv[1:] = words
    if option == "-m":
        runpy.run_module(source, run_name="__main__")
    else:
        exec(source, {"__name__": "__main__"})
