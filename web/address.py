"""Where the server listens, and the address that phones are given."""

import errno
import ipaddress
import socket
import sys

import segno

from domain.basics.refusal import Refusal
from store import disk, networks
from store.served import Served


def listening(host: str, port: int) -> socket.socket:
    host = networks.address_of(host)
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        code = error.errno
        # Windows denies a port that another program holds for itself.
        if code == errno.EADDRINUSE or (sys.platform == "win32" and code == errno.EACCES):
            raise Refusal(f"Port {port} is in use by another program; choose another port.") from None
        if isinstance(error, PermissionError):
            raise Refusal(f"Cannot listen on port {port}: {disk.cause(error)}.") from None
        raise Refusal(f"'{host[:60]}' is not an address of this machine.") from None


def notice(host: str, port: int, takes_requests: bool) -> Served:
    """The address to give to phones for a bound socket, with its QR code unless only this machine can reach it."""
    address = ipaddress.ip_address(host)
    if address.is_unspecified:
        address = ipaddress.ip_address(networks.only_address())
    url = f"http://{address}:{port}" if address.version == 4 else f"http://[{address}]:{port}"
    if address.is_loopback:
        return Served(url, takes_requests)
    return Served(url, takes_requests, tuple("".join(map(str, row)) for row in segno.make_qr(url).matrix))
