"""This module runs the app under Uvicorn.

It opens the listening socket itself, so that it can explain a failure to do so.
"""

import errno
import ipaddress
import socket
import sys
import threading
from pathlib import Path

import platformdirs
import psutil
import uvicorn

from karty.core.errors import InputError, quoted
from karty.core.files import explaining_file_errors
from karty.web.http.app import create_app
from karty.web.own_bots import OwnBots
from karty.web.tables.bots.threads import warm_up
from karty.web.tables.settings import ServerSettings
from karty.web.tables.storage import Storage

_SPARE_CONNECTIONS = 500
"""The extra connections for pages that are loading or being told that the server is full."""
_SECONDS_BETWEEN_PINGS = 10


def default_database() -> Path:
    """Return the database's path in the user's data folder, creating the folder if need be."""
    folder = platformdirs.user_data_path("karty")
    with explaining_file_errors("make", "data folder", folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder / "tables.sqlite"


def listen(host: str, port: int) -> socket.socket:
    """Open a listening TCP socket, or raise an `InputError` that says why that failed."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        if not host.strip():  # To the socket library, an empty host means every address.
            raise socket.gaierror(0, "it is empty")
        listener = socket.create_server((host, port), family=family, backlog=2048)
        # Connections inherit this option. Without it, a second small write waits 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"Cannot listen on {quoted(host)}, port {port}: {cause}.") from None


def addresses(host: str, port: int) -> list[str]:
    """Return the URLs of a server bound to this IP address, those that friends can use first."""
    hosts = [host]
    if ipaddress.ip_address(host).is_unspecified:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        found = [
            ipaddress.ip_address(each.address)
            for interface in psutil.net_if_addrs().values()
            for each in interface
            if each.family == family
        ]
        found.sort(key=lambda address: address.is_loopback)
        hosts = [str(address) for address in found if not address.is_link_local]
    return [
        f"http://[{each}]:{port}/" if ":" in each else f"http://{each}:{port}/" for each in hosts
    ]


def run(listener: socket.socket, storage: Storage, own_bots: OwnBots) -> None:
    """Serve on `listener` until interrupted, warming up the bots' searches in the background."""
    # Python code on another thread, such as the first compilation, can keep the event loop
    # waiting for a whole switch interval, so the interval is made short.
    sys.setswitchinterval(0.0005)
    threading.Thread(target=warm_up, daemon=True).start()
    make_server(storage, ServerSettings(own_bots=own_bots)).run([listener])


def make_server(storage: Storage, settings: ServerSettings) -> uvicorn.Server:
    """Return a configured Uvicorn server for the app, without starting it."""
    most_connections = settings.limits.connections + _SPARE_CONNECTIONS
    allow_open_files(2 * most_connections)
    config = uvicorn.Config(
        create_app(storage, settings),
        log_level="warning",  # The access log would hold the tables' links.
        limit_concurrency=most_connections,
        server_header=False,
        timeout_graceful_shutdown=3,
        ws="websockets-sansio",
        # A message a little too long is refused with a reason; one over this size is not read.
        ws_max_size=16 * settings.limits.message_bytes,
        ws_per_message_deflate=False,
        # Only pings detect a phone that has lost its connection. They need Uvicorn 0.44 or later.
        ws_ping_interval=_SECONDS_BETWEEN_PINGS,
        ws_ping_timeout=_SECONDS_BETWEEN_PINGS,
    )
    return uvicorn.Server(config)


def allow_open_files(wanted: int) -> None:
    """Raise this process's limit on open files to `wanted`, as far as the system permits.

    The usual limit, 256 on macOS and 1,024 on Linux, is below the limit on connections.
    """
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
