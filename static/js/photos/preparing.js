// In the pocket edition, keeps the photo reader at hand: fetched, and started before it is needed.
import { on } from "../request/dom.js";
import { all, toggle } from "../request/elements.js";
import { pages } from "../table/navigation.js";
import { fetchReader, wake } from "./reader.js";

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
