// Getting a photo read. A server is sent the photo. The pocket edition reads it here, and sends its app the result.
import { IS_ON_PHONE, NO_SIGNAL, sentenceIn } from "../request/dom.js";
import { queryOf } from "../request/elements.js";
import { keepPicture } from "../pad/pictures.js";
import { go, pages } from "../table/navigation.js";

/**
 * @typedef {{address?: string, hint?: string, marks?: string, glimpse?: string, hints?: string}} Reply
 * @typedef {(words: string, share?: number) => void} Progress
 */

// The size that the reader works at. A server is sent a little more, which is a sixth of the bytes of a 12 MP photo.
export const WORKING_SIDE = 1600;
export const PHOTO_SIDE = IS_ON_PHONE ? WORKING_SIDE : 2000;
const PATIENCE_MS = 60000;
const READING = "Reading the cards…";
const NOT_A_PHOTO = "This browser cannot open that file as a photo. Choose a JPEG, PNG or WebP, or tap the cards in.";

/** Opens the full sheet. The signal that it returns says when that sheet is closed or its page is left. */
export function openSheet(/** @type {HTMLElement[]} */ ...contents) {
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

/** @param {HTMLCanvasElement} canvas @returns {Promise<Blob>} */
export const jpegOf = (canvas) => new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob()), "image/jpeg", 0.9));

/** One photo, or one spell of filming, for the page that is showing. Its cards join whatever the page holds. */
export class Sender {
  /** @param {HTMLFormElement} form @param {AbortSignal} signal Stops it, and says when the page is left. @param {Progress} progress */
  constructor(form, signal, progress) {
    const pad = document.querySelector("form#pad");
    this.url = form.action;
    this.signal = signal;
    this.progress = progress;
    this.hints = "";
    this.fields = new FormData(form);
    this.fields.delete("photo");
    if (!(pad instanceof HTMLFormElement)) return;
    const others = queryOf(pad);
    if (others.has("crib")) this.fields.set("crib", others.get("crib") ?? "");
    this.fields.set("next", `${pad.getAttribute("action")}?${others}`);
  }

  /**
   * Goes to the count, if the reply has one. Rejects with a sentence for the player.
   * @param {HTMLCanvasElement | undefined} picture Missing if the browser could not decode the file.
   * @param {() => Promise<Blob>} file What a server is sent.
   * @param {string} [glimpse] For a frame of the live camera, what the reply to the last one held.
   */
  async send(picture, file, glimpse) {
    const photo = IS_ON_PHONE ? await this.#readHere(picture) : await file();
    this.fields.set("photo", photo, "photo");
    this.fields.set("glimpse", glimpse ?? "");
    const reply = await this.#post(glimpse === undefined ? "" : "/frames");
    if (!reply.address) return reply;
    if (picture) keepPicture(reply.address, picture);
    // A pad's page only gains cards. Any other page is a new one, so that Back returns to the cards that it replaced.
    const isSamePad = reply.address.startsWith(`${document.getElementById("pad")?.getAttribute("action")}?`);
    await go(reply.address, isSamePad ? "replace" : "push");
    if (!this.signal.aborted) throw new Error(NO_SIGNAL); // The page would have been left if the count had come.
    return reply;
  }

  /** @param {HTMLCanvasElement | undefined} picture */
  async #readHere(picture) {
    if (!picture) throw new Error(NOT_A_PHOTO);
    this.hints ||= (await this.#post("/hints")).hints ?? "";
    this.progress(READING);
    const fetched = (/** @type {number} */ share) => (share < 1 ? this.progress("Fetching the card reader, just this once…", share) : this.progress(READING));
    return new Blob([await (await import("./reader.js")).read(picture, this.hints, fetched)]);
  }

  /** htmx 4 is built on fetch, which cannot report an upload's progress. @param {string} path @returns {Promise<Reply>} */
  #post(path) {
    this.signal.throwIfAborted();
    const upload = new XMLHttpRequest();
    this.signal.onabort = () => upload.abort();
    if (!IS_ON_PHONE && !path) {
      upload.upload.onprogress = ({ loaded, total }) => (loaded < total ? this.progress("Sending the photo…", loaded / total) : this.progress(READING));
    }
    upload.open("POST", this.url + path);
    upload.setRequestHeader("HX-Request-Type", "partial");
    upload.timeout = PATIENCE_MS;
    return new Promise((resolve, reject) => {
      upload.onloadend = () => {
        const wait = Number(upload.getResponseHeader("Retry-After"));
        const isJson = upload.status === 200 && upload.getResponseHeader("Content-Type") === "application/json";
        if (isJson) resolve(JSON.parse(upload.responseText));
        else reject(Object.assign(new Error(sentenceIn(upload.responseText) ?? NO_SIGNAL), { wait }));
      };
      upload.send(this.fields);
    });
  }
}
