"""Waitress, made to go on answering when it is busy, when connections stall, and when the disk is full."""

import io
import socket
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer

from .store.database import StorageError
from .web.errors import TEMPORARY_DISK_FULL

# Windows can wait on only 512 sockets at once.
_MOST_CONNECTIONS = 500
# A connection may hold a temporary file each way, besides its socket.
_FILES_EACH = 3
_SPARE_FILES = 50
# Waitress counts its listener and its wake-up pipe as connections.
_OWN_SOCKETS = 2
_STALLED_SECONDS = 30
# In seconds: about ten times what looking at a connection takes.
_REST_EACH = 0.00001


def create_server(app: Flask, listener: socket.socket, **settings: Any) -> TcpWSGIServer:
    adjustments = Adjustments(
        connection_limit=connection_limit(),
        channel_timeout=_STALLED_SECONDS,
        cleanup_interval=5,
        # An upload that is larger goes to disk, so that hundreds of stalled ones hold little memory.
        inbuf_overflow=64 * 1024,
        recv_bytes=256 * 1024,
        **settings,
    )
    about = (listener.family, listener.type, listener.proto, listener.getsockname())
    server = _Server(app, _sock=listener, adj=adjustments, bind_socket=False, sockinfo=about)
    server.is_quick, server.quick = app.extensions["polls"].remembers, deque()
    return server


def connection_limit() -> int:
    """As many as the limit on open files allows, once that is raised. macOS starts a process with 256."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    wanted = _MOST_CONNECTIONS * _FILES_EACH + _SPARE_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (wanted if each == resource.RLIM_INFINITY else min(each, wanted) for each in limits)
    if allowed < most:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
            allowed = most
    return max(8, (allowed - _SPARE_FILES) // _FILES_EACH)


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


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Upload(self.adj.inbuf_overflow)


class _Channel(HTTPChannel):
    parser_class = _Parser

    def handle_close(self) -> None:
        super().handle_close()
        if self.request is not None:
            self.request.close()  # A half-sent upload gives its temporary file back at once.


class _Server(TcpWSGIServer):
    channel_class = _Channel
    active_channels: Any
    _map: Any
    is_quick: Callable[[str, str], bool]
    quick: deque[HTTPChannel]

    def run(self) -> None:
        """Each turn of waitress's loop looks at every connection, so it rests to let work gather."""
        try:
            while True:
                wasyncore.loop(timeout=1, use_poll=True, map=self._map, count=1)
                while self.quick:
                    self.quick.popleft().service()
                time.sleep(_REST_EACH * len(self._map))
        except (SystemExit, KeyboardInterrupt):
            self.task_dispatcher.shutdown()

    def add_task(self, task: Any) -> None:
        """Handing a request to a thread costs more than answering a poll from memory."""
        request = task.requests[0]
        if not request.error and request.command == "GET" and self.is_quick(request.path, request.query):
            self.quick.append(task)
        else:
            super().add_task(task)

    def handle_accept(self) -> None:
        """Once full, waitress would accept nobody. Whoever has been silent longest makes room instead."""
        waiting = [channel for channel in self.active_channels.values() if not channel.requests]
        super().handle_accept()
        if waiting and len(self.active_channels) + _OWN_SOCKETS >= self.adj.connection_limit:
            min(waiting, key=lambda channel: channel.last_activity).handle_close()
