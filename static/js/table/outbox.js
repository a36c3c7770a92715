// The one loop that talks to the server about a game. It sends the waiting taps one at a time, in
// order, until each has an answer. While there are none it asks whether another phone has changed the
// game. A tap keeps its request id, so sending it again is harmless.
import { kept, parse } from "../request/dom.js";
import { arrived, gameOnPage, live, remember, show } from "./live.js";
import { drop, gamesWaiting, keep, loaded, stored, tapsOf } from "./waiting.js";

/**
 * @typedef {import("../board/projection.js").Tap} Tap
 * @typedef {{tap: Tap, sentence: string}} Refusal
 */

const HEADERS = { "HX-Request": "true", "HX-Request-Type": "partial" };
const PATIENCE_MS = 8000;
const RETRY_MS = 1000;
const SILENCE_MS = 4000;

/** @type {Map<string, import("../request/dom.js").Kept<Refusal[]>>} */
const refusalLists = new Map();

/** @param {string} game */
function refusedIn(game) {
  const list = refusalLists.get(game) ?? kept(`refusals:${game}`, []);
  refusalLists.set(game, list);
  return list;
}

/** What stops taps getting through: null, "" for no signal, or the server's sentence. @type {string | null} */
export let trouble = null;
/** Whether the server has left this phone without an answer for some seconds. */
export let isSilent = false;
/** @type {Tap | undefined} */
export let answered;
/** Says "change" after every tap and every exchange. */
export const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));
let interrupt = () => {};
stored.addEventListener("change", announce);

export const waiting = () => tapsOf(gameOnPage()).filter((tap) => !arrived().includes(tap.id));
export const refusals = () => refusedIn(gameOnPage()).get();

// crypto.randomUUID is missing over plain http.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

/** @param {Omit<Tap, "id" | "at"> & {id?: string}} tap */
export function send(tap) {
  keep(gameOnPage(), { id: newId(), ...tap, at: Date.now() });
  announce();
  interrupt();
}

/** @param {Refusal[]} seen */
export function forget(seen) {
  refusedIn(gameOnPage()).set(refusals().filter(({ tap }) => !seen.some((each) => each.tap.id === tap.id)));
  announce();
}

/** Gives up this game's waiting taps, so that they are not sent after the players have pegged them elsewhere. */
export function abandon() {
  drop(({ game }) => game === gameOnPage());
  announce();
}

/** Resolves to true once this game's taps have all been answered, or to false if an attempt fails. */
export async function flush() {
  await loaded;
  interrupt();
  while (waiting().length) {
    await new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
    if (trouble !== null) return false;
  }
  return true;
}

/** This page's game goes first. Another's taps may be left from a page that was closed. */
function nextGame() {
  const games = gamesWaiting();
  return games.includes(gameOnPage()) ? gameOnPage() : games.at(0);
}

/** Throws unless the reply is the app's own, and final. @param {Response} response */
async function read(response) {
  const html = await response.text();
  const reply = parse(html);
  const sentence = reply.querySelector("[data-refusal]")?.textContent ?? "";
  if (response.status >= 500 || !(sentence || reply.getElementById("live"))) throw new Error("", { cause: sentence });
  return { html, sentence };
}

/** @param {AbortSignal} signal */
async function poll(signal) {
  const page = live();
  if (!page || document.hidden) return;
  const { poll: path = "", version = "", stamp = "" } = page.dataset;
  const url = `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams({ version, stamp })}`;
  const response = await fetch(url, { headers: HEADERS, signal });
  if (response.status === 204) return remember(page);
  const { html, sentence } = await read(response);
  if (sentence) throw new Error("", { cause: sentence });
  await show(page, html);
}

/** @param {string} game @param {AbortSignal} signal */
async function deliver(game, signal) {
  const [tap] = tapsOf(game);
  const page = game === gameOnPage() ? live() : null;
  const url = `${tap.url.split("?")[0]}?screen=${page?.dataset.screen ?? "news"}`;
  const waited = (Math.max(0, Date.now() - tap.at) / 1000).toFixed(3);
  const body = new URLSearchParams({ ...tap.fields, request_id: tap.id, waited });
  const { html, sentence } = await read(await fetch(url, { method: "POST", body, headers: HEADERS, signal }));
  await show(page, html);

  if (sentence) refuse(game, tap, sentence);
  else answered = tap;
  drop(({ id }) => id === tap.id);
}

/**
 * Whose turn a card or a go is depends on every one before it, so none is sent after one is refused.
 * A refused tap that the player had undone anyway needs no telling.
 * @param {string} game @param {Tap} tap @param {string} sentence
 */
function refuse(game, tap, sentence) {
  const rest = tapsOf(game).filter(({ id }) => id !== tap.id);
  const hanging = rest.filter((later) => later.isPlay && (tap.isPlay || tap.undoes?.isPlay || tap.dealer !== undefined));
  const failed = [{ tap, sentence }, ...hanging.map((later) => ({ tap: later, sentence: `It followed ${tap.label}.` }))];
  const ids = failed.map((each) => each.tap.id);
  // Another tab may have sent the same tap, and been refused too.
  const earlier = refusedIn(game).get().filter((each) => !ids.includes(each.tap.id));
  refusedIn(game).set([...earlier, ...failed.filter((each) => !rest.some(({ fields }) => fields.of === each.tap.id))]);
  drop(({ id, fields }) => ids.includes(id) || ids.includes(fields.of));
}

export async function run() {
  await loaded;
  let silence = 0;
  for (;;) {
    silence ||= setTimeout(() => {
      isSilent = true;
      announce();
    }, SILENCE_MS);
    const game = nextGame();
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), PATIENCE_MS);
    // A tap never waits behind a poll.
    interrupt = () => game === undefined && nextGame() !== undefined && request.abort("tap");
    try {
      await (game === undefined ? poll(request.signal) : deliver(game, request.signal));
      clearTimeout(silence);
      [trouble, isSilent, silence] = [null, false, 0];
    } catch (error) {
      const cause = error instanceof Error && typeof error.cause === "string" ? error.cause : "";
      if (request.signal.reason !== "tap") trouble = cause;
    }
    clearTimeout(timer);
    announce();
    if (nextGame() !== undefined && (trouble === null || request.signal.reason === "tap")) continue;
    await new Promise((resolve) => {
      interrupt = () => resolve(null);
      setTimeout(resolve, RETRY_MS);
    });
  }
}

export const wake = () => interrupt();
addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
