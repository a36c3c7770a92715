// The build copies pyodide.asm.js from Pyodide.
export default function createModule(settings: object): Promise<{ growMemory(size: number): void }>;
