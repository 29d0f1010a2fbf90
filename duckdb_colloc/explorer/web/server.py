"""Listens on loopback, and opens the browser."""

import html
import logging
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import waitress

from ...database.bounds import preload_scipy
from ...errors import CollocError
from ..asking.library import Library
from .app import make_app, warm_up
from .corpora import Workshop
from .receiving import Channel

_LOOPBACK = "127.0.0.1"
# The same port each time keeps bookmarks working.
_USUAL_PORT = 8642
_THREADS = 32


def listening(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, _USUAL_PORT))
    try:
        return socket.create_server((_LOOPBACK, port or 0))
    except OSError as error:
        raise CollocError(f"Port {port} is taken or not allowed. Give another --port, or 0 for a free one.") from error


def serve(library: Library, listener: socket.socket, opens_browser: bool) -> None:
    """Until Ctrl-C."""
    preload_scipy()
    token = secrets.token_urlsafe(32)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with closing(Workshop(library)) as shop, TemporaryDirectory() as private, suppress(KeyboardInterrupt):
        if not library.folder:
            # A file that is no corpus is refused here, in the terminal.
            with library.named("").reading():
                threading.Thread(target=warm_up, args=(library.named(""),), daemon=True).start()
        server = waitress.create_server(make_app(shop, token), sockets=[listener], threads=_THREADS)
        server.channel_class = Channel
        # The server's loop would swallow the exception that a signal raises in the main thread.
        running = threading.Thread(target=server.run, daemon=True)
        running.start()
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/?token={token}"
        print(address, flush=True)
        print("The explorer is at that address, for you alone. Stop it with Ctrl-C.", file=sys.stderr, flush=True)
        if opens_browser:
            threading.Thread(target=_open, args=(address, Path(private)), daemon=True).start()
        while running.is_alive():
            running.join(1)


def _open(address: str, private: Path) -> None:
    """Through a file, as other users can read a browser's command line."""
    page, target = private / "explorer.html", html.escape(address)
    page.write_text(f'<meta http-equiv="refresh" content="0; url={target}"><a href="{target}">Open the explorer</a>')
    webbrowser.open(page.as_uri())
