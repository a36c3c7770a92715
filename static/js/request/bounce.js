// The second half of a double tap lands on whatever the first put under the finger: a number on
// the sheet that just opened, or Undo on the next page. It is ignored, except on the keys that are
// meant to be tapped again and again.
import { kept } from "./dom.js";

const DOUBLE_TAP_MS = 330;
const FINGER_PX = 24;
const REPEATING = ".keys button, #run .ranks button, #pad .ranks button";

const lastTap = kept("last-tap", {}); // Kept, because the first tap may have loaded this page.
let lastControl;
let isTouch = false;

document.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);

function check(event) {
  const control = event.target.closest?.("a, button, .button");
  if (!control || !event.detail || event.target.matches("input")) return;
  const { at, x, y } = lastTap.get();
  const since = Date.now() - at;
  // A mouse counts its own double clicks, but not every phone counts double taps.
  const isQuick = isTouch ? since >= 0 && since < DOUBLE_TAP_MS : event.detail > 1;
  const isBounce = isQuick && Math.hypot(event.clientX - x, event.clientY - y) < FINGER_PX;
  if (isBounce && !(control === lastControl && control.matches(REPEATING))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastControl = control;
    lastTap.set({ at: Date.now(), x: event.clientX, y: event.clientY });
  }
}
document.addEventListener("click", check, true);
