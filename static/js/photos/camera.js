// The live camera. It sends frames one at a time and draws each reply. The app decides when it has seen enough.
import { drawn } from "../pad/pictures.js";
import { make, parse } from "../request/dom.js";
import { jpegOf, Sender, WORKING_SIDE } from "./sending.js";

// Two frames a second is half of what a server allows one address, and lets a moving camera be seen to move.
const FRAME_MS = 500;
const AFTER_TROUBLE_MS = 2500;
// A view that was left open by mistake should not drain the battery.
const LONGEST_MS = 120000;
const REAR_CAMERA = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 } } };

/** @param {string} label @param {string} kind @param {() => void} onclick */
const button = (label, kind, onclick) => make("button", { className: `button ${kind}`, onclick }, label);

/**
 * Opens the view. It resolves to false, with the view closed, if the camera cannot be had.
 * @param {HTMLInputElement} input The Camera button's own.
 * @param {(...contents: HTMLElement[]) => {sheet: HTMLDialogElement, signal: AbortSignal}} openSheet
 */
export async function film(input, openSheet) {
  const form = /** @type {HTMLFormElement} */ (input.form);
  const video = make("video", { muted: true, playsInline: true, autoplay: true });
  const [view, hint] = [make("figure", { className: "picture" }, video), make("p", { className: "question", role: "status" }, "Point at one hand, or at all the hands")];
  const bar = make("progress", { ariaLabel: "Progress", hidden: true });
  /** A picture that the shutter has taken, and that goes next. @type {HTMLCanvasElement | undefined} */
  let taken;
  let hurry = () => {};
  const picture = () => drawn(video, [0, 0, video.videoWidth, video.videoHeight], WORKING_SIDE);

  function shoot() {
    if (!video.videoWidth) return;
    taken ??= picture();
    video.pause();
    hint.textContent = "Reading the cards…";
    hurry();
  }
  function pick() {
    sheet.close();
    [...form.elements].find((each) => each.closest(".library"))?.closest("label")?.click();
  }
  const buttons = [button("Close", "", () => sheet.close()), button("Take photo", "primary", shoot), button("Saved photo", "", pick)];
  const { sheet, signal } = openSheet(make("div", { className: "viewfinder" }, hint, bar, make("div", {}, view), make("div", { className: "actions" }, ...buttons)));

  const stream = await navigator.mediaDevices.getUserMedia(REAR_CAMERA).catch(() => null);
  const stop = () => stream?.getTracks().forEach((track) => track.stop());
  if (!stream || signal.aborted) {
    const wasLeft = signal.aborted;
    stop();
    if (!wasLeft) sheet.close();
    return wasLeft;
  }
  const timer = setTimeout(() => sheet.close(), LONGEST_MS);
  signal.addEventListener("abort", () => (stop(), clearTimeout(timer)));
  document.addEventListener("visibilitychange", () => sheet.close(), { signal });
  stream.getTracks()[0].onended = () => sheet.close();
  video.srcObject = stream;

  const sender = new Sender(form, signal, (words, share) => {
    // Reading is not worth a word between one frame and the next, but fetching the reader is.
    if (share !== undefined || !bar.hidden) hint.textContent = words;
    Object.assign(bar, { hidden: share === undefined, value: share ?? 0 });
  });
  for (let glimpse = ""; !signal.aborted; ) {
    let next = performance.now() + (video.videoWidth ? FRAME_MS : 50);
    const photo = taken;
    try {
      const frame = photo ?? (video.videoWidth ? picture() : undefined);
      const reply = frame ? await sender.send(frame, () => jpegOf(frame), photo ? undefined : glimpse) : {};
      if (reply.hint && !taken && hint.textContent !== reply.hint) hint.textContent = reply.hint;
      view.querySelector("svg")?.remove();
      view.append(parse(reply.marks ?? ""));
      glimpse = reply.glimpse ?? "";
    } catch (/** @type {any} */ error) {
      [hint.textContent, bar.hidden, glimpse] = [error.message, true, ""];
      next = performance.now() + Math.max(AFTER_TROUBLE_MS, 1000 * (error.wait ?? 0));
    }
    if (photo) {
      taken = undefined;
      video.play().catch(() => {});
    }
    if (!taken) await new Promise((resolve) => setTimeout((hurry = () => resolve(null)), next - performance.now()));
  }
  return true;
}
