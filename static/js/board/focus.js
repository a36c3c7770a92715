// A tap often takes away the control that it was made on. The keyboard's focus would then fall back to the
// top of the page, so it is moved to the next step instead.
import { all } from "../request/elements.js";

/** In order of preference. */
const NEXT_STEPS = ["#rematch button", "#due", "#strip :is(button, a)", "#live .answers .button", "#footer .next"];

/** The control that last had the focus. @type {EventTarget | null} */
let focused = null;
/** There was no sure next step, so the focus moves on if the server's reply brings one. */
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
  // With no next step the focus rests on the screen itself, where one key too many presses nothing.
  const next = sheet ?? [...NEXT_STEPS, "#main"].flatMap((selector) => all(selector)).find(isUsable);
  next?.focus({ preventScroll: true });
  isStandIn = !sheet && Boolean(next?.matches("#main, #footer *, .is-blind *"));
}

// A sheet gives the focus back to the button that opened it, which may have gone since.
document.addEventListener("close", keepFocus, true);
