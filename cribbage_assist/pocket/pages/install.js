// Installs the app on the first visit. The host shows this page at the site's root, and as its 404 page for
// any link into the app.
const words = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const again = /** @type {HTMLElement} */ (document.querySelector("button"));
const tooOld = /** @type {HTMLElement} */ (document.getElementById("too-old"));
const FETCHING = words.textContent;
const NO_SIGNAL = "The app could not be fetched and kept. Check the signal, and that this browser may store site data.";
// The files' own downloads give up sooner than this. It also covers the scripts, which the browser fetches.
const SILENT_MS = 25_000;
let silence = 0;

/** Shows that the download is under way, until it has been silent for too long. @param {number} [share] */
function working(share) {
  clearTimeout(silence);
  silence = setTimeout(fail, SILENT_MS, NO_SIGNAL);
  if (words.textContent !== FETCHING) words.textContent = FETCHING;
  [bar.hidden, again.hidden] = [false, true];
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

/**
 * The site may be under any path, so look for pocket.json at this page's path and then in each folder above
 * it.
 */
async function findSite() {
  const folders = location.pathname.replace(/\/(index\.html)?$/, "").split("/");
  for (; folders.length; folders.pop()) {
    const root = `${location.origin}${folders.join("/")}/`;
    const found = await (await fetch(`${root}pocket.json`, { cache: "no-store" })).json().catch(() => null);
    if (found?.["cribbage-assist"]) return { root, release: found["cribbage-assist"] };
  }
  throw new Error("pocket.json is missing");
}

/** @param {ServiceWorkerRegistration} registration */
async function untilActive(registration) {
  for (let worker; (worker = registration.active ?? registration.waiting ?? registration.installing); ) {
    if (worker.state === "activated") return;
    await new Promise((resolve) => worker?.addEventListener("statechange", resolve, { once: true }));
  }
  throw new Error("the worker did not install");
}

async function install() {
  const { root, release } = await findSite();
  // A hard reload bypasses the service worker, so this page can be shown although the app is installed.
  // Nothing is fetched then: a newer release waits to take over in the usual way (see worker/main.js).
  let registration = await navigator.serviceWorker.getRegistration(root);
  if (registration?.scope !== root || !registration.active) {
    const { fill } = await import(`${root}pocket/${release}/files.js`);
    await fill(working);
    registration = await navigator.serviceWorker.register(`${root}worker.js`, { type: "module" });
  }
  await untilActive(registration);
  if (location.href.startsWith(root)) location.reload();
  else location.replace(root);
}

/**
 * Whether the browser can run a module as a service worker. One that cannot never reads the `type` option, so
 * a getter on that option detects support. The browser refuses "about:blank", so nothing is registered.
 */
function hasModuleWorkers() {
  let isRead = false;
  const options = {
    /** @returns {WorkerType} */
    get type() {
      isRead = true;
      return "module";
    },
  };
  navigator.serviceWorker.register("about:blank", options).catch(() => {});
  return isRead;
}

/** @param {string} sentence */
function fail(sentence) {
  clearTimeout(silence);
  words.textContent = sentence;
  [bar.hidden, again.hidden] = [true, false];
}

/** @param {() => Promise<unknown>} work */
function attempt(work) {
  working();
  work().catch((error) => {
    console.error(error);
    fail(error?.name === "QuotaExceededError" ? "This phone has no room for the app. Free some space and try again." : NO_SIGNAL);
  });
}

// Only a new page tries a failed script again. But a reload with the host away would show the browser's error page.
again.onclick = () => attempt(() => findSite().then(() => location.reload()));
if (!isSecureContext) {
  fail("This address must begin with https for the app to be kept on a phone.");
} else if (!navigator.serviceWorker) {
  fail("This browser cannot keep the app. Open the link in Safari, Chrome or Firefox, and not in a private window.");
} else if (tooOld.offsetParent || !hasModuleWorkers() || !("DecompressionStream" in window)) {
  tooOld.remove();
  fail(tooOld.dataset.says ?? "");
} else {
  attempt(install);
}
