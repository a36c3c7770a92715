// Draw the taps that are still on their way over the last board that the server sent.
import { movePegs } from "./board.js";
import { make, on } from "./dom.js";
import { live, refused, trouble, waiting } from "./outbox.js";

const dismissed = new Set();

/** The latest waiting tap that no waiting undo has taken back. */
export function undoable() {
  const taps = waiting.get();
  return taps.findLast((tap) => !tap.isUndo && !taps.some((other) => other.fields.of === tap.id));
}

function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function paintSide(panel, taps) {
  const target = Number(live().dataset.target);
  const own = taps.filter((tap) => tap.side === panel.dataset.side);
  let [score, back] = [panel.dataset.score, panel.dataset.back].map(Number);
  for (const { points } of own.filter((tap) => tap.points)) {
    const moved = Math.max(0, Math.min(target, score + points));
    [back, score] = [Math.min(score, moved), moved];
  }
  panel.classList.toggle("unsent", own.length > 0);
  write(panel.querySelector(".score"), score);
  write(panel.querySelector(".last"), score > back ? `+${score - back}` : "");
  write(panel.querySelector(".to-go"), `${target - score} to go`);
  movePegs(panel.dataset.side, score, back);
}

function paintUndo(form, taps) {
  const label = undoable()?.label ?? (taps.length ? "" : form.dataset.label);
  write(form.querySelector("bdi"), label);
  form.querySelector("button").disabled = !label;
}

let said = JSON.stringify(["", []]);

function paintNotices(taps) {
  const count = taps.length === 1 ? "1 tap is" : `${taps.length} taps are`;
  const held = taps.length ? ` ${count} kept on this phone, to be sent when it can.` : "";
  const status = trouble === null ? "" : (trouble || "No signal.") + held;
  const refusals = refused.get();
  const outbox = document.getElementById("outbox");
  const now = JSON.stringify([status, refusals]);
  if (now === said) return;
  said = now;
  const notice = (kind, role, ...inside) => make("div", { className: `notice ${kind}`, role }, ...inside);
  const clear = () => (refused.set([]), paint());
  outbox.replaceChildren();
  if (refusals.length) {
    const list = make("div", { className: "sentences", tabIndex: 0 }, ...refusals.map((each) => make("p", {}, each)));
    outbox.append(notice("refused", "alert", list, make("button", { className: "button", onclick: clear }, "OK")));
  }
  if (status) outbox.append(notice("offline", "status", make("p", {}, status)));
}

export function paint() {
  const taps = waiting.get();
  for (const panel of live().querySelectorAll(".side")) paintSide(panel, taps);
  for (const key of live().querySelectorAll("#cards .card")) {
    key.classList.toggle("unsent", taps.some((tap) => tap.fields.card === key.value));
  }
  for (const notice of live().querySelectorAll("[data-notice]")) notice.hidden = dismissed.has(notice.dataset.notice);
  const undo = document.getElementById("undo");
  if (undo) paintUndo(undo, taps);
  paintNotices(taps);
}

on("click", "[data-dismiss]", (button) => {
  dismissed.add(button.closest("[data-notice]").dataset.notice);
  paint();
});
