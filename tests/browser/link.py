"""A bad signal between one phone and the server, on loopback."""

import http.client
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Longer than a phone waits for a reply.
HANG_SECONDS = 9


class Link:
    """`fate(method)` gives each request's: "pass", "drop" (it never arrives), "lose" (its reply does not),
    or "hang" (it arrives only after the phone has given up). Replies take `delay` seconds."""

    def __init__(self, server):
        self.delay, self.fate, self.closing = 0, lambda method: "pass", threading.Event()
        self.to_port, link = server.port, self

        class Relay(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    link.relay(self)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self.relay_server = ThreadingHTTPServer(("127.0.0.1", 0), Relay)
        self.origin = f"http://table.local:{self.relay_server.server_port}"
        threading.Thread(target=self.relay_server.serve_forever, args=(0.05,), daemon=True).start()

    def relay(self, phone):
        body = phone.rfile.read(int(phone.headers.get("Content-Length", 0)))
        fate = self.fate(phone.command)
        if fate == "drop" or (fate == "hang" and self.closing.wait(HANG_SECONDS)):
            return
        with closing(http.client.HTTPConnection("127.0.0.1", self.to_port, timeout=30)) as server:
            server.request(phone.command, phone.path, body, dict(phone.headers))
            reply = server.getresponse()
            body = reply.read()
        if fate == "lose" or self.closing.wait(self.delay):
            return
        phone.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("transfer-encoding", "connection"):
                phone.send_header(name, value)
        phone.end_headers()
        phone.wfile.write(body)

    def go_down(self):
        self.fate = lambda method: "drop"

    def come_back(self):
        self.delay, self.fate = 0, lambda method: "pass"

    def spoil_next_taps(self, *fates):
        left = list(fates)
        self.fate = lambda method: left.pop(0) if left and method == "POST" else "pass"

    def close(self):
        self.closing.set()
        self.relay_server.shutdown()
        self.relay_server.server_close()
