// Moving the pegs on the drawn board.

/** Holes are numbered as the board draws them: two starting holes, and then one for each point. */
export function movePegs(side, score, back) {
  const track = document.querySelectorAll("#board .holes")[side];
  if (!track) return;
  const holes = track.getAttribute("d").match(/-?[\d.]+ -?[\d.]+/g);
  const wanted = [score ? back + 1 : 0, score + 1];
  const pegs = [...document.querySelectorAll(`#board .peg.side-${side}`)];
  // As on a real board, the front peg stays and the back one leaps over it.
  if (pegs[1].dataset.hole == wanted[0] || pegs[0].dataset.hole == wanted[1]) pegs.reverse();
  pegs.forEach((peg, place) => {
    const [x, y] = holes[wanted[place]].split(" ");
    peg.dataset.hole = wanted[place];
    peg.style.transform = `translate(${x}px, ${y}px)`;
  });
}
