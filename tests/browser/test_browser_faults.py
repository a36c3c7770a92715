"""Faults that phones' browsers document or are reported to have, each imitated in Chromium."""

import re
import shutil

import pytest

from cribbage_assist.web import ASSETS
from tests.browser.reading import Reader
from tests.browser.test_pocket_reader import woken

SILENT_DISK = "indexedDB.open = () => ({})"
NO_SUBMITTER = "window.FormData = class extends FormData { constructor(form) { super(form) } }"
# The modules are known by a name that each holds.
WATCH_WASM_GC = """
for (const [name, value] of Object.entries(DEVICE)) Object.defineProperty(navigator, name, { value });
self.gcModules = 0;
const textOf = (bytes) => new TextDecoder().decode(bytes.slice(0, 9999));
const note = (bytes) => /trampoline_call|Jsv_GetError_import/.test(textOf(bytes)) && gcModules++;
const { compile } = WebAssembly;
WebAssembly.compile = (bytes) => (note(bytes), compile(bytes));
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Module, [bytes]) => (note(bytes), new Module(bytes)),
});
"""


def own_copy(host, tmp_path):
    """Gives the host a site that the test may change, and returns the folder of its worker's scripts."""
    host.site = shutil.copytree(host.site, tmp_path / "copy")
    return next(host.site.glob("pocket/*/main.js")).parent


@pytest.mark.parametrize(
    ("device", "modules"),
    [('{userAgent: "iPhone"}', 0), ('{platform: "MacIntel"}', 0), ("{}", 2)],
    ids=["iPhone", "iPad", "Android"],
)
def test_neither_worker_runs_a_wasm_gc_module_on_ios(handsets, host, tmp_path, device, modules):
    watch, lock = WATCH_WASM_GC.replace("DEVICE", device), own_copy(host, tmp_path) / "lock.js"
    lock.write_text(watch + lock.read_text(encoding="utf-8"), encoding="utf-8")
    phone = handsets()
    phone.open()
    reader = Reader(phone.page)
    assert phone.page.evaluate("reader.fetchReader()")
    reader.prefix("lock.js", watch)
    workers = phone.context.service_workers[0], woken(phone)[1]
    assert [worker.evaluate("gcModules") for worker in workers] == [modules, modules]


def test_a_disk_that_never_answers_holds_up_no_tap_or_link_and_keeps_what_it_had(linked):
    phone = linked()
    game = phone.start()
    phone.cut_off()
    phone.peg(0, 4)
    phone.sees("1 tap is kept")
    phone.page.add_init_script(SILENT_DISK)
    phone.page.goto(game)
    phone.peg(1, 2)
    phone.shows(0, 2)
    phone.link.go_down()
    phone.peg(1, 1)
    phone.sees("1 tap is waiting")
    phone.link.come_back()
    phone.press("Menu", "Peg card by card")
    phone.page.wait_for_selector("#cards")
    phone.page.evaluate("delete indexedDB.open")
    phone.press("Back to the board")
    phone.shows(4, 3)
    assert len(phone.record()["pegs"]) == 3


@pytest.mark.parametrize(
    "silence",
    [
        "IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) })",
        "Object.defineProperty(IDBTransaction.prototype, 'oncomplete', { set() {} })",
    ],
    ids=["nothing is written", "the write is never acknowledged"],
)
def test_in_the_pocket_edition_a_silent_disk_is_told_of_and_the_peg_counts_once(handset, silence):
    handset.start()
    handset.peg(0, 2)
    handset.shows(2, 0)
    handset.context.service_workers[0].evaluate(f"() => {{ indexedDB.open = () => ({{}}); {silence} }}")
    handset.peg(1, 3)
    handset.sees("would not open or save your games")
    handset.stop_worker()
    handset.shows(2, 3)
    assert len(handset.record()["pegs"]) == 2


def test_a_waiting_tap_is_called_kept_once_the_disk_answers_again(linked):
    phone = linked()
    phone.start()
    phone.page.evaluate(f"() => {{ {SILENT_DISK} }}")
    phone.link.go_down()
    phone.peg(0, 4)
    phone.sees("1 tap is waiting")
    phone.page.evaluate("delete indexedDB.open")
    phone.sees("1 tap is kept")


def test_keys_work_where_form_data_ignores_the_key(phone):
    phone.page.add_init_script(NO_SUBMITTER)
    phone.start()
    phone.press("Menu", "Peg card by card")
    phone.lay("7 8")
    phone.press("Back to the board")
    phone.peg(1, 3)
    phone.count(1, "hand", 8)
    phone.shows(2, 11)


def without_lh(route):
    reply = route.fetch(url=re.sub(r"//[\w.]+", "//127.0.0.1", route.request.url, count=1))
    route.fulfill(response=reply, body=reply.text().replace("1lh", "1unknown"))


@pytest.mark.parametrize("host", [{}], indirect=True)
def test_both_editions_name_the_same_oldest_browsers_to_one_that_is_older(phone, host):
    sentence = "needs Safari 16.4, Chrome 111 or Firefox 147"
    phone.page.goto("/")
    assert not phone.page.is_visible("#too-old")
    phone.page.route(re.compile("base.css|/club/crib/$"), without_lh)
    phone.page.goto("/")
    said = phone.page.locator("#too-old:visible").evaluate("(p) => getComputedStyle(p, '::before').content")
    assert sentence in said
    phone.page.goto(host.url)
    phone.sees(sentence)
    assert [path for path in host.asked if "pocket" in path] == []


def test_no_underline_has_a_style_or_a_thickness_in_its_shorthand():
    """Safari drops such a rule altogether before 26.2."""
    styles = "".join(path.read_text(encoding="utf-8") for path in (ASSETS / "static/css").glob("*.css"))
    assert set(re.findall(r"text-decoration: ([^;]+)", styles)) == {"none", "underline", "line-through"}


@pytest.mark.parametrize("stalled", ["snapshot", "files.js", "pyodide.asm.js"])
def test_a_first_visit_that_goes_silent_says_so_and_try_again_stays_on_the_page(handsets, host, stalled):
    host.stalled = [stalled]
    phone = handsets()
    phone.page.clock.install()
    phone.open(selector="#opening")
    phone.sees("The photo reader comes afterwards")
    assert host.has_stalled.wait(60)
    # The other files may still be arriving, and the wait begins again with each piece.
    for _ in range(100):
        phone.page.clock.fast_forward(29_000)
        phone.page.wait_for_timeout(100)
        if phone.page.is_visible("button"):
            break
    phone.sees("Check the signal")
    host.go_away()
    phone.page.evaluate("window.isSamePage = true")
    phone.press("Try again")
    phone.sees("Check the signal")
    assert phone.page.evaluate("window.isSamePage")
    host.come_back()
    phone.press("Try again")
    phone.page.wait_for_selector("#main", timeout=60_000)


def test_an_update_that_goes_silent_is_given_up_and_told_of(handset, host, tmp_path):
    release = own_copy(host, tmp_path) / "release.js"
    listed = release.read_text(encoding="utf-8")
    release.write_text(re.sub(r'(snapshot.bin".*?"digest": ")\w', r"\1x", listed, count=1), encoding="utf-8")
    host.stalled = ["snapshot"]
    worker = host.site / "worker.js"
    worker.write_text(worker.read_text(encoding="utf-8") + "// A later release.", encoding="utf-8")
    host.come_back()
    handset.look_for_update()
    handset.page.get_by_text("An update could not be fetched").wait_for(timeout=30_000)
    handset.start()
    handset.peg(0, 2)
    handset.shows(2, 0)


def test_the_app_does_not_say_that_it_needs_no_signal_until_the_reader_has_come(handsets, host):
    host.withheld = ["opencv.wasm"]
    phone = handsets()
    phone.open("on-this-phone")
    phone.sees("The photo reader is still to come")
    assert not phone.page.get_by_text("needs no signal").is_visible()
    host.withheld = []
    phone.open("on-this-phone")
    phone.sees("The whole app is on this phone")
    assert not phone.page.get_by_text("still to come").is_visible()
