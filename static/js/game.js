// The live screens: turning forms into taps for the outbox, and the sheets around the board.
import { kept, on, toast, NO_SIGNAL } from "./dom.js";
import { changes, live, run, send, trouble, waiting } from "./outbox.js";
import { paint, undoable } from "./paint.js";
import { fieldsOf } from "./taps.js";

const byId = (id) => document.getElementById(id);

// After a refusal this page stands at the form's address, where a reload would send the form again.
if (location.pathname !== live().dataset.poll) history.replaceState(null, "", live().dataset.poll);
on("click", "#outbox > .refusal", (sentence) => sentence.remove());

function tapFrom(form, key) {
  const fields = fieldsOf(form, key);
  const { queue: label, side, points = 0 } = form.dataset;
  const tap = { url: form.getAttribute("action"), fields, label, side, points: Number(points) };
  if ("points" in fields) {
    return { ...tap, label: `${byId(`side-${fields.side}`).dataset.name} +${fields.points}`, side: fields.side, points: Number(fields.points) };
  }
  if (form.id !== "undo") return { ...tap, label: label || key.textContent };
  const last = undoable();
  if (!last) return { ...tap, isUndo: true };
  return { ...tap, isUndo: true, fields: { of: last.id }, side: last.side, points: -last.points };
}

/** The one interruption: pegging out while someone who counts earlier could get there first. */
function sendInOrder(tap) {
  const panel = byId(`side-${tap.side}`);
  const wins = tap.points > 0 && panel && Number(panel.querySelector(".score").textContent) + tap.points >= live().dataset.target;
  const unsent = waiting.get();
  const shown = unsent.findIndex(({ url }) => url.endsWith("/show"));
  const isShow = shown >= 0 || "inShow" in live().dataset;
  const otherHasCounted = unsent.slice(shown + 1).some(({ side }) => side && side !== tap.side);
  if (!wins || !isShow || !panel.dataset.wait || otherHasCounted) return send(tap);
  const sheet = byId("order");
  byId("order-title").textContent = panel.dataset.wait;
  sheet.returnValue = "";
  sheet.onclose = () => sheet.returnValue === "peg" && send(tap);
  sheet.showModal();
}

on("submit", "form[data-queue]", (form, event) => {
  event.preventDefault();
  if (form.id === "pass") form.elements.step.value = byId("step").dataset.step;
  form.closest("dialog")?.close();
  document.querySelector("#outbox > .refusal")?.remove();
  const tap = tapFrom(form, event.submitter);
  // Three quick taps on a key are three pegs. Anything else tapped twice was meant once.
  const last = waiting.get().at(-1);
  const isRepeat = last?.url === tap.url && JSON.stringify(last.fields) === JSON.stringify(tap.fields);
  if ("points" in tap.fields || !isRepeat) sendInOrder(tap);
});

on("click", "[data-more]", (opener, event) => {
  event.preventDefault();
  const { more: side, step = "", kind = "", title } = opener.dataset;
  const sheet = byId("more");
  const cards = sheet.querySelector(".by-cards a");
  byId("more-title").textContent = title ?? `Peg for ${byId(`name-${side}`).textContent}`;
  for (const field of sheet.querySelectorAll("[name=side]")) field.value = side;
  sheet.querySelector("[name=step]").value = step;
  sheet.querySelector("[name=kind]").value = kind;
  cards.search = `?side=${side}`;
  sheet.querySelector("[name=next]").value = cards.pathname + cards.search;
  sheet.className = `sheet side-${side}`;
  sheet.showModal();
});

// Another screen would not know of the taps still waiting, so a link waits for them.
let leavingFor;
on("click", "a[href]:not([data-more], [data-opens], [data-close])", (link, event) => {
  if (trouble === "" && !navigator.serviceWorker?.controller) toast(NO_SIGNAL);
  else if (trouble === null && waiting.get().length) leavingFor = link.href;
  else return;
  event.preventDefault();
});

// When another phone starts the rematch, this one goes with it.
let hadRematch = document.querySelector("[data-follow]");

changes.addEventListener("change", () => {
  paint();
  if (trouble !== null) leavingFor = undefined;
  if (waiting.get().length) return;
  if (leavingFor) location.assign(leavingFor);
  leavingFor = undefined;
  const rematch = document.querySelector("[data-follow]");
  if (rematch && !hadRematch) (rematch.querySelector("button") ?? rematch).click();
  hadRematch = rematch;
});

const seating = byId("seating");
if (seating) {
  // Kept by the players' names, so that it lasts through a match.
  const choice = kept("seating", {});
  const sides = live().querySelectorAll(".side").length;
  const seat = () => {
    const near = Number(seating.elements.near.value);
    for (let side = 0; side < sides; side++) {
      const place = (side - near - 1 + sides) % sides;
      const isFar = place < Math.floor(sides / 2);
      document.body.style.setProperty(`--order-${side}`, isFar ? place : 10 + place);
      document.body.style.setProperty(`--turn-${side}`, isFar && seating.elements.turned.checked ? "180deg" : "0deg");
    }
  };
  const { players, near, turned } = choice.get();
  if (players === document.title) [seating.elements.near.value, seating.elements.turned.checked] = [near, turned];
  seat();
  seating.onchange = () => {
    choice.set({ players: document.title, near: seating.elements.near.value, turned: seating.elements.turned.checked });
    seat();
  };
}

run();
