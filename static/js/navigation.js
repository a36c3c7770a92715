// Links and forms fetch the next page and swap it in, so that a lost signal leaves the page that is
// showing, with a sentence, and never the browser's own error page.
import { NO_SIGNAL, sentenceIn, toast } from "./dom.js";
import { gameOnPage } from "./live.js";
import { flush, newId } from "./outbox.js";

/**
 * @typedef {object} Exchange htmx's record of one request.
 * @property {Element} sourceElement
 * @property {Element} target
 * @property {{method: string}} request
 * @property {{status: number, raw: Response}} response
 * @property {string} text
 * @property {typeof fetch} fetch
 */

// These are handled on the phone, and their address is only for a browser with no scripts.
const LOCAL = "[data-queue], [data-opens], [data-close], a[data-effect]";
const SCRIPTS = new URL(".", import.meta.url).pathname;

/** Says "page" whenever another is showing. */
export const pages = new EventTarget();
/** @type {HTMLElement | null} */
let page = null;

/** @param {string} url @param {"push" | "replace"} history */
export const go = (url, history = "push") => htmx.ajax("GET", url, { target: document.body, [history]: "true", swap: "innerHTML show:top" });

/** @param {string} name @param {(exchange: Exchange, event: Event) => void} handle */
function during(name, handle) {
  document.addEventListener(`htmx:${name}`, (event) => handle(/** @type {CustomEvent} */ (event).detail.ctx, event));
}

during("config:request", (exchange, event) => {
  if (exchange.sourceElement.matches(LOCAL)) return event.preventDefault();
  // A page that was made without the taps still waiting would offer the wrong things. The board can
  // draw them for itself.
  exchange.fetch = async (url, options) => {
    const needsTaps = String(url).includes(`/${gameOnPage()}/`) && !String(url).endsWith("/play");
    if (!(await flush()) && needsTaps) throw new Error(NO_SIGNAL);
    return fetch(url, options);
  };
});

during("after:request", ({ target, text, response }, event) => {
  if (response.status >= 500 || !text.includes('id="main"')) {
    event.preventDefault();
    toast(sentenceIn(text) ?? NO_SIGNAL);
  } else if (target === document.body && !text.includes(SCRIPTS) && response.raw.ok) {
    event.preventDefault();
    location.assign(response.raw.url); // The server has been upgraded, and its pages need their own scripts.
  }
});

during("error", () => toast(NO_SIGNAL));

// A form's own address cannot be loaded again, so a page that answers there keeps the last address.
during("before:swap", (exchange) => {
  if (exchange.request?.method === "POST" && !exchange.response.raw.redirected) Object.assign(exchange, { push: false });
});

export function announcePage() {
  if (page === document.getElementById("main")) return;
  const isFirst = page === null;
  page = document.getElementById("main");
  // A screen reader learns of a page that was swapped in only by where the focus goes.
  if (page && !isFirst) Object.assign(page, { tabIndex: -1 }).focus({ preventScroll: true });
  // A page that the phone kept holds request ids that may have been spent.
  for (const field of document.querySelectorAll("[name=request_id]")) field.setAttribute("value", newId());
  navigator.serviceWorker?.controller?.postMessage(location.href);
  pages.dispatchEvent(new Event("page"));
}
during("after:swap", announcePage);
