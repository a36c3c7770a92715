// The live camera. It sends frames one at a time and draws each reply. The app decides when it has seen enough.
import { make, parse } from "../request/dom.js";
import { cameras, chooseNext, openCamera } from "./lens.js";
import { jpegOf, openSheet, Sender } from "./sending.js";
import { Sharpest } from "./sharpest.js";

// Two frames a second is half of what a server allows one address, and lets a moving camera be seen to move.
const FRAME_MS = 500;
const AFTER_TROUBLE_MS = 2500;
// A view that was left open by mistake should not drain the battery.
const LONGEST_MS = 120000;

/** @param {string} label @param {string} kind @param {() => void} onclick */
const button = (label, kind, onclick) => make("button", { className: `button ${kind}`, onclick }, label);
/** @param {HTMLElement[]} buttons */
const row = (...buttons) => make("div", { className: "actions" }, ...buttons);

/**
 * Opens the view.
 * @param {HTMLFormElement} form
 * @param {{camera: () => void, library: () => void, refused: () => void}} phone The first two open the phone's
 *   own camera app and its saved photos. The last is told if the live camera cannot be had.
 */
export async function film(form, phone) {
  const video = make("video", { muted: true, playsInline: true, autoplay: true });
  const [view, hint] = [make("figure", { className: "picture" }, video), make("p", { className: "question", role: "status" }, "Point at one hand, or at all the hands")];
  const bar = make("progress", { ariaLabel: "Progress", hidden: true });
  /** @type {MediaStream | null} */
  let stream = null;
  let isTaken = false;
  let hurry = () => {};

  const stop = () => stream?.getTracks().forEach((track) => track.stop());
  /** The phone's own app cannot have the camera until this page has let it go. @param {() => void} open */
  const leaveFor = (open) => () => (stop(), sheet.close(), open());
  const shutter = button("Take photo", "primary", () => {
    if (!video.videoWidth) return;
    sharpest.look(video);
    video.pause();
    [isTaken, hint.textContent] = [true, "Reading the cards…"];
    hurry();
  });
  const [switcher, cameraApp] = [Object.assign(button("Switch camera", "quiet", () => {}), { hidden: true }), button("Use the camera app", "quiet", leaveFor(phone.camera))];
  const buttons = row(button("Close", "", () => sheet.close()), shutter, button("Saved photo", "", leaveFor(phone.library)));
  const { sheet, signal } = openSheet(make("div", { className: "viewfinder" }, hint, bar, make("div", {}, view), make("div", { className: "controls" }, row(switcher, cameraApp), buttons)));
  const sharpest = new Sharpest(video, signal);

  /** Resolves to whether the camera is showing. A phone opens only one camera at a time. */
  async function start() {
    stop();
    switcher.disabled = true;
    const opened = (stream = await openCamera());
    if (signal.aborted) return stop();
    if (!opened) {
      // Safari opens the camera app only within a tap, and the refusal has used this one up. So the sheet stays,
      // and its next tap takes the photo.
      [hint.textContent, shutter.onclick, cameraApp.hidden, switcher.hidden] = ["The live view is not available. Take a photo instead.", cameraApp.onclick, true, true];
      return phone.refused();
    }
    opened.getTracks()[0].onended = () => sheet.close();
    video.srcObject = opened;
    const ids = await cameras();
    return Object.assign(switcher, { hidden: ids.length < 2, disabled: false, onclick: () => (chooseNext(ids, opened), start()) });
  }
  if (!(await start()) || signal.aborted) return stop();
  const timer = setTimeout(() => sheet.close(), LONGEST_MS);
  signal.addEventListener("abort", () => (stop(), clearTimeout(timer)));
  document.addEventListener("visibilitychange", () => sheet.close(), { signal });

  const sender = new Sender(form, signal, (words, share) => {
    // Reading is not worth a word between one frame and the next, but fetching the reader is.
    if (share !== undefined || !bar.hidden) hint.textContent = words;
    Object.assign(bar, { hidden: share === undefined, value: share ?? 0 });
  });
  for (let glimpse = ""; !signal.aborted; ) {
    // A frame is never sent twice, since it would agree with itself.
    const [isPhoto, isReady] = [isTaken, isTaken || (sharpest.isNew && stream !== null)];
    let next = performance.now() + (isReady ? FRAME_MS : 50);
    try {
      if (isReady) {
        const frame = sharpest.take();
        const reply = await sender.send(frame, () => jpegOf(frame), isPhoto ? undefined : glimpse);
        if (reply.hint && !isTaken && hint.textContent !== reply.hint) hint.textContent = reply.hint;
        view.querySelector("svg")?.remove();
        view.append(parse(reply.marks ?? ""));
        glimpse = reply.glimpse ?? "";
      }
    } catch (/** @type {any} */ error) {
      [hint.textContent, bar.hidden, glimpse] = [error.message, true, ""];
      next = performance.now() + Math.max(AFTER_TROUBLE_MS, 1000 * (error.wait ?? 0));
    }
    if (isPhoto) {
      isTaken = false;
      video.play().catch(() => {});
    }
    if (!isTaken) await new Promise((resolve) => setTimeout((hurry = () => resolve(null)), next - performance.now()));
  }
}
