"""The server's sockets. waitress would open them with SO_REUSEADDR, which on Windows lets two servers share a port."""

import errno
import socket
import sys
from typing import Any


def _open(family: socket.AddressFamily, address: tuple[Any, ...]) -> socket.socket:
    listener = socket.socket(family, socket.SOCK_STREAM)
    if sys.platform == "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:
        # Here it only lets a restart take the port at once.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if family == socket.AF_INET6:
        listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
    listener.bind(address)
    listener.listen()
    return listener


def listen(host: str, port: int) -> list[socket.socket]:
    """One for each address of the host."""
    try:
        if not 0 <= port < 2**16:
            raise ValueError("there is no such port")
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        return [_open(family, address) for family, _, _, _, address in dict.fromkeys(found)]
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is in use. Narosia may be running already; if it is not, try another --port.")
        sys.exit(f"Cannot serve on {host}:{port}: {str(error).rstrip('.')}. Try another --port or --host.")
