"""`serve` says where it is, or why it cannot start."""

import re
import signal
import socket
import subprocess
import sys

import pytest

from combat.errors import CommandFailed
from combat.site import environment
from tests.cast import Group
from tests.server import ROOT, free_port, outside_environment, wait_until
from tests.system.installation import patched
from tests.system.watching import Watcher, as_browser, play_on

ON_A_HOME_NETWORK = """
import sys, ifaddr
ifaddr.get_adapters = lambda: [ifaddr.Adapter("wl", "wl", [ifaddr.IP("192.168.7.5", 24, "wl")])]

def never_reach_out(event, arguments):
    sends = event in ("socket.connect", "socket.sendto", "socket.sendmsg")
    if sends and arguments[1][0] != "127.0.0.1":
        print("reached out", flush=True)
        raise PermissionError(event)

sys.addaudithook(never_reach_out)
"""
BINDING_AS_ON_WINDOWS = """
import combat.site.terminal, os, socket
bind = socket.socket.bind
# There, every interface can be had although another program holds one of them.
socket.socket.bind = lambda self, address: bind(self, ("127.0.0.2", address[1]))
combat.site.terminal.announce = lambda here: os._exit(0)
"""


def announcement(server):
    wait_until(lambda: "Ctrl+C" in server.log.read_text(), "the server to announce itself")
    return server.log.read_text()


@pytest.mark.parametrize(
    ("words", "env", "message"),
    [
        (["--public-url", "kampftisch.example.org"], {}, "Give a scheme and a host"),
        (["--port", 70000], {}, "1 to 65535"),
        ([], {"KAMPFTISCH_HEARTBEAT_SECONDS": 0}, "HEARTBEAT_SECONDS must be a whole number"),
        ([], {"KAMPFTISCH_BEHIND_PROXY": "perhaps"}, "must be 1 or 0"),
        (["--public-url", "https://localhost"], {"KAMPFTISCH_DEBUG": 1}, "Unset KAMPFTISCH_DEBUG"),
        (["--share"], {"KAMPFTISCH_DEBUG": 1}, "Unset KAMPFTISCH_DEBUG"),
        (["--share", "--public-url", "https://localhost"], {}, "Use one of the two"),
        (["--share", "--host", "127.0.0.2"], {}, "does not go with this --host"),
        (["--share"], {"PATH": ""}, "sudo install cloudflared"),
        ([], {"REDIS_URL": "redis://127.0.0.1:{closed}"}, "the database is SQLite"),
        ([], {"DATABASE_URL": "mysql://u:hunter2@127.0.0.1:{closed}/db"}, "name a PostgreSQL"),
        ([], {"DATABASE_URL": "postgres://u:hunter2@127.0.0.1:{closed}/db"}, "PostgreSQL runs"),
    ],
)
def test_a_set_up_that_cannot_work_is_refused_with_a_hint(on_sqlite, words, env, message):
    env = {name: str(value).format(closed=free_port()) for name, value in env.items()}
    printed = on_sqlite.refusal("serve", "--port", free_port(), *words, **env)
    assert message in printed
    assert "hunter2" not in printed


def test_a_port_in_use_is_named(on_sqlite):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in on_sqlite.refusal("serve", "--port", port)


@pytest.mark.parametrize("words", [["--lan"], ["--host", "0.0.0.0"]])
def test_a_port_that_another_program_holds_only_on_loopback_is_in_use_too(on_sqlite, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = patched(BINDING_AS_ON_WINDOWS)
        printed = on_sqlite.refusal("serve", "--port", port, *words, command=command)
    assert f"Port {port} is in use" in printed


def test_a_data_folder_that_cannot_be_written_is_named(on_sqlite):
    on_sqlite.data_dir.touch()
    printed = on_sqlite.refusal("serve", "--port", free_port())
    assert f"{on_sqlite.data_dir} cannot be written" in printed


def test_redis_must_be_reachable_at_the_start(on_postgresql):
    url = f"redis://127.0.0.1:{free_port()}"
    printed = on_postgresql.refusal("serve", "--port", free_port(), REDIS_URL=url)
    assert "Redis cannot be reached" in printed


def test_a_second_process_brand_new_is_refused_and_the_first_serves_on(brand_new):
    with brand_new.server() as server, server.http() as http:
        assert f"running at {server.url}" in announcement(server)
        assert "already running" in brand_new.refusal("serve", "--port", free_port())
        assert http.get("/health").json() == {"database": "ok"}
    assert brand_new.backups("*") == []
    assert (brand_new.data_dir / "secret-key").stat().st_mode & 0o077 == 0


@pytest.fixture
def _interruptible():
    """A script starts its background jobs with SIGINT ignored, and a server would inherit that."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("_interruptible")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_server_with_open_sockets_stops_cleanly(brand_new, how):
    with brand_new.server() as server, server.http() as http:
        group = Group(http)
        play_on(group.gm)
        as_browser(http, group.gm)
        with Watcher(server, group.anna):
            server.process.send_signal(how)
            assert server.process.wait(60) == 0
    assert server.log.read_text().endswith("Stop with Ctrl+C.\n")


def test_a_second_process_without_redis_is_warned_and_follows_by_heartbeat(on_postgresql):
    first, second = (on_postgresql.server(KAMPFTISCH_HEARTBEAT_SECONDS=1) for _ in range(2))
    with first, second, first.http() as http:
        assert "Warning" not in announcement(first)
        assert "REDIS_URL is not set" in announcement(second)
        group = Group(http)
        with Watcher(second, group.anna) as anna:
            assert anna.reaches(play_on(group.gm))


def test_lan_follows_the_laptop_to_another_network(on_sqlite, tmp_path):
    network = tmp_path / "network"
    network.write_text("192.168.7.5")
    moving = ON_A_HOME_NETWORK.replace('"192.168.7.5"', f"open({str(network)!r}).read()")
    with on_sqlite.server("--lan", command=patched(moving)) as server, server.http() as http:
        group = Group(http)
        as_browser(http, group.gm)
        with Watcher(server, group.gm, html=True) as dashboard:
            (tmp_path / "next").write_text("10.1.2.3")
            (tmp_path / "next").replace(network)
            address = f"10.1.2.3:{server.port}"
            wait_until(lambda: address in dashboard.receive(), "the dashboard to follow")
        assert f"http://{address}/j/{group.code}" in http.get(f"/t/{group.code}/invitation").text
        assert http.get("/", headers={"Host": address}).status_code == 200
        assert http.get("/", headers={"Host": f"192.168.7.5:{server.port}"}).status_code == 400
        assert f"Phones join at http://{address}" in server.log.read_text()


@pytest.mark.parametrize(
    ("words", "in_terminal", "opens"),
    [([], True, True), ([], False, False), (["--no-browser"], True, False)],
)
def test_in_a_terminal_it_opens_the_browser(on_sqlite, words, in_terminal, opens):
    surroundings = (
        "import sys, webbrowser\n"
        f"sys.stdout.isatty = lambda: {in_terminal}\n"
        "webbrowser.open = lambda address: print('opened', address, flush=True)"
    )
    server = on_sqlite.server(*words, command=patched(surroundings), DISPLAY=":99", NO_COLOR=1)
    with server, server.http() as http:
        assert http.get("/health").status_code == 200
    assert (f"opened {server.url}\n" in server.log.read_text()) == opens


def test_a_gm_gets_back_in_from_the_command_line_while_the_server_runs(installation):
    with installation.server(KAMPFTISCH_HEARTBEAT_SECONDS=1) as server, server.http() as http:
        assert installation.run("tables") == "There are no tables yet.\n"
        group = Group(http)
        posting = as_browser(http, group.gm)
        http.post(f"/t/{group.code}/manage/invitation", headers=posting)
        code, _, players, name = installation.run("tables").splitlines()[1].split()
        assert (players, name) == ("2", "'Friday'")
        assert "No table has this code" in installation.refusal("link", "XXXX")

        with Watcher(server, group.gm) as old_dashboard:
            link = installation.run("link", code.lower()).strip()
            assert old_dashboard.close_code() == 4401
        assert link.startswith(f"{server.url}/s/")
        assert (group.gm.get().status, group.anna.get().status) == (401, 200)
        assert http.get(link, follow_redirects=True).url.path == f"/t/{group.code}/evening"
        assert 'data-seat="gm"' in http.get(f"/t/{group.code}").text


def test_lan_shows_an_address_and_a_qr_code_without_reaching_out(on_sqlite):
    server = on_sqlite.server("--lan", command=patched(ON_A_HOME_NETWORK), PYTHONUTF8=1)
    with server, server.http() as http:
        address = f"192.168.7.5:{server.port}"
        group = Group(http)
        as_browser(http, group.gm)
        assert f"http://{address}/j/{group.code}" in http.get(f"/t/{group.code}/invitation").text
        # Only the header names that address. The request itself stays on loopback.
        assert http.get("/", headers={"Host": address}).status_code == 200
        printed = announcement(server)
    assert f"Phones join at http://{address}" in printed
    assert "█" in printed
    assert "reached out" not in printed


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Kampf.Example.org:443/", "https://kampf.example.org"),
        ("http://example.org:8000", "http://example.org:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_the_public_url_is_spelled_as_a_browser_sends_it(monkeypatch, typed, origin):
    monkeypatch.setenv("KAMPFTISCH_PUBLIC_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    "typed",
    ["ftp://a.example", "https://", "https://a.example/app", "https://a:b", "https://me@a.example"],
)
def test_a_public_url_that_is_no_origin_is_refused(monkeypatch, typed):
    monkeypatch.setenv("KAMPFTISCH_PUBLIC_URL", typed)
    with pytest.raises(CommandFailed, match="cannot be used"):
        environment.public_url()


def test_djangos_deployment_check_is_clean_with_an_https_url(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"],
        env=outside_environment(
            KAMPFTISCH_DATA_DIR=tmp_path, KAMPFTISCH_PUBLIC_URL="https://kampftisch.example.org"
        ),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "no issues (3 silenced)" in done.stdout


def test_reading_the_settings_writes_nothing(tmp_path):
    env = outside_environment(KAMPFTISCH_DATA_DIR=tmp_path / "data")
    subprocess.run([sys.executable, "-c", "import combat.site.settings"], env=env, check=True)
    assert list(tmp_path.iterdir()) == []


def test_the_manual_names_every_setting_and_no_other():
    source = "".join(path.read_text() for path in (ROOT / "combat" / "site").rglob("*.py"))
    read = re.findall(r'\b(?:text|flag|number)\("([A-Z0-9_]+)"', source)
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("hosting.md", "limits.md"))
    named = re.findall(r"KAMPFTISCH_(\w+)", manual)
    assert set(read) == set(named)
