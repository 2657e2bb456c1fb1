"""A table of a GM and six players, each on an HTML socket, in a fight that lasts."""

import asyncio
import json
import re
import time
from pathlib import Path

from websockets.asyncio.client import connect

from tests.cast import Group

PLAYERS = ("Anna", "Ben", "Cem", "Dana", "Eli", "Finn")
PING_SECONDS = 4
TICK_SECONDS = 0.7
PATIENCE_SECONDS = 30
IDLE_SECONDS = 30

# Sturdy figures with weak blows: nobody falls, so the last step is as large as the first.
SHEETS = {
    "melee": {
        "condition": 99_999,
        "stamina": 99_999,
        "force_share": 0,
        "weapon_force": 20,
        "armour": 10,
    },
    "zones": {"stamina": 999, "damage": "1", "morale": 12},
    "initiative": {"hit_points": "999"},
}

_VERSION = re.compile(r'name="version" value="(\d+)"')
_TOKEN = re.compile(r' id="[pf]-\w+".*?data-kind="(\w+)".*?name="token" value="(\w+)"', re.DOTALL)


def seated_heroes(http, ruleset, sheet=None):
    """An encounter in preparation, with a figure for each player."""
    sheet = sheet or SHEETS[ruleset]
    group = Group(http, PLAYERS)
    gm = group.gm
    gm.start(ruleset)
    for name, player in zip(PLAYERS, group.players, strict=True):
        gm.answer("add_figures", name=f"Sir {name}", seat=player.seat, player=True, **sheet)
    return group


def seated_group(http, ruleset, figures=12, sheet=None):
    """Six player figures against the GM's, in one zone."""
    sheet = sheet or SHEETS[ruleset]
    group = seated_heroes(http, ruleset, sheet)
    gm = group.gm
    gm.answer("add_figures", name="Orc", count=figures - len(PLAYERS), **sheet)
    assert gm.send(gm.required()[0]).status == 200
    return group


def megabytes(server, measure):
    """`VmRSS` is the memory that the server has now, and `VmHWM` the most that it has had."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{measure}:\s+(\d+)", status)[1]) / 1024


class LiveTable:
    def __init__(self, port, group):
        self.port = port
        self.group = group
        self.people = [group.gm, *group.players]
        self.versions = dict.fromkeys(self.people, 0)
        self.pushed = 0
        self._pongs = 0
        self._heard_at = {}
        self._kind = self._token = None
        self._arrived = 0.0
        self._changed = asyncio.Event()
        self._sockets, self._tasks = [], []

    async def __aenter__(self):
        address = f"ws://127.0.0.1:{self.port}/ws/tables/{self.group.code}?numbered"
        for person in self.people:
            headers = {"Authorization": f"Bearer {person.key}"}
            socket = await connect(
                address, additional_headers=headers, proxy=None, max_size=None, ping_interval=None
            )
            self._sockets.append(socket)
            self._tasks.append(asyncio.create_task(self._read(socket, person)))
        self._tasks.append(asyncio.create_task(self._ping()))
        await self._everyone_has(1)
        self._http = await asyncio.open_connection("127.0.0.1", self.port)
        self._used_at = time.monotonic()
        return self

    async def __aexit__(self, *error):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(socket.close() for socket in self._sockets))
        self._http[1].close()

    async def answer(self, token=None):
        """The GM answers with defaults: the first prompt, or this one. Times until all have it."""
        # Left to the default, a melee fight this long would be called a draw.
        values = {"answer": "go_on"} if self._kind == "overtime" else {}
        body = json.dumps({"token": token or self._token, "values": values})
        if time.monotonic() - self._used_at > IDLE_SECONDS:
            # The server closes a connection that has been idle for a minute, maybe just as we send.
            self._http[1].close()
            self._http = await asyncio.open_connection("127.0.0.1", self.port)
        self._used_at = time.monotonic()
        reader, writer = self._http
        expected = self.versions[self.group.gm] + 1
        start = time.perf_counter()
        writer.write(
            f"POST /api/v1/tables/{self.group.code}/answers HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.group.gm.key}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        assert json.loads(reply) == {"version": expected}, reply
        await self._everyone_has(expected)
        return self._arrived - start

    async def answers(self, count):
        return [await self.answer() for _ in range(count)]

    async def pings(self):
        """The time until a ping on every socket has been answered."""
        start, wanted = time.perf_counter(), self._pongs + len(self._sockets)
        for socket in self._sockets:
            await socket.send("ping")
        while self._pongs < wanted:
            self._changed.clear()
            await self._changed.wait()
        return time.perf_counter() - start

    async def heal(self):
        gm = self.group.gm
        for figure in gm.encounter()["figures"]:
            full = {name: figure["sheet"].get(name) for name in ("stamina", "condition")}
            healed = {name: value for name, value in full.items() if value}
            await self._everyone_has(gm.answer("set_health", figure["name"], **healed))

    async def _everyone_has(self, version):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while min(self.versions.values()) < version:
                self._changed.clear()
                await self._changed.wait()

    async def _read(self, socket, person):
        async for frame in socket:
            self._heard_at[socket] = time.monotonic()
            if frame.endswith(" pong"):
                self._pongs += 1
                self._changed.set()
            elif version := _VERSION.search(frame, 0, 300):
                self._arrived = time.perf_counter()
                self.pushed += len(frame)
                self.versions[person] = int(version[1])
                if person is self.group.gm and (token := _TOKEN.search(frame)):
                    self._kind, self._token = token.groups()
                self._changed.set()

    async def _ping(self):
        """After some silence, as the page's watchdog does."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            for socket, heard_at in list(self._heard_at.items()):
                if time.monotonic() - heard_at >= PING_SECONDS:
                    self._heard_at[socket] = time.monotonic()
                    await socket.send("ping")
