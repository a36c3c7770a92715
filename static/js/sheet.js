// The sheet that Hand and Crib open. It goes on through the show as counts are pegged, on this phone
// or another, and closes after the crib.
import { on } from "./dom.js";
import { all, toggle, write } from "./paint.js";
import { among, countAfter, countFor, isSecondHand } from "./projection.js";
import { faces } from "./seating.js";

/**
 * @typedef {import("./projection.js").Shown} Shown
 * @typedef {import("./projection.js").Count} Count
 * @typedef {{count: Count | null, hands: number, cribs: number, isCalled: boolean, isSecond: boolean, only?: number}} Step
 * One page of the sheet, with how things stood when it was turned to. With no count, it asks whose crib.
 */

// When another phone turns the sheet, a finger already on its way was aimed at the count before.
const SETTLE_MS = 500;

/** The steps of this show, with the one that is showing last. @type {Step[]} */
let steps = [];

const dialog = () => /** @type {HTMLDialogElement | null} */ (document.getElementById("count"));
const current = () => (dialog()?.open ? steps.at(-1) : undefined);

/** @param {Shown} shown @param {Count | null} count */
const handsOf = (shown, count) => (count ? among(shown, shown.counted, count.side) - among(shown, shown.late, count.side) : 0);

/** @param {Shown} shown @param {Count | null} count @returns {Step} */
function stepFor(shown, count) {
  const isSecond = count?.kind === "hand" && !count.late && isSecondHand(shown, count.side);
  return { count, hands: handsOf(shown, count), cribs: shown.cribs, isCalled: shown.isCalled, isSecond };
}

/** @param {Shown} shown @param {Step} first */
function open(shown, first) {
  const sheet = dialog();
  if (!sheet || shown.winner !== null) return;
  steps = [first];
  sheet.close();
  sheet.showModal();
  sheet.focus();
  draw(shown);
}

/** @param {Shown} shown @param {{side: number, kind: string, seat?: number, late?: number}} asked */
export function openCount(shown, { side, kind, seat, late }) {
  const count = late && seat !== undefined ? { side, seat, kind, late: true } : countFor(shown, side, kind);
  open(shown, { ...stepFor(shown, count), only: side });
}

/** Pick the show up after its latest hand. @param {Shown} shown */
export function resume(shown) {
  const seat = shown.counted.at(-1);
  const last = seat === undefined ? null : { seat, side: shown.seats[seat].side };
  open(shown, stepFor(shown, countAfter(shown, last)));
}

/** @param {Shown} shown @param {Step} step */
function moveOn(shown, { count, isSecond }) {
  const [late] = shown.late.filter((seat) => seat !== count?.seat);
  if (count?.late && late !== undefined) {
    steps.push(stepFor(shown, { side: shown.seats[late].side, seat: late, kind: "hand", late: true }));
  } else if (count?.kind === "hand" && !count.late && !isSecond) {
    steps.push(stepFor(shown, countAfter(shown, count)));
  } else {
    dialog()?.close(); // After a second hand, the board asks whether it is a new deal.
  }
}

/** @param {Shown} shown @param {boolean} isOwnTap */
export function follow(shown, isOwnTap) {
  const step = current();
  if (!step) return;
  const before = steps.at(-2);
  if (shown.winner !== null || shown.cribs > step.cribs || (shown.isCalled && !step.isCalled)) {
    dialog()?.close();
  } else if (step.count?.kind === "hand" && (isOwnTap || handsOf(shown, step.count) > step.hands)) {
    moveOn(shown, step);
    if (!isOwnTap) holdKeys();
  } else if (before && handsOf(shown, before.count) <= before.hands) {
    steps.pop(); // That count has been undone.
  }
  draw(shown);
}

function holdKeys() {
  toggle("#count-form button", "disabled", true);
  setTimeout(() => toggle("#count-form button", "disabled", false), SETTLE_MS);
}

/** What the order of counting has to say about the count that is showing. @param {Shown} shown */
export function dueNow(shown) {
  const count = current()?.count;
  return count && !count.late ? shown.due[`${count.seat}-${count.kind}`] : undefined;
}

/** @param {Shown} shown */
function draw(shown) {
  const [sheet, step] = [dialog(), current()];
  if (!sheet || !step) return;
  const { count } = step;
  const { warning = "", total = null } = dueNow(shown) ?? {};
  const name = count && (count.seat === null ? shown.sides[count.side] : shown.seats[count.seat]).name;
  write("#count-title", count ? `${name}’s ${count.kind}` : "Whose crib?");
  sheet.className = `sheet counting ${count ? `side-${count.side}` : ""} ${count && faces(count.side) ? "turned" : ""}`;
  write("#count-warning", warning);
  write("#count-total", `Peg ${total}, from the cards laid`);
  toggle("#count-warning", "hidden", !warning);
  toggle("#count-total", "hidden", total === null);
  toggle("#whose-crib", "hidden", count !== null);
  toggle("#count-form, #count-cards, #count .camera, #count .library", "hidden", count === null);
  toggle("#count-undo", "hidden", false);
  toggle("#count-skip", "hidden", count?.kind !== "hand");
  all("#count-total")[0].setAttribute("value", String(total));
  all("#whose-crib button").forEach((button, seat) => {
    button.hidden = step.only !== undefined && shown.seats[seat].side !== step.only;
  });
  if (!count) return;

  const whose = {
    side: String(count.side),
    seat: shown.teams ? String(count.seat ?? "") : "",
    late: count.late ? "1" : "",
    crib: count.kind === "crib" ? "1" : "0",
  };
  const cards = /** @type {HTMLAnchorElement} */ (all("#count-cards")[0]);
  cards.setAttribute("href", `${cards.pathname}?${new URLSearchParams(whose)}`);
  for (const [field, value] of Object.entries({ ...whose, kind: count.kind, next: cards.pathname + cards.search })) {
    for (const input of all(`input[name=${field}]`, sheet)) input.setAttribute("value", value);
  }
}

/** @param {() => Shown | undefined} now */
export function listen(now) {
  on("click", "#whose-crib button, #count-skip", (button) => {
    const [shown, step] = [now(), current()];
    if (!shown || !step) return;
    if (step.count) {
      // A hand that is skipped counts as done for the rest of this round, but nothing is pegged for it.
      moveOn({ ...shown, counted: [...shown.counted, step.count.seat ?? step.count.side] }, { ...step, isSecond: false });
      steps.splice(steps.indexOf(step), 1);
    } else {
      const seat = Number(button.getAttribute("value"));
      steps.splice(-1, 1, stepFor(shown, { side: shown.seats[seat].side, seat, kind: "crib" }));
    }
    draw(shown);
  });
}
