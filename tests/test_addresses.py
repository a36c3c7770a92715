"""Which of the computer's addresses the QR code names."""

from unittest.mock import MagicMock

import ifaddr
import pytest

from cribbage_assist.server import addresses

INTERFACES = {
    "lo": "127.0.0.1",
    "Ethernet 3": "10.8.0.2",
    "bridge100": "192.168.0.1",
    "Wi-Fi": "192.168.1.20",
    "vEthernet (External)": "192.168.1.21",
    "tun0": "10.0.0.2",
}


@pytest.mark.parametrize(
    ("routed", "first"),
    [
        ("Wi-Fi", "Wi-Fi"),
        ("vEthernet (External)", "vEthernet (External)"),
        ("tun0", "Ethernet 3"),
        (None, "Ethernet 3"),
    ],
)
def test_the_default_route_comes_first_unless_it_is_a_vpns(monkeypatch, routed, first):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in INTERFACES.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "socket", socket := MagicMock())
    asker = socket.socket.return_value.__enter__.return_value
    asker.connect.side_effect = None if routed else OSError
    asker.getsockname.return_value = (INTERFACES.get(routed), 50_000)
    found = addresses.lan_addresses()
    assert found[0] == INTERFACES[first] and len(found) == 5
