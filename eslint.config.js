import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The modules that have no types are listed once, in tsconfig.json.
const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: [...exclude, ".venv", "site", "static/vendor", "templates"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, htmx: "readonly" } },
    rules: { eqeqeq: "error", "no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
];
