// No Rust file of the two front-ends imports, however indirectly, from a file that imports it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "./support/servers.mjs";

// Comments, raw strings, strings, characters, and visibilities that name a module without using it.
const NOT_CODE = /\/\/.*|\/\*[^]*?\*\/|\bb?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|\bpub\s*\(in [^)]*\)/gu;

/** "stage/line/mod.rs" is the module ["stage", "line"]. */
const moduleOf = (file) => file.replace(/(^lib|\/mod)?\.rs$/, "").split("/").filter(Boolean);

/** Takes a path such as `a::{b, c::d as e}` off the front of `tokens`, and gives each path that it stands for. */
function takePaths(tokens, start = []) {
  const token = tokens.shift();
  if (token === "{") {
    const paths = [];
    while (tokens[0] !== "}") {
      paths.push(...takePaths(tokens, start));
      if (tokens[0] === ",") tokens.shift();
    }
    tokens.shift();
    return paths;
  }
  const names = token === "*" || (token === "self" && start.length > 0) ? start : [...start, token];
  if (tokens[0] === "::") {
    tokens.shift();
    return takePaths(tokens, names);
  }
  const alias = tokens[0] === "as" ? tokens.splice(0, 2)[1] : names.at(-1);
  return [{ names, alias }];
}

/** Every path in a file, with the module that it is written in, which may be an inline one. */
function pathsIn(file, source) {
  const tokens = source.replace(NOT_CODE, " ").match(/\w+|::|\S/g) ?? [];
  const scopes = [moduleOf(file)];
  const paths = [];
  while (tokens.length > 0) {
    const within = scopes.at(-1);
    if (tokens[0] === "mod" && tokens[2] === "{") {
      scopes.push([...within, tokens.splice(0, 3)[1]]);
    } else if (/^\w/.test(tokens[0]) && tokens[1] === "::") {
      paths.push(...takePaths(tokens).map((path) => ({ ...path, within })));
    } else {
      const token = tokens.shift();
      if (token === "{") scopes.push(within);
      if (token === "}") scopes.pop();
    }
  }
  return paths;
}

/** For each of a crate's files, given by path with its text, the others that it imports from. */
function importGraph(sources) {
  const fileOf = new Map(Object.keys(sources).map((file) => [moduleOf(file).join("::"), file]));
  const isFile = (names) => fileOf.has(names.join("::"));
  const holder = (names) => fileOf.get(names.join("::")) ?? holder(names.slice(0, -1));
  const importsOf = (file) => {
    const aliases = new Map();
    const fromRoot = ([first, ...rest], within) => {
      if (first === "crate") return rest;
      if (first === "self") return [...within, ...rest];
      if (first === "super") return rest[0] === "super" ? fromRoot(rest, within.slice(0, -1)) : [...within.slice(0, -1), ...rest];
      if (isFile([...within, first])) return [...within, first, ...rest];
      return aliases.has(first) ? [...aliases.get(first), ...rest] : null;
    };
    const imported = new Set();
    for (const { names, alias, within } of pathsIn(file, sources[file])) {
      const target = fromRoot(names, within);
      if (target === null) continue;
      if (isFile(target)) aliases.set(alias, target);
      imported.add(holder(target));
    }
    imported.delete(file);
    return [...imported];
  };
  return new Map(Object.keys(sources).map((file) => [file, importsOf(file)]));
}

/** Each group of files that all lead to each other, with the shortest way round it. */
function circles(sources) {
  const graph = importGraph(sources);
  const waysFrom = (start) => {
    const ways = new Map(graph.get(start).map((file) => [file, [start, file]]));
    for (const [file, way] of ways) {
      for (const next of graph.get(file)) if (!ways.has(next)) ways.set(next, [...way, next]);
    }
    return ways;
  };
  const files = [...graph.keys()].sort();
  const ways = new Map(files.map((file) => [file, waysFrom(file)]));
  const groupOf = (file) => files.filter((other) => ways.get(file).has(other) && ways.get(other).has(file));
  const groups = files.filter((file) => groupOf(file)[0] === file).map(groupOf);
  return groups.map((group) => {
    const [shortest] = group.map((file) => ways.get(file).get(file)).sort((a, b) => a.length - b.length);
    return `${group.length} files, such as ${shortest.join(" → ")}`;
  });
}

for (const folder of ["crates/lab/src", "src"]) {
  test(`${folder} has no circle of imports`, () => {
    const files = readdirSync(join(root, folder), { recursive: true }).filter((file) => file.endsWith(".rs"));
    const sources = Object.fromEntries(files.map((file) => [file, readFileSync(join(root, folder, file), "utf8")]));
    assert.ok(importGraph(sources).get("lib.rs").length > 0, "no imports were read");
    assert.deepEqual(circles(sources), []);
  });
}

test("a circle is found however its imports are written", () => {
  const crate = { "lib.rs": "mod a; mod b;", "a/mod.rs": "mod child; fn f() { child::g() }", "b.rs": "use crate::a::{self as first}; fn h() { first::child::g() }" };
  const withChild = (source) => circles({ ...crate, "a/child.rs": source });
  for (const source of ["use super::f;", "use super::*;", "use crate::{a::{f}};", "fn g() { html! { <super::View /> } }", "mod inner { use super::super::f; }"]) {
    assert.deepEqual(withChild(source), ["2 files, such as a/child.rs → a/mod.rs → a/child.rs"], source);
  }
  assert.deepEqual(withChild("fn g() { crate::b::h() }"), ["3 files, such as a/child.rs → b.rs → a/child.rs"]);
  for (const source of ["// super::f", `const A: [&str; 2] = ["super::f", r#"" super::f"#];`, "pub(in crate::a) fn g() {}", "mod tests { const A: char = '}'; use super::*; }"]) {
    assert.deepEqual(withChild(source), [], source);
  }
});
