"""The same source gives the same site, wherever it is built."""

import hashlib
import os
import shutil
import sys
import time
from pathlib import Path

from cribbage_assist.web import files_in
from tests.browser.host import build_site
from tests.browser.phone import lacking

ROOT = Path(__file__).resolve().parents[2]
# An engine without WasmGC refuses any module that uses it, and Pyodide has one such module.
NO_WASM_GC = """WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    if (!new TextDecoder().decode(bytes).includes("trampoline_call")) return new Module(bytes);
    self.hasRefused = true;
    throw new WebAssembly.CompileError();
  },
});
"""


def digests(site):
    return {path.relative_to(site): hashlib.sha256(path.read_bytes()).hexdigest() for path in files_in(site)}


def test_another_build_under_node_22_starts_without_wasm_gc_and_is_the_same_to_the_byte(
    site, host, handsets, tmp_path, monkeypatch
):
    if "NODE_22" not in os.environ:
        lacking("set NODE_22 to the path of Node 22's `node`")
    source = tmp_path / "another folder"
    for folder in ("cribbage_assist", "templates", "static"):
        shutil.copytree(ROOT / folder, source / folder, copy_function=shutil.copy)
    shutil.copy(ROOT / "app.py", source)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("PATH", str(Path(os.environ["NODE_22"]).parent), prepend=os.pathsep)
        elsewhere.setenv("TZ", "Pacific/Auckland")
        elsewhere.setenv("LC_ALL", "fr_FR.UTF-8")
        host.site = build_site(source / "site", [sys.executable, str(source / "app.py")])
    built = digests(host.site)

    worker = host.site / "worker.js"
    worker.write_text(worker.read_text(encoding="utf-8") + NO_WASM_GC, encoding="utf-8")
    phones = [handsets(), handsets()]
    for phone in phones:
        phone.open()
        phone.start()
        phone.peg(0, 2)
        phone.shows(2, 0)
        assert phone.context.service_workers[0].evaluate("self.hasRefused")
        # The build's stand-ins for the clock and for random bytes must not reach a phone.
        assert abs(phone.ask("data/games.json")["games"][0]["started"] - time.time()) < 600
    assert phones[0].game != phones[1].game
    assert built == digests(site)
