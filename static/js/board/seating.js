// Which side is nearest to this phone, and whether the far ones are turned to face their players.
import { kept, on } from "../request/dom.js";
import { gameOnPage } from "../table/live.js";

// Kept by the players' names, so that it lasts through a match, and by the game, in case one is renamed.
const choice = kept("seating", { players: "", game: "", near: "", turned: false });

/** @type {number[]} */
let turnedSides = [];

/** Whether this side's player sits opposite, and sees their part of the screen turned. @param {number} side */
export const faces = (side) => turnedSides.includes(side);

/** @param {HTMLFormElement} form */
const controlsOf = (form) => ({
  near: /** @type {RadioNodeList} */ (form.elements.namedItem("near")),
  turned: /** @type {HTMLInputElement} */ (form.elements.namedItem("turned")),
});

export function seatPlayers() {
  const [form, screen] = [document.getElementById("seating"), document.getElementById("main")];
  turnedSides = [];
  if (!(form instanceof HTMLFormElement) || !screen) return;
  const { near, turned } = controlsOf(form);
  const saved = choice.get();
  if (saved.players === document.title || saved.game === gameOnPage()) {
    [near.value, turned.checked] = [saved.near, saved.turned];
    choice.set({ ...saved, players: document.title, game: gameOnPage() });
  }
  for (let side = 0; side < near.length; side++) {
    const place = (side - Number(near.value) - 1 + near.length) % near.length;
    const isFar = place < Math.floor(near.length / 2);
    if (isFar && turned.checked) turnedSides.push(side);
    screen.style.setProperty(`--order-${side}`, String(isFar ? place : 10 + place));
    screen.style.setProperty(`--turn-${side}`, faces(side) ? "180deg" : "0deg");
  }
}

on("change", "#seating", (/** @type {HTMLFormElement} */ form) => {
  const { near, turned } = controlsOf(form);
  choice.set({ players: document.title, game: gameOnPage(), near: near.value, turned: turned.checked });
  seatPlayers();
});
