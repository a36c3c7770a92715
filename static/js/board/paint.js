// Draw the projection over the server's page. Nothing here is ever read back.
import { IS_ON_PHONE, make } from "../request/dom.js";
import { all, toggle, write } from "../request/elements.js";
import { isStale, live } from "../table/live.js";
import { movePegs } from "./pegs.js";
import { isKept } from "../table/waiting.js";

/**
 * @typedef {import("./projection.js").Projected} Projected
 * @typedef {import("./projection.js").Tap} Tap
 * @typedef {import("../table/outbox.js").Refusal} Refusal
 */

/** @param {Tap} tap */
function nameOf({ fields, label, kind, points }) {
  if (!kind) return fields.card ?? label;
  return label.endsWith(kind) ? `${label} +${points}` : `${label} (${kind})`;
}

/** @param {Projected} shown @param {boolean} isCutOff @param {boolean} isSilent */
export function paintBoard(shown, isCutOff, isSilent) {
  const isOver = shown.winner !== null;
  shown.sides.forEach((standing, side) => {
    const { score, back } = standing;
    for (const panel of all(`:is(.side, .scores p)[data-side="${side}"]`)) {
      panel.classList.toggle("unsent", shown.unsent.some((tap) => Number(tap.side ?? tap.undoes?.side ?? NaN) === side));
      write(".score", score, panel);
      write(".last", score > back ? `+${score - back}` : "", panel);
      write(".to-go", score < shown.target ? `${shown.target - score} to go` : "", panel);
      toggle(".keys .key", "disabled", isOver, panel);
    }
    movePegs(side, standing);
  });
  // An Undo brings the keys back at once, before the server has taken the win away.
  live()?.classList.toggle("won", isOver && all("#victory").length > 0);
  live()?.classList.toggle("is-over", isOver);
  live()?.classList.toggle("is-blind", shown.isBlind);
  live()?.classList.toggle("has-unsent", shown.standing.length > 0);
  write("#undo bdi, #count-undo bdi", shown.undo?.label ?? "");
  for (const button of all("#undo button, #count-undo")) button.setAttribute("aria-disabled", String(!shown.undo));

  // Only the server can score a card, so the count and the turn are hidden until it has.
  const isBehind = shown.unsent.length > 0 || isCutOff || isSilent || isStale();
  live()?.classList.toggle("is-behind", isBehind);
  const unscored = shown.standing.filter((tap) => tap.isPlay).map(nameOf).join(", ");
  write("#waiting-cards", unscored);
  // Without answers nobody could tell whose turn a card would be taken for, so the pad locks.
  live()?.classList.toggle("is-locked", isSilent);
  toggle("#cards, #go", "inert", isSilent);
  write("#unscored-cards", unscored && `${unscored} will be scored later.`);
  toggle("#go button", "disabled", !isBehind && all("#go")[0]?.dataset.canGo === "0");
}

/** @param {Projected | undefined} shown @param {{id: string}[]} waiting @param {string | null} trouble */
export function statusOf(shown, waiting, trouble) {
  const hasUnsentWin = shown && shown.winner !== null && waiting.length > 0 && !document.getElementById("victory");
  const win = hasUnsentWin ? `${shown.sides[shown.winner ?? 0].name}: ${shown.target}. The win is not sent yet.` : "";
  if (trouble === null) return win;
  const taps = waiting.length === 1 ? "1 tap is" : `${waiting.length} taps are`;
  const kept = waiting.length ? `${taps} ${waiting.every(isKept) ? "kept" : "waiting"} on this phone.` : "";
  // Only a service worker can bring a page back with no signal, and plain http has none.
  const reload = navigator.serviceWorker?.controller ? "" : "Do not reload.";
  return [win, trouble || (IS_ON_PHONE ? "The app is starting again." : "No signal."), kept, reload].filter(Boolean).join(" ");
}

/** @type {WeakMap<HTMLElement, string>} */
const said = new WeakMap();

/**
 * @param {string} status @param {Tap[]} stuck The taps that cannot be sent. @param {Refusal[]} refusals
 * @param {{again: (refusal: Refusal) => void, forget: (refusals: Refusal[]) => void, abandon: () => void}} answer
 */
export function paintOutbox(status, stuck, refusals, answer) {
  const outbox = document.getElementById("outbox");
  const now = JSON.stringify([status, stuck, refusals]);
  if (!outbox || (said.get(outbox) ?? JSON.stringify(["", [], []])) === now) return;
  said.set(outbox, now);
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) => make("button", { className: "button", onclick }, label);
  outbox.replaceChildren();
  const [first] = refusals;
  if (first) {
    const others = refusals.slice(1).map(({ tap }) => tap.label).join(", ");
    const text = `${first.tap.label} did not count. ${first.sentence}${others && ` Nor did: ${others}.`}`;
    const answers = make("div", { className: "answers" }, button("OK", () => answer.forget(refusals)));
    if (first.tap.side !== undefined || first.tap.isPlay) answers.prepend(button(`Peg again: ${first.tap.label}`, () => answer.again(first)));
    outbox.append(make("div", { className: "notice refused", role: "alert" }, make("p", {}, text), answers));
  }
  if (!status) return;
  const notice = make("div", { className: "notice offline", role: "status" }, make("p", {}, status));
  // The server may come back at another address, which this page cannot reach. So the taps can be read off.
  if (stuck.length) {
    const list = `Unsent: ${stuck.map(nameOf).join(", ")}.`;
    const advice = "If the game is now at another address, peg these again there.";
    const details = [make("p", {}, list), make("p", {}, advice), button("I have pegged them again", answer.abandon)];
    notice.append(make("details", {}, make("summary", {}, make("span", {}, list)), ...details));
  }
  outbox.append(notice);
}
