"""Waitress takes in a whole upload before the app sees it. This lets the app say when there was no room."""

import io
from contextlib import suppress
from typing import Any, NoReturn

from waitress.buffers import OverflowableBuffer
from waitress.parser import HTTPRequestParser

from ..store.database import StorageError
from ..web.request.errors import TEMPORARY_DISK_FULL


class _Lost(io.BytesIO):
    def read(self, *_: Any) -> NoReturn:
        raise StorageError(TEMPORARY_DISK_FULL)

    readinto = readline = read


class _Upload(OverflowableBuffer):
    """With no room it still takes the rest, since a browser shows no reply until it has sent it all."""

    is_lost = False

    def append(self, s: bytes) -> None:
        if self.is_lost:
            return
        try:
            super().append(s)
            if self.overflowed:
                super().getfile().flush()
        except OSError:
            self.is_lost = True
            self.close()

    def getfile(self) -> Any:
        return _Lost() if self.is_lost else super().getfile()

    def close(self) -> None:
        with suppress(OSError):  # Closing tries again to write what there was no room for.
            super().close()


class SpoolingParser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Upload(self.adj.inbuf_overflow)
