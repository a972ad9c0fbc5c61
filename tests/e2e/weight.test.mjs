// The participant's bundle: what it weighs, and that it does all that the program does.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { visitor } from "./support/browser.mjs";
import { FAST, advance, assertSound, downloadLog, playTo, shortStudy, step } from "./support/participant.mjs";
import { dist, shipped, staticHost } from "./support/servers.mjs";
import { LIMIT_BYTES, weigh } from "./support/weight.mjs";

for (const study of ["line", "dungeon"]) {
  test(`all that a participant downloads for the ${study} study is at most 1,000 KB gzipped`, async (t) => {
    const { files, total } = await weigh(t, await visitor(t), study);
    assert.ok(files.some(({ path }) => path.endsWith(".wasm")) && !files.some(({ path }) => path.startsWith("assets/lab")));
    assert.ok(total <= LIMIT_BYTES, `${total} bytes: ${JSON.stringify(files)}`);
  });
}

test("the WebAssembly names no folder of the computer that built it", () => {
  const modules = readdirSync(join(dist, "assets")).filter((name) => name.endsWith(".wasm"));
  assert.equal(modules.length, 2);
  for (const name of modules) {
    const paths = readFileSync(join(dist, "assets", name), "latin1").match(/[\w./-]+\.rs/g);
    assert.ok(paths.some((path) => path.includes("yew-")));
    assert.deepEqual(paths.filter((path) => path.includes("/registry/src/")), []);
  }
});

test("every shipped study begins and resumes", async (t) => {
  const site = await staticHost(t);
  const { studies, examples } = JSON.parse(readFileSync(join(dist, "front.json"), "utf8"));
  for (const { study } of [...studies, ...examples]) {
    const page = await visitor(t);
    await page.goto(`${site}?study=${study}`);
    await advance(page);
    const second = await step(page);
    await page.reload();
    assert.equal(await step(page), second, study);
    await page.close();
  }
});

test("the page takes and refuses the very files that the checker does", async (t) => {
  const edits = {
    consent: [
      (study) => Object.assign(study, { Lab_Mode: false, design: { Kind: "Between", repeats: 2.0 } }),
      (study) => (study.analysis.primary[0].item = "gone"),
      (study) => Buffer.from(`\ufeff${JSON.stringify(study)}`, "utf16le"),
    ],
    error: [
      (study) => (study.titel = "x"),
      (study) => (study.design.kind = "betwen"),
      (study) => (study.design.repeats = 21),
      (study) => (study.conditions[1].id = "e"),
      (study) => (study.steps[1].steps[0].questions[0].labels = ["one"]),
      (study) => (study.steps[1].steps[0].only = ["Z"]),
      (study) => (study.steps[0].text = "![](missing.png)"),
      (study) => (study.analysis.primary[1].conditions = ["E", "Z"]),
      (study) => (study.languages = [{ code: "xx" }]),
      (study) => (study.delivery = { kind: "collector", url: "nowhere" }),
      (study) => study.steps.pop(),
      (study) => JSON.stringify(study).replace("{", '{"title":"twice",'),
      (study) => (study.conditions[0].mind = "minds/faulty.json"),
    ],
  };
  const files = { "minds/faulty.json": { version: 1, model: "reactive", hold_seconds: -1 } };
  const [site, page] = [await staticHost(t, files), await visitor(t)];
  for (const [expected, changes] of Object.entries(edits)) {
    for (const change of changes) {
      const study = shortStudy();
      const changed = change(study);
      files["studies/mine.json"] = changed?.startsWith?.("{") || Buffer.isBuffer(changed) ? changed : study;
      await page.goto(`${site}?study=mine`);
      assert.equal(await step(page), expected, String(change));
      assert.equal((await page.locator(".problems .bad").count()) > 0, expected === "error", String(change));
    }
  }
});

test("a study with both scenes runs", async (t) => {
  const study = { ...shipped("line"), design: { kind: "between" }, languages: [] };
  study.conditions.forEach((condition) => (condition.mind = "minds/reactive.json"));
  study.steps[3].steps.push({ kind: "dungeon", settings: { time_limit_seconds: 5 } });
  const [site, page] = [await staticHost(t, { "studies/both.json": study }), await visitor(t)];
  await page.goto(`${site}?study=both${FAST}`);
  await playTo(page);
  assertSound(t, await downloadLog(page));
});
