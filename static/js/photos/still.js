// A photo that was taken with the phone's own camera app, or picked from its saved photos.
import { drawn, free } from "../pad/pictures.js";
import { make, toast } from "../request/dom.js";
import { copyOf } from "../request/picked.js";
import { jpegOf, openSheet, PHOTO_SIDE, Sender } from "./sending.js";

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

/** @param {HTMLFormElement} form @param {File} file */
export async function readPhoto(form, file) {
  const [words, bar] = [make("p", {}, "Preparing the photo…"), make("progress", { ariaLabel: "Progress" })];
  const cancel = make("button", { className: "button", onclick: () => sheet.close() }, "Cancel");
  const { sheet, signal } = openSheet(make("div", { className: "progress", role: "status" }, words, bar, cancel));
  const sender = new Sender(form, signal, (said, share) => {
    words.textContent = said;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  });
  const picture = await decoded(file).catch(() => undefined);
  const fault = await sender.send(picture, () => smaller(file, picture)).catch((error) => error);
  if (picture) free(picture);
  if (signal.aborted) return;
  sheet.close();
  toast(fault.message);
}
