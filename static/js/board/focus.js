// A tap often takes away the control that it was made on. The keyboard's focus would then fall back to the
// top of the page, so it is moved to the next step instead.
import { all } from "../request/elements.js";

/** In order of preference. */
const NEXT_STEPS = ["#rematch button", "#due", "#strip :is(button, a)", "#live .notice .button", "#footer .next", "#footer a"];

/** The control that last had the focus. @type {EventTarget | null} */
let focused = null;
/** The focus was put on a fallback control, and moves on if the server's reply brings a better one. */
let isStandIn = false;

document.addEventListener("focusin", (event) => {
  [focused, isStandIn] = [event.target, false];
});

/** @param {Element} element */
const isUsable = (element) =>
  element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible" && !element.matches(":disabled");

export function keepFocus() {
  const active = document.activeElement;
  if (!focused || (!isStandIn && active && active !== document.body && isUsable(active))) return;
  const sheet = all("dialog[open]").at(-1);
  const next = sheet ?? NEXT_STEPS.flatMap((selector) => all(selector)).find(isUsable);
  next?.focus({ preventScroll: true });
  isStandIn = !sheet && Boolean(next?.closest("#footer, .is-blind"));
}

// A sheet gives the focus back to the button that opened it, which may have gone since.
document.addEventListener("close", keepFocus, true);
