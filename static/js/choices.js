// Ways of counting that this phone remembers. Each is a class on the root, which outlives every page.
import { kept, on } from "./dom.js";
import { pages } from "./navigation.js";
import { all } from "./paint.js";

/** @type {import("./dom.js").Kept<string[]>} */
const chosen = kept("choices", []);

function show() {
  for (const button of all("[data-choice]")) {
    const name = button.dataset.choice ?? "";
    document.documentElement.classList.toggle(`with-${name}`, chosen.get().includes(name));
    button.setAttribute("aria-pressed", String(chosen.get().includes(name)));
  }
}
pages.addEventListener("page", show);

on("click", "[data-choice]", ({ dataset: { choice = "" } }) => {
  const others = chosen.get().filter((each) => each !== choice);
  chosen.set(chosen.get().includes(choice) ? others : [...others, choice]);
  show();
});
