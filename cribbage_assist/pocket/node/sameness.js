// Hides from Python whatever differs from one build to the next, so that the same source gives the same
// snapshot under any Node, and an update does not fetch it again. Import this before Pyodide.
//
// Only Python's memory goes into the snapshot, and these stand-ins do not. On a phone, Python asks that
// phone for the time and for random bytes.
import { Buffer } from "node:buffer";
import crypto from "node:crypto";
import process from "node:process";

// Python notes its engine's name and the time zone as it starts, and the warm-up reads both clocks.
Object.defineProperty(globalThis, "navigator", { value: { userAgent: "Node.js", language: "C" } });
process.env.TZ = "UTC";
Date.now = () => Date.UTC(2026, 0, 1);
performance.now = () => 0;

// Each draw differs from the one before, because the warm-up needs ids that are not alike.
let draws = 0;
/** @param {Uint8Array} bytes */
function fillPredictably(bytes) {
  bytes.set(crypto.createHash("shake256", { outputLength: bytes.length }).update(`${draws++}`).digest());
  return bytes;
}
Object.assign(crypto, { randomFillSync: fillPredictably });

// Where the engine has WasmGC, as Node has from 22, Python makes its calls through a small module that needs
// it, and such a snapshot cannot start on Safari before 18.2. With that module refused, Python makes its
// calls in a way that every engine has.
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    if (Buffer.from(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError("Not every phone has WasmGC.");
    return new Module(bytes);
  },
});
// Python also notes whether the engine can switch stacks, which only the newest can.
Reflect.deleteProperty(WebAssembly, "Suspending");
