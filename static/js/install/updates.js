// In the pocket edition, says when an update could not be fetched.
import { toast } from "../request/dom.js";
import { live } from "../table/live.js";

/** A game is not interrupted for it. @param {ServiceWorker | null} update */
function tellIfItFails(update) {
  const tell = () => update?.state === "redundant" && !live() && toast("An update could not be fetched. This version still works, and will try again later.");
  update?.addEventListener("statechange", tell, { once: true });
}
navigator.serviceWorker.ready.then((registration) => {
  tellIfItFails(registration.installing);
  registration.onupdatefound = () => tellIfItFails(registration.installing);
});
