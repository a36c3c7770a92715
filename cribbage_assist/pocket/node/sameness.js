// Hides from Python whatever differs from one build to the next, so that the same source gives the same
// snapshot under any Node, and an update does not fetch it again. Import this before Pyodide.
//
// Only Python's memory goes into the snapshot, and these stand-ins do not. On a phone, Python asks that
// phone for the time and for random bytes.
import { Buffer } from "node:buffer";
import crypto from "node:crypto";
import process from "node:process";

// Python records the JavaScript engine's name and the time zone as it starts, and the app's warm-up reads
// both the date and the performance clock. So all four are fixed.
Object.defineProperty(globalThis, "navigator", { value: { userAgent: "Node.js", language: "C" } });
process.env.TZ = "UTC";
Date.now = () => Date.UTC(2026, 0, 1);
performance.now = () => 0;

// Random bytes are the same in every build. Each call still gets different bytes from the last, because the
// warm-up needs distinct ids.
let draws = 0;
/** @param {Uint8Array} bytes */
function fillPredictably(bytes) {
  bytes.set(crypto.createHash("shake256", { outputLength: bytes.length }).update(`${draws++}`).digest());
  return bytes;
}
Object.assign(crypto, { randomFillSync: fillPredictably });

// If the engine has WasmGC, as Node has from version 22, Python makes its calls through a small WebAssembly
// module that needs WasmGC. A snapshot taken that way cannot start on Safari before 18.2. When that module
// fails to compile, as it is made to here, Python falls back on a way of calling that works in every engine.
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    if (Buffer.from(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError("Not every phone has WasmGC.");
    return new Module(bytes);
  },
});
// Python also records whether the engine can switch WebAssembly stacks. Only the newest engines can, so that
// feature is hidden too.
Reflect.deleteProperty(WebAssembly, "Suspending");
