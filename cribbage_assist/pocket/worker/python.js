// Starting Python from the snapshot that the build took.
// The service worker and the reader's worker each start a Python of their own in this way.
import { LOCK } from "./lock.js";
import "./ipads.js";
import createModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const ROOT = new URL("../..", import.meta.url).href;

/** @param {string} name */
const open = (name) => fetch(ROOT + name);
/** @param {string} name */
export const bytesOf = async (name) => new Uint8Array(await (await open(name)).arrayBuffer());
/**
 * Frees a large array's memory at once, whatever still refers to it, by giving it away in a message that is
 * never read. `ArrayBuffer.transfer` would not do, since Chromium keeps the memory until it collects garbage.
 * @param {ArrayBufferView<ArrayBuffer>} bytes
 */
export function release({ buffer }) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [buffer]);
  port1.close();
  port2.close();
}

export async function startPython() {
  // Pyodide waits for ever if one of its own files cannot be loaded. Opening them first turns that into an
  // error.
  await Promise.all(["pocket/pyodide.asm.wasm", "pocket/python_stdlib.zip"].map(open));
  const [snapshot, packages] = ["pocket/snapshot", "pocket/packages.zip"].map(bytesOf);
  const pyodide = await loadPyodide({
    indexURL: `${ROOT}pocket/`,
    packageBaseUrl: ROOT,
    lockFileContents: LOCK,
    _loadSnapshot: snapshot,
    // This version of Pyodide forgets to make its memory as large as the snapshot.
    async createPyodideModule(/** @type {{INITIAL_MEMORY: number}} */ settings) {
      const size = settings.INITIAL_MEMORY;
      const module = await createModule(settings);
      module.growMemory(size);
      return module;
    },
  });
  release(await snapshot); // Pyodide has copied it, but would hold on to it.
  // A snapshot holds no files, and Python may still need to import a module from these packages.
  pyodide.FS.writeFile("/packages.zip", await packages);
  return pyodide;
}
