// The sharpest of the live camera's recent frames. A hand shakes most at the very moment of a tap.
import { drawn, free } from "../pad/pictures.js";
import { make } from "../request/dom.js";
import { WORKING_SIDE } from "./sending.js";

const EVERY_MS = 125;
// A frame's worth falls to nothing over this time, since the camera may have been pointed elsewhere meanwhile.
const RECENT_MS = 1200;
// Sharpness is judged on a small copy, which still shows a shake that would spoil the reading.
const JUDGED_SIDE = 480;

/** How strong the edges are across, times how strong they are down, so that a shake either way lowers it.
 * @param {HTMLCanvasElement} canvas */
function sharpness(canvas) {
  const { data, width } = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).getImageData(0, 0, canvas.width, canvas.height);
  let [across, down] = [0, 0];
  for (let green = 4 * width + 1; green < data.length; green += 4) {
    across += (data[green] - data[green - 4]) ** 2;
    down += (data[green] - data[green - 4 * width]) ** 2;
  }
  return across * down;
}

/** Watches a video, except while it is paused. Its canvases are reused, and are freed at the signal. */
export class Sharpest {
  #small = make("canvas");
  #held = make("canvas");
  #given = make("canvas");
  #sharpness = 0;
  #at = -Infinity;
  /** Whether the frame that is held has yet to be taken. */
  isNew = false;

  /** @param {HTMLVideoElement} video @param {AbortSignal} signal */
  constructor(video, signal) {
    this.#small.getContext("2d", { willReadFrequently: true });
    const timer = setInterval(() => this.look(video), EVERY_MS);
    signal.addEventListener("abort", () => (clearInterval(timer), free(this.#small, this.#held, this.#given)));
  }

  /** @param {HTMLVideoElement} video */
  look(video) {
    if (video.paused || !video.videoWidth) return;
    const [whole, now] = [[0, 0, video.videoWidth, video.videoHeight], performance.now()];
    const found = sharpness(drawn(video, whole, JUDGED_SIDE, this.#small));
    if (found < this.#sharpness * (1 - (now - this.#at) / RECENT_MS)) return;
    drawn(video, whole, WORKING_SIDE, this.#held);
    [this.#sharpness, this.#at, this.isNew] = [found, now, true];
  }

  /** A copy, which stays as it is until the next one is taken. */
  take() {
    this.isNew = false;
    return drawn(this.#held, [0, 0, this.#held.width, this.#held.height], WORKING_SIDE, this.#given);
  }
}
