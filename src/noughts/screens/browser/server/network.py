"""Where the server listens, and the address that people use to reach it."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from noughts.common.errors import LaunchError
from noughts.common.text import printable

THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
USUAL_PORT, PORTS_TRIED = 3333, 100
BACKLOG = 1024  # after a restart, every page reconnects at once
HOMES = ip_network("192.168.0.0/16")  # what most routers hand out, and few VPNs
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|ham|podman|ppp|tap|u?tun|veth|virbr|vmnet|wg|zt)"
    r"|vbox|virtual|vmware|vpn|lynx|proton|tailscale|warp|wireguard|zerotier",
    re.IGNORECASE,
)


class Site(NamedTuple):
    """The `address` has no final slash. It is `shared` if another device can reach it.

    `others` are further addresses that might. `names` are those that the server answers to.
    """

    address: str
    shared: bool
    proxied: bool = False
    others: tuple[str, ...] = ()
    names: frozenset[str] = frozenset()

    def is_called(self, name: str) -> bool:
        """Tell our own names from a stranger's, which could be pointed here to read our pages."""
        with suppress(ValueError):
            ip_address(name)  # which nobody can point anywhere
            return True
        return name.lower().removesuffix(".") in self.names


def listen(host: str, port: int | None) -> socket.socket:
    """Take the port that was chosen, or else the first free one from the usual."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # as the addresses printed are IPv4's
    for candidate in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            return socket.create_server(
                (host, candidate), family=family, backlog=BACKLOG, dualstack_ipv6=both
            )
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                cure = "Give --host an address of this computer, or use --share."
                raise LaunchError(f"Cannot listen on {printable(host)}. {cure}") from None
    raise LaunchError(
        f"Port {candidate} is taken or reserved. Choose another with --port, or --port 0 for any."
    )


def site_of(listener: socket.socket, host: str, public_address: str | None) -> Site:
    computer = socket.gethostname().lower()
    names = {"localhost", computer, f"{computer.partition('.')[0]}.local", host.lower()}
    if public_address:
        names.add(urlsplit(public_address).hostname or "")
        return Site(public_address, shared=True, proxied=True, names=frozenset(names))
    bound, port = listener.getsockname()[:2]
    hosts = [bound]
    if ip_address(bound).is_unspecified:
        hosts = _on_the_networks() or [THIS_COMPUTER]
    first, *others = (f"http://{f'[{host}]' if ':' in host else host}:{port}" for host in hosts)
    shared = not ip_address(hosts[0]).is_loopback
    return Site(first, shared, others=tuple(others), names=frozenset(names))


def _on_the_networks() -> list[str]:
    """List this computer's addresses, first those that a phone is likeliest to reach."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(_VIRTUAL.search(name)), not address.is_private, address not in HOMES, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for address in (
            ip_address(entry.address) for entry in entries if entry.family == socket.AF_INET
        )
        if name in working and not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]
