// The taps that have had no answer yet, kept on this phone.
//
// Tabs see each other's writes a moment late, so one list for them all would lose taps. Each tap is kept
// in a list of its own instead, under "waiting:GAME:ID". A list under "waiting:GAME" is read too.
import { kept } from "./dom.js";

/** @typedef {import("./projection.js").Tap & {place?: number}} Tap */

const PREFIX = "waiting:";
/** @type {Map<string, import("./dom.js").Kept<Tap[]>>} */
const lists = new Map();

/** @param {string} key */
const gameOf = (key) => key.split(":")[1];

function allLists() {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX) && !lists.has(key)) lists.set(key, kept(key, []));
  } catch {
    // Where storage is blocked, every tap is in `lists`.
  }
  for (const [key, list] of lists) if (!list.get().length) lists.delete(key);
  return [...lists];
}

export const gamesWaiting = () => allLists().map(([key]) => gameOf(key));

/** In the order that they were made, whatever the clock has done. @param {string} game */
export function tapsOf(game) {
  const taps = allLists().flatMap(([key, list]) => (gameOf(key) === game ? list.get() : []));
  return taps.sort((one, other) => (one.place ?? 0) - (other.place ?? 0));
}

/** @param {string} game @param {Tap} tap */
export function keep(game, tap) {
  const key = `${PREFIX}${game}:${tap.id}`;
  const list = kept(key, /** @type {Tap[]} */ ([]));
  list.set([{ ...tap, place: (tapsOf(game).at(-1)?.place ?? 0) + 1 }]);
  lists.set(key, list);
}

/** @param {(tap: Tap) => boolean} isDone */
export function drop(isDone) {
  for (const [, list] of allLists()) if (list.get().some(isDone)) list.set(list.get().filter((tap) => !isDone(tap)));
}
