// Sends the waiting taps one at a time, in order. While there are none, the same loop asks whether
// another phone has changed the game.
import { kept, parse } from "./dom.js";
import { HEADERS, PATIENCE_MS, RETRY_MS, keep, post, waitingIn } from "./taps.js";

export const live = () => document.getElementById("live");

const { game = "", poll } = live().dataset;
export const waiting = waitingIn(game);
export const refused = kept(`refused:${game}`, []);
// A page that the service worker kept is as old as its last load, so the latest board is kept too.
const lastSeen = kept("board", {});

/** What stops taps getting through: null, "" for no signal, or the server's sentence. */
export let trouble = null;
export const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));

let interrupt = () => {};

export function send(tap) {
  keep(waiting, tap);
  announce();
  interrupt();
}

function dropArrived(answered) {
  const arrived = [answered?.id, ...(live().dataset.recent?.split(" ") ?? [])];
  waiting.set(waiting.get().filter((tap) => !arrived.includes(tap.id)));
}

async function show(html) {
  await htmx.swap({ text: html, target: live(), sourceElement: live(), swap: "outerMorph" });
  if (game && navigator.serviceWorker) lastSeen.set({ poll, html, version: Number(live().dataset.version) });
}

/** Send the first tap, or poll. Throws unless the reply is the app's own and is final. */
async function exchange(tap, signal) {
  const news = `${poll}?version=${live().dataset.version}`;
  const response = await (tap ? post(tap, signal) : fetch(news, { headers: HEADERS, signal }));
  if (response.status === 204 && !tap) return;

  const html = await response.text();
  const reply = parse(html);
  const board = reply.getElementById("live");
  const sentence = reply.querySelector("[data-refusal]")?.textContent;
  const isRefusal = tap && sentence && response.status < 500;
  if (!isRefusal && !(response.ok && board)) throw Object.assign(new Error(), { sentence });
  if (isRefusal) refused.set([...refused.get(), `${tap.label} did not count. ${sentence}`]);
  // A tap made on the game's other screen is answered with that screen. The next poll catches up.
  if (board?.dataset.poll === poll) await show(html);
  dropArrived(tap);
}

export async function run() {
  const seen = lastSeen.get();
  if (seen.poll === poll && seen.version > live().dataset.version && navigator.serviceWorker?.controller) {
    await show(seen.html);
    live().dataset.version = ""; // Not the server's word, so the first poll replaces it.
  }
  dropArrived();
  announce();
  for (;;) {
    const [tap] = waiting.get();
    if (tap || !document.hidden) {
      const request = new AbortController();
      const timer = setTimeout(() => request.abort(), PATIENCE_MS);
      // A tap never waits behind a poll.
      interrupt = () => tap || request.abort("tap");
      try {
        await exchange(tap, request.signal);
        trouble = null;
      } catch (error) {
        if (request.signal.reason !== "tap") trouble = error.sentence ?? "";
      }
      clearTimeout(timer);
      announce();
    }
    if (trouble === null && waiting.get().length) continue;
    await new Promise((resolve) => {
      interrupt = resolve;
      setTimeout(resolve, RETRY_MS);
    });
  }
}

addEventListener("online", () => interrupt());
document.addEventListener("visibilitychange", () => interrupt());
