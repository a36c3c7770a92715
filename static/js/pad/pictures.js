// The photos that this page has taken. They are held only in its memory, so a reload forgets them.
import { make, on } from "../request/dom.js";
import { all } from "../request/elements.js";
import { pages } from "../table/navigation.js";

const MOST_KEPT = 3;
const [KEPT_SIDE, SHOWN_SIDE] = [1280, 900];

/** The newest is last. @type {{id?: string, photo: HTMLCanvasElement}[]} */
const kept = [];
/** The canvases that were drawn into the page. @type {HTMLCanvasElement[]} */
const shown = [];

/** iOS frees a canvas that is merely dropped very late, and meanwhile refuses new ones. @param {HTMLCanvasElement[]} canvases */
export const free = (...canvases) => canvases.forEach((canvas) => Object.assign(canvas, { width: 0, height: 0 }));

/** Draws part of a picture on a canvas, which is sized so that its longer side is at most `side`.
 * @param {CanvasImageSource} source @param {number[]} part Its left, top, width and height. @param {number} side
 * @param {HTMLCanvasElement} [canvas] One to use again. */
export function drawn(source, [left, top, width, height], side, canvas = make("canvas")) {
  const scale = Math.min(1, side / Math.max(width, height));
  const [across, down] = [width, height].map((length) => Math.max(1, Math.round(length * scale)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(source, left, top, width, height, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {string} address The page that the photo leads to, whose last photo it is. @param {HTMLCanvasElement} photo */
export function keepPicture(address, photo) {
  const id = new URL(address, location.href).searchParams.get("photos")?.split(" ").at(-1);
  kept.push({ id, photo: drawn(photo, [0, 0, photo.width, photo.height], KEPT_SIDE) });
  free(...kept.splice(0, kept.length - MOST_KEPT).map((old) => old.photo));
}

pages.addEventListener("page", () => {
  free(...shown.splice(0));
  for (const { id, photo } of kept) {
    const [figure] = all(`[data-photo="${id}"]`);
    const part = figure?.dataset.window?.split(" ").map((share, at) => Number(share) * (at % 2 ? photo.height : photo.width));
    if (!part) continue;
    shown.unshift(drawn(photo, part, SHOWN_SIDE));
    figure.prepend(shown[0]);
  }
});

on("click", "[data-presses]", (mark) => all(mark.dataset.presses ?? "")[0]?.click());

// If no request is on its way, any tap that the form still carries has failed, and the page is asking for it again.
on("click", "#groups:not(.htmx-request) button", () => all("#groups input[name=tapped]").forEach((tap) => tap.remove()));

// A quick second tap on a group cancels the request that the first one made, so it must carry that tap too.
on("submit", "#groups", (form, { submitter }) => {
  if (submitter?.getAttribute("name") !== "tapped") return;
  form.append(make("input", { type: "hidden", name: "tapped", value: submitter.getAttribute("value") }));
});
