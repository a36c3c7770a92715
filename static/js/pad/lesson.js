// A count that teaches: lighting a combination's cards, saying it aloud, and the quiz.
import { on } from "../request/dom.js";
import { all, write } from "../request/elements.js";
import { say } from "../request/speech.js";
import { pages } from "../table/navigation.js";

/** @param {string} places Where the cards to light lie among the five. Blank puts them all back. */
function light(places) {
  all(".slots .card").forEach((card, place) => {
    const isLit = places.split(" ").includes(String(place));
    card.classList.toggle("lit", isLit);
    card.classList.toggle("unlit", Boolean(places) && !isLit);
  });
}

// A verdict opens with the cards of whatever was missed lit.
pages.addEventListener("page", () => light(all(".combinations .missed").map((row) => row.dataset.lights).join(" ")));

on("click", "[data-lights]", (row) => {
  const wasLit = row.getAttribute("aria-pressed") === "true";
  for (const other of all("[data-lights]")) other.setAttribute("aria-pressed", String(other === row && !wasLit));
  light(wasLit ? "" : (row.dataset.lights ?? ""));
});

on("click", ".spoken", (button) => {
  window.speechSynthesis?.cancel();
  say(button.dataset.says ?? "");
});

/** The quiz that has been finished. It stays finished when a switch brings the same cards' page again. */
let finished = { cards: "", words: "" };

/** @param {number} to The question is step 0, and past the last combination the whole count shows.
 * @param {string} [words] What the learner is told of their answer. */
function turn(to, words) {
  const [[lesson], steps] = [all("#lesson"), all("#lesson .step")];
  const step = steps.at(to);
  finished = { cards: step ? "" : (lesson.dataset.cards ?? ""), words: "" };
  for (const each of steps) each.hidden = each !== step;
  lesson.classList.toggle("over", !step);
  light(step?.dataset.places ?? "");
  write("#lesson .outcome", words ?? "");
  if (step && to) all("[data-turns]", step)[0].focus({ preventScroll: true });
  lesson.scrollIntoView({ block: "nearest" });
}

pages.addEventListener("page", () => {
  if (all("#lesson")[0]?.dataset.cards === finished.cards) turn(all("#lesson .step").length, finished.words);
  else finished = { cards: "", words: "" };
});

// The first wrong answer gets a hint and another try. After a second, the count is shown a step at a time.
on("click", "#lesson [name=answer]:not([aria-disabled])", (key) => {
  // An answer that needs a flush or nobs submits the pad, and is praised once the page has switched those on.
  if (key.hasAttribute("form")) return void (finished = { cards: all("#lesson")[0].dataset.cards ?? "", words: key.dataset.reply ?? "" });
  if ("right" in key.dataset) turn(all("#lesson .step").length, key.dataset.reply);
  else if (all("#lesson [aria-disabled]").length) turn(1, `Not ${key.getAttribute("value")} either. Here is how it counts.`);
  else turn(0, key.dataset.reply);
  key.setAttribute("aria-disabled", "true");
});
on("click", "#lesson [data-turns]", () => turn(all("#lesson .step").findIndex((step) => !step.hidden) + 1));
on("click", "#lesson [data-ends]", () => turn(all("#lesson .step").length));
on("click", "[data-choice=quiz]", () => {
  for (const key of all("#lesson [aria-disabled]")) key.removeAttribute("aria-disabled");
  for (const outcome of all("#lesson .outcome")) turn(0, outcome.dataset.question);
});
