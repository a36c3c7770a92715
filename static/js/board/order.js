// The one interruption: a count that would win, while someone who counts earlier could get there first.
import { all, toggle, write } from "../request/elements.js";
import { openCount, rivalsNow } from "./sheet.js";

/**
 * Calls `peg` at once, or when the table has said that this count's turn has come.
 * @param {import("./projection.js").Projected} shown @param {number} side @param {number} points @param {() => void} peg
 */
export function inOrder(shown, side, points, peg) {
  const rivals = rivalsNow(shown);
  if (shown.sides[side].score + points < shown.target || !rivals.length) return peg();
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("order"));

  /** @param {HTMLElement} button @param {() => void} then */
  function closes(button, then) {
    button.onclick = () => {
      dialog.close();
      then();
    };
  }

  /** @param {string} title @param {boolean} asksDealer */
  function show(title, asksDealer) {
    write("#order-title", title);
    toggle("#order-dealers", "hidden", !asksDealer);
    toggle("#order-choices", "hidden", asksDealer);
    dialog.showModal();
    dialog.focus();
  }

  /** @param {import("./turns.js").Rival} rival */
  function weigh({ seat, warning }) {
    if (seat === null) return peg();
    write("#order-wait", `Count ${shown.seats[seat].name}’s hand first`);
    write("#order-peg", `Peg ${points} for ${shown.sides[side].name} anyway`);
    closes(all("#order-wait")[0], () => openCount(shown, { side: shown.seats[seat].side, seat, kind: "hand" }));
    closes(all("#order-peg")[0], peg);
    show(warning, false);
  }

  if (rivals.length === 1) return weigh(rivals[0]);
  all("#order-dealers button").forEach((button, dealer) => {
    const rival = rivals.find((each) => each.dealer === dealer);
    button.hidden = !rival;
    if (rival) closes(button, () => weigh(rival));
  });
  show("Whose crib is it?", true);
}
