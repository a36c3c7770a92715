// The build writes release.js.

/** By the name that each is asked for under. `size` and `digest` are of the file at `path`. */
export const FILES: Record<string, { path: string; type: string; size: number; digest: string; isGzipped: boolean }>;
/** Pyodide's lock file, less its list of packages. */
export const LOCK: string;
