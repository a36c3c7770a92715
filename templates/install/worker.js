// Lets an open game reload with no network. Browsers run this only under HTTPS or on localhost.
const ASSETS = {{ assets | tojson }};
const PAGES = "pages";
const MOST_PAGES = 8;
const PATIENCE_MS = 3000;
// An asset's address holds a fingerprint of them all, so a new release makes a new cache.
const RELEASE = ASSETS[0];
const GAME_PAGE = /^(\/games\/[\w-]+)(\/[\w/-]*)?$/;
const isKept = (url) => /^\/(games\/[\w-]+(\/play)?)?$/.test(url.pathname) && !url.search;

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(RELEASE).then((cache) => cache.addAll(ASSETS)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const clear = async () => {
    // Pages kept from an older release would ask for its assets, so they go too.
    for (const name of await caches.keys()) if (name !== RELEASE) await caches.delete(name);
    await self.clients.claim();
  };
  event.waitUntil(clear());
});

// Each page says that it is showing, since it may have come by a form's redirect, or before this worker did.
self.addEventListener("message", (event) => event.waitUntil(keepShown(new URL(event.data))));

// Every page of a game leads back to its board, so that is kept too, even if this worker never saw it.
async function keepShown(url) {
  const board = GAME_PAGE.exec(url.pathname)?.[1];
  if (isKept(url)) await fetchAndKeep(url.href).catch(() => {});
  if (board && !(await caches.match(board, { ignoreVary: true }))) await fetchAndKeep(board).catch(() => {});
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET") return;
  const isPage = request.mode === "navigate" || request.headers.get("HX-Request-Type") === "full";
  if (ASSETS.includes(url.pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (isPage && isKept(url)) {
    event.respondWith(networkFirst(request));
  } else if (request.mode === "navigate" && GAME_PAGE.test(url.pathname)) {
    event.respondWith(fetch(request).catch(() => keptBoard(url)));
  }
});

async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.ok) {
    const cache = await caches.open(PAGES);
    await cache.put(response.url, response.clone());
    for (const old of (await cache.keys()).slice(0, -MOST_PAGES)) await cache.delete(old);
  }
  return response;
}

// A game's other pages need the server. With no signal, a reload of one leads to the board and its waiting taps.
async function keptBoard(url) {
  const board = GAME_PAGE.exec(url.pathname)[1];
  return (await caches.match(board, { ignoreVary: true })) ? Response.redirect(board) : Response.error();
}

async function networkFirst(request) {
  const kept = await caches.match(request.url, { ignoreVary: true });
  const fresh = fetchAndKeep(request);
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.then((response) => (response.status >= 500 ? kept : response), () => kept), late]);
}
