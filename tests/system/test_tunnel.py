"""`serve --share` opens a tunnel, keeps it open, and takes it along when it ends."""

import signal
import socket

import pytest

from tests.cast import Group
from tests.server import free_port, wait_until
from tests.system.fake_cloudflared import FakeCloudflared, name_at
from tests.system.installation import patched
from tests.system.watching import as_browser

HASTY = """
from combat.network import watching
watching.LOOK_SECONDS = watching.FIRST_PAUSE_SECONDS = 0.1
"""


@pytest.fixture
def tunnel(tmp_path):
    return FakeCloudflared(tmp_path / "programs", free_port())


def sharing(installation, tunnel, patch="", **env):
    command = patched(HASTY + patch)
    return installation.server("--share", command=command, PATH=tunnel.path, PYTHONUTF8=1, **env)


def wait_for(server, words):
    wait_until(lambda: words in server.log.read_text(), f"the server to say {words!r}")
    return server.log.read_text()


def invitation(http, group):
    return http.get(f"/t/{group.code}/invitation").text


def test_it_prints_the_address_with_a_qr_code_and_a_dead_tunnel_is_replaced(on_sqlite, tunnel):
    with sharing(on_sqlite, tunnel) as server, server.http() as http:
        printed = wait_for(server, "may take a minute")
        assert f"join at https://{name_at(1)}\n█" in printed
        assert "passes through Cloudflare" in printed
        group = Group(http)
        as_browser(http, group.gm)
        assert f"https://{name_at(1)}/j/{group.code}" in invitation(http, group)

        tunnel.crash()
        printed = wait_for(server, f"join at https://{name_at(2)}")
        assert "The tunnel is down" in printed
        assert "somebodys-key" not in printed
        assert f"https://{name_at(2)}/j/{group.code}" in invitation(http, group)


def test_without_the_internet_play_goes_on_and_the_tunnel_follows(on_sqlite, tunnel):
    tunnel.set("offline")
    with sharing(on_sqlite, tunnel) as server, server.http() as http:
        wait_for(server, "failed to request quick Tunnel")
        group = Group(http)
        as_browser(http, group.gm)
        assert "The tunnel is not connected" in invitation(http, group)
        tunnel.set("offline", False)
        wait_for(server, "Players anywhere join at")
        assert ".tunnel.test/j/" in invitation(http, group)


def test_a_short_loss_of_the_connection_keeps_the_address(on_sqlite, tunnel):
    with sharing(on_sqlite, tunnel) as server, server.http() as http:
        wait_for(server, name_at(1))
        group = Group(http)
        as_browser(http, group.gm)
        tunnel.set("disconnected")
        wait_until(lambda: "not connected" in invitation(http, group), "the warning")
        tunnel.set("disconnected", False)
        wait_until(lambda: "not connected" not in invitation(http, group), "the warning to go")
        assert name_at(1) in invitation(http, group)
    assert len(tunnel.process_ids()) == 1


def test_a_tunnel_that_stays_without_its_connection_is_replaced(on_sqlite, tunnel):
    with sharing(on_sqlite, tunnel, "watching.PATIENCE_SECONDS = 1") as server:
        wait_for(server, name_at(1))
        tunnel.set("disconnected")
        wait_until(lambda: len(tunnel.process_ids()) > 1, "another start")
        assert name_at(2) not in server.log.read_text()


def test_where_udp_is_closed_it_quotes_the_error_and_connects_over_tcp(on_sqlite, tunnel):
    tunnel.set("no-udp")
    with sharing(on_sqlite, tunnel, "watching.FIRST_CONNECTION_SECONDS = 3") as server:
        printed = wait_for(server, "Players anywhere join at")
    assert name_at(1) not in printed
    assert "Failed to dial a quic connection" in printed


def test_the_users_own_settings_of_cloudflared_publish_nothing_else(on_sqlite, tunnel, tmp_path):
    (tmp_path / ".cloudflared").mkdir()
    (tmp_path / ".cloudflared" / "config.yml").write_text("ingress:\n  - service: hello_world\n")
    with sharing(on_sqlite, tunnel, HOME=tmp_path, TUNNEL_HELLO_WORLD="true") as server:
        wait_for(server, name_at(1))
    assert tunnel.last_run()["publishes"] == server.url


def test_the_tunnel_gives_up_an_idle_connection_before_daphne_does(on_sqlite, tunnel):
    with sharing(on_sqlite, tunnel) as server:
        wait_for(server, name_at(1))
    assert tunnel.last_run()["idle"] == "30s"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_the_tunnel_ends_with_the_server_however_that_ends(on_sqlite, tunnel, how):
    with sharing(on_sqlite, tunnel) as server:
        wait_for(server, name_at(1))
        assert tunnel.is_running()
        server.process.send_signal(how)
        wait_until(lambda: not tunnel.is_running(), "cloudflared to end")
    assert "The tunnel is down" not in server.log.read_text()


def test_another_programs_port_is_never_published(on_sqlite, tunnel):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "in use" in on_sqlite.refusal("serve", "--share", "--port", port, PATH=tunnel.path)
    assert tunnel.process_ids() == []
