// Which side is nearest to this phone, and whether the far ones are turned to face their players.
import { kept, on } from "../request/dom.js";
import { all } from "../request/elements.js";
import { gameOnPage } from "../table/live.js";

// Kept by the players' names, so that it lasts through a match, and by the game, in case one is renamed.
const choice = kept("seating", { players: "", game: "", near: "" });
const isFacing = kept("facing", false);

/** @type {number[]} */
let turnedSides = [];

/** Whether this side's player sits opposite, and sees their part of the screen turned. @param {number} side */
export const faces = (side) => turnedSides.includes(side);

/** @param {HTMLFormElement} form */
const nearIn = (form) => /** @type {RadioNodeList} */ (form.elements.namedItem("near"));

export function seatPlayers() {
  const [form, screen] = [document.getElementById("seating"), document.getElementById("main")];
  turnedSides = [];
  for (const box of all("#facing")) Object.assign(box, { checked: isFacing.get() });
  if (!(form instanceof HTMLFormElement) || !screen) return;
  const [near, saved] = [nearIn(form), choice.get()];
  if (saved.players === document.title || saved.game === gameOnPage()) {
    near.value = saved.near;
    choice.set({ ...saved, players: document.title, game: gameOnPage() });
  }
  for (let side = 0; side < near.length; side++) {
    const place = (side - Number(near.value) - 1 + near.length) % near.length;
    const isFar = place < Math.floor(near.length / 2);
    if (isFar && isFacing.get()) turnedSides.push(side);
    screen.style.setProperty(`--order-${side}`, String(isFar ? place : 10 + place));
    screen.style.setProperty(`--turn-${side}`, faces(side) ? "180deg" : "0deg");
  }
}

on("change", "#seating", (/** @type {HTMLFormElement} */ form) => {
  choice.set({ players: document.title, game: gameOnPage(), near: nearIn(form).value });
  seatPlayers();
});
on("change", "#facing", (/** @type {HTMLInputElement} */ box) => {
  isFacing.set(box.checked);
  seatPlayers();
});
