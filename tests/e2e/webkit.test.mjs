// Both studies and the lab in WebKit. The native program checks what it recorded and worked out.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { FAST, assertSound } from "./support/participant.mjs";
import { affectarium, collector, dist, scratch, staticHost } from "./support/servers.mjs";
import { takePart } from "./support/take-part.mjs";
import { until } from "./support/waits.mjs";
import { inWebKit } from "./support/webkit.mjs";

const options = { skip: process.platform !== "linux" && "WebKitGTK runs only on Linux" };
const webkitTest = (name, use) => test(name, options, (t) => inWebKit((page) => use(t, page), (loss) => t.diagnostic(loss)));

for (const study of ["line", "dungeon"]) {
  webkitTest(`a ${study} log recorded in WebKit verifies natively`, async (t, page) => {
    const server = await collector(t);
    const { text } = await takePart(page, `${server.url}index.html?study=${study}${FAST}`);
    assert.match(text, /arrived safely/);
    const [log] = server.logs();
    assert.equal(log.status, "complete");
    assertSound(t, log);
  });
}

/** In the page: gives files, as `[name, text]`, to the lab's file chooser. */
function choose(files) {
  const transfer = new DataTransfer();
  files.forEach(([name, text]) => transfer.items.add(new File([text], name)));
  const chooser = document.querySelector("input[type=file]:not([webkitdirectory])");
  chooser.files = transfer.files;
  chooser.dispatchEvent(new Event("change", { bubbles: true }));
}

webkitTest("the lab in WebKit gives the program's results, and replays a log", async (t, page) => {
  const folder = join(scratch(t), "logs");
  affectarium("simulate", join(dist, "studies/line.json"), "--participants", "12", "--out", folder);
  const texts = (selector) => page.evaluate((wanted) => [...document.querySelectorAll(wanted)].map((node) => node.textContent), selector);
  const shown = async () => (await texts("body")).join();
  const see = (words) => until(async () => (await shown()).includes(words)).catch(async () => assert.fail(`no "${words}" in: ${await shown()}`));
  const open = (name) => page.evaluate((wanted) => [...document.querySelectorAll("nav a")].find((link) => link.textContent.includes(wanted)).click(), name);

  await page.goto(`${await staticHost(t)}lab.html`);
  await see("Drop your files here");
  const asIfReal = (name) => JSON.stringify({ ...JSON.parse(readFileSync(join(folder, name), "utf8")), simulated: false });
  const logs = readdirSync(folder).map((name) => [name, asIfReal(name)]);
  logs.forEach(([name, text]) => writeFileSync(join(folder, name), text));
  await page.evaluate(choose, logs);
  await see("New runs read: 12.");
  await open("Results");
  await see("Primary tests");
  const { primary } = JSON.parse(affectarium("analyze", folder, "--json"));
  assert.deepEqual((await texts(".result")).slice(0, 4), primary.map(({ apa }) => apa));
  await open("Replay");
  await see("this replay reproduces everything");
  await until(async () => (await texts(".face svg")).length >= 6);
});
