"""This machine's addresses on the local network, found without sending anything."""

import re
import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# Linux and macOS give an adapter a short name. Windows gives it a description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vnic|vbox|lx[cd]|cni|podman|u?tun|tap|wg|zt|feth)"
    r"|virtual|hyper-v|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|loopback"
    r"|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class Network(NamedTuple):
    name: str
    address: str


def networks() -> list[Network]:
    """Those with IPv4, the one that phones are most likely on first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if not entry.is_IPv4:
                continue
            address = IPv4Address(entry.ip)
            if not address.is_loopback and not address.is_link_local:
                rank = _rank(address, [adapter.nice_name, entry.nice_name])
                ranked.append((rank, Network(entry.nice_name, str(address))))
    return [network for _, network in sorted(ranked)]


def names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]


def _rank(address: IPv4Address, adapter_names: list[str]) -> tuple[bool, ...]:
    """The gravest doubt comes first, and False sorts before True."""
    is_virtual = any(_VIRTUAL.search(name) for name in adapter_names)
    is_wireless = any(_WIRELESS.search(name) for name in adapter_names)
    # On a real network the router has the first address. This machine has it on one that it made.
    is_own_network = address.packed[-1] == 1
    is_at_home = str(address).startswith("192.168.")
    return is_virtual, not address.is_private, is_own_network, not is_wireless, not is_at_home
