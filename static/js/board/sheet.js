// The sheet that the gold button, Hand and Crib open. While the dealer is known it goes on through the show
// as counts are pegged, on this phone or another. It closes after the crib.
import { on } from "../request/dom.js";
import { keepFocus } from "./focus.js";
import { all, toggle, write } from "../request/elements.js";
import { faces } from "./seating.js";
import { countAt, countFor, placeOf, rivalsOf } from "./turns.js";

/**
 * @typedef {import("./projection.js").Projected} Projected
 * @typedef {import("./turns.js").Count} Count
 * @typedef {{count: Count | null, hands: number, cribs: number, isCalled: boolean, only?: number}} Step
 * One page of the sheet, with how things stood when it was turned to. With no count, it asks which
 * partner of the side `only` has the crib.
 */

// When another phone moves the sheet on, its keys are held briefly, since a tap then was meant for the last count.
const SETTLE_MS = 500;

/** The steps of this show, with the one that is showing last. @type {Step[]} */
let steps = [];

const dialog = () => /** @type {HTMLDialogElement | null} */ (document.getElementById("count"));
const current = () => (dialog()?.open ? steps.at(-1) : undefined);

/** @param {Projected} shown @param {Count | null} count */
const handsOf = (shown, count) => (count ? shown.sides[count.side].hands : 0);

/** @param {Projected} shown @param {Count | null} count @returns {Step} */
const stepFor = (shown, count) => ({ count, hands: handsOf(shown, count), cribs: shown.cribs, isCalled: shown.isCalled });

/** @param {Projected} shown @param {Step} first */
function open(shown, first) {
  const sheet = dialog();
  if (!sheet || shown.winner !== null) return;
  steps = [first];
  sheet.close();
  sheet.showModal();
  sheet.focus();
  draw(shown);
}

/** @param {Projected} shown @param {{side: number, kind: string, seat?: number}} asked */
export function openCount(shown, { side, kind, seat }) {
  const count = seat === undefined ? countFor(shown, side, kind) : { side, seat, kind };
  open(shown, { ...stepFor(shown, count), only: side });
}

/** @param {Projected} shown */
export function openDue(shown) {
  const due = countAt(shown, shown.due);
  if (due) open(shown, stepFor(shown, due));
}

/** With no dealer there is no next count to offer, since any of them may be on the keys already.
 * @param {Projected} shown @param {Count} hand */
function moveOn(shown, hand) {
  const next = hand.late ? undefined : countAt(shown, Math.max(shown.due, placeOf(shown, hand) + 1));
  if (next) steps.push(stepFor(shown, next));
  else dialog()?.close();
}

/** @param {Projected} shown @param {boolean} isOwnTap */
export function follow(shown, isOwnTap) {
  const step = current();
  if (!step) return;
  const before = steps.at(-2);
  if (shown.winner !== null || shown.cribs > step.cribs || (shown.isCalled && !step.isCalled)) {
    dialog()?.close();
  } else if (step.count?.kind === "hand" && (isOwnTap || handsOf(shown, step.count) > step.hands)) {
    moveOn(shown, step.count);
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

/** Who could win first by counting before the count that is showing, for each seat that may have dealt.
 * @param {Projected} shown */
export function rivalsNow(shown) {
  const count = current()?.count;
  return count ? rivalsOf(shown, count) : [];
}

/** @param {Projected} shown */
function draw(shown) {
  const [sheet, step] = [dialog(), current()];
  if (!sheet || !step) return;
  const { count } = step;
  const rivals = rivalsNow(shown);
  const warning = rivals.length === 1 ? rivals[0].warning : "";
  const total = count?.kind === "hand" && !count.late ? shown.totals[count.seat ?? -1] : undefined;
  const name = count && (count.seat === null ? shown.sides[count.side] : shown.seats[count.seat]).name;
  write("#count-title", count ? `${name}’s ${count.kind}` : "Whose crib?");
  sheet.className = `sheet counting ${count ? `side-${count.side}` : ""} ${count && faces(count.side) ? "turned" : ""}`;
  write("#count-warning", warning);
  write("#count-total", total?.label ?? "");
  toggle("#count-warning", "hidden", !warning);
  toggle("#count-total", "hidden", !total);
  toggle("#whose-crib", "hidden", count !== null);
  toggle("#count-form, #count-cards, #count .camera", "hidden", count === null);
  toggle("#count-undo", "hidden", false);
  toggle("#count-skip", "hidden", count?.kind !== "hand" || placeOf(shown, count) < 0 || Boolean(count.late));
  all("#count-total")[0].setAttribute("value", String(total?.points));
  all("#whose-crib button").forEach((button, seat) => {
    button.hidden = step.only !== undefined && shown.seats[seat].side !== step.only;
  });
  if (!count) return;
  for (const key of all("#count .key")) key.setAttribute("aria-label", `${key.textContent} for ${name}`);

  const whose = {
    side: String(count.side),
    seat: shown.teams ? String(count.seat ?? "") : "",
    crib: count.kind === "crib" ? "1" : "0",
  };
  const cards = /** @type {HTMLAnchorElement} */ (all("#count-cards")[0]);
  cards.setAttribute("href", `${cards.pathname}?${new URLSearchParams(whose)}`);
  for (const [field, value] of Object.entries({ ...whose, kind: count.kind, next: cards.pathname + cards.search })) {
    for (const input of all(`input[name=${field}]`, sheet)) input.setAttribute("value", value);
  }
}

/** @param {() => Projected | undefined} now */
export function listen(now) {
  on("click", "#whose-crib button, #count-skip", (button) => {
    const [shown, step] = [now(), current()];
    if (!shown || !step) return;
    if (step.count) {
      moveOn(shown, step.count);
      steps.splice(steps.indexOf(step), 1);
    } else {
      const seat = Number(button.getAttribute("value"));
      steps.splice(-1, 1, stepFor(shown, { side: shown.seats[seat].side, seat, kind: "crib" }));
    }
    draw(shown);
    keepFocus();
  });
}
