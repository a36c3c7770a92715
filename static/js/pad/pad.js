// The card pads. Taps fill the slots here, and the server is asked once they are full. Only the server
// reads typed text, so a tap that follows typing is sent to it at once.
import { make, on } from "../request/dom.js";
import { all, queryOf } from "../request/elements.js";
import { replaceAddress } from "../table/navigation.js";

const SUITS = 4;

/** @param {Element | null | undefined} slot */
const cardIn = (slot) => slot?.firstElementChild?.getAttribute("data-card") ?? "";
/** @param {HTMLFormElement} pad @param {string} name */
const boxOf = (pad, name) => /** @type {HTMLInputElement | null} */ (pad.querySelector(`input[name=${name}]`));
/** @param {HTMLElement} control */
const formOf = (control) => /** @type {HTMLFormElement} */ (control.closest("form"));
/** @param {HTMLFormElement} pad */
const missing = (pad) => Number(pad.dataset.size) - all(".slot", pad).filter(cardIn).length;
/** @param {HTMLFormElement} pad */
const isTypedIn = (pad) => [...pad.querySelectorAll("input")].some((box) => box.type === "text" && box.value !== box.defaultValue);

/** @param {HTMLFormElement} pad @param {string} name @param {Element[]} slots */
function write(pad, name, slots) {
  const box = boxOf(pad, name);
  if (box) box.value = box.defaultValue = slots.map(cardIn).filter(Boolean).join(" ");
}

/** @param {HTMLElement} slot @param {HTMLButtonElement | null} key */
function fill(slot, key) {
  slot.replaceChildren();
  slot.classList.remove("doubted");
  slot.setAttribute("aria-label", key ? `Remove the ${key.getAttribute("aria-label")}` : `Empty: ${slot.dataset.label}`);
  if (!key) return;
  const face = make("span", { className: key.className }, ...key.cloneNode(true).childNodes);
  face.dataset.card = key.value;
  slot.append(face);
  slot.parentElement?.querySelector(".mark:not(.on)")?.setAttribute("value", key.value);
}

/** @param {HTMLFormElement} pad */
function changed(pad) {
  const chosen = all(".slot", pad).map(cardIn);
  for (const key of all(".suit .card", pad)) key.setAttribute("aria-pressed", String(chosen.includes(key.getAttribute("value") ?? "")));
  write(pad, "hand", all(".slot.held", pad));
  write(pad, "starter", all(".slot.starter", pad));
  write(pad, "unsure", all(".slot.doubted", pad));
  for (const each of all(".chosen, .lit, .unlit", pad)) each.classList.remove("chosen", "lit", "unlit");
  // A message about the old cards is hidden but keeps its space, so that no key moves under a finger.
  for (const said of all("[data-refusal], .prompt", pad)) said.style.visibility = "hidden";
  for (const asked of all(".doubt, .queried", pad)) asked.hidden = true;
  pad.querySelector(".suits")?.replaceChildren();
  if (pad.querySelector(".slot.starter:empty")) pad.querySelector(".known")?.removeAttribute("hidden");
  document.getElementById("result")?.replaceChildren();
  pad.classList.remove("done");
  pad.classList.toggle("one-short", missing(pad) === 1);
  pad.dispatchEvent(new CustomEvent("htmx:abort", { bubbles: true }));
  // The address follows each tap, so that a reload keeps the cards.
  replaceAddress(`${pad.getAttribute("action")}?${queryOf(pad)}`);
  if (missing(pad) <= 0) pad.requestSubmit();
}

/** @param {HTMLFormElement} pad @param {string} card Takes it out of text that has not been read yet. */
function askToRemove(pad, card) {
  const field = make("input", { type: "hidden", name: "fix", value: `${card}=` });
  pad.append(field);
  pad.requestSubmit();
}

on("click", "#pad .deck .card[type=button]", (/** @type {HTMLButtonElement} */ key) => {
  const pad = formOf(key);
  const [slots, hand] = [all(".slot", pad), boxOf(pad, "hand")];
  const same = slots.filter((slot) => cardIn(slot) === key.value);
  const isBare = key.matches(".bare");
  if (hand && isTypedIn(pad)) {
    if (same.length && !isBare) return askToRemove(pad, key.value);
    hand.value = `${hand.value} ${key.value}`;
    return pad.requestSubmit();
  }
  const free = all(".slot.chosen", pad)[0] ?? slots.find((slot) => !cardIn(slot));
  if (same.length && !isBare) fill(same[0], null);
  else if (free && same.length < SUITS) fill(free, key);
  changed(pad);
});

// A full slot gives its card back. Either way it takes the next card, so the starter can come first.
on("click", "#pad .slot[type=button]", (slot) => {
  const pad = formOf(slot);
  if (isTypedIn(pad)) return cardIn(slot) ? askToRemove(pad, cardIn(slot)) : pad.requestSubmit();
  fill(slot, null);
  changed(pad);
  slot.classList.add("chosen");
});

on("change", "#pad [type=radio]", (control) => {
  const pad = formOf(control);
  if (pad.matches(".done") || missing(pad) <= 0) pad.requestSubmit();
});

/** A touch screen hides the boxes until they are wanted. @param {HTMLInputElement | null} box */
function typeIn(box) {
  box?.form?.classList.add("typing");
  box?.focus();
  if (box?.value) box.value = `${box.value.trimEnd()} `;
}
on("click", "[data-types]", (link) => typeIn(boxOf(formOf(link), "hand")));

// With a keyboard, start typing anywhere.
document.addEventListener("keydown", (event) => {
  const box = document.querySelector("#pad:not(.done) [name=hand], #run [name=play]");
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=radio])");
  if (!(box instanceof HTMLInputElement) || isTyping || event.ctrlKey || event.metaKey || !/^\w$/.test(event.key)) return;
  typeIn(box);
});

on("click", "#run :is(.ranks, .endings) button", (/** @type {HTMLButtonElement} */ key) => {
  const box = boxOf(formOf(key), "play");
  if (!box) return;
  // What was typed stays as it is, since its marks may tell a card from a score. Take back removes a word or a bracket.
  box.value = (key.value ? `${box.value.trimEnd()} ${key.value}` : box.value.replace(/[\s,-]*(\([^(]*\)|[^\s,-]+)[\s,-]*$/, "")).trimStart();
  formOf(key).requestSubmit();
});
on("change", "#run [type=radio]", (control) => formOf(control).requestSubmit());

// Until the server has answered, Peg and Reveal would still hold the cards as they were.
on("submit", "#run, #pad", () => {
  for (const button of all("#result form button")) button.setAttribute("disabled", "");
});
