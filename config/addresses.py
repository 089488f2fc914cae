"""This machine's names and addresses, and which hosts the internet can reach."""

import ipaddress
import socket
from contextlib import suppress

import ifaddr

_LOCAL_ENDINGS = (
    *(".localhost", ".local", ".localdomain", ".home.arpa", ".internal", ".test"),
    *(".lan", ".home", ".corp", ".intranet", ".private"),
)
# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt")
_LIKELIEST = ("192.168.", "10.", "172.")
# Kept for documentation, so only a default route leads to it.
_NOWHERE = ("203.0.113.1", 9)


def is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        name = host.lower().removesuffix(".")
        return "." not in name or name.endswith(_LOCAL_ENDINGS)


def own_host_names() -> list[str]:
    name = socket.gethostname().lower()
    return [".localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local"]


def network_addresses() -> dict[str, str]:
    """This machine's IPv4 addresses that others could reach, each with its adapter's name."""
    return {
        address.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not address.ip.startswith("127.")
    }


def likeliest_first() -> list[str]:
    """The same addresses, by how likely a friend in the same room is to reach them."""
    adapters, routed = network_addresses(), _default_routes_address()

    def unlikeliness(ip: str) -> tuple[object, ...]:
        is_virtual = adapters[ip].startswith((*_VIRTUAL, *_TUNNELS))
        return is_virtual, ip != routed, [not ip.startswith(start) for start in _LIKELIEST], ip

    return sorted(adapters, key=unlikeliness)


def _default_routes_address() -> str | None:
    # Connecting a datagram socket only looks the route up: nothing is sent.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None
