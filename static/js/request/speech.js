// Says each move aloud, and whose crib it is, for players who have asked for that.
import { kept, on } from "./dom.js";

/** @typedef {import("../board/projection.js").Board} Board */

// A move made in several taps is said once, when the taps pause.
const PAUSE_MS = 1200;

const wanted = kept("speaks", false);
/** The board as it was last spoken of. @type {{game: string, board: Board} | undefined} */
let heard;
let pending = "";
let timer = 0;

/** @param {string} words */
export function say(words) {
  if (!("speechSynthesis" in window)) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: document.documentElement.lang }));
}

/** @param {Board} before @param {Board} now */
function newsOf(before, now) {
  const news = now.sides.flatMap(({ name, score }, side) => {
    const moved = score - before.sides[side].score;
    return moved ? [moved > 0 ? `${name}, ${moved}, ${score}.` : `${name}, back to ${score}.`] : [];
  });
  if (now.winner !== null) {
    if (now.winner !== before.winner) news.push(`Game to ${now.sides[now.winner].name}.`);
  } else if (now.crib !== null && now.crib !== before.crib) {
    news.push(`${now.crib}’s crib.`);
  }
  return news.join(" ");
}

/** @param {string} game @param {Board} board */
export function speakOf(game, board) {
  if (heard?.game !== game || !wanted.get()) heard = { game, board };
  const news = newsOf(heard.board, board);
  if (!news) heard = { game, board };
  if (news === pending) return;
  pending = news;
  clearTimeout(timer);
  if (!news) return;
  timer = setTimeout(() => {
    [heard, pending] = [{ game, board }, ""];
    say(news);
  }, PAUSE_MS);
}

export function showSpeechChoice() {
  const box = document.querySelector("[name=speaks]");
  if (box instanceof HTMLInputElement) box.checked = wanted.get();
}

on("change", "[name=speaks]", (/** @type {HTMLInputElement} */ box) => {
  wanted.set(box.checked);
  if (box.checked) say("Each move will be spoken.");
});

// After every page load, an iPhone stays silent until the page has spoken during a tap. Moves are spoken
// too late for that, so the first tap speaks an empty sentence.
document.addEventListener("click", function prime(event) {
  if (!event.isTrusted || !wanted.get()) return;
  document.removeEventListener("click", prime);
  say("");
});
