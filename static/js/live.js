// The part of the page that follows the game: reading it, and replacing it with the server's latest.
import { kept, parse } from "./dom.js";

// A page that the service worker kept is as old as its last load, so the latest board is kept too.
const lastSeen = kept("board", { poll: "", html: "", version: 0 });

export const live = () => document.getElementById("live");

/** Blank on a page that belongs to no game, or only watches one. */
export const gameOnPage = () => live()?.dataset.game ?? "";

/** @returns {import("./projection.js").Board | undefined} */
export function boardOnPage() {
  const board = live()?.dataset.board;
  return board && JSON.parse(board);
}

/** The requests that the page already holds, whether or not their replies arrived. */
export const arrived = () => live()?.dataset.recent?.split(" ") ?? [];

/** @param {HTMLElement} page @param {string} html */
export async function show(page, html) {
  // The player may have gone to another screen while this was on its way.
  if (!page.isConnected || parse(html).getElementById("live")?.dataset.poll !== page.dataset.poll) return;
  await htmx.swap({ text: html, target: page, sourceElement: page, swap: "outerMorph" });
  const { game, board, poll = "", version } = page.dataset;
  if (game && board && navigator.serviceWorker) lastSeen.set({ poll, html, version: Number(version) });
}

export async function restoreKeptBoard() {
  const [page, { poll, html, version }] = [live(), lastSeen.get()];
  if (page?.dataset.poll !== poll || version <= Number(page.dataset.version) || !navigator.serviceWorker?.controller) return;
  await show(page, html);
  page.dataset.version = ""; // Not the server's word, so the first poll replaces it.
}
