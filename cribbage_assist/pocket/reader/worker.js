// The photo reader's worker. It is sent one picture at a time, and answers each with `{ reading }` or
// `{ fault }`. After a fault it must be ended.
import createOpenCV from "./opencv.js";
import { bytesOf, release, startPython } from "./python.js";

const CROP_QUALITY = 0.8;
// One canvas serves for every crop, since iOS frees a dropped one late.
const canvas = new OffscreenCanvas(0, 0);

async function startOpenCV() {
  const bytes = await bytesOf("pocket/reader/opencv.wasm");
  const compiled = await WebAssembly.compile(bytes);
  release(bytes);
  return new Promise((resolve, reject) => {
    /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} receive */
    const instantiateWasm = (imports, receive) => WebAssembly.instantiate(compiled, imports).then(receive).catch(reject);
    createOpenCV({ instantiateWasm }).then(resolve, reject);
  });
}

/**
 * Links the loops of node/loops.js to Python's memory, and gives the name and the C function pointer of each.
 * @param {any} python Pyodide's Emscripten module.
 */
async function linkLoops(python) {
  /** @param {number} size */
  function malloc(size) {
    const address = python._malloc(size);
    if (!address) throw new RangeError("Out of memory");
    return address;
  }
  const imports = { python: { memory: python.memory, malloc, free: python._free } };
  const { instance } = await WebAssembly.instantiate(await bytesOf("pocket/reader/loops.wasm"), imports);
  return Object.entries(instance.exports).map(([name, loop]) => [name, python.addFunction(loop, "vpppp")]);
}

/**
 * A photo has thousands of contours, and fetching each from Python would be slow. This gives all their
 * points in one array, and where in it each contour ends.
 * @param {any} contours An OpenCV MatVector.
 */
function packContours(contours) {
  const each = Array.from({ length: contours.size() }, (_, at) => {
    const contour = contours.get(at);
    const points = contour.data32S;
    contour.delete(); // The vector still owns the points.
    return points;
  });
  const [points, ends] = [new Int32Array(each.reduce((sum, { length }) => sum + length, 0)), new Int32Array(each.length)];
  let end = 0;
  each.forEach((some, at) => {
    points.set(some, end);
    ends[at] = (end += some.length) / 2;
  });
  return [points, ends];
}

/** @param {any} rgba Python's bytes. @param {number} width */
async function toJpeg(rgba, width) {
  const pixels = new ImageData(new Uint8ClampedArray(rgba.toJs()), width);
  Object.assign(canvas, { width, height: pixels.height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return (await canvas.convertToBlob({ type: "image/jpeg", quality: CROP_QUALITY })).arrayBuffer();
}

async function start() {
  const zips = ["numpy", "vision", "bank"].map((name) => bytesOf(`pocket/reader/${name}.zip`));
  const [pyodide, cv, ...archives] = await Promise.all([startPython(), startOpenCV(), ...zips]);
  for (const archive of archives) {
    pyodide.unpackArchive(archive, "zip", { extractDir: "/app" });
    release(archive);
  }
  pyodide.registerJsModule("browser", { cv, packContours, release, toJpeg, loops: await linkLoops(pyodide._module) });
  pyodide.runPython(`
import importlib, sys
importlib.invalidate_caches()
sys.modules["cv2"] = importlib.import_module("cribbage_assist.pocket.reader.cv2")
`);
  return pyodide.pyimport("cribbage_assist.pocket.reader.inside");
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ fault: String(error) });
}

// If the phone refuses Python its memory, Pyodide only logs the error and then waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...given) => {
  const instantiated = instantiateStreaming(...given);
  instantiated.catch(fail);
  return instantiated;
};

const started = start();
started.then(() => postMessage({}), fail);

onmessage = async ({ data: { pixels, width, height, hints } }) => {
  try {
    postMessage({ reading: await (await started).read(pixels, width, height, hints) });
  } catch (error) {
    fail(error);
  }
};
