"""This machine's addresses on the local network, found without sending anything."""

import ipaddress
import socket

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def addresses() -> list[str]:
    """IPv4 addresses, the one that phones most likely reach first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for entry in adapter.ips:
            if not entry.is_IPv4:
                continue
            address = ipaddress.ip_address(str(entry.ip))
            if not address.is_loopback and not address.is_link_local:
                at_home = str(address).startswith("192.168.")
                # False sorts first.
                rank = (virtual, not at_home, not address.is_private)
                ranked.append((rank, str(address)))
    return [address for _, address in sorted(ranked)]


def names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name}.local"]
