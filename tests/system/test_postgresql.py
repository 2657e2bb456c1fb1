"""A PostgreSQL that is not set up as the manual says, or is down, and how commands leave it."""

import pytest

from tests.cast import Group
from tests.server import free_port, wait_until
from tests.system.installation import Installation, patched
from tests.system.programs import PostgreSQL, PostgreSQLWithTLS
from tests.system.watching import Watcher

ENCRYPTED = """
    SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
    WHERE datname = current_database() AND backend_type = 'client backend'
"""
NAMING_THREADS_AT_EXIT = """
import atexit, threading
atexit.register(lambda: print("Left:", [thread.name for thread in threading.enumerate()]))
"""
WITHOUT_THE_ENCODING_CHECK = """
import combat.ops.database
combat.ops.database.require_utf8 = lambda: None
"""


@pytest.fixture(scope="module")
def postgresql_with_tls():
    with PostgreSQLWithTLS() as running:
        yield running


@pytest.fixture
def with_tls(tmp_path, postgresql_with_tls):
    return Installation(tmp_path / "tls", postgresql_with_tls.new_database())


def in_encoding(encoding, postgresql, folder):
    return Installation(folder, postgresql.new_database(f"ENCODING {encoding} TEMPLATE template0"))


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused_untouched(
    postgresql, tmp_path, encoding
):
    narrow = in_encoding(encoding, postgresql, tmp_path)
    (tmp_path / "backup").touch()
    for words in (["restore", "backup"], ["serve", "--port", free_port()]):
        message = narrow.refusal(*words)
        assert encoding in message
        assert "createdb --encoding UTF8" in message
    assert narrow.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(0,)]


def test_tables_can_still_be_brought_out_of_such_a_database(postgresql, on_postgresql, tmp_path):
    narrow = in_encoding("SQL_ASCII", postgresql, tmp_path)
    with narrow.server(command=patched(WITHOUT_THE_ENCODING_CHECK)) as older, older.http() as http:
        Group(http, ["Björn"])

    narrow.run("backup", tmp_path / "backup")
    on_postgresql.run("restore", tmp_path / "backup")

    assert ("Björn",) in on_postgresql.sql("SELECT name FROM combat_seat")


def test_a_home_that_cannot_be_read_does_not_turn_tls_off(with_tls, tmp_path):
    # Root may read any folder, but a link to itself fails in the same place for everyone.
    home = tmp_path / "home"
    home.symlink_to(home)
    with with_tls.server(HOME=home) as server, server.http() as http:
        Group(http)
        assert with_tls.sql(ENCRYPTED) == [(True,)]
    assert "Warning" not in server.log.read_text()


def test_falling_back_to_plain_text_for_another_reason_is_refused(with_tls, tmp_path):
    (tmp_path / ".postgresql").mkdir()
    (tmp_path / ".postgresql" / "postgresql.crt").write_text("This is no certificate.")
    assert "is not encrypted" in with_tls.refusal("serve", "--port", free_port(), HOME=tmp_path)
    with_tls.database_url += "?sslmode=disable"
    with with_tls.server(HOME=tmp_path) as server, server.http() as http:
        assert http.get("/health").status_code == 200


def test_an_outage_does_not_repeat_its_warnings(tmp_path):
    with PostgreSQL() as database:
        server = Installation(tmp_path, database.url()).server(KAMPFTISCH_HEARTBEAT_SECONDS=1)
        with server, server.http() as http:
            groups = Group(http), Group(http)
            with Watcher(server, groups[0].gm), Watcher(server, groups[1].gm):
                database.stop()
                wait_until(lambda: "cannot be read" in server.log.read_text(), "a heartbeat")
                assert http.get("/health").status_code == 503
    log = server.log.read_text()
    assert (log.count("error connecting"), log.count("cannot be read")) == (1, 1)


def test_no_command_leaves_the_pool_to_the_end_of_python(on_postgresql):
    """From Python 3.14 on, the pool cannot stop its threads that late, and prints a traceback."""
    command = patched(NAMING_THREADS_AT_EXIT)
    with on_postgresql.server(command=command) as server, server.http() as http:
        Group(http)
    printed = [server.log.read_text()]
    for words in (["backup", "backup"], ["restore", "backup"], ["prune", "--days", 1]):
        printed.append(on_postgresql.run(*words, command=command))

    for output in printed:
        _, left = output.split("Left:")
        assert "pool" not in left
        assert "Traceback" not in output
