"""`karty serve` starts the web server for playing in a browser."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from karty.text.console import print_to_stderr


def serve(
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            help="The address to listen on; 0.0.0.0 lets other devices on your network connect.",
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int,
        typer.Option(
            "--port",
            metavar="PORT",
            min=0,
            max=65535,
            help="The port to listen on; 0 picks a free one.",
        ),
    ] = 8000,
    database: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The file in which the game tables are saved. By default it is in your data "
            "folder.",
        ),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot", metavar="PLAYER", help="Offer your own bot as an opponent; may be repeated."
        ),
    ] = None,
) -> None:
    """Play in the browser, with friends and bots."""
    from karty.web.http import server
    from karty.web.own_bots import OwnBots
    from karty.web.tables.storage import Storage

    own_bots = OwnBots(bots or [])
    with server.listen(host, port) as listener:
        database = database or server.default_database()
        with closing(Storage(database)) as storage:
            print(*server.addresses(*listener.getsockname()[:2]), sep="\n", flush=True)
            print_to_stderr(
                f"Open that address in a browser. Tables are kept in {database}. Ctrl-C stops."
            )
            server.run(listener, storage, own_bots)
