"""The addresses at which phones on the same network can reach this computer."""

import socket
from ipaddress import IPv4Address

import ifaddr

# How the names of interfaces begin: those of VPNs, and those of containers and virtual machines.
_TUNNELS = ("tun", "utun", "tap", "wg", "tailscale")
_VIRTUAL = (*_TUNNELS, "docker", "br-", "veth", "virbr", "vmnet", "vbox")
# This address is reserved for examples, so only the default route leads to it.
_NOWHERE = ("192.0.2.1", 9)


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest for a phone first.

    That is the address of the default route, unless a VPN has taken the route over.
    """
    routed = _default_route()
    found = [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (
            str(address) != routed or name.startswith(_TUNNELS),
            name.startswith(_VIRTUAL) or "virtual" in name,
            not address.is_private,
            str(address),
        )
        for name, address in found
        if not address.is_loopback and not address.is_link_local
    )
    return [address for *_, address in ranked]


def _default_route() -> str | None:
    """Connecting a UDP socket sends nothing. It only asks which address a packet would leave by."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
            asker.connect(_NOWHERE)
            return str(asker.getsockname()[0])
    except OSError:  # A network with no way out, such as a hotspot's, has no default route.
        return None
