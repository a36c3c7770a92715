// The site's files, kept in Cache Storage. The installer and the worker both fill it.
import { FILES } from "./release.js";

export const ROOT = new URL("../..", import.meta.url).href;
const CACHE = `cribbage-assist ${ROOT}`;
// app.js replaces the global `fetch`, so the real one is kept here.
const network = fetch;
// Downloads are given up when nothing has arrived for this long.
const STALLED_MS = 20_000;
const [APP, READER] = [false, true].map((isReader) => Object.keys(FILES).filter((name) => name.startsWith("pocket/reader/") === isReader));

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
  return (await caches.match(addressOf(name), { cacheName: CACHE })) ?? download(name, watchful(() => {}));
}

/** Fetches each of the app's files that is not in the cache yet. @param {(share: number) => void} progress */
export async function fill(progress = () => {}) {
  const { missing, watch } = await survey(APP, progress);
  // Every download is left to finish even if one fails, so that the next try fetches only what is missing.
  for (const each of await Promise.allSettled(missing.map((name) => download(name, watch)))) if (each.status === "rejected") throw each.reason;
}

/**
 * The same for the photo reader's files. They are fetched one at a time, so that a short spell of signal
 * brings whole files, which are kept.
 * @param {(share: number) => void} progress
 */
export async function fillReader(progress = () => {}) {
  const { missing, watch } = await survey(READER, progress);
  for (const name of missing) await download(name, watch);
}

/**
 * A watch on some downloads. `arrived` is to be called as their bytes come, and `signal` says when they stall.
 * @param {(bytes: number) => void} tell
 */
function watchful(tell) {
  const stall = new AbortController();
  let timer = 0;
  /** @param {number} bytes */
  function arrived(bytes) {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALLED_MS);
    tell(bytes);
  }
  return { arrived, signal: stall.signal };
}

/**
 * Finds which of these files are missing, and gives a watch for their downloads.
 * @param {string[]} names @param {(share: number) => void} progress
 */
async function survey(names, progress) {
  const kept = await keptAddresses();
  const missing = names.filter((name) => !kept.includes(addressOf(name)));
  const [total, wanted] = [names, missing].map((some) => some.reduce((sum, name) => sum + FILES[name].size, 0));
  let done = total - wanted;
  return { missing, watch: watchful((bytes) => progress(Math.min((done += bytes) / total, 1))) };
}

const keptAddresses = async () => (await (await caches.open(CACHE)).keys()).map(({ url }) => url);

/** Whether any file of the reader is kept, from this release or an earlier one. */
export const hasSomeReader = async () => (await keptAddresses()).some((url) => url.startsWith(`${ROOT}pocket/reader/`));

export async function dropReader() {
  const cache = await caches.open(CACHE);
  for (const name of READER) await cache.delete(addressOf(name));
}

export async function dropOlderFiles() {
  const [cache, wanted] = [await caches.open(CACHE), Object.keys(FILES).map(addressOf)];
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
}

/** @param {string} name @param {ReturnType<typeof watchful>} watch */
async function download(name, { arrived, signal }) {
  arrived(0);
  const { type, digest, isGzipped } = FILES[name];
  const reader = (await network(addressOf(name), { cache: "no-store", signal })).body?.getReader();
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
