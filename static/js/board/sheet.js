// The sheet that the gold button and each side's own button open, and the questions that go with it. The server says what
// each one holds, in web/board/sheets.py, and which comes next. The sheet rests until it has.
import { make, on } from "../request/dom.js";
import { all, toggle, write } from "../request/elements.js";
import { keepFocus } from "./focus.js";
import { faces } from "./seating.js";

/**
 * @typedef {import("./projection.js").Projected} Projected
 *
 * @typedef {object} Question
 * @property {string} title
 * @property {number} [rival] The side whose needs are the title's last number.
 * @property {number} [reach] It is asked only if another side needs no more than this.
 * @property {{label: string, side?: number, opens?: string, asks?: Question | null}[]} choices A choice opens a
 * count or asks another question. If it does neither, it pegs.
 *
 * @typedef {object} Sheet
 * @property {string} title
 * @property {boolean} [goesOn] Another count may follow, so the sheet stays open for the server's reply.
 * @property {string} [skip] The count that Skip leads to.
 * @property {{label: string, opens: string}} [other] The side's crib instead of its hand, or the reverse.
 * @property {{points: number, label: string}} [total] The button for a hand that was laid card by card.
 * @property {Question} [wins] What to ask before pegging a count that would win.
 * @property {boolean} [warns] That question's title is shown as a warning too.
 *
 * @typedef {object} Sheets
 * @property {Record<string, Sheet>} counts
 * @property {Record<string, string | Question>} own What each side's own button, hand and crib open.
 * @property {Record<string, string>} marks For each hand and crib, a mark that changes once its count is over.
 * @property {string | null} due
 * @property {string | null} next Where an open sheet goes when its count is over. With null it closes.
 * @property {number} counted How many counts the game has. It falls when one is taken back.
 */

// When another phone moves the sheet on, its keys are held briefly, since a tap then was meant for the last count.
const SETTLE_MS = 500;

/** The count that is showing, and how the game stood when the server last spoke of it.
 * @type {{key: string, sheet: Sheet, since: number, isPegged?: boolean, mark?: string, counted?: number}} */
let step;
let heldUntil = 0;

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));
/** @param {string} id */
const dataIn = (id) => JSON.parse(document.getElementById(id)?.dataset.sheets ?? "null");
/** @param {Projected} shown @returns {Sheets | null} */
const sheetsOf = (shown) => (shown.isBlind ? null : dataIn("strip"));
/** The key without a partner's seat. @param {string} key */
const ownKey = (key) => key.split(" ", 2).join(" ");
/** @param {Projected} shown @param {number} side */
const needs = (shown, side) => shown.target - shown.sides[side].score;
/** @param {Projected} shown @param {Question} asked */
const titleOf = (shown, { title, rival }) => (rival === undefined ? title : title.replace(/\d+$/, String(needs(shown, rival))));

/** @param {HTMLDialogElement} sheet */
function raise(sheet) {
  sheet.close();
  sheet.showModal();
  sheet.focus();
}

/** @param {Projected} shown @param {string} key @param {number} [since] */
function turnTo(shown, key, since = Date.now()) {
  const sheets = sheetsOf(shown);
  const own = sheets?.own[key];
  if (typeof own === "string") key = own;
  const sheet = sheets?.counts[key] ?? dataIn("count")[ownKey(key)];
  step = { key, sheet, since, mark: sheets?.marks[ownKey(key)], counted: sheets?.counted };
}

/** With no word from the server, a side's button opens its hand, or its crib if its hand was the last count tapped.
 * @param {Projected} shown @param {string} key */
function whileBlind(shown, key) {
  const last = shown.standing.at(-1);
  return key.replace("own", last?.kind === "hand" && key === `own ${last.side}` ? "crib" : "hand");
}

/** @param {Projected} shown @param {string} key "due", "own" and a side, or a count's key. */
export function open(shown, key) {
  const sheets = sheetsOf(shown);
  const opens = key === "due" ? sheets?.due : (sheets?.own[key] ?? whileBlind(shown, key));
  if (!opens || !dialog("count") || shown.winner !== null) return;
  if (typeof opens === "object") return ask(shown, opens);
  if (!(ownKey(opens) in dataIn("count"))) return;
  turnTo(shown, opens);
  raise(dialog("count"));
  draw(shown);
}

/** @param {Projected} shown @param {Question} asked @param {() => void} [peg] @param {number} [points] */
function ask(shown, asked, peg, points) {
  const buttons = asked.choices.map(({ label, side, opens, asks }, place) => {
    function onclick() {
      dialog("order").close();
      if (asks) ask(shown, asks, peg, points);
      else if (opens === undefined) peg?.();
      else if (opens) open(shown, opens);
      else dialog("count").close();
    }
    const className = `button ${side === undefined ? (place ? "" : "primary") : `side-${side}`}`;
    return make("button", { className, onclick }, label.replace(/^Peg {points}/, `Peg ${points}`));
  });
  write("#order-title", titleOf(shown, asked));
  toggle("#order > p", "hidden", !peg);
  all("#order .tiles")[0].replaceChildren(...buttons);
  raise(dialog("order"));
}

/** Calls `send` at once, or when the table has said that this count's turn has come.
 * @param {Projected} shown @param {number} side @param {number} points @param {() => void} send */
export function pegInOrder(shown, side, points, send) {
  const { wins, goesOn } = step.sheet;
  function peg() {
    step.isPegged = true;
    if (!goesOn) dialog("count").close();
    send();
  }
  const isClose = shown.sides.some((_, other) => other !== side && needs(shown, other) <= (wins?.reach ?? Infinity));
  if (wins && isClose && points >= needs(shown, side)) ask(shown, wins, peg, points);
  else peg();
}

/** @param {Projected} shown @param {boolean} isStuck No reply is coming, or it was a refusal. */
export function follow(shown, isStuck) {
  if (!dialog("count")?.open) return;
  const sheets = sheetsOf(shown);
  const isResting = shown.standing.some((tap) => tap.at >= step.since && (tap.kind || tap.undoes));
  const isUndone = sheets && sheets.counted < (step.counted ?? 0);
  const isOver = sheets && (step.mark ? step.mark !== sheets.marks[ownKey(step.key)] : step.isPegged);
  const key = isUndone ? sheets.due : isOver ? sheets.next : step.key;
  const closes = !key || shown.winner !== null || (isStuck && (isResting || step.isPegged));
  if (closes || isUndone || isOver) dialog("order").close();
  if (closes) return dialog("count").close();
  if (key !== step.key && isOver && !step.isPegged) {
    heldUntil = Date.now() + SETTLE_MS;
    setTimeout(() => toggle("#count-form button", "disabled", false), SETTLE_MS);
  }
  if (sheets) turnTo(shown, key, step.since);
  draw(shown, isResting);
}

/** @param {Projected} shown @param {boolean} [isResting] */
function draw(shown, isResting = false) {
  const [box, { title, total, skip, other, wins, warns }] = [dialog("count"), step.sheet];
  const [kind, side, seat = ""] = step.key.split(" ");
  const warning = warns && wins ? titleOf(shown, wins) : "";
  box.className = `sheet counting side-${side} ${faces(Number(side)) ? "turned" : ""} ${isResting ? "resting" : ""}`;
  write("#count-title", title);
  write("#count-warning", warning);
  write("#count-total", total?.label ?? "");
  toggle("#count-warning", "hidden", !warning);
  toggle("#count-total", "hidden", !total);
  write("#count-other", other?.label ?? "");
  all("#count-other")[0].dataset.count = other?.opens;
  toggle("#count-other", "hidden", !other);
  toggle("#count-undo", "hidden", false);
  toggle("#count-skip", "hidden", !skip);
  toggle("#count-form button", "disabled", isResting || Date.now() < heldUntil);
  toggle("#count .ways, #count-skip, #count-other", "inert", isResting);
  all("#count-total")[0].setAttribute("value", String(total?.points));
  for (const key of all("#count .key")) key.setAttribute("aria-label", `${key.textContent} for ${title}`);

  const whose = { side, seat, crib: kind === "crib" ? "1" : "0" };
  const cards = /** @type {HTMLAnchorElement} */ (all("#count-cards")[0]);
  cards.setAttribute("href", `${cards.pathname}?${new URLSearchParams(whose)}`);
  for (const [field, value] of Object.entries({ ...whose, kind, next: cards.pathname + cards.search })) {
    for (const input of all(`input[name=${field}]`, box)) input.setAttribute("value", value);
  }
}

/** @param {() => Projected | undefined} now */
export function listen(now) {
  on("click", "#count-skip", () => {
    const shown = now();
    if (!shown || !step.sheet.skip) return;
    turnTo(shown, step.sheet.skip);
    draw(shown);
    keepFocus();
  });
}
