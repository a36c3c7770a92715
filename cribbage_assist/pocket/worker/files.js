// The site's files, kept in Cache Storage. The installer and the worker both fill it.
import { FILES } from "./release.js";

export const ROOT = new URL("../..", import.meta.url).href;
const CACHE = `cribbage-assist ${ROOT}`;
// python.js replaces the global `fetch`, so the real one is kept here.
const network = fetch;

/**
 * A file's digest is part of its address, so an update fetches only the files that have changed.
 * @param {string} name
 */
const addressOf = (name) => `${ROOT}${FILES[name].path}?${FILES[name].digest}`;

/** @param {string} name */
export const isFile = (name) => Object.hasOwn(FILES, name);

/** Another site on this host may have cleared the cache, so a file that is gone is fetched again.
 * @param {string} name */
export async function open(name) {
  return (await caches.match(addressOf(name), { cacheName: CACHE })) ?? download(name, () => {});
}

/** Fetches each file that is not in the cache yet. @param {(share: number) => void} progress */
export async function fill(progress = () => {}) {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map(({ url }) => url);
  const total = Object.values(FILES).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  /** @param {number} bytes */
  const add = (bytes) => progress((done += bytes) / total);
  const fetches = Object.keys(FILES).map((name) => (kept.includes(addressOf(name)) ? add(FILES[name].size) : download(name, add)));
  // Every download is left to finish even if one fails, so that the next try fetches only what is missing.
  for (const each of await Promise.allSettled(fetches)) if (each.status === "rejected") throw each.reason;
}

export async function dropOlderFiles() {
  const [cache, wanted] = [await caches.open(CACHE), Object.keys(FILES).map(addressOf)];
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
}

/** @param {string} name @param {(bytes: number) => void} arrived */
async function download(name, arrived) {
  const { type, digest, isGzipped } = FILES[name];
  const reader = (await network(addressOf(name), { cache: "no-store" })).body?.getReader();
  const pieces = [];
  for (let piece; (piece = (await reader?.read())?.value); arrived(piece.length)) pieces.push(piece);
  const sent = new Blob(pieces);
  // A host in the middle of an update may send another version, or its 404 page.
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", await sent.arrayBuffer()));
  if (!Array.from(sum, (byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(digest)) {
    throw new Error(`${name} is not the file that this release wants`);
  }
  const contents = await new Response(isGzipped ? sent.stream().pipeThrough(new DecompressionStream("gzip")) : sent).blob();
  const file = () => new Response(contents, { headers: { "Content-Type": type } });
  await (await caches.open(CACHE)).put(addressOf(name), file());
  return file();
}
