"""Running the app under Uvicorn, on a socket whose failure can be explained."""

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
from karty.core.files import naming_failure
from karty.web.http.app import create_app
from karty.web.own_bots import OwnBots
from karty.web.tables.bots.threads import warm_up
from karty.web.tables.settings import Settings
from karty.web.tables.storage import Storage

_SPARE_CONNECTIONS = 500
"""For pages that are loading, and for those that are being told that the server is full."""
_SECONDS_BETWEEN_PINGS = 10


def default_database() -> Path:
    folder = platformdirs.user_data_path("karty")
    with naming_failure("make", "data folder", folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder / "tables.sqlite"


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        if not host.strip():  # To the socket library, that would mean every address.
            raise socket.gaierror(0, "it is empty")
        listener = socket.create_server((host, port), family=family, backlog=2048)
        # Connections inherit this. Without it, a second small write waits 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"Cannot listen on {quoted(host)}, port {port}: {cause}.") from None


def addresses(host: str, port: int) -> list[str]:
    """Where browsers find a server bound to this IP address; first those that friends can use."""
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
    """Serve until interrupted."""
    # Python on other threads, such as the first compiling, keeps the event loop waiting this long.
    sys.setswitchinterval(0.0005)
    threading.Thread(target=warm_up, daemon=True).start()
    make_server(storage, Settings(own_bots=own_bots)).run([listener])


def make_server(storage: Storage, settings: Settings) -> uvicorn.Server:
    most_connections = settings.limits.connections + _SPARE_CONNECTIONS
    allow_open_files(2 * most_connections)
    config = uvicorn.Config(
        create_app(storage, settings),
        log_level="warning",  # The access log would hold the tables' links.
        limit_concurrency=most_connections,
        server_header=False,
        timeout_graceful_shutdown=3,
        ws="websockets-sansio",
        # A message that is merely too long is refused in words; one beyond this is not even read.
        ws_max_size=16 * settings.limits.message_bytes,
        ws_per_message_deflate=False,
        # Only these find a phone that has vanished, and Uvicorn sends them from 0.44 on.
        ws_ping_interval=_SECONDS_BETWEEN_PINGS,
        ws_ping_timeout=_SECONDS_BETWEEN_PINGS,
    )
    return uvicorn.Server(config)


def allow_open_files(wanted: int) -> None:
    """The usual allowance, 256 on macOS and 1,024 on Linux, is below the limit of connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
