"""Which address a link gets, and what a request may do by the way that it came."""

import ifaddr
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory

from combat.errors import CommandFailed
from combat.models import Table
from combat.network import addresses, clients, cloudflared, lan
from combat.network.lan import Network
from tests.cast import call
from tests.web.browser import Browser

TUNNEL = "https://brave-orc.tunnel.test"
WIFI = "http://192.168.1.20:8000"
CABLE = "http://10.0.0.8:8000"
ON_THE_LAPTOP = {"HTTP_HOST": "127.0.0.1:8000"}
ON_THE_WIFI = {"HTTP_HOST": "192.168.1.20:8000", "REMOTE_ADDR": "192.168.1.33"}
FAR_AWAY = {
    "HTTP_HOST": "brave-orc.tunnel.test",
    "HTTP_X_FORWARDED_FOR": "198.51.100.7",
    "HTTP_X_FORWARDED_PROTO": "https",
}


@pytest.fixture
def _on_two_networks(settings, monkeypatch):
    monkeypatch.setattr(addresses, "_current", addresses.Addresses())
    settings.FIXED_HOSTS = settings.ALLOWED_HOSTS
    networks = (Network("Wi-Fi", "192.168.1.20"), Network("Ethernet", "10.0.0.8"))
    addresses.update(networks=networks, lan_port=8000)


@pytest.fixture
def _shared(settings, _on_two_networks):
    settings.SHARE = settings.GUESTS_ONLY = True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    addresses.update(tunnel=TUNNEL, tunnel_is_connected=True)


def adapter(description, address, name=""):
    return ifaddr.Adapter("id", description, [ifaddr.IP(address, 24, name or description)])


@pytest.mark.parametrize(
    "other",
    [
        adapter("Hyper-V Virtual Ethernet Adapter", "192.168.48.7", "vEthernet (WSL)"),
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.2", "Ethernet 2"),
        adapter("VMware Virtual Ethernet Adapter for VMnet8", "192.168.5.2"),
        adapter("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.2"),
        adapter("TAP-Windows Adapter V9", "192.168.3.6", "Ethernet 3"),
        adapter("WireGuard Tunnel", "192.168.3.6", "office"),
        adapter("Some maker's own adapter", "192.168.99.1"),
        adapter("bridge100", "192.168.64.2"),
        adapter("vnic0", "192.168.64.2"),
        adapter("utun4", "192.168.64.2"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "192.168.0.9"),
    ],
    ids=lambda other: other.nice_name,
)
@pytest.mark.parametrize("wireless", ["Intel(R) Wi-Fi 6 AX201 160MHz", "en0", "wlp3s0"])
def test_the_wifi_comes_first_and_the_others_stay_a_choice(monkeypatch, other, wireless):
    useless = [adapter("lo", "127.0.0.1"), adapter("eth1", "169.254.3.4")]
    adapters = [*useless, other, adapter(wireless, "10.20.0.14")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert [network.address for network in lan.networks()] == ["10.20.0.14", other.ips[0].ip]


def test_a_cable_comes_before_virtual_networks(monkeypatch):
    adapters = [adapter("vboxnet0", "192.168.56.2"), adapter("Realtek PCIe GbE", "10.0.0.8")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan.networks()[0].address == "10.0.0.8"


@pytest.mark.usefixtures("_on_two_networks")
def test_invite_has_the_likeliest_network_first_and_offers_the_others(group):
    page = Browser(group.gm, **ON_THE_LAPTOP).read("invitation")
    assert page.index(f"{WIFI}/j/") < page.index("Ethernet") < page.index(f"{CABLE}/j/")


@pytest.mark.usefixtures("_shared")
def test_links_for_players_use_the_tunnel_and_only_those_nearby_learn_of_the_networks(group):
    at_home = Browser(group.gm, **ON_THE_LAPTOP).read("invitation")
    assert at_home.index(f"{TUNNEL}/j/") < at_home.index(f"{WIFI}/j/")
    far_away = Browser(group.anna, **FAR_AWAY).read("invitation")
    assert f"{TUNNEL}/j/" in far_away
    assert "192.168" not in far_away
    assert group.anna.link.startswith(f"{TUNNEL}/s/")


@pytest.mark.usefixtures("_shared")
def test_the_gm_gets_a_bookmark_that_outlasts_the_address(group):
    dialog = Browser(group.gm, **ON_THE_LAPTOP).read("link")
    assert f"http://127.0.0.1:8000/s/{group.gm.key}" in dialog
    assert f"{TUNNEL}/s/{group.gm.key}" in dialog


@pytest.mark.usefixtures("_shared")
def test_the_gm_is_told_while_the_tunnel_is_down_and_the_shared_screen_follows_it(group):
    gm = Browser(group.gm, **ON_THE_LAPTOP)
    gm.submit("invitation", {"on_screen": "on"}, status=200)
    screen_before = gm.read("live?screen")
    assert "not connected" not in gm.read() + gm.read("invitation")
    addresses.update(tunnel="", tunnel_is_connected=False)
    assert "not connected" in gm.read()
    assert "not connected" in gm.read("invitation")
    addresses.update(tunnel="https://new.tunnel.test", tunnel_is_connected=True)
    assert 'data-address="https://new.tunnel.test"' in gm.read()
    assert gm.read("live?screen") != screen_before
    assert Client(**FAR_AWAY).get("/").status_code == 400


def ways_to_open(client, password=""):
    """The status of each."""
    file = SimpleUploadedFile("table.json", b"{}")
    return [
        client.post("/tables", {"password": password}).status_code,
        client.post("/tables", {"password": password, "example": "melee/five-orcs"}).status_code,
        client.post("/tables/import", {"password": password, "file": file}).status_code,
        call(client, "POST", "/tables", {"name": "Mine", "password": password}).status,
    ]


LET_THROUGH = [303, 303, 422, 201]


@pytest.mark.usefixtures("_shared")
@pytest.mark.parametrize(
    "stranger",
    [
        FAR_AWAY,
        FAR_AWAY | ON_THE_LAPTOP,
        {"HTTP_HOST": "Brave-Orc.tunnel.test.:443"},
        ON_THE_LAPTOP | {"HTTP_CF_CONNECTING_IP": "198.51.100.7"},
        ON_THE_WIFI | {"REMOTE_ADDR": "11.1.1.1"},
    ],
)
def test_a_stranger_can_neither_open_nor_import_a_table_and_is_not_offered_to(stranger):
    assert ways_to_open(Client(**stranger)) == [403] * 4
    assert not Table.objects.exists()
    home = Client(**stranger).get("/").text
    assert ('"/join"' in home, '"/tables' in home) == (True, False)


@pytest.mark.usefixtures("_shared")
@pytest.mark.parametrize("nearby", [ON_THE_LAPTOP, ON_THE_WIFI])
def test_those_nearby_still_can(nearby):
    assert ways_to_open(Client(**nearby)) == LET_THROUGH


@pytest.mark.usefixtures("_shared")
def test_the_table_password_lets_someone_far_away_open_one(settings):
    settings.TABLE_PASSWORD = "mellon"
    assert ways_to_open(Client(**FAR_AWAY), "friend") == [403] * 4
    assert ways_to_open(Client(**FAR_AWAY), "mellon") == LET_THROUGH


@pytest.mark.usefixtures("_on_two_networks")
@pytest.mark.parametrize(("guests_only", "far_away"), [(True, [403] * 4), (False, LET_THROUGH)])
def test_a_public_url_can_be_for_guests_only(settings, guests_only, far_away):
    settings.PUBLIC_URL, settings.GUESTS_ONLY = TUNNEL, guests_only
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, FAR_AWAY["HTTP_HOST"]]
    assert ways_to_open(Client(**FAR_AWAY)) == far_away
    assert ways_to_open(Client(**ON_THE_LAPTOP)) == LET_THROUGH


@pytest.mark.usefixtures("_shared")
@pytest.mark.parametrize("public_url", ["", TUNNEL])
@pytest.mark.parametrize(
    ("way", "secure"), [(FAR_AWAY, True), (ON_THE_LAPTOP, False), (ON_THE_WIFI, False)]
)
def test_cookies_are_secure_exactly_where_the_way_is(group, settings, public_url, way, secure):
    settings.PUBLIC_URL, settings.CSRF_COOKIE_SECURE = public_url, bool(public_url)
    browser = Browser(group.anna, **way)
    browser.read()
    assert {name: bool(cookie["secure"]) for name, cookie in browser.cookies.items()} == {
        f"seat-{group.code}": secure,
        "csrftoken": secure,
    }


@pytest.mark.usefixtures("_shared")
def test_plain_http_through_the_tunnel_is_sent_on_to_https():
    reply = Client(**FAR_AWAY | {"HTTP_X_FORWARDED_PROTO": "http"}).get("/j/BAKORIMU?a=1")
    assert (reply["Location"], dict(reply.cookies)) == (f"{TUNNEL}/j/BAKORIMU?a=1", {})


@pytest.mark.usefixtures("_shared")
@pytest.mark.parametrize(
    ("meta", "counted_as"),
    [
        ({"HTTP_X_FORWARDED_FOR": "203.0.113.1, 198.51.100.7"}, "198.51.100.7"),
        (FAR_AWAY | {"HTTP_CF_CONNECTING_IP": "2001:db8:1:2::9"}, "2001:db8:1:2::/64"),
        (FAR_AWAY | ON_THE_WIFI | {"HTTP_CF_CONNECTING_IP": "203.0.113.1"}, "192.168.1.33"),
        ({}, "127.0.0.1"),
    ],
)
def test_rates_count_the_tunnels_client_and_nobody_else_can_name_one(meta, counted_as):
    assert clients.address(RequestFactory().get("/", **meta)) == counted_as


@pytest.mark.parametrize(
    ("system", "machine", "command"),
    [
        ("Windows", "AMD64", "winget install --id Cloudflare.cloudflared"),
        ("Darwin", "arm64", "brew install cloudflared"),
        ("Linux", "aarch64", "cloudflared-linux-arm64"),
    ],
)
def test_a_missing_cloudflared_gets_this_systems_command(monkeypatch, system, machine, command):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    with pytest.raises(CommandFailed, match=command):
        cloudflared.find()
