// The card pads. Cards are picked here, and the server is asked once they are all in.
import { make, on } from "./dom.js";

const cardIn = (slot) => slot?.firstElementChild?.dataset.card;
const slotsOf = (pad) => [...pad.querySelectorAll(".slot")];
const isFull = (pad) => slotsOf(pad).every(cardIn);

function fill(slot, key) {
  const name = key?.getAttribute("aria-label");
  slot.replaceChildren();
  slot.setAttribute("aria-label", key ? `Remove the ${name}` : `Empty: ${slot.dataset.label}`);
  if (!key) return;
  const face = make("span", { className: key.className }, ...key.cloneNode(true).childNodes);
  face.dataset.card = key.value;
  slot.append(face);
}

function changed(pad) {
  const chosen = slotsOf(pad).map(cardIn);
  for (const key of pad.querySelectorAll(".deck .card")) key.setAttribute("aria-pressed", chosen.includes(key.value));
  pad.elements.hand.value = [...pad.querySelectorAll(".slot.held")].map(cardIn).filter(Boolean).join(" ");
  if (pad.elements.starter) pad.elements.starter.value = cardIn(pad.querySelector(".slot.starter")) ?? "";
  pad.querySelector(".chosen")?.classList.remove("chosen");
  pad.querySelector("[data-refusal]")?.remove();
  for (const card of pad.querySelectorAll(".lit, .unlit")) card.classList.remove("lit", "unlit");
  document.getElementById("result")?.replaceChildren();
  pad.classList.remove("done");
  htmx.trigger(pad, "htmx:abort");
  if (isFull(pad)) pad.requestSubmit();
}

on("click", "#pad .deck .card", (key) => {
  const slots = slotsOf(key.form);
  const holding = slots.find((slot) => cardIn(slot) === key.value);
  const free = key.form.querySelector(".slot.chosen") ?? slots.find((slot) => !cardIn(slot));
  if (holding) fill(holding, null);
  else if (free) fill(free, key);
  changed(key.form);
});

// A full slot gives its card back. Either way it takes the next card, so the starter can come first.
on("click", "#pad .slot", (slot) => {
  fill(slot, null);
  changed(slot.form);
  slot.classList.add("chosen");
});

on("change", "#pad :is([type=radio], select)", ({ form }) => {
  if (form.classList.contains("done") || isFull(form)) form.requestSubmit();
});

// With a keyboard, start typing anywhere.
document.addEventListener("keydown", (event) => {
  const box = document.querySelector("#pad:not(.done) [name=hand], #run [name=play]");
  const isTyping = event.target.matches("input:not([type=radio]), select") || event.ctrlKey || event.metaKey;
  if (!box || isTyping || !/^\w$/.test(event.key)) return;
  box.focus();
  if (box.value) box.value = `${box.value.trimEnd()} `;
});

on("click", "#run .ranks button", (key) => {
  const box = key.form.elements.play;
  const laid = box.value.split(/[\s,]+/).filter(Boolean);
  box.value = (key.value ? [...laid, key.value] : laid.slice(0, -1)).join(" ");
  key.form.requestSubmit();
});
// Until the server has answered, the Reveal button would still hold the cards as they were.
on("submit", "#run, #pad", () => document.querySelector("#result form .big")?.setAttribute("disabled", ""));
on("change", "#run :is([type=radio], [type=checkbox], select)", ({ form }) => form.requestSubmit());
