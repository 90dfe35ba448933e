"""Where the server listens, and the address that people use to reach it."""

import errno
import socket
from ipaddress import ip_address
from typing import NamedTuple

import psutil

from noughts.errors import LaunchError
from noughts.text import printable

THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
USUAL_PORT, PORTS_TRIED = 3333, 100
BACKLOG = 1024  # after a restart, every page reconnects at once
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet", "tun", "utun")


class Site(NamedTuple):
    """The `address` has no final slash. It is `shared` if another device can reach it."""

    address: str
    shared: bool
    proxied: bool = False


def listen(host: str, port: int | None) -> socket.socket:
    """Take the port that was chosen, or else the first free one from the usual."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family, backlog=BACKLOG)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                cure = "Give --host an address of this computer, or use --share."
                raise LaunchError(f"Cannot listen on {printable(host)}. {cure}") from None
    raise LaunchError(
        f"Port {candidate} is taken or reserved. Choose another with --port, or --port 0 for any."
    )


def site_of(listener: socket.socket, public_address: str | None) -> Site:
    """Work out the address to print, and to put in invitations."""
    if public_address:
        return Site(public_address, shared=True, proxied=True)
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = _on_the_local_network() or THIS_COMPUTER
    name = f"[{host}]" if ":" in host else host
    return Site(f"http://{name}:{port}", shared=not ip_address(host).is_loopback)


def _on_the_local_network() -> str | None:
    """Pick this computer's address on a real, private network if it has one."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for address in (
            ip_address(entry.address) for entry in entries if entry.family == socket.AF_INET
        )
        if name in working and not (address.is_loopback or address.is_link_local)
    ]
    return min(found)[-1] if found else None
