// What a browser stored under each released format version still opens.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { unzipSync } from "fflate";

import { download, visitor } from "./support/browser.mjs";
import { FAST, assertSound, downloadLog, playTo, submit } from "./support/participant.mjs";
import { root, staticHost } from "./support/servers.mjs";

/** A browser whose storage is the sample's, at a site that no longer has the study's file. */
async function returning(t) {
  const [site, page] = [await staticHost(t, { "studies/dungeon.json": null, "blank.html": "" }), await visitor(t)];
  await page.goto(`${site}blank.html`);
  await page.evaluate(async (json) => {
    const stores = JSON.parse(json, (key, value) => (key === "bytes" ? Uint8Array.from(atob(value), (it) => it.charCodeAt(0)) : value));
    const opening = indexedDB.open("affectarium", 1);
    opening.onupgradeneeded = () => {
      for (const [name, entries] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(name);
        for (const [key, value] of Object.entries(entries)) store.put(value, key);
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, readFileSync(join(root, "tests/samples/v1/browser.json"), "utf8"));
  return { site, page };
}

test("a run stored mid-game by version 1 resumes and finishes", async (t) => {
  const { site, page } = await returning(t);
  await page.goto(`${site}?study=dungeon${FAST}`);
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const { restarts, dungeon } = log.steps[3].scene;
  assert.ok(restarts === 0 && dungeon.devices.keyboard > 0 && dungeon.ending === "exit");
});

test("a log sealed by version 1 opens with its passphrase", async (t) => {
  const { site, page } = await returning(t);
  await page.goto(`${site}?study=line&lab=export`);
  await page.getByLabel("Passphrase").fill("correct horse");
  await submit(page);
  const [log] = Object.values(unzipSync(await download(page, "Export all")));
  assertSound(t, JSON.parse(Buffer.from(log)));
});
