"""`restore` takes the play back, and lets nobody in again who was shut out since."""

import re

from tests.cast import Group, Person, call
from tests.system.watching import as_browser, play_on


def manage(group, path, **form):
    posting = as_browser(group.http, group.gm)
    reply = group.http.post(f"/t/{group.code}/{path}", data=form, headers=posting)
    assert reply.status_code in (200, 204), reply.text
    return reply


def with_new_link(group, seat):
    key = re.search(r"/s/([\w-]+)", manage(group, f"seats/{seat}/link").text)[1]
    return Person(group.http, group.code, seat, key)


def joining(http, code):
    return call(http, "POST", f"/tables/{code}/seats", {"name": "Dora"})


def test_keys_codes_and_removals_since_the_backup_hold(installation, tmp_path):
    server = installation.server()
    with server.http() as http:
        with server:
            group = Group(http, ("Anna", "Ben", "Eve"))
            gm, (anna, ben, eve) = group.gm, group.players
            version = play_on(gm)
            ben.say("Between us", to=anna.seat)
            installation.run("backup", tmp_path / "friday")

            new_anna = with_new_link(group, anna.seat)
            manage(group, f"seats/{eve.seat}/remove")
            cem = group.join("Cem")
            manage(group, "manage/invitation")
            invitation = re.search(r"/j/(\w+)", http.get(f"/t/{group.code}/invitation").text)[1]
            play_on(gm)

        installation.run("restore", tmp_path / "friday")

        with server:
            assert gm.version() == version
            statuses = [person.get().status for person in (anna, eve, new_anna, ben, cem)]
            assert statuses == [401, 401, 200, 200, 200]
            assert (ben.heard(), new_anna.heard()) == (["Between us"], [])
            assert "has been replaced" in joining(http, group.code).body["message"]
            assert joining(http, invitation).body["seat"] == "s5"
            play_on(gm)


def test_trying_one_backup_after_another_revives_no_link(on_sqlite, tmp_path):
    server = on_sqlite.server()
    with server.http() as http:
        with server:
            Group(http)
            on_sqlite.run("backup", tmp_path / "without it")
            group = Group(http)
            on_sqlite.run("backup", tmp_path / "with it")
            new_anna = with_new_link(group, group.anna.seat)
        on_sqlite.run("restore", tmp_path / "without it")
        on_sqlite.run("restore", tmp_path / "with it")
        with server:
            assert (group.anna.get().status, new_anna.get().status) == (401, 200)


def test_a_database_that_is_older_than_the_backup_has_no_say(on_sqlite, tmp_path):
    server = on_sqlite.server()
    with server.http() as http:
        with server:
            group = Group(http)
            on_sqlite.run("backup", tmp_path / "stale")
            new_anna = with_new_link(group, group.anna.seat)
            on_sqlite.run("backup", tmp_path / "friday")
        (tmp_path / "stale").replace(on_sqlite.file)
        on_sqlite.file.with_name(f"{on_sqlite.file.name}-wal").unlink(missing_ok=True)
        on_sqlite.run("restore", tmp_path / "friday")
        with server:
            assert (group.anna.get().status, new_anna.get().status) == (401, 200)


def test_a_pruned_table_comes_back_from_its_backup_with_every_old_link_ended(on_sqlite):
    server = on_sqlite.server()
    with server.http() as http:
        with server:
            group = Group(http)
            play_on(group.gm)
            figures = [figure["name"] for figure in group.gm.fight()["figures"]]
        on_sqlite.sql("UPDATE combat_table SET used_at = '2001-01-01 12:00:00'")
        on_sqlite.run("prune", "--days", 30)
        (backup,) = on_sqlite.backups("before-prune")

        assert f"kampftisch link {group.code}" in on_sqlite.run("restore", backup)

        with server:
            assert (group.gm.get().status, group.anna.get().status) == (401, 401)
            assert "has been replaced" in joining(http, group.code).body["message"]
            group.gm.key = on_sqlite.run("link", group.code).strip().rpartition("/")[2]
            assert [figure["name"] for figure in group.gm.fight()["figures"]] == figures


def test_a_lock_holds_and_a_channel_that_was_disconnected_gets_no_more(on_sqlite, tmp_path):
    with on_sqlite.server() as server, server.http() as http:
        Group(http)
    on_sqlite.sql("UPDATE combat_table SET discord = 'working'")
    on_sqlite.sql(
        "INSERT INTO combat_webhook"
        " (table_id, address, language, wants_hello, recaps, progress, revision, not_before)"
        " SELECT id, 'http://127.0.0.1/webhooks/1/a', 'en', 0, '[]', '{}', 0, used_at"
        " FROM combat_table"
    )
    on_sqlite.run("backup", tmp_path / "friday")
    on_sqlite.run("restore", tmp_path / "friday")
    assert on_sqlite.sql("SELECT count(*) FROM combat_webhook") == [(1,)]

    on_sqlite.sql("DELETE FROM combat_webhook")
    on_sqlite.sql("UPDATE combat_table SET discord = '', locked = 1")
    on_sqlite.run("restore", tmp_path / "friday")
    assert on_sqlite.sql("SELECT count(*) FROM combat_webhook") == [(0,)]
    assert on_sqlite.sql("SELECT discord, locked FROM combat_table") == [("", 1)]


def test_what_the_backup_held_as_recently_deleted_can_be_had_back_but_by_no_ended_key(
    on_sqlite, tmp_path
):
    def restore_last(place):
        posting = as_browser(http, other.gm) | {"Cookie": f"seat-{group.code}={group.gm.key}"}
        posting["Cookie"] += f"; csrftoken={http.cookies['csrftoken']}"
        address = re.search(r'"([^"]+/restore)"', http.get(place, headers=posting).text)[1]
        assert http.post(address, headers=posting).is_success

    server = on_sqlite.server()
    with server.http() as http:
        with server:
            group, other = Group(http), Group(http)
            play_on(group.gm)
            ((encounter,),) = on_sqlite.sql("SELECT ident FROM combat_encounter")
            manage(group, f"encounters/{encounter}/delete")
            manage(group, "manage/delete", confirmation="Friday")
            on_sqlite.run("backup", tmp_path / "friday")
            restore_last("/")
            new_anna = with_new_link(group, group.anna.seat)

        on_sqlite.run("restore", tmp_path / "friday")

        with server:
            restore_last("/")
            assert (group.anna.get().status, new_anna.get().status) == (401, 200)
            restore_last(f"/t/{group.code}/deleted")
            assert encounter in http.get(f"/t/{group.code}/evening").text
