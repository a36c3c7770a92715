"""Waitress, made to go on answering in a full room, and when connections stall."""

import socket
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from .spool import SpoolingParser

# Windows can wait on only 512 sockets at once.
_MOST_CONNECTIONS = 500
# A connection may hold a temporary file each way, besides its socket.
_FILES_EACH = 3
_SPARE_FILES = 50
# Waitress counts its listener and its wake-up pipe as connections.
_OWN_SOCKETS = 2
_STALLED_SECONDS = 30
# In seconds: a few times what looking at a connection takes.
_REST_EACH = 0.000005


def create_server(app: Flask, listener: socket.socket, **settings: Any) -> TcpWSGIServer:
    adjustments = Adjustments(
        connection_limit=connection_limit(),
        cleanup_interval=5,
        # An upload that is larger goes to disk, so that hundreds of stalled ones hold little memory.
        inbuf_overflow=64 * 1024,
        recv_bytes=256 * 1024,
        **settings,
    )
    about = (listener.family, listener.type, listener.proto, listener.getsockname())
    server = _Server(app, _sock=listener, adj=adjustments, bind_socket=False, sockinfo=about)
    server.is_remembered, server.remembered = app.extensions["polls"].remembers, deque()
    # Taps and polls take turns on a thread of their own. With more, a full room waited twice as long.
    server.for_boards = ThreadedTaskDispatcher()
    server.for_boards.set_thread_count(1)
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


class _Channel(HTTPChannel):
    parser_class = SpoolingParser

    def handle_close(self) -> None:
        super().handle_close()
        if self.request is not None:
            self.request.close()  # A half-sent upload gives its temporary file back at once.


class _Server(TcpWSGIServer):
    channel_class = _Channel
    active_channels: Any
    _map: Any
    is_remembered: Callable[[str, str], bool]
    remembered: deque[HTTPChannel]
    for_boards: ThreadedTaskDispatcher

    def run(self) -> None:
        """Each turn of waitress's loop looks at every connection, so it rests to let work gather."""
        try:
            while True:
                wasyncore.loop(timeout=1, use_poll=True, map=self._map, count=1)
                while self.remembered:
                    self.remembered.popleft().service()
                time.sleep(_REST_EACH * len(self._map))
        except (SystemExit, KeyboardInterrupt):
            self.for_boards.shutdown()
            self.task_dispatcher.shutdown()

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        if request.error or request.headers.get("HX_REQUEST_TYPE") != "partial":
            super().add_task(task)
        elif request.command == "GET" and self.is_remembered(request.path, request.query):
            self.remembered.append(task)  # Handing it to a thread would cost more than answering it.
        elif request.path.startswith(("/games/", "/watch/")):
            self.for_boards.add_task(task)
        else:
            super().add_task(task)

    def maintenance(self, now: Any) -> None:
        """Waitress gives any connection two minutes. One that stops in mid-request gets less."""
        super().maintenance(now)
        for channel in self.active_channels.values():
            if channel.request and not channel.requests and now - channel.last_activity > _STALLED_SECONDS:
                channel.will_close = True

    def handle_accept(self) -> None:
        """Once full, waitress would accept nobody. Whoever has been silent longest makes room instead."""
        waiting = [channel for channel in self.active_channels.values() if not channel.requests]
        super().handle_accept()
        if waiting and len(self.active_channels) + _OWN_SOCKETS >= self.adj.connection_limit:
            min(waiting, key=lambda channel: channel.last_activity).handle_close()
