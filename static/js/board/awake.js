// Keep the screen on during a game.
import { make } from "../request/dom.js";
import { live } from "../table/live.js";
import { pages } from "../table/navigation.js";

let video;

/** Wake Lock is missing over plain http, but a phone also stays awake while a video plays. */
function playVideo() {
  if (!video) {
    const sources = ["webm", "mp4"].map((type) => make("source", { src: new URL(`../../awake.${type}`, import.meta.url) }));
    // Safari stays awake only for a video that has sound, is not muted and is not looping. So both files
    // have a silent track, which is left on there, and the video is rewound before its end.
    const isSafari = navigator.vendor.startsWith("Apple");
    video = make("video", { className: "awake", playsInline: true, muted: !isSafari, loop: !isSafari }, ...sources);
    video.setAttribute("aria-hidden", "true");
    if (isSafari) video.ontimeupdate = () => video.currentTime > 2 && (video.currentTime = 0);
    // Mix with the table's music rather than stop it.
    if (navigator.audioSession) navigator.audioSession.type = "ambient";
  }
  if (!video.isConnected) document.body.append(video);
  video.play().catch(() => {});
}

/** On an iPhone's home screen, Wake Lock is granted but does nothing before iOS 18.4. An iPad hides its version. */
function hasHollowLock() {
  const [, major, minor] = navigator.userAgent.match(/OS (\d+)_(\d+)/) ?? [0, 0, 0];
  return navigator.standalone && major * 100 + Number(minor) < 1804;
}

let lock;

async function stayAwake() {
  if (!live()) return lock?.release();
  if (document.hidden || (lock && !lock.released)) return;
  if (hasHollowLock()) return playVideo();
  try {
    lock = await navigator.wakeLock.request("screen");
  } catch {
    playVideo();
  }
}

pages.addEventListener("page", stayAwake);
// Both ways lapse when the page is hidden, and some browsers allow them only after a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, stayAwake);
