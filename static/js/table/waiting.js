// The taps that have had no answer yet, kept on this phone.
//
// Only IndexedDB can promise that a tap is on the disk, since browsers write local storage some seconds
// late. But only local storage can be written before the page might close. So a tap is first put there,
// in a list of its own under "waiting:GAME:ID", and is moved to IndexedDB at once.
import { kept } from "../request/dom.js";
import { upgraded } from "./upgrade.js";

/** @typedef {import("../board/projection.js").Tap & {game: string, place: number}} Tap `place` orders them. */

// Two pocket sites can share a host name, so each has its own database.
const NAME = `cribbage-assist taps ${new URL("../../../..", import.meta.url).pathname}`;
const STORE = "taps";
const PREFIX = "waiting:";
// On iOS a request may never be answered, most often after the page has been in the background.
const PATIENCE_MS = 2000;

/** @type {Map<string, Tap>} */
const taps = new Map();
/** @type {Set<string>} */
const onDisk = new Set();
/** Says "change" when taps are read from the disk or reach it, and when another tab changes them. */
export const stored = new EventTarget();
const announce = () => stored.dispatchEvent(new Event("change"));
const tabs = new BroadcastChannel(NAME);
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Transactions run one at a time, in order. Each has a new connection, because Safari drops idle ones.
 * @param {IDBTransactionDurability} durability @param {(store: IDBObjectStore) => void} work */
function transact(durability, work) {
  const run = () =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open(NAME, 1);
      setTimeout(() => {
        // Work that began late could undo what later transactions have done.
        opening.onsuccess = () => opening.result.close();
        reject();
      }, PATIENCE_MS);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
      opening.onerror = reject;
      opening.onsuccess = () => {
        const transaction = opening.result.transaction(STORE, "readwrite", { durability });
        Object.assign(transaction, { oncomplete: resolve, onabort: reject });
        work(transaction.objectStore(STORE));
        opening.result.close();
      };
    });
  const isDone = queue.then(run).then(() => true, () => false);
  queue = isDone;
  return isDone;
}

function localLists() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return []; // Storage is blocked.
  }
}

/** While the disk will not take them they stay in local storage, and it is tried again for those that still wait.
 * @param {string} key @param {Tap[]} list */
async function moveToDisk(key, list) {
  if (!(await transact("strict", (store) => list.forEach((tap) => store.put(tap))))) {
    await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const left = list.filter((tap) => taps.get(tap.id) === tap);
    if (left.length) moveToDisk(key, left);
    return;
  }
  kept(key, []).set([]);
  tell({ saved: list.map(({ id }) => id) });
  announce();
}

/** @typedef {{added?: Tap, saved?: string[], dropped?: string[]}} News */

/** @param {News} news */
function hear({ added, saved = [], dropped = [] }) {
  if (added) taps.set(added.id, added);
  for (const id of saved) onDisk.add(id);
  for (const id of dropped) taps.delete(id);
}

/** @param {News} news */
function tell(news) {
  hear(news);
  tabs.postMessage(news);
}

tabs.onmessage = ({ data }) => {
  hear(data);
  announce();
};

async function load() {
  const isRead = await transact("relaxed", (store) => {
    const all = store.getAll();
    all.onsuccess = () => all.result.filter(({ id }) => !taps.has(id)).forEach((tap) => hear({ added: tap, saved: [tap.id] }));
  });
  if (!isRead) setTimeout(load, 2 * PATIENCE_MS);
  announce();
}

/** Resolves once the taps that earlier pages left have been read, or the disk has failed to answer. In that
 * case they are asked for again, and sent when they come. */
export const loaded = load();

for (const key of localLists()) {
  const list = upgraded(key, kept(key, []).get());
  for (const tap of list) taps.set(tap.id, tap);
  moveToDisk(key, list);
}

export const gamesWaiting = () => [...taps.values()].map(({ game }) => game);

/** In the order that they were made. @param {string} game */
export const tapsOf = (game) => [...taps.values()].filter((tap) => tap.game === game).sort((one, other) => one.place - other.place);

/** Whether it would outlast a killed browser. @param {{id: string}} tap */
export const isKept = ({ id }) => onDisk.has(id);

/** @param {string} game @param {import("../board/projection.js").Tap} made */
export function keep(game, made) {
  // The clock may have been put back since the last tap.
  const tap = { ...made, game, place: Math.max(made.at, (tapsOf(game).at(-1)?.place ?? 0) + 1) };
  const key = `${PREFIX}${game}:${tap.id}`;
  kept(key, /** @type {Tap[]} */ ([])).set([tap]);
  onDisk.delete(tap.id);
  tell({ added: tap });
  moveToDisk(key, [tap]);
}

/** A tap that a crash brings back is only sent again, which changes nothing. @param {(tap: Tap) => boolean} isDone */
export function drop(isDone) {
  const dropped = [...taps.values()].filter(isDone).map(({ id }) => id);
  tell({ dropped });
  for (const list of localLists().map((key) => kept(key, /** @type {Tap[]} */ ([])))) list.set(list.get().filter(({ id }) => !dropped.includes(id)));
  transact("relaxed", (store) => dropped.forEach((id) => store.delete(id)));
}
