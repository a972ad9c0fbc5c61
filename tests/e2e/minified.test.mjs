// The minifier works on tokens, so we check that what it ships still parses as its source does.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { Linter } from "eslint";

import { dist, root } from "./support/servers.mjs";

const read = (...path) => readFileSync(join(...path), "utf8");
const HASH = /-[0-9a-f]{12}(?=\.)/g;

function asset(name) {
  const hashed = readdirSync(join(dist, "assets")).find((it) => it.replace(HASH, "") === name);
  return read(dist, "assets", hashed).replace(HASH, "");
}

function syntax(script) {
  const linter = new Linter();
  assert.deepEqual(linter.verify(script, {}).filter(({ fatal }) => fatal), []);
  const layout = ["start", "end", "range", "loc", "parent", "tokens", "comments"];
  const plain = (key, value) => (layout.includes(key) ? undefined : typeof value === "bigint" ? String(value) : value);
  return JSON.stringify(linter.getSourceCode().ast, plain, 1);
}

test("each shipped script has the syntax tree of its source", () => {
  const sources = { www: ["storage.js", "failure.js", "first-screen.js", "loader.js"], "target/bindgen": ["participant.js", "lab.js"] };
  for (const [folder, names] of Object.entries(sources)) {
    for (const name of names) assert.equal(syntax(asset(name)), syntax(read(root, folder, name)), name);
  }
});
