// The consent page that is shown while the WebAssembly is on its way.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertAccessible, until, visitor } from "./support/browser.mjs";
import { CODES, advance, at, downloadLog, playTo, shortStudy, step, submit } from "./support/participant.mjs";
import { affectarium, collector, dist, scratch, shipped, staticHost } from "./support/servers.mjs";

const early = (page) => page.locator(".first-screen");
const words = async (main) => (await main.innerText()).replace(/\s+/g, " ").trim();

/** Opens `link` with the WebAssembly held back, and returns what lets it through. */
async function openHeld(page, link) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()), { times: 1 });
  await page.goto(link, { waitUntil: "commit" });
  return release;
}

/** A site that `affectarium new` has made, with this as its line study. */
function siteWith(t, study, ...options) {
  const [source, site] = [join(scratch(t), "source"), join(scratch(t), "site")];
  affectarium("new", source, "--from", dist);
  writeFileSync(join(source, "studies/line.json"), JSON.stringify(study));
  affectarium("new", site, "--from", source, ...options);
  return site;
}

test("every shipped study's first screen says what its consent page says, in the browser's language", async (t) => {
  const site = await staticHost(t);
  const { studies, examples } = JSON.parse(readFileSync(join(dist, "front.json"), "utf8"));
  for (const [index, { study }] of [...studies, ...examples].entries()) {
    const page = await visitor(t, { locale: index % 2 ? "pt-BR" : "de" });
    const release = await openHeld(page, `${site}?study=${study}`);
    const shown = await words(early(page).locator("main"));
    assert.match(shown, index % 2 ? /Tenho pelo menos 18/ : /I am at least 18/, study);
    release();
    await at(page, "consent");
    // Only the program can tell whether a requirement is met.
    const { words: said } = JSON.parse(readFileSync(join(dist, `locales/${index % 2 ? "pt-PT" : "en"}.json`), "utf8"));
    assert.equal((await words(page.locator("main"))).replaceAll(` ${said["needs.met"]}`, ""), shown, study);
    assert.deepEqual(page.requests.filter((url, at, all) => all.indexOf(url) !== at), [], "a file was fetched twice");
    await page.close();
  }
});

test("ticks, the language and a pressed button are handed over, and the time on the first screen counts", async (t) => {
  const page = await visitor(t);
  const site = await staticHost(t, {}, siteWith(t, shortStudy({ title: "Waiting in line" }), "--only", "line"));
  const release = await openHeld(page, site);
  const boxes = page.getByRole("checkbox");
  await boxes.first().check();
  await assertAccessible(page);
  await page.getByRole("button", { name: /Portugu/ }).click();
  assert.deepEqual((await boxes.evaluateAll((all) => all.map((box) => box.checked))).slice(0, 2), [true, false]);
  for (const box of await boxes.all()) await box.check();
  await submit(page);
  const waited = await page.evaluate(() => performance.now() - window.affectariumShownAt);
  release();
  await at(page, "questionnaire");
  await playTo(page);
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(".actions button").first().click()]);
  const log = JSON.parse(readFileSync(await file.path()));
  assert.deepEqual([log.language, log.steps[0].agreed.length > 1, log.steps[0].ended_ms >= Math.floor(waited)], ["pt-PT", true, true]);
});

test("declining on the first screen declines, and a study's text stays text there", async (t) => {
  const study = shortStudy({ languages: [], recruiter: CODES, requires: { min_width: 300 } });
  study.steps[0].text = ['</template><img src=x onerror="document.title=1"> assets/x {contact}', "[a](javascript:alert(1))", "```\none\ntwo\n```"];
  const page = await visitor(t);
  const release = await openHeld(page, `${await staticHost(t, {}, siteWith(t, study))}?study=line&PROLIFIC_PID=a`);
  assert.match(await words(early(page)), /<\/template><img src=x .* lab@example\.org a one two What you need/);
  assert.equal(await early(page).locator("img, a").count(), 0);
  await page.getByRole("button", { name: "Decline" }).click();
  release();
  await at(page, "declined");
});

test("an edited study or translation, and a run in progress, get the loading screen", async (t) => {
  const translation = readFileSync(join(dist, "locales/line.pt-PT.json"), "utf8");
  for (const files of [{ "studies/line.json": { ...shipped("line"), title: "Edited" } }, { "locales/line.pt-PT.json": `${translation} ` }, {}]) {
    const [page, link] = [await visitor(t), `${await staticHost(t, files)}?study=line`];
    const resumes = Object.keys(files).length === 0;
    if (resumes) await page.goto(link).then(() => advance(page));
    await page.addInitScript(() => new MutationObserver(() => (window.wasEarly ||= !!document.querySelector(".first-screen"))).observe(document, { childList: true, subtree: true }));
    const release = await openHeld(page, link);
    // The advice about a slow load appears long after a first screen would have.
    await until(() => page.locator(".loading p").evaluate((advice) => advice.getAnimations().every(({ playState }) => playState === "finished")));
    assert.ok(await page.getByRole("progressbar").isVisible());
    release();
    assert.deepEqual([(await step(page)) === "consent", await page.evaluate(() => window.wasEarly)], [!resumes, false]);
  }
});

test("the collector makes the first screen of a study that was edited before it started", async (t) => {
  const site = siteWith(t, shortStudy());
  writeFileSync(join(site, "studies/line.json"), JSON.stringify(shortStudy({ title: "Edited by hand", languages: [] })));
  const page = await visitor(t);
  const release = await openHeld(page, `${(await collector(t, [site])).url}?study=line`);
  await early(page).locator(".bar").getByText("Edited by hand").waitFor();
  release();
  await playTo(page);
  assert.equal((await downloadLog(page)).status, "complete");
});

test("a browser that is too old is told so, and fetches no study", async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => (CSS.supports = () => false));
  await page.goto(`${await staticHost(t)}?study=line`);
  assert.match(await page.locator("body").innerText(), /^This browser is too old[^]*Safari 16\.4[^]*sent\.$/);
  assert.deepEqual(page.requests.filter((url) => url.includes("studies/")), []);
});
