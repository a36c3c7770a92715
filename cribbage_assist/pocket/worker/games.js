// The games. SQLite works on a file in memory, and the chunks of it that change are kept in IndexedDB.
//
// The store holds each chunk under its number, and under "head" the file's size and how many times it
// has been saved. Phones hold these, so they must never change without a migration.
import { ROOT } from "./files.js";

const DATABASE = `cribbage-assist ${new URL(ROOT).pathname}`;
const STORE = "file";
const CHUNK = 16 * 1024;
const NEW_FILE = { size: 0, saves: 0 };

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** Puts the stored file at `path`, and from then on notes where it is written to.
 * @param {any} FS Emscripten's file system. @param {string} path */
export async function openGames(FS, path) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const db = await result(opening);
  db.onversionchange = () => db.close();
  const store = db.transaction(STORE).objectStore(STORE);
  const [head = NEW_FILE, chunks] = await Promise.all([result(store.get("head")), result(store.getAll(IDBKeyRange.bound(0, Infinity)))]);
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
      // A write past the end also makes the chunks in between.
      for (let place = Math.floor(Math.min(position, node.usedBytes) / CHUNK); place * CHUNK < position + length; place++) changed.add(place);
      return write(...given);
    },
  };

  let { saves } = head;
  return {
    close: () => db.close(),
    /** Resolves once every change is on the disk. If it fails, none of them is. */
    async save() {
      if (!changed.size) return;
      const transaction = db.transaction(STORE, "readwrite", { durability: "strict" });
      const store = transaction.objectStore(STORE);
      const check = store.get("head");
      check.onsuccess = () => {
        // Chunks from two workers' copies would make a file that is neither.
        if ((check.result ?? NEW_FILE).saves !== saves) return transaction.abort();
        for (const place of changed) store.put(new Uint8Array(node.contents.subarray(place * CHUNK, (place + 1) * CHUNK)), place);
        store.put({ size: node.usedBytes, saves: saves + 1 }, "head");
        transaction.commit();
      };
      await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
      saves += 1;
      changed.clear();
    },
  };
}
