// In the pocket edition the games live in this browser: ask it to keep them, and say so if it may not.
import { IS_ON_PHONE } from "./dom.js";
import { pages } from "./navigation.js";
import { all, toggle } from "./paint.js";

/** Asked once a visit, because Firefox puts the question to the player. @type {Promise<boolean> | undefined} */
let isKept;

pages.addEventListener("page", async () => {
  if (!IS_ON_PHONE) return;
  // An iPhone gives an app on its home screen a storage of its own.
  toggle("[data-if=safari-tab]", "hidden", !(navigator.standalone === false && navigator.maxTouchPoints));
  isKept ??= navigator.storage?.persist?.().catch(() => false);
  const mayBeCleared = !(await isKept);
  for (const warning of all("[data-if=may-be-cleared]")) warning.hidden = !mayBeCleared;
});
