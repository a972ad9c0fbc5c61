import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/", "data/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["www/**"], languageOptions: { globals: globals.browser } },
  // Tests and benchmarks run in Node, and hand functions to the browser.
  { ignores: ["www/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
