// Draw the projection over the server's page. Nothing here is ever read back.
import { IS_ON_PHONE, make } from "../request/dom.js";
import { all, toggle, write } from "../request/elements.js";
import { isStale, live } from "../table/live.js";
import { movePegs } from "./pegs.js";
import { countAt } from "./turns.js";
import { isKept } from "../table/waiting.js";

/**
 * @typedef {import("./projection.js").Projected} Projected
 * @typedef {import("../table/outbox.js").Refusal} Refusal
 */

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
      const mayHaveCrib = shown.dealer === null || shown.seats[shown.dealer].side === side;
      for (const button of all(".counts a", panel)) {
        button.classList.toggle("absent", isOver || (button.matches(".crib") && !mayHaveCrib));
      }
    }
    movePegs(side, standing);
  });
  // An Undo brings the keys back at once, before the server has taken the win away.
  live()?.classList.toggle("won", isOver && all("#victory").length > 0);
  paintStrip(shown);
  write("#undo bdi, #count-undo bdi", shown.undo?.label ?? "");
  for (const button of all("#undo button, #count-undo")) button.setAttribute("aria-disabled", String(!shown.undo));

  // Only the server can score a card, so the count and the turn are hidden until it has.
  const isBehind = shown.unsent.length > 0 || isCutOff || isSilent || isStale();
  live()?.classList.toggle("is-behind", isBehind);
  const undone = shown.unsent.map(({ fields }) => fields.of);
  const cards = shown.unsent.filter((tap) => tap.isPlay && !undone.includes(tap.id));
  const unscored = cards.map((tap) => tap.label).join(", ");
  write("#waiting-cards", unscored);
  // Without answers nobody could tell whose turn a card would be taken for, so the pad locks.
  live()?.classList.toggle("is-locked", isSilent);
  toggle("#cards, #go", "inert", isSilent);
  write("#unscored-cards", unscored && `${unscored} will be scored later.`);
  toggle("#go button", "disabled", !isBehind && all("#go")[0]?.dataset.canGo === "0");
}

/** The crib token and the buttons under the board: who deals, and the count that is due. @param {Projected} shown */
function paintStrip(shown) {
  const { dealer, seats, orders, winner } = shown;
  const asks = dealer === null && (shown.asksFirstDealer || live()?.dataset.screen === "play");
  for (const token of all(".token")) token.hidden = winner !== null || token.dataset.seat !== String(dealer);
  const changes = dealer !== null && shown.isUntouched;
  toggle("#ask-dealer", "hidden", !asks);
  all("#first-deal")[0]?.classList.toggle("asking", asks);
  toggle("#change-dealer", "hidden", !changes);
  toggle("#new-deal", "hidden", asks || changes);
  toggle(".strip .dealers button", "disabled", winner !== null);
  for (const button of all("#new-deal button, #change-dealer button")) {
    button.hidden = dealer !== null && button.getAttribute("value") !== String(orders[dealer][0].seat);
  }
  const due = winner === null ? countAt(shown, shown.due) : undefined;
  toggle("#due", "hidden", !due);
  write("#due", due ? `Count ${seats[due.seat].name}’s ${due.kind}` : "");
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
 * @param {string} status @param {Refusal[]} refusals
 * @param {{again: (refusal: Refusal) => void, forget: (refusals: Refusal[]) => void}} answer
 */
export function paintOutbox(status, refusals, answer) {
  const outbox = document.getElementById("outbox");
  const now = JSON.stringify([status, refusals]);
  if (!outbox || (said.get(outbox) ?? JSON.stringify(["", []])) === now) return;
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
  if (status) outbox.append(make("div", { className: "notice offline", role: "status" }, make("p", {}, status)));
}
