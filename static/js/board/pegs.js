// Moving the pegs on the drawn board.

/**
 * Holes are numbered as the board draws them: two starting holes, and then one for each point.
 * @param {number} side @param {{score: number, back: number}} standing
 */
export function movePegs(side, { score, back }) {
  const holes = document.querySelectorAll("#board .holes")[side]?.getAttribute("d")?.match(/-?[\d.]+ -?[\d.]+/g);
  if (!holes) return;
  for (const [role, hole] of Object.entries({ back: score ? back + 1 : 0, front: score + 1 })) {
    const peg = document.querySelector(`#board .pin.${role}.side-${side}`);
    if (!(peg instanceof SVGElement)) continue;
    const [x, y] = holes[hole].split(" ");
    peg.dataset.hole = String(hole);
    peg.style.transform = `translate(${x}px, ${y}px)`;
  }
}
