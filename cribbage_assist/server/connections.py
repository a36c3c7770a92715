"""Waitress, made to go on answering in a full room, and when connections stall.

This overrides waitress's internals, because its settings cannot do two things:

- Stock waitress gives every request to one pool of threads. In a full room they compete for the GIL, and
  pegs and polls miss their target of 100 ms. Here the boards' requests take turns on one thread.
- At its connection limit, stock waitress accepts nobody until a connection times out, so a peg waits behind
  stalled uploads. Here the connection that has been silent longest makes room.

Cheroot, uvicorn and granian also run on Windows, but do no better: an upload holds a thread as it arrives.
Uvicorn and granian have no timeout for a body that stalls. Cheroot has one, but it needs so many threads to
get through hundreds of stalled uploads that a full room's pegs miss the target.

`room` and `stalls` in benchmarks/scale.py measure both cases.
"""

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

# Two phones at each of 400 tables, with room to spare. Windows can wait on only 512 sockets at once.
_MOST_CONNECTIONS = 500 if sys.platform == "win32" else 1000
# A connection's open files: its socket, a temporary file for the request, and another for the reply.
_FILES_EACH = 3
# For the database, the templates and whatever else the process opens.
_SPARE_FILES = 50
# Waitress counts its listener and its wake-up pipe as connections.
_OWN_SOCKETS = 2
_STALLED_SECONDS = 30
# Seconds that the loop rests for each open connection: a few times what it takes to check one.
_REST_EACH = 0.000005


def create_server(app: Flask, listener: socket.socket, **settings: Any) -> TcpWSGIServer:
    adjustments = Adjustments(
        connection_limit=connection_limit(),
        cleanup_interval=5,
        # An upload larger than this goes to disk, so that hundreds of stalled ones hold little memory.
        inbuf_overflow=64 * 1024,
        recv_bytes=256 * 1024,
        **settings,
    )
    about = (listener.family, listener.type, listener.proto, listener.getsockname())
    server = _Server(app, _sock=listener, adj=adjustments, bind_socket=False, sockinfo=about)
    server.is_remembered, server.remembered = app.extensions["polls"].remembers, deque()
    # The boards' taps and polls take turns on one thread of their own. More threads would only compete for
    # the GIL, and make each request slower. Waitress's own pool is left for pages, photos and files.
    server.for_boards = ThreadedTaskDispatcher()
    server.for_boards.set_thread_count(1)
    return server


def connection_limit() -> int:
    """How many connections fit in the process's limit on open files.

    It first raises that limit if it can, because macOS starts a process with only 256.
    """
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
        """Also deletes the temporary file of a half-sent upload.

        Waitress leaves that to the garbage collector. But an idle thread still refers to the last connection
        that it served, so the file would stay on disk until that thread's next request.
        """
        super().handle_close()
        if self.request is not None:
            self.request.close()


class _Server(TcpWSGIServer):
    channel_class = _Channel
    active_channels: Any
    _map: Any
    is_remembered: Callable[[str, str], bool]
    remembered: deque[HTTPChannel]
    for_boards: ThreadedTaskDispatcher

    def run(self) -> None:
        """Waitress's loop, with two steps after each turn: answer the remembered polls, then rest.

        A turn checks every connection, however few have sent anything. The rest lets several requests
        arrive, so that one turn serves them all, and leaves the GIL to the threads meanwhile.
        """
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
        """Chooses who answers a request: the loop itself, the boards' thread, or waitress's pool.

        The task is a connection. A "partial" request is one that a page's script makes, as for a tap or poll.
        """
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
        """Closes a connection that has sent part of a request and then nothing for `_STALLED_SECONDS`.

        Waitress's `channel_timeout` cannot tell it from a connection that is idle between requests, which
        keeps the usual two minutes. `request` is the one still arriving, and `requests` await their replies.
        """
        super().maintenance(now)
        for channel in self.active_channels.values():
            if channel.request and not channel.requests and now - channel.last_activity > _STALLED_SECONDS:
                channel.will_close = True

    def handle_accept(self) -> None:
        """Keeps a place free, since at its connection limit waitress accepts nobody until one closes.

        The connection that has been silent longest is closed to make room, unless it awaits a reply.
        """
        waiting = [channel for channel in self.active_channels.values() if not channel.requests]
        super().handle_accept()
        if waiting and len(self.active_channels) + _OWN_SOCKETS >= self.adj.connection_limit:
            min(waiting, key=lambda channel: channel.last_activity).handle_close()
