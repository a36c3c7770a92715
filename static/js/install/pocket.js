// What only the pocket edition's pages do: keep the photo reader at hand, and tell of an update that fails.
import { fetchReader, wake } from "../photos/reader.js";
import { on, toast } from "../request/dom.js";
import { all, toggle } from "../request/elements.js";
import { live } from "../table/live.js";
import { pages } from "../table/navigation.js";
import "./storage.js";

const KEEP_AWAKE_MS = 20000;

/** @param {boolean} isHere */
function sayOfReader(isHere) {
  toggle("[data-reader=here]", "hidden", !isHere);
  toggle("[data-reader=coming]", "hidden", isHere);
}

function prepareReader() {
  fetchReader(() => sayOfReader(false)).then(sayOfReader);
  if (all("main .camera").some((button) => button.offsetParent)) wake();
}
prepareReader();
pages.addEventListener("page", prepareReader);
on("focusin", "#count", wake);

// The app holds a photo's corners in memory until they are learned, and a browser stops a worker that is idle.
const hasPhotos = () => new URLSearchParams(location.search).has("photos");
setInterval(() => hasPhotos() && navigator.serviceWorker.controller?.postMessage(location.href), KEEP_AWAKE_MS);

/** A game is not interrupted for it. @param {ServiceWorker | null} update */
function tellIfItFails(update) {
  const tell = () => update?.state === "redundant" && !live() && toast("An update could not be fetched. This version still works, and will try again later.");
  update?.addEventListener("statechange", tell, { once: true });
}
navigator.serviceWorker.ready.then((registration) => {
  tellIfItFails(registration.installing);
  registration.onupdatefound = () => tellIfItFails(registration.installing);
});
