// The Camera and Saved photo buttons: a photo that was taken or picked, and when the live camera opens instead.
import { drawn } from "../pad/pictures.js";
import { IS_ON_PHONE, make, on, toast } from "../request/dom.js";
import { all } from "../request/elements.js";
import { copyOf } from "../request/picked.js";
import { pages } from "../table/navigation.js";
import { jpegOf, PHOTO_SIDE, reader, Sender } from "./sending.js";

const KEEP_AWAKE_MS = 20000;

/** Plain http has no live camera. Once it has been refused, the phone's own camera is used too. */
let isLive = Boolean(navigator.mediaDevices?.getUserMedia);

/** Opens the full sheet. The signal that it returns says when that sheet is closed or its page is left. */
function openSheet(/** @type {HTMLElement[]} */ ...contents) {
  const [sheet, closed] = [/** @type {HTMLDialogElement} */ (document.getElementById("photo")), new AbortController()];
  // A sheet's "close" event comes late, by which time the sheet may have been opened again.
  sheet.onclose = () => sheet.open || closed.abort();
  sheet.dispatchEvent(new Event("replaced"));
  sheet.addEventListener("replaced", () => closed.abort(), { signal: closed.signal });
  pages.addEventListener("page", () => closed.abort(), { signal: closed.signal });
  sheet.replaceChildren(...contents);
  if (!sheet.open) sheet.showModal();
  return { sheet, signal: closed.signal };
}

/** It is drawn straight to a small canvas, since iOS refuses large ones. @param {File} file */
async function decoded(file) {
  const image = await createImageBitmap(file);
  const picture = drawn(image, [0, 0, image.width, image.height], PHOTO_SIDE);
  image.close();
  return picture;
}

/** Where the browser cannot decode a file, it goes as it is, and the server says what is wrong.
 * @param {File} file @param {HTMLCanvasElement | undefined} picture */
async function smaller(file, picture) {
  const small = picture && (await jpegOf(picture));
  const isUsable = !small || (Math.max(picture.width, picture.height) < PHOTO_SIDE && /jpeg|png|webp/.test(file.type) && file.size <= small.size);
  return isUsable ? copyOf(file) : small;
}

on("change", "[name=photo]", async (/** @type {HTMLInputElement} */ input) => {
  const [file] = input.files ?? [];
  if (!file || !input.form) return;
  const [words, bar] = [make("p", {}, "Preparing the photo…"), make("progress", { ariaLabel: "Progress" })];
  const cancel = make("button", { className: "button", onclick: () => sheet.close() }, "Cancel");
  const { sheet, signal } = openSheet(make("div", { className: "progress", role: "status" }, words, bar, cancel));
  const sender = new Sender(input.form, signal, (said, share) => {
    words.textContent = said;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  });
  const picture = await decoded(file).catch(() => undefined);
  const fault = await sender.send(picture, () => smaller(file, picture)).catch((error) => error);
  input.value = "";
  if (signal.aborted) return;
  sheet.close();
  toast(fault.message);
});

on("click", ".camera input", async (/** @type {HTMLInputElement} */ input, event) => {
  if (!isLive) return;
  event.preventDefault();
  const camera = await import("./camera.js").catch(() => null);
  if (await camera?.film(input, openSheet)) return;
  isLive = false;
  // A browser opens the phone's own camera only just after a tap, and its question may have taken too long.
  if (navigator.userActivation?.isActive) input.click();
  else toast("The live view is not available. Tap Camera again to take a photo.");
});

if (IS_ON_PHONE) {
  const wake = async () => (await reader()).wake();
  on("focusin", "#count", wake);
  pages.addEventListener("page", async () => {
    (await reader()).fetchReader();
    if (all("main .camera").some((button) => button.offsetParent)) wake();
  });
  // The app holds a photo's corners in memory until they are learned, and a browser stops a worker that is idle.
  const hasPhotos = () => new URLSearchParams(location.search).has("photos");
  setInterval(() => hasPhotos() && navigator.serviceWorker.controller?.postMessage(location.href), KEEP_AWAKE_MS);
}
