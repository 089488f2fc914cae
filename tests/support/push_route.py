"""Whatever a test's push threads look up is the stand-in on loopback, or else is not found."""

import socket
import threading

import certifi

AUTHORITY, PORT = "push-authority.pem", "push-port"


def route_pushes(folder, patch=setattr):
    """Returns the list of the hosts that they ask for."""
    look_up, usual_authorities, asked = socket.getaddrinfo, certifi.where, []

    def is_pushing():
        return threading.current_thread().name.startswith("push")

    def find(host, port, *arguments, **options):
        # Those threads also write to the database, whose port is another.
        if not is_pushing() or (host == "127.0.0.1" and port not in (80, 443)):
            return look_up(host, port, *arguments, **options)
        asked.append(host)
        if not (folder / PORT).exists():
            raise socket.gaierror("no stand-in is running")
        return look_up("127.0.0.1", int((folder / PORT).read_text()), *arguments, **options)

    patch(socket, "getaddrinfo", find)
    patch(
        certifi, "where", lambda: str(folder / AUTHORITY) if is_pushing() else usual_authorities()
    )
    return asked
