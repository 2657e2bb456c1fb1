"""A public server is closed to strangers, and no start leaves tables behind unnoticed."""

import re

import pytest

from tests.cast import Group, call
from tests.server import free_port, wait_until
from tests.system.installation import Installation
from tests.system.watching import play_on

PUBLIC = {"KAMPFTISCH_PUBLIC_URL": "https://localhost"}
FROM_AFAR = {"X-Forwarded-For": "198.51.100.7"}


def opening(http, password=""):
    return call(http, "POST", "/tables", {"name": "Friday", "password": password}).status


def importing(http):
    token = re.search(r'"X-CSRFToken":"(\w+)"', (home := http.get("/")).text)[1]
    headers = {"X-CSRFToken": token, "Cookie": home.headers["Set-Cookie"].partition(";")[0]}
    return http.post("/tables/import", files={"file": b"{}"}, headers=headers)


@pytest.mark.parametrize("env", [PUBLIC, {"KAMPFTISCH_BEHIND_PROXY": 1}])
def test_a_public_server_makes_a_table_password_shows_it_once_and_keeps_it(brand_new, env):
    server = brand_new.server(**env)
    with server, server.http() as http:
        assert opening(http) == 403
        assert "only with its password" in importing(http).text
        password = brand_new.run("password").strip()
        assert password in server.log.read_text()
        assert opening(http, password) == 201
    with server, server.http() as http:
        http.headers.update(FROM_AFAR)
        assert (opening(http), opening(http, password)) == (403, 201)
    assert server.log.read_text().count(password) == 1
    assert (brand_new.data_dir / "table-password").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("env", "nearby", "from_afar"),
    [
        ({}, 201, 403),
        (PUBLIC | {"KAMPFTISCH_GUESTS_ONLY": 1}, 201, 403),
        (PUBLIC | {"KAMPFTISCH_OPEN_TO_ALL": 1}, 201, 201),
    ],
)
def test_without_a_password_strangers_open_tables_only_if_a_setting_says_so(
    on_sqlite, env, nearby, from_afar
):
    with on_sqlite.server(**env) as server, server.http() as http:
        assert opening(http) == nearby
        http.headers.update(FROM_AFAR)
        assert opening(http) == from_afar
    assert "no table password" in on_sqlite.refusal("password", **env)


def test_changing_the_database_either_way_is_refused_until_the_tables_have_come_along(
    on_sqlite, postgresql
):
    with on_sqlite.server() as server, server.http() as http:
        gm = Group(http).gm
        version = play_on(gm)
        # Its last steps are still in SQLite's log.
        server.kill()
    moved = Installation(on_sqlite.data_dir.parent, postgresql.new_database())

    refusal = moved.refusal("serve", "--port", free_port())
    assert f"kampftisch restore {on_sqlite.file}" in refusal
    moved.run("restore", on_sqlite.file)
    with moved.server() as server, server.http() as gm.http:
        assert gm.version() == version
        version = play_on(gm)

    assert "DATABASE_URL is not set" in on_sqlite.refusal("serve", "--port", free_port())
    moved.run("backup", "moving")
    on_sqlite.run("restore", "moving")
    with on_sqlite.server() as server, server.http() as gm.http:
        assert gm.version() == version


def test_a_start_without_its_database_names_the_last_backup(brand_new):
    server = brand_new.server()
    with server, server.http() as http:
        Group(http)
    with server:
        (backup,) = wait_until(lambda: brand_new.backups("automatic"), "a backup", seconds=30)
    for file in brand_new.data_dir.glob(f"{brand_new.file.name}*"):
        file.unlink()
    with server:
        assert f"kampftisch restore {backup}" in server.log.read_text()
    assert brand_new.backups("automatic") == [backup]
