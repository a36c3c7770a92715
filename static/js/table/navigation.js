// Links and forms fetch the next page and swap it in, so that a lost signal leaves the page that is
// showing, with a sentence, and never the browser's own error page.
import { IS_ON_PHONE, NO_SIGNAL, sentenceIn, toast } from "../request/dom.js";
import { gameOnPage, live } from "./live.js";
import { flush, newId, trouble } from "./outbox.js";

/**
 * @typedef {object} Exchange htmx's record of one request.
 * @property {Element} sourceElement
 * @property {Element} target
 * @property {{method: string, headers: Record<string, string>}} request
 * @property {{status: number, raw: Response}} response
 * @property {string} text
 * @property {typeof fetch} fetch
 */

// These are handled on the phone, and their address is only for a browser with no scripts.
const LOCAL = "[data-queue], [data-opens], [data-close], a[data-count]";
const SCRIPTS = new URL("..", import.meta.url).pathname;
const BOARD_PATIENCE_MS = 2000;
const BACK_PATIENCE_MS = 8000;

/** Says "page" whenever another is showing. */
export const pages = new EventTarget();
/** @type {HTMLElement | null} */
let page = null;
/** The address of the page that is showing. Back changes the browser's own before it has a page for it. */
let address = location.href;
/** Ends the request that Back or Forward made. @type {AbortController | undefined} */
let goingBack;
/** A browser does not try a failed script again, so the next page has to be loaded afresh. */
let lacksScripts = false;
/** By path, the board of each game that has been open. Plain http has no service worker to keep it.
 * @type {Map<string, string>} */
const boards = new Map();

/** @param {string} url @param {"push" | "replace"} history */
export const go = (url, history = "push") => htmx.ajax("GET", url, { target: document.body, [history]: "true", swap: "innerHTML show:top" });

/** Gives the page that is showing another address. @param {string} url */
export function replaceAddress(url) {
  history.replaceState(history.state, "", url);
  address = location.href;
}

/** @param {string} name @param {(exchange: Exchange, event: Event) => void} handle */
function during(name, handle) {
  document.addEventListener(`htmx:${name}`, (event) => handle(/** @type {CustomEvent} */ (event).detail.ctx, event));
}

/** A page that was made without the taps still waiting would offer the wrong things. The board can draw
 * them for itself. @type {typeof fetch} */
async function fetchAfterTaps(url, options) {
  const needsTaps = String(url).includes(`/${gameOnPage()}/`) && !String(url).endsWith("/play");
  if (!(await flush()) && needsTaps) throw new Error(NO_SIGNAL);
  const response = await fetch(url, options);
  await import("../forms.js").catch(() => (lacksScripts = true));
  return response;
}

/** The way back to the keys never waits long for a signal. @type {typeof fetch} */
function fetchOrKeptBoard(url, options) {
  const fresh = fetchAfterTaps(url, options);
  const html = options?.method === "GET" && boards.get(new URL(String(url), location.href).pathname);
  if (!html) return fresh;
  const kept = () => (options.signal?.aborted ? Promise.reject(options.signal.reason) : new Response(html));
  const late = new Promise((resolve) => setTimeout(resolve, trouble === null ? BOARD_PATIENCE_MS : 0));
  return Promise.race([fresh.then((response) => (response.status >= 500 ? kept() : response), kept), late.then(kept)]);
}

async function keepBoard() {
  const { screen, poll = "" } = live()?.dataset ?? {};
  const path = poll.replace(/(\/play)?(\?.*)?$/, "");
  if (IS_ON_PHONE || !gameOnPage() || screen === "board" || boards.has(path)) return;
  const response = await fetch(path);
  if (response.ok) boards.set(path, await response.text());
}

during("config:request", (exchange, event) => {
  if (exchange.sourceElement.matches(LOCAL)) return event.preventDefault();
  // htmx would wait for Back's page for ever, and then show it over whichever had been opened since.
  goingBack?.abort();
  const back = (goingBack = exchange.request.headers["HX-History-Restore-Request"] ? new AbortController() : undefined);
  if (back) setTimeout(() => back.abort(new Error(NO_SIGNAL)), BACK_PATIENCE_MS);
  exchange.fetch = (url, options) => fetchOrKeptBoard(url, back ? { ...options, signal: back.signal } : options);
});

during("after:request", ({ target, text, response }, event) => {
  if (response.status >= 500 || !text.includes('id="main"')) {
    event.preventDefault();
    toast(sentenceIn(text) ?? NO_SIGNAL);
  } else if (target === document.body && (lacksScripts || !text.includes(SCRIPTS)) && response.raw.url && response.raw.ok) {
    event.preventDefault();
    location.assign(response.raw.url); // After an upgrade, too, the server's pages need their own scripts.
  }
});

during("error", () => {
  toast(NO_SIGNAL);
  if (goingBack && location.href !== address) history.pushState({ htmx: true }, "", address);
});

// A form's own address cannot be loaded again, so a page that answers there keeps the last address.
during("before:swap", (exchange) => {
  if (exchange.request?.method === "POST" && !exchange.response.raw.redirected) Object.assign(exchange, { push: false });
});

const tellWorker = () => navigator.serviceWorker?.controller?.postMessage(location.href);
navigator.serviceWorker?.addEventListener("controllerchange", tellWorker);

export function announcePage() {
  if (page === document.getElementById("main")) return;
  const isFirst = page === null;
  page = document.getElementById("main");
  // A screen reader learns of a page that was swapped in only by where the focus goes.
  if (page && !isFirst) Object.assign(page, { tabIndex: -1 }).focus({ preventScroll: true });
  // A page that the phone kept holds request ids that may have been spent.
  for (const field of document.querySelectorAll("[name=request_id]")) field.setAttribute("value", newId());
  tellWorker();
  pages.dispatchEvent(new Event("page"));
  address = location.href;
  keepBoard().catch(() => {});
}
during("after:swap", announcePage);
