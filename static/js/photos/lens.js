// Which of the phone's cameras the live view uses. The one that a browser picks may be a wide lens that cannot
// focus on cards, so the player can switch, and the choice is remembered.
import { kept } from "../request/dom.js";

const SIZE = { width: { ideal: 1920 }, height: { ideal: 1440 } };
const chosen = kept("camera", "");

/** @param {MediaTrackConstraints} which */
const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...which, ...SIZE } });

/** The chosen camera, or a rear one if that is gone or busy. It is null if the camera is refused. */
export async function openCamera() {
  const rear = () => open({ facingMode: "environment" });
  /** @param {Error} error */
  const instead = (error) => (error.name === "NotAllowedError" ? null : rear());
  return (chosen.get() ? open({ deviceId: { exact: chosen.get() } }).catch(instead) : rear()).catch(() => null);
}

/** The cameras' ids. A browser lists them only once it has been allowed one. */
export async function cameras() {
  const devices = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
}

/** It steps on from the last choice even if that would not open, so that every camera can be reached.
 * @param {string[]} ids @param {MediaStream} showing */
export function chooseNext(ids, showing) {
  const last = ids.includes(chosen.get()) ? chosen.get() : showing.getTracks()[0].getSettings().deviceId;
  chosen.set(ids[(ids.indexOf(last ?? "") + 1) % ids.length]);
}
