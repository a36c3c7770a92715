// The Camera and Saved photo buttons. What they open is fetched at the first tap, so that a board loads less.
import { NO_SIGNAL, on, toast } from "../request/dom.js";

/** Plain http has no live camera. Once it has been refused, the phone's own camera app is used too. */
let isLive = Boolean(navigator.mediaDevices?.getUserMedia);
let wantsApp = false;
let failures = 0;

/** A browser does not try a failed script again at the same address. @param {string} name */
const load = (name) => import(`./${name}.js${failures ? `?${failures}` : ""}`).catch(() => (failures++, toast(NO_SIGNAL)));

on("change", "[name=photo]", async (/** @type {HTMLInputElement} */ input) => {
  const [file] = input.files ?? [];
  if (file) await (await load("still"))?.readPhoto(input.form, file);
  input.value = "";
});

on("click", ".camera input", async (/** @type {HTMLInputElement} */ input, event) => {
  if (!isLive) input.closest("label")?.nextElementSibling?.classList.add("offered");
  if (!isLive || wantsApp) return;
  event.preventDefault();
  function camera() {
    wantsApp = true;
    input.click();
    wantsApp = false;
  }
  function refused() {
    isLive = false;
    if (navigator.userActivation?.isActive) camera();
  }
  const library = () => [...(input.form?.elements ?? [])].find((each) => each.closest(".library"))?.closest("label")?.click();
  (await load("camera"))?.film(input.form, { camera, library, refused });
});
