"""Lets the app say, in a sentence, that an upload found no room on disk.

Waitress writes a whole upload to a temporary file before the app sees the request. If that write fails, stock
waitress closes the connection with no reply, and it has no setting or hook to do otherwise. So this replaces
its buffer with one that keeps the failure until the app reads the body.

Cheroot, uvicorn and granian need nothing like this, since they pass an upload to the app as it arrives. But
for that same reason they do worse when uploads stall, as connections.py explains.
"""

import io
from contextlib import suppress
from typing import Any, NoReturn

from waitress.buffers import OverflowableBuffer
from waitress.parser import HTTPRequestParser

from ..store.database import StorageError
from ..web.request.errors import TEMPORARY_DISK_FULL


class _Lost(io.BytesIO):
    """Stands in for an upload that found no room. Reading it raises the error that the app shows as a 503."""

    def read(self, *_: Any) -> NoReturn:
        raise StorageError(TEMPORARY_DISK_FULL)

    readinto = readline = read


class _Upload(OverflowableBuffer):
    """A request's body. Once the disk is full, it goes on receiving the body and throws it away.

    Refusing sooner would not do, since a browser shows no reply until it has sent the whole upload.
    """

    is_lost = False

    def append(self, s: bytes) -> None:
        if self.is_lost:
            return
        try:
            super().append(s)
            if self.overflowed:
                super().getfile().flush()  # So that a full disk fails here, where it is caught.
        except OSError:
            self.is_lost = True
            self.close()

    def getfile(self) -> Any:
        return _Lost() if self.is_lost else super().getfile()

    def close(self) -> None:
        with suppress(OSError):  # Closing flushes the file, which fails again if the disk is full.
            super().close()


class SpoolingParser(HTTPRequestParser):
    """Waitress's parser, with `_Upload` in place of its own buffer for the body."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Upload(self.adj.inbuf_overflow)
