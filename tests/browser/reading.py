"""Drives static/js/photos/reader.js from a page of the pocket edition."""

from tempfile import NamedTemporaryFile

from cribbage_assist.readings.deck import StoredDeck
from cribbage_assist.readings.messages import Hints, PhotoReading

NO_HINTS = Hints(StoredDeck().to_bytes(), None, frozenset())
_LOAD = """async () => {
  const scripts = document.querySelector("script[src*='/js/page.js']").src;
  window.reader = await import(new URL("photos/reader.js", scripts));
  window.pictures = await import(new URL("pad/pictures.js", scripts));
  window.picked = Object.assign(document.createElement("input"), { type: "file" });
  return picked;
}"""
# Draws the picked photo as the app does, and gives the time that it took.
_DRAW = """async () => {
  const began = performance.now();
  const picture = await createImageBitmap(picked.files[0]);
  if (window.canvas) canvas.width = canvas.height = 0;
  window.canvas = pictures.drawn(picture, [0, 0, picture.width, picture.height], 1600);
  picture.close();
  return performance.now() - began;
}"""
_BEGIN = """(hints) => {
  const began = performance.now();
  window.shares = [];
  window.outcome = reader.read(canvas, hints, (share) => shares.push(share)).then(
    (reading) => ({ reading, ms: performance.now() - began }),
    (error) => ({ sentence: error.message }),
  );
}"""
_PREFIX = """async ([name, prefix]) => {
  const cache = await caches.open((await caches.keys())[0]);
  const request = (await cache.keys()).find(({ url }) => url.includes(`reader/${name}`));
  const kept = await cache.match(request);
  await cache.put(request, new Response(prefix + (await kept.text()), kept));
}"""


class Reader:
    """`ms` is how long the last photo took to decode and read."""

    def __init__(self, page):
        self.page, self.ms = page, 0
        self.picked = page.evaluate_handle(_LOAD).as_element()

    def prefix(self, name, script):
        """Puts a script in front of one of the reader's kept files, for the next worker that starts."""
        self.page.evaluate(_PREFIX, [name, script])

    def draw(self, photo):
        with (
            NamedTemporaryFile() as file
        ):  # Bytes that came through a script would leave garbage in the page.
            file.write(photo)
            file.flush()
            self.picked.set_input_files(file.name)
            self.ms = self.page.evaluate(_DRAW)

    def begin(self, hints=NO_HINTS):
        self.page.evaluate(_BEGIN, hints.to_json())

    def outcome(self):
        """The reading, or else the sentence with which it was refused."""
        outcome = self.page.evaluate("outcome")
        self.ms += outcome.get("ms", 0)
        return outcome.get("sentence") or PhotoReading.from_json(outcome["reading"])

    def read(self, photo, hints=NO_HINTS):
        self.draw(photo)
        self.begin(hints)
        return self.outcome()
