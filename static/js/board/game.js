// A game's screens: forms become taps for the outbox, and every change is projected and painted.
import { IS_ON_PHONE, on } from "../request/dom.js";
import { keepFocus } from "./focus.js";
import { gameOnPage, isStale, lastBoard, live, remember } from "../table/live.js";
import { go, pages } from "../table/navigation.js";
import { abandon, answered, changes, forget, isSilent, refusals, run, send, trouble, waiting, wake } from "../table/outbox.js";
import { all, queryOf, toggle } from "../request/elements.js";
import { paintBoard, paintOutbox, statusOf } from "./paint.js";
import { project } from "./projection.js";
import { seatPlayers } from "./seating.js";
import * as sheet from "./sheet.js";
import { showSpeechChoice, speakOf } from "../request/speech.js";
import { gamesWaiting } from "../table/waiting.js";

/**
 * @typedef {import("./projection.js").Projected} Projected
 * @typedef {Omit<import("./projection.js").Tap, "id" | "at">} NewTap
 */

// A peg is felt as well as seen, on phones that can vibrate.
const BUZZ_MS = 20;

/** @type {Set<string | undefined>} */
const dismissed = new Set();
/** Where to go once every tap has been answered. @type {string | undefined} */
let leaveFor;
/** Where the page said to go when it was opened. Only a change in that is followed. */
let followed = "";
/** A verdict that has been on one page does not follow the player to a pad or the log. */
let verdictShown = "";
let isLeaving = false;
/** Whether this page was drawn while some game still had taps to send. */
let lacksTaps = false;

function now() {
  const board = lastBoard();
  const shown = board && project(board, waiting(), answered);
  return shown && { ...shown, isBlind: shown.isBlind || isStale() };
}

/** The board, card by card and the watchers' screen draw the game. Its other pages only hear of it. */
const drawsGame = () => live()?.matches(".live");

/** @param {HTMLElement} element */
const effectOf = (element) => JSON.parse(element.dataset.effect ?? "{}");

/** The server decides a tap on the game as this phone had seen it, which a form may say for itself. @param {NewTap} tap */
function sendAsSeen(tap) {
  if (tap.points) navigator.vibrate?.(BUZZ_MS);
  send({ ...tap, fields: { seen: String(lastBoard()?.version ?? ""), ...tap.fields } });
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} key @param {Projected | undefined} shown @returns {NewTap} */
function tapFrom(form, key, shown) {
  const { request_id, ...fields } = Object.fromEntries(queryOf(form, key));
  const { side = fields.side, points } = effectOf(form);
  const tap = { url: form.getAttribute("action") ?? "", fields, label: form.dataset.queue || fields.card || "" };
  if (form.id === "undo" && shown?.undo) {
    const { entry, stamp = "", request, side, isPlay } = shown.undo;
    /** @type {Record<string, string>} */
    const named = entry ? { entry: String(entry), stamp } : { of: String(request) };
    return { ...tap, fields: named, undoes: { side, isPlay } };
  }
  if (key?.dataset.dealer) {
    const label = fields.dealer ? `the new deal by ${key.dataset.dealer}` : `${key.dataset.dealer} as dealer`;
    return { ...tap, dealer: Number(fields.dealer ?? fields.seat), label };
  }
  if (form.matches("#cards, #go")) return { ...tap, isPlay: true };
  // A count's key may be worth less than its number: nineteen is no points.
  const worth = Number(key?.dataset.worth ?? fields.claim ?? fields.points);
  if ("crib" in fields) {
    return { ...tap, side, points: worth, kind: fields.crib === "1" ? "crib" : "hand" };
  }
  if ("points" in fields) {
    const label = `${shown?.sides[side].name} +${worth}`;
    return { ...tap, side, label, points: worth, kind: fields.kind };
  }
  return points ? { ...tap, side, points, label: `${shown?.sides[side].name} +${points}` } : tap;
}

on("submit", "form[data-queue]", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  all("#outbox > .refusal")[0]?.remove();
  const shown = now();
  const tap = tapFrom(form, event.submitter, shown);
  if (form.id === "undo" && !shown?.undo) return;
  if (form.id === "count-form") return shown && sheet.pegInOrder(shown, Number(tap.side), tap.points ?? 0, () => sendAsSeen(tap));
  // Three quick taps on a key are three pegs, and two on a rank are a pair. An answer tapped twice was meant once.
  if (waiting().at(-1)?.url === tap.url && form.closest(".notice")) return;
  leaveFor = effectOf(form).then;
  if (leaveFor) toggle("button", "disabled", true, form);
  form.closest("dialog")?.close();
  sendAsSeen(tap);
  if (event.submitter?.dataset.count) openCount(event.submitter.dataset.count);
});

/** @param {string} key */
function openCount(key) {
  const shown = now();
  if (shown) sheet.open(shown, key);
}

on("click", "a[data-count]", (opener, event) => {
  event.preventDefault();
  openCount(opener.dataset.count ?? "");
});
sheet.listen(now);

on("click", "[data-dismiss]", (button) => {
  dismissed.add(`${gameOnPage()} ${button.closest("[data-notice]")?.getAttribute("data-notice")}`);
  refresh();
});
on("click", "#outbox > .refusal", (sentence) => sentence.remove());

// The claim's words follow the taps that are chosen as part of it.
on("change", ".taps", (taps) => {
  const points = all(":checked", taps).reduce((sum, box) => sum + Number(box.dataset.points), 0);
  for (const name of all("[data-pegger]", taps.closest(".move") ?? taps)) {
    name.textContent = `${name.dataset.pegger} pegged ${points}.`;
  }
});

/** A tap that is sent again keeps its request id, in case a copy that was thought lost is still on its way.
 * @param {import("../table/outbox.js").Refusal} refusal */
function again(refusal) {
  const { seen, ...fields } = refusal.tap.fields;
  forget([refusal]);
  sendAsSeen({ ...refusal.tap, fields });
}

function refresh() {
  const shown = now();
  if (shown && drawsGame()) {
    paintBoard(shown, trouble !== null, isSilent);
    sheet.follow(shown, trouble !== null || refusals().length > 0);
    speakOf(live()?.dataset.poll?.replace(/\/play$/, "") ?? "", shown);
  }
  for (const notice of all("#notices > .notice")) notice.hidden = isStale() || dismissed.has(`${gameOnPage()} ${notice.dataset.notice}`);
  verdictShown = `${gameOnPage()} ${all("#notices > .notice:has(.ruled)")[0]?.dataset.notice ?? "none"}`;
  const stuck = trouble === null || IS_ON_PHONE ? [] : (shown?.standing ?? []);
  paintOutbox(statusOf(shown, waiting(), trouble), stuck, refusals(), { again, forget, abandon });
  keepFocus();
  lacksTaps ||= gamesWaiting().length > 0;
  if (waiting().length || trouble !== null) return;

  const follow = live()?.dataset.follow ?? "";
  // Home and History list scores, so they are drawn again once those taps have arrived.
  const isOutdated = lacksTaps && !gamesWaiting().length && !live() && all(".scoreline").length && !all("input:focus").length;
  const next = isOutdated ? location.href : leaveFor ?? (follow !== followed && !refusals().length && follow);
  if (!next || isLeaving) return;
  isLeaving = true;
  go(next, isOutdated ? "replace" : "push").finally(() => (isLeaving = false));
}
changes.addEventListener("change", refresh);

pages.addEventListener("page", () => {
  [leaveFor, followed, lacksTaps] = [undefined, live()?.dataset.follow ?? "", false];
  if (!drawsGame()) dismissed.add(verdictShown);
  for (const inFull of all(".verdict[data-notice]")) dismissed.add(`${gameOnPage()} ${inFull.dataset.notice}`);
  seatPlayers();
  showSpeechChoice();
  if (!isStale()) remember(live());
  refresh();
  wake();

  // The address may ask for the sheet, or be a refused form's. Neither should happen again on a reload.
  const [shown, asked, here] = [now(), new URLSearchParams(location.search), live()?.dataset.poll];
  if (!shown || !drawsGame()) return;
  history.replaceState(history.state, "", here);
  if (asked.has("next")) openCount("due");
  if (asked.has("kind")) openCount(["kind", "side", "seat"].map((field) => asked.get(field)).filter(Boolean).join(" "));
});

run();
