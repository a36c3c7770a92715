// Stores the games. SQLite works on a file in memory, and each chunk of that file that changes is written to
// IndexedDB.
//
// The object store holds each chunk under its number. Under "head" it holds the file's size and how many
// times the file has been saved. Players' phones already hold data in this layout, so it must never change
// without a migration. Under "board" is the page of the last game that was open, which is only a cache.
import { ROOT } from "./files.js";

const DATABASE = `cribbage-assist ${new URL(ROOT).pathname}`;
const STORE = "file";
const CHUNK = 16 * 1024;
const NEW_FILE = { size: 0, saves: 0 };

// On iOS a request may never be answered, so it is given this long, and more for each chunk that it carries.
const [PATIENCE_MS, MS_A_CHUNK] = [3000, 20];

/** @param {number} chunks @returns {Promise<never>} */
const unanswered = (chunks) => new Promise((_, reject) => setTimeout(reject, PATIENCE_MS + MS_A_CHUNK * chunks, new Error("IndexedDB did not answer")));

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request, chunks = 0) =>
  Promise.race([unanswered(chunks), new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }))]);

async function connect() {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const db = await result(opening);
  db.onversionchange = () => db.close();
  return db;
}

/**
 * The cached board page for this address. It is null unless this release drew the page, and no change to the
 * games has been saved since.
 * @param {string} url
 */
export async function keptBoard(url) {
  const db = await connect();
  const store = db.transaction(STORE).objectStore(STORE);
  const [head, board] = await Promise.all([result(store.get("head")), result(store.get("board"))]).finally(() => db.close());
  return board?.label === labelOf(url, head?.saves) ? new Response(board.body, { headers: board.headers }) : null;
}

/**
 * Identifies a cached page by its address, the number of saves, and the release that drew it. The release is
 * part of this script's own address.
 * @param {string} url @param {number} saves
 */
const labelOf = (url, saves) => `${url} ${saves} ${import.meta.url}`;

/**
 * Loads the stored database into a file in memory at `path`, and from then on notes which chunks of that file
 * are written to, so that `save` stores only those.
 * @param {any} FS Emscripten's file system. @param {string} path
 */
export async function openGames(FS, path) {
  const db = await connect();
  const store = db.transaction(STORE).objectStore(STORE);
  const [first, rest] = [store.get("head"), store.getAll(IDBKeyRange.bound(0, Infinity))];
  const head = (await result(first)) ?? NEW_FILE;
  const chunks = await result(rest, head.size / CHUNK);
  const bytes = new Uint8Array(chunks.length * CHUNK);
  chunks.forEach((chunk, place) => bytes.set(chunk, place * CHUNK));

  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  if (FS.analyzePath(path).exists) FS.unlink(path);
  FS.writeFile(path, bytes.subarray(0, head.size), { canOwn: true });
  const { node } = FS.lookupPath(path);
  const { write } = node.stream_ops;
  /** @type {Set<number>} */
  const changed = new Set();
  node.stream_ops = {
    ...node.stream_ops,
    write(/** @type {[object, Int8Array, number, number, number]} */ ...given) {
      const [, , , length, position] = given;
      // A write past the end of the file also creates the chunks between the old end and the write.
      for (let place = Math.floor(Math.min(position, node.usedBytes) / CHUNK); place * CHUNK < position + length; place++) changed.add(place);
      return write(...given);
    },
  };

  let { saves } = head;
  let label = "";
  return {
    close: () => db.close(),
    /** @param {string} url @param {() => Promise<Response>} draw Called only if the kept page is out of date. */
    async keepBoard(url, draw) {
      if (label === labelOf(url, saves)) return;
      const page = await draw();
      label = labelOf(url, saves);
      if (page.status !== 200 || changed.size) return;
      const board = { label, body: await page.arrayBuffer(), headers: [...page.headers] };
      db.transaction(STORE, "readwrite").objectStore(STORE).put(board, "board");
    },
    /** Resolves once every change is on the disk. If it fails, they are all there or none is. */
    async save() {
      if (!changed.size) return;
      const transaction = db.transaction(STORE, "readwrite", { durability: "strict" });
      const store = transaction.objectStore(STORE);
      const check = store.get("head");
      check.onsuccess = () => {
        // If another worker has saved since this one loaded the file, mixing chunks from their two copies
        // would corrupt the database.
        if ((check.result ?? NEW_FILE).saves !== saves) return transaction.abort();
        for (const place of changed) store.put(new Uint8Array(node.contents.subarray(place * CHUNK, (place + 1) * CHUNK)), place);
        store.put({ size: node.usedBytes, saves: saves + 1 }, "head");
        transaction.commit();
      };
      const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
      await Promise.race([ended, unanswered(changed.size)]);
      saves += 1;
      changed.clear();
    },
  };
}
