// Starting Python from the snapshot that the build took.
import { open, ROOT } from "./files.js";
import createModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { LOCK } from "./release.js";

// Pyodide takes its files only by fetch, and a worker's own fetches do not come to its handler.
self.fetch = (url) => open(String(url).slice(ROOT.length));

/** @param {string} name */
const bytesOf = async (name) => new Uint8Array(await (await open(name)).arrayBuffer());

export async function startPython() {
  // Pyodide would wait for ever for a file of its own that cannot be had.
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
  // A snapshot holds no files, and these may yet be imported from.
  pyodide.FS.writeFile("/packages.zip", await packages);
  return pyodide;
}
