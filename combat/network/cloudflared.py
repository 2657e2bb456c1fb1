"""One run of Cloudflare's `cloudflared` as a quick tunnel, which needs no account."""

import json
import os
import platform
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from combat.errors import CommandFailed
from combat.network import keeper

PROTOCOLS = ("auto", "http2")
"""The first begins with QUIC, which needs UDP. Many hotels let only TCP out, as the second uses."""

_CONFIG = Path(__file__).with_name("cloudflared.yml")
_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest"
_LINUX_BUILDS = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf", "i686": "386"}
_HOST = re.compile(r"[a-z0-9.-]+(:\d+)?")
_NO_ERROR = re.compile(r"\S+ (DBG|INF|WRN) ")
"""A line of its log has a time and a level. The error that it ends with has neither."""
_MAX_LINE = 500
_TIMEOUT_SECONDS = 2


def find() -> str:
    """The program's path."""
    program = shutil.which("cloudflared")
    if program is None:
        raise CommandFailed("--share needs Cloudflare's program cloudflared.", _how_to_install())
    return program


def _how_to_install() -> str:
    if platform.system() == "Windows":
        command = "winget install --id Cloudflare.cloudflared"
        return f"Install it, then start again in a new terminal:\n  {command}"
    if platform.system() == "Darwin":
        command = "brew install cloudflared"
        return f"Install it, then start again:\n  {command}\nWithout Homebrew, see {_RELEASES}"
    build = _LINUX_BUILDS.get(platform.machine(), platform.machine())
    return (
        "Install it, then start again:\n"
        f"  curl -fLo cloudflared {_RELEASES}/download/cloudflared-linux-{build}\n"
        "  sudo install cloudflared /usr/local/bin"
    )


class Cloudflared:
    """It starts at once, and forwards what it gets to the origin `target`."""

    def __init__(self, program: str, target: str, protocol: str) -> None:
        self.last_error = ""
        """Of its log. The rest is dropped: it quotes requests, and so personal links."""
        self._was_stopped = False
        self._metrics_port = _free_port()
        command = [program, "tunnel", "--config", str(_CONFIG), "--url", target]
        command += ["--metrics", f"127.0.0.1:{self._metrics_port}", "--protocol", protocol]
        # Daphne closes a connection after a minute's silence, and a request could cross that.
        command += ["--proxy-keepalive-timeout", "30s"]
        # These are the user's settings for tunnels of their own, and some name what to publish.
        env = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
        self._process = subprocess.Popen(
            [sys.executable, "-I", keeper.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=env,
            # Ctrl+C is for the server, which would otherwise take the tunnel's end for a failure.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._reader = threading.Thread(target=self._read_log, name="tunnel log", daemon=True)
        self._reader.start()

    def is_running(self) -> bool:
        return self._process.poll() is None

    def is_connected(self) -> bool:
        return self._ask("/ready") is not None

    def origin(self) -> str:
        """Its public address, or nothing as long as it has none."""
        try:
            host = json.loads(self._ask("/quicktunnel") or "")["hostname"]
            host = host.lower().removeprefix("https://")
        except (ValueError, LookupError, TypeError, AttributeError):
            return ""
        return f"https://{host}" if _HOST.fullmatch(host) else ""

    def stop(self) -> None:
        assert self._process.stdin
        # What it says on being stopped would hide why it had to be.
        self._was_stopped = self.is_running()
        self._process.stdin.close()
        self._process.wait()
        self._reader.join(_TIMEOUT_SECONDS)

    def _ask(self, path: str) -> bytes | None:
        """What its metrics port says, if it says OK. urllib would ask through a system's proxy."""
        connection = HTTPConnection("127.0.0.1", self._metrics_port, _TIMEOUT_SECONDS)
        with closing(connection), suppress(OSError, HTTPException):
            connection.request("GET", path)
            response = connection.getresponse()
            if response.status == 200:
                return response.read(_MAX_LINE)
        return None

    def _read_log(self) -> None:
        assert self._process.stdout
        with self._process.stdout as log:
            for line in log:
                text = line.decode(errors="replace").strip()
                if text and not _NO_ERROR.match(text) and not self._was_stopped:
                    self.last_error = text[:_MAX_LINE]


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
