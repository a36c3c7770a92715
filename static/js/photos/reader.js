// The photo reader of the pocket edition. It runs in a worker of its own, so that a reading never holds up a
// peg, and the service worker fetches and keeps its files (see cribbage_assist/pocket/).
const WORKER = new URL("../../../../pocket/reader/worker.js", import.meta.url);
// The worker holds a lot of memory, so it is ended once it has had nothing to do for this long.
const IDLE_MS = 120_000;
// The same, while the page is hidden. Taking a photo with the phone's camera app hides the page for a while.
const HIDDEN_MS = 30_000;
// A browser may kill a worker without a word, so one that has been silent for this long is taken for dead.
const SILENT_MS = 60_000;

const NO_SIGNAL = "The photo reader is not on this phone yet, and fetching it needs a signal. Try again later, or tap the cards in.";
const NO_ROOM = "This phone has no room for the photo reader. Free some space, or tap the cards in.";
const NO_MEMORY = "This phone has too little memory free to read photos. Close some other apps, or tap the cards in.";
const STOPPED = "The photo reader stopped. Try again, or tap the cards in.";

/** @type {Worker | undefined} */
let worker;
/**
 * Settles what the worker is doing now, which is to start or to read.
 * @type {{resolve: (reading: string) => void, reject: (error: Error) => void} | undefined}
 */
let job;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let timer = 0;
let isFull = false;

/** Fetches whatever files of the reader are not kept yet. Resolves to whether they all are.
 * @param {(share: number) => void} [progress] */
export async function fetchReader(progress) {
  // Once the phone has proved to be full, only a photo makes it worth fetching megabytes to try again.
  return !isFull && fetchFiles(progress).then(() => true, () => false);
}

/** Starts the worker in the background, once its files are here. */
export function wake() {
  if (!isFull) inTurn(start).catch(() => {});
}

/**
 * Reads an upright picture. The hints and the result are the JSON of cribbage_assist/readings/messages.py.
 * It rejects with a sentence for the player.
 * @param {HTMLCanvasElement} canvas
 * @param {string} hints
 * @param {(share: number) => void} [progress] Called while the reader's files are being fetched.
 * @returns {Promise<string>}
 */
export async function read(canvas, hints, progress) {
  const { width, height } = canvas;
  const pixels = pixelsOf(canvas);
  if (!worker) await fetchFiles(progress);
  return inTurn(async () => {
    await start();
    return ask(() => worker?.postMessage({ pixels, width, height, hints }, [pixels.buffer]));
  });
}

/** @param {HTMLCanvasElement} canvas */
function pixelsOf(canvas) {
  try {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    return context.getImageData(0, 0, canvas.width, canvas.height).data;
  } catch (error) {
    throw new Error(sentenceFor(error), { cause: error });
  }
}

/** @param {unknown} fault */
const sentenceFor = (fault) => (/memory|RangeError|alloc/i.test(String(fault)) ? NO_MEMORY : STOPPED);

/** @param {(share: number) => void} [progress] @returns {Promise<void>} */
function fetchFiles(progress) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    let silence = 0;
    /** @param {number | string} news See pocket/worker/supply.js. */
    function hear(news) {
      clearTimeout(silence);
      if (typeof news === "number") {
        silence = setTimeout(hear, SILENT_MS, "no signal");
        return progress?.(news);
      }
      port1.close();
      isFull = news === "no room";
      if (news === "ready") resolve();
      else reject(new Error(isFull ? NO_ROOM : NO_SIGNAL));
    }
    const supplier = navigator.serviceWorker?.controller;
    if (!supplier) return reject(new Error(STOPPED));
    silence = setTimeout(hear, SILENT_MS, "no signal");
    port1.onmessage = ({ data }) => hear(data);
    supplier.postMessage("reader", [port2]);
  });
}

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const turn = queue.then(work);
  queue = turn.catch(() => {});
  return turn;
}

async function start() {
  if (worker) return watch();
  await fetchFiles();
  await ask(() => {
    worker = new Worker(WORKER, { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      end(event.message);
    };
    worker.onmessage = ({ data }) => {
      if ("fault" in data) return end(data.fault);
      job?.resolve(data.reading);
      job = undefined;
      watch();
    };
  });
}

/** Gives the worker a job, and waits for its answer. @param {() => void} send @returns {Promise<string>} */
function ask(send) {
  return new Promise((resolve, reject) => {
    job = { resolve, reject };
    watch();
    try {
      send();
    } catch (error) {
      end(error);
    }
  });
}

/** Sets the time at which the worker is ended, unless something happens first. */
function watch() {
  clearTimeout(timer);
  timer = setTimeout(end, job ? SILENT_MS : document.hidden ? HIDDEN_MS : IDLE_MS);
}

/** @param {unknown} [fault] */
function end(fault) {
  clearTimeout(timer);
  worker?.terminate();
  job?.reject(new Error(sentenceFor(fault)));
  worker = job = undefined;
}

document.addEventListener("visibilitychange", () => worker && watch());
addEventListener("pagehide", () => end());
