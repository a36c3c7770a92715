"""A static host on loopback that behaves like GitHub Pages, and the pocket edition to put on it."""

import shutil
import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from tests.server import APP

CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"


def build_site(folder, command=APP):
    subprocess.run([*command, "pocket", str(folder)], check=True, stdout=subprocess.DEVNULL)
    return folder


def certify(folder):
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)


class Host:
    """Serves `site` under `path`. It is HTTPS if given a folder to keep a certificate in."""

    def __init__(self, site, path="/club/crib/", keys=None):
        self.site, self.path, self.asked, self.withheld = site, quote(path), [], ()
        # A request for a `stalled` file gets no answer until the host goes away.
        self.stalled, self.has_stalled = (), threading.Event()
        self.tls = None
        if keys and shutil.which("openssl"):
            certify(keys)
            self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self.tls.load_cert_chain(keys / "fullchain.pem", keys / "privkey.pem")
        self.port, self.server = 0, None
        self.come_back()
        self.url = f"{'https://pages.example' if self.tls else 'http://localhost'}:{self.port}{self.path}"

    def come_back(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), _Files)
        self.server.host, self.port = self, self.server.server_port
        self.server.is_gone = threading.Event()
        self.server.handle_error = lambda *_: None
        if self.tls:
            self.server.socket = self.tls.wrap_socket(
                self.server.socket, server_side=True, do_handshake_on_connect=False
            )
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def go_away(self):
        if self.server:
            self.stalled = ()
            self.server.is_gone.set()
            self.server.shutdown()
            self.server.server_close()
            self.server = None


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        host = self.server.host
        host.asked.append(path)
        if any(name in path for name in host.stalled):
            host.has_stalled.set()
            self.server.is_gone.wait(120)
            raise ConnectionAbortedError
        self.directory = str(host.site)
        is_there = path.startswith(host.path) and not any(name in path for name in host.withheld)
        return super().translate_path(path.removeprefix(host.path) if is_there else "nothing")

    def send_error(self, code, *_):
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        with suppress(OSError):
            self.wfile.write((self.server.host.site / "404.html").read_bytes())

    def log_message(self, *_):
        pass
