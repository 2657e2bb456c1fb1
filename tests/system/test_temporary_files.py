"""No temporary file gathers so much unwritten data that it could hold up the disk."""

import os

from combat.files import downloads
from combat.files.temporary import PIECE
from tests.cast import Group
from tests.system.installation import server_with
from tests.system.watching import padded_import


def test_both_lasting_copies_of_an_upload_go_to_disk_in_pieces(on_sqlite):
    telling = server_with(
        "import os\nfsync = os.fsync\n"
        "os.fsync = lambda file: (fsync(file), print('synced', os.fstat(file).st_size, flush=True))"
    )
    with on_sqlite.server(command=telling) as server, server.http() as http:
        assert padded_import(Group(http), 3 * PIECE).status_code == 204
    lines = server.log.read_text().splitlines()
    sizes = [int(line.split()[1]) for line in lines if line.startswith("synced")]
    assert [size // PIECE for size in sizes] == [1, 2, 3, 1, 2, 3]


def test_a_download_goes_to_disk_in_pieces(monkeypatch):
    sizes = []
    monkeypatch.setattr(os, "fsync", lambda file: sizes.append(os.fstat(file).st_size))
    response = downloads.response([b"x" * (PIECE // 2)] * 5, "text/plain")
    with response.file_to_stream as file:
        assert len(file.read()) == 5 * PIECE // 2
    assert sizes == [PIECE, 2 * PIECE]
