// Pyodide keeps iOS away from two WasmGC modules that are reported to crash it. An iPad calls itself a Mac, and
// Pyodide tells the two apart by their touch points, which a worker cannot see. So here every Mac has some.
// Import this before Pyodide.
if (navigator.platform === "MacIntel") Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
