"""Serving with waitress, on this computer or to the phones around it."""

import errno
import io
import logging
import socket
import sys
from dataclasses import replace
from typing import Any

import segno

from ..errors import CribbageError
from ..ids import new_id
from ..options import Options
from ..store.database import Database, StorageError
from ..store.lists import Lists
from ..web import create_app
from ..web.request.limits import FILES_AT_ONCE, LARGEST_DOWNLOAD
from ..web.request.templating import compile_templates
from .addresses import lan_addresses
from .connections import create_server

_SPARE_THREADS = 4
_SUMMED_UP_IN_A_SECOND = 200


def serve(options: Options, *, port: int, lan: bool, trusted_proxy: str | None) -> None:
    """Serve until interrupted. Raises CribbageError if the port or the database cannot be used."""
    listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
    port = listener.getsockname()[1]
    database = Database(options.data_dir)
    try:
        database.check()
        lists = Lists(database)
        if lists.lacking() > _SUMMED_UP_IN_A_SECOND:
            print(f"Summing up {lists.lacking():,} games for the records. This is done once.", flush=True)
        lists.complete()
    except StorageError as error:
        raise CribbageError(f"{error}\n{database.path}") from error

    urls = [f"http://{address}:{port}/" for address in lan_addresses()] if lan else []
    proxy: dict[str, Any] = {}
    if trusted_proxy:
        proxy = {"trusted_proxy": trusted_proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    key = new_id()
    app = create_app(replace(options, lan_url=urls[0] if urls else None, phones_key=key))
    compile_templates(app, ("board/", "table/", "request/"))  # So that the first peg is as quick as the rest.
    server = create_server(
        app,
        listener,
        # More threads than the photos and files that the app admits at once, so some are left for pages.
        threads=options.photos_at_once + FILES_AT_ONCE + _SPARE_THREADS,
        # Above the app's own limits, so that a file that is too large gets the app's sentence and not
        # waitress's bare error.
        max_request_body_size=2 * LARGEST_DOWNLOAD,
        **proxy,
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A peg's thread releases the GIL at each read and write of a socket or the database. While another
    # thread is busy with a photo, the peg would wait the default 5 ms to get the GIL back every time.
    sys.setswitchinterval(0.0005)

    print(f"Cribbage Assist is at http://127.0.0.1:{port}/\nGames are kept in {database.path}")
    if urls:
        code = _qr_code(urls[0])
        print(f"On a phone on the same Wi-Fi, {'scan this or ' if code else ''}open {' or '.join(urls)}")
        print(code, end="")
    else:
        print("No network was found for phones to use." if lan else "Add --lan to reach it from phones.")
    print(f"To give a phone its games back, open http://127.0.0.1:{port}/phones/{key}")
    print("Press Ctrl+C to stop.", flush=True)
    app.extensions["cribbage"].uploads.begin(_prepare_reader)
    server.run()


def _qr_code(url: str) -> str:
    """The QR code as text. It is empty if the console's encoding lacks the block characters that draw it."""
    segno.make_qr(url).terminal(code := io.StringIO(), compact=True, border=2)
    try:
        code.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return ""
    return code.getvalue()


def _prepare_reader() -> None:
    """Loading OpenCV takes longer than reading a photo, so it is done before anyone is waiting."""
    from ..vision import bank, decode  # noqa: F401 (the reader imports `decode` only at its first photo)

    bank.built_in()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        why = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise CribbageError(f"Port {port} {why}. Choose another with --port.") from error
