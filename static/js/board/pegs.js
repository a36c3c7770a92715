// Moving the pegs on the drawn board. As on a real one, the back peg leapfrogs the front.
import { all } from "../request/elements.js";
import { live } from "../table/live.js";

const HOP_MS = 520;
const HOP_HEIGHT = 26;

/** By board and side, the holes that its two pegs were last shown in. A score can change while another page
 * is showing, and the pegs then move when the board comes back. @type {Map<string, number[]>} */
const lastShown = new Map();

/**
 * Holes are numbered as the board draws them: two starting holes, and then one for each point.
 * @param {number} side @param {{score: number, back: number}} standing
 */
export function movePegs(side, { score, back }) {
  const key = `${live()?.dataset.poll} ${side}`;
  const wanted = [score ? back + 1 : 0, score + 1];
  const from = lastShown.get(key) ?? wanted;
  // A peg that is already in one of the two holes stays there, so only the other one moves.
  const to = from[1] === wanted[0] || from[0] === wanted[1] ? [wanted[1], wanted[0]] : wanted;
  lastShown.set(key, to);
  for (const board of all(".board > svg")) draw(board, side, from, to);
}

/** @param {HTMLElement} board @param {number} side @param {number[]} from @param {number[]} to */
function draw(board, side, from, to) {
  const holes = all(".holes", board)[side].getAttribute("d")?.match(/-?[\d.]+ -?[\d.]+/g) ?? [];
  const [trail, front] = [all(".trail", board)[side], Math.max(...to)];
  const reach = trail.dataset.reach?.split(" ") ?? [];
  trail.style.strokeDasharray = `${reach[front] ?? reach.at(-1)} 9999`;
  all(`.pin.side-${side}`, board).forEach((peg, which) => {
    const hole = to[which];
    peg.classList.toggle("back", hole !== front);
    const [[x0, y0], [x, y]] = [from[which], hole].map((each) => holes[each].split(" ").map(Number));
    peg.dataset.hole = String(hole);
    peg.style.transform = `translate(${x}px, ${y}px)`;
    if (hole === from[which] || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const lifted = `translate(${(x0 + x) / 2}px, ${(y0 + y) / 2 - HOP_HEIGHT}px) scale(1.5)`;
    peg.animate({ transform: [`translate(${x0}px, ${y0}px)`, lifted, peg.style.transform] }, { duration: HOP_MS, easing: "ease-in-out" });
  });
}
