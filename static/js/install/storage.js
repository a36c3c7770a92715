// In the pocket edition the games live in this browser. Ask it to keep them, and if it will not promise,
// mark the page with where the app is running, so that pages.css shows the advice that fits.

function place() {
  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) return "installed";
  return navigator.standalone === false && navigator.maxTouchPoints ? "iphone" : "tab";
}

/** @param {boolean | undefined} isPromised */
function mark(isPromised) {
  if (isPromised) delete document.documentElement.dataset.unkept;
  else document.documentElement.dataset.unkept = place();
}

async function askToKeep() {
  // Firefox puts the question to the player, who may never answer, so the advice does not wait for that.
  mark(await navigator.storage?.persisted?.());
  mark(await navigator.storage?.persist?.());
}

askToKeep().catch(() => mark(false));
