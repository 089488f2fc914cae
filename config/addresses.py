"""This machine's names and addresses, and which hosts the internet can reach."""

import ipaddress
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr

_LOCAL_ENDINGS = (
    *(".localhost", ".local", ".localdomain", ".home.arpa", ".internal", ".test"),
    *(".lan", ".home", ".corp", ".intranet", ".private"),
)
# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt")
_LIKELIEST = ("192.168.", "10.", "172.")
# A default route in the tables of Linux, macOS and Windows, which name its adapter or its address.
_DEFAULT_ROUTE = re.compile(r"^(?:\S+\t00000000\t|default\s|\s*0\.0\.0\.0\s+0\.0\.0\.0\s).*", re.M)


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
    adapters = network_addresses()
    routed = set(" ".join(_DEFAULT_ROUTE.findall(_routing_table())).split())

    def unlikeliness(ip: str) -> tuple[object, ...]:
        is_virtual = adapters[ip].startswith((*_VIRTUAL, *_TUNNELS))
        is_aside = routed.isdisjoint([ip, adapters[ip]])
        return is_virtual, is_aside, [not ip.startswith(start) for start in _LIKELIEST], ip

    return sorted(adapters, key=unlikeliness)


def _routing_table() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(encoding="ascii", errors="replace")
        return subprocess.check_output(["netstat", "-rn"], timeout=5).decode(errors="replace")
    return ""
