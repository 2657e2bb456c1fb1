"""A person's socket, and play that goes on for as long as a test likes."""

import json
import re
import ssl
from contextlib import suppress
from html.parser import HTMLParser

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.server import wait_until

PATIENCE = 60

# For `server_with`. The heartbeat wakes no room, so whatever reaches a screen came by a ring.
ONLY_RINGS = """
import asyncio
from combat.live.rooms import Room
on_heartbeat = Room.on_heartbeat
def without_waking(room, status):
    wake_up, room._wake_up = room._wake_up, asyncio.Event()
    on_heartbeat(room, status)
    room._wake_up = wake_up
Room.on_heartbeat = without_waking
"""

_DIGESTS = re.compile(r'id="have" value="([\w.]+)"')


def digests_in(html):
    """Of all regions of a page, or of those that a screen holds after this update."""
    return _DIGESTS.search(html)[1]


class _Outermost(HTMLParser):
    def __init__(self):
        super().__init__()
        self.ids, self._tag, self._depth = [], None, 0

    def handle_starttag(self, tag, attributes):
        ident = dict(attributes).get("id")
        if ident and not self._depth:
            self.ids.append(ident)
            self._tag = tag
        if tag == self._tag and tag != "input":
            self._depth += 1

    def handle_endtag(self, tag):
        if tag == self._tag and self._depth:
            self._depth -= 1


def swapped_in(html):
    """The ids of the elements that an update swaps."""
    parser = _Outermost()
    parser.feed(html)
    return parser.ids


class Watcher:
    """Holds what a screen would: the JSON state, or with `html` the regions' digests."""

    def __init__(self, server, person, html=False, headers=None, query="", **options):
        self.person, self.html, self.held = person, html, {}
        address = f"{server.url.replace('http', 'ws')}/ws/tables/{person.code}"
        if "ssl" in options:
            # This client reads in one thread while it writes in another. TLS 1.3 sends its session
            # tickets at just that moment, and on a busy machine the handshake then hangs.
            options["ssl"].maximum_version = ssl.TLSVersion.TLSv1_2
        self._opening = connect(
            address + ("?" if html else "?format=json&") + query,
            additional_headers=headers or {"Authorization": f"Bearer {person.key}"},
            proxy=None,
            max_size=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            **{"max_queue": None} | options,
        )

    def __enter__(self):
        self.socket = self._opening.__enter__()
        self.receive()
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)

    def receive(self, seconds=PATIENCE):
        frame = self.socket.recv(seconds)
        if frame != "pong":
            self.held = digests_in(frame) if self.html else json.loads(frame)
        return frame

    def catch_up(self):
        """Read all that the server has sent so far."""
        self.socket.send("ping")
        while self.receive() != "pong":
            pass
        return self.held

    def reaches(self, version, seconds=PATIENCE):
        """Whether this version arrives, with no longer a silence than so many seconds."""
        with suppress(TimeoutError):
            while self.held["version"] < version:
                self.receive(seconds)
        return self.held["version"] >= version

    def close_code(self, seconds=PATIENCE):
        with pytest.raises(ConnectionClosed) as closed:
            wait_until(lambda: not self.receive(seconds), "the socket to close")
        return closed.value.rcvd and closed.value.rcvd.code


def play_on(gm):
    """One more step, of a new fight if need be. Returns the version."""
    fight = gm.fight()
    if fight is None or fight["finished"]:
        gm.start("melee", "five-orcs")
        fight = gm.fight()
    reply = gm.send(fight["prompts"][0])
    assert reply.status == 200, reply
    return reply.body["version"]


def as_browser(http, person):
    """Gives this client the person's seat. Returns the headers with which htmx would post."""
    assert http.get(f"/s/{person.key}").status_code == 303
    page = http.get(f"/t/{person.code}").text
    token = re.search(r'"X-CSRFToken":"(\w+)"', page)[1]
    return {"X-CSRFToken": token, "HX-Request": "true", "Origin": str(http.base_url).rstrip("/")}


def padded_import(group, padding=3 * 2**20):
    """Imports the table's own export, blown up by so many bytes."""
    posting = as_browser(group.http, group.gm)
    exported = group.http.get(f"/t/{group.code}/export").content
    file = {"file": ("table.json", exported[:1] + b" " * padding + exported[1:])}
    return group.http.post("/tables/import", files=file, headers=posting)
