// The part of the page that follows the game, and the last board that the server sent to any screen of it.
import { kept, parse } from "../request/dom.js";

/** @typedef {{key: string, version: number, board: string, recent: string}} Heard */

// With no signal a page comes from a cache, and is as old as its last load. The boards here may be newer.
const lastBoards = kept("last-boards", /** @type {Heard[]} */ ([]));
const GAMES_KEPT = 4;

export const live = () => document.getElementById("live");

/** Blank on a page that belongs to no game, or only watches one. */
export const gameOnPage = () => live()?.dataset.game ?? "";

/** Another release's board may have another shape, so this script's address is in the key.
 * @param {HTMLElement | null} part @returns {Heard} */
function heardIn(part) {
  const { game = "", version, board = "", recent = "" } = part?.dataset ?? {};
  return { key: game && `${import.meta.url} ${game}`, version: Number(version), board, recent };
}

function latest() {
  const own = heardIn(live());
  return lastBoards.get().find(({ key, version }) => key === own.key && version > own.version) ?? own;
}

/** Whether the page was drawn before the last board. */
export const isStale = () => latest().version > heardIn(live()).version;

/** @returns {import("../board/projection.js").Board | undefined} */
export const lastBoard = () => JSON.parse(latest().board || "null") ?? undefined;

/** The requests that the last board already holds, whether or not their replies arrived. */
export const arrived = () => latest().recent.split(" ");

/** Keep a board that the server has just sent. It may be older than the last, if a backup was restored.
 * @param {HTMLElement | null} part */
export function remember(part) {
  const [heard, known] = [heardIn(part), lastBoards.get()];
  if (!heard.key || known.some(({ key, board }) => key === heard.key && board === heard.board)) return;
  lastBoards.set([heard, ...known.filter(({ key }) => key !== heard.key)].slice(0, GAMES_KEPT));
}

/** @param {HTMLElement | null} page The part that asked, if it was on the page. @param {string} html */
export async function show(page, html) {
  const part = parse(html).getElementById("live");
  // The player may have gone to another screen while this was on its way.
  if (page?.isConnected && part?.dataset.poll === page.dataset.poll) {
    await htmx.swap({ text: html, target: page, sourceElement: page, swap: "outerMorph" });
  }
  remember(part);
}
