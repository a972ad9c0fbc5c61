import js from "@eslint/js";
import globals from "globals";

const FIXED_WAIT = "A fixed wait fails on a busy machine. Wait for a condition: see tests/e2e/support/waits.mjs.";

export default [
  { ignores: ["target/", "dist/", "data/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["www/**"], languageOptions: { globals: globals.browser } },
  // These are joined into one script.
  { files: ["www/sandbox/**"], languageOptions: { sourceType: "script" } },
  // Tests and benchmarks run in Node, and hand functions to the browser.
  { ignores: ["www/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["tests/**", "scripts/**"],
    rules: {
      "no-restricted-imports": ["error", ...["node:timers/promises", "timers/promises"].map((name) => ({ name, message: FIXED_WAIT }))],
      "no-restricted-properties": ["error", { property: "waitForTimeout", message: FIXED_WAIT }],
      "no-restricted-syntax": ["error", { selector: "NewExpression[callee.name=Promise] Identifier[name=setTimeout]", message: FIXED_WAIT }],
    },
  },
];
