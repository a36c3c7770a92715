"""A phone whose browser keeps its storage from one start to the next, for the pocket edition."""

import json
import os
import signal
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.phone import Phone, launch_options


class Handset(Phone):
    def __init__(self, playwright, profile, root, launch=None, **options):
        """`launch` says which browser to start, and how. By default it is the whole of Chromium."""
        self.playwright, self.profile, self.root, self.options = playwright, profile, root, options
        self.faults, self.taps, self.launch = [], 0, launch or launch_options()
        self.open_browser()

    def open_browser(self):
        self.context = self.playwright.chromium.launch_persistent_context(
            self.profile,
            base_url=self.root,
            has_touch=True,
            **self.launch,
            **{"viewport": {"width": 390, "height": 844}} | self.options,
        )
        self.look_at(self.context.pages[0])

    def another_tab(self):
        tab = object.__new__(Handset)
        tab.__dict__.update(self.__dict__)
        tab.look_at(self.context.new_page())
        return tab

    def open(self, url="./", selector="#main"):
        """Waits out the installer, or the page that is shown while the app starts."""
        self.page.goto(url, wait_until="commit")
        self.page.wait_for_selector(selector, timeout=60_000)
        self.page.wait_for_load_state()

    def command(self, name, **arguments):
        return self.context.new_cdp_session(self.page).send(name, arguments)

    def look_for_update(self):
        """Home also asks for a check, and the browser joins this one to that if it is still under way. That
        one may have begun while the host was away, so this asks again until the later release is found."""
        self.until(
            """async () => {
              const registration = await navigator.serviceWorker.ready;
              await registration.update().catch(() => {});
              return Boolean(registration.installing ?? registration.waiting);
            }"""
        )

    def stop_worker(self):
        session = self.context.new_cdp_session(self.page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()

    def processes(self):
        return self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]

    def kill_browser(self):
        """With no chance to save anything. Only this browser's own processes are ended."""
        for process in self.processes():
            with suppress(ProcessLookupError):
                os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
        with suppress(Exception):
            self.context.close()

    def limit_storage(self, **quota):
        """With no `quotaSize`, the limit is lifted. It lasts as long as the session that set it."""
        self.quota = getattr(self, "quota", None) or self.context.new_cdp_session(self.page)
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(self.root))
        self.quota.send("Storage.overrideQuotaForOrigin", {"origin": origin, **quota})

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    def load(self, games):
        self.open("data")
        file = {"name": "games.json", "mimeType": "application/json", "buffer": games}
        self.page.set_input_files("input[name=file]", file)
        self.touch('button:text-is("Load")')

    def ask(self, path):
        return json.loads(
            self.page.evaluate("(url) => fetch(url).then((reply) => reply.text())", self.root + path)
        )
