"""This machine's addresses on the local network, found without sending anything."""

import ipaddress
import socket

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def addresses() -> list[str]:
    """IPv4 addresses, the one that phones most likely reach first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (ipaddress.ip_address(str(one.ip)) for one in adapter.ips if one.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                at_home = str(address).startswith("192.168.")
                found.append((virtual, not at_home, not address.is_private, str(address)))
    return [ranked[-1] for ranked in sorted(found)]


def names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name}.local"]
