"""The app in a process of its own, as a user runs it, and a plain client for it."""

import http.client
import json
import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

APP = [sys.executable, str(Path(__file__).resolve().parent.parent / "app.py")]


class Server:
    def __init__(self, data_dir, *flags, port=0, command=APP, **options):
        self.data_dir = data_dir
        arguments = [*command, "--port", str(port), "--data-dir", str(data_dir), *flags]
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8", **options)
        self.said = ""
        for line in self.process.stdout:
            self.said += line
            if "Ctrl+C" in line:
                break
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.said)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stall(self, sent=100):
        """Begins an upload, and sends no more."""
        stalled = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        stalled.sendall(
            b"POST /photos HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n" + b"x" * sent
        )
        return stalled

    def connect(self, **headers):
        return Connection(self.port, headers)


class Connection:
    """One kept-alive connection with its own cookie, like one phone."""

    def __init__(self, port, headers):
        self.http = http.client.HTTPConnection("127.0.0.1", port, timeout=300)
        self.headers, self.cookies = headers, {}

    def send(self, method, path, body=None, headers=None):
        self.http.request(method, path, body, self.headers | (headers or {}))
        response = self.http.getresponse()
        response.body = response.read()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.update([cookie.split(";")[0].split("=")])
            self.headers["Cookie"] = "; ".join(
                f"{name}={value}" for name, value in self.cookies.items() if value
            )
        return response

    def get(self, path, headers=None):
        return self.send("GET", path, headers=headers)

    def post(self, path, headers=None, **fields):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, urlencode(fields, doseq=True), form | (headers or {}))

    def upload(self, data, path="/photos", field="photo"):
        head = f'--edge\r\nContent-Disposition: form-data; name="{field}"; filename="upload"\r\n\r\n'.encode()
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self.send("POST", path, head + data + b"\r\n--edge--\r\n", kind)

    def load(self, download):
        return self.upload(download, "/data/games", "file")

    def start_game(self, **rules):
        return self.post("/games", **{"name": ["Ann", "Bob"]} | rules).getheader("Location")

    def record(self, game):
        return json.loads(self.get(f"{game}.json").body)
