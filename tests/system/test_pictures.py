"""Pictures on a real server: in backups of both databases, and within bounds on memory."""

import re
import sys
from pathlib import Path

import pytest

from tests.cast import Group
from tests.pictures.samples import BAD_FILES, noise, plain, saved
from tests.system.test_sizes import MB, reply_to_headers_alone
from tests.system.watching import as_browser


def sender(http, person):
    headers = as_browser(http, person)

    def send(path, data=None, **fields):
        files = None if data is None else {"picture": ("picture.png", data, "image/png")}
        return http.post(f"/t/{person.code}/{path}", data=fields, files=files, headers=headers)

    return send


def fetch(http, person, ident):
    headers = {"Authorization": f"Bearer {person.key}"}
    return http.get(f"/t/{person.code}/pictures/{ident}/1920", headers=headers)


def peak_memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024


def test_a_backup_holds_pictures_and_who_may_see_them(installation, tmp_path):
    file = tmp_path / "friday.sqlite3"
    with installation.server() as server, server.http() as http:
        group = Group(http)
        group.gm.start("melee", "five-orcs")
        send, idents = sender(http, group.gm), []
        # The first is replaced, and so is public only by way of the replay.
        for _ in range(2):
            reply = send(f"figures/{group.gm.figure('Orc 1')['id']}/portrait", plain())
            assert reply.status_code == 204
            idents.append(group.gm.figure("Orc 1")["portrait"])
        assert send("messages", saved(noise((900, 600)))).status_code == 201
        idents.append(group.anna.state()["messages"][0]["picture"])
        before = [fetch(http, group.anna, ident).raise_for_status().content for ident in idents]
        installation.run("backup", file)

    installation.sql("DELETE FROM combat_rendition")
    installation.run("restore", file)

    with server, server.http() as http:
        assert [fetch(http, group.anna, ident).content for ident in idents] == before
        assert sender(http, group.gm)("handouts", plain()).status_code == 204


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak from /proc.")
def test_neither_bad_files_nor_a_large_photo_make_the_server_grow(on_sqlite):
    with on_sqlite.server() as server, server.http() as http:
        group = Group(http)
        send = sender(http, group.gm)
        assert send("handouts", plain()).status_code == 204
        before = peak_memory(server)
        for name, (make, reason) in BAD_FILES.items():
            assert reason in send("handouts", make()).json()["message"], name
        assert send("handouts", plain((8000, 6000), "JPEG")).status_code == 204
        assert peak_memory(server) - before < 20 * MB

        path = f"/t/{group.code}/handouts"
        status, body = reply_to_headers_alone(server, path, 26 * MB, "HX-Request: true")
        assert (status, body["message"]) == (413, "The server takes at most 25 MB here.")
    assert "Traceback" not in server.log.read_text()
