// What a browser or a phone does to a page unasked: translating it, darkening it, and turning the screen off.
import assert from "node:assert/strict";
import test from "node:test";

import { until, visitor } from "./support/browser.mjs";
import { advance, at, playTo, setHidden, submit } from "./support/participant.mjs";
import { collector, shipped, staticHost } from "./support/servers.mjs";

/** In the page: swaps each text for a copy in guillemets, as soon as it appears, and heeds no `translate="no"`. */
function translateEverything() {
  function translate(parent) {
    for (const node of [...parent.childNodes]) {
      if (node instanceof Text && node.data.trim()) {
        const copy = Object.assign(document.createElement("font"), { textContent: `«${node.data}»` });
        parent.replaceChild(copy, node);
      } else if (node instanceof HTMLElement && !node.matches("font, script, textarea")) translate(node);
    }
  }
  const observer = new MutationObserver(() => document.body && translate(document.body));
  observer.observe(document, { subtree: true, childList: true, characterData: true });
}

/** In the page: lists in `window.seen` each text that such elements have had in a frame. */
function watch(selector) {
  window.seen = new Set();
  (function look() {
    document.querySelectorAll(selector).forEach((element) => window.seen.add(element.textContent));
    requestAnimationFrame(look);
  })();
}

async function oneTrial(t, name, query, prepare) {
  const [study, page] = [{ ...shipped(name), design: { kind: "between" } }, await visitor(t)];
  await prepare(page);
  await page.goto(`${await staticHost(t, { "studies/mine.json": study })}?study=mine&pilot=1${query}`);
  await playTo(page, name);
  return page;
}

async function seenUnderTranslation(t, name, query, selector) {
  const page = await oneTrial(t, name, query, (page) => page.addInitScript(translateEverything));
  await page.evaluate(watch, selector);
  await playTo(page);
  return page.evaluate(() => [...window.seen]);
}

test("under a translator, a line's captions change", async (t) => {
  const captions = await seenUnderTranslation(t, "line", "&speed=4", ".line-caption");
  // These two only ever follow another caption in the same element.
  assert.ok(captions.includes("«Gets past»") || captions.includes("«Fails to pass»"), `${captions}`);
  assert.deepEqual(captions.filter((caption) => !/^«[^«]+»$/.test(caption)), []);
});

test("under a translator, a game's goal changes, and the game ends", async (t) => {
  const goals = await seenUnderTranslation(t, "dungeon", "&speed=30&autoplay=1", ".dungeon-objective");
  assert.ok(goals.length >= 4, `${goals}`);
  assert.deepEqual(goals.filter((goal) => !/^«[^«]+»$/.test(goal)), []);
});

test("under a translator, the last page says when the answers have arrived", async (t) => {
  const [server, page, upload] = [await collector(t), await visitor(t), {}];
  const allowed = new Promise((resolve) => (upload.allow = resolve));
  await page.addInitScript(translateEverything);
  await page.route("**/api/runs/*", (route) => allowed.then(() => route.continue()));
  await page.goto(`${server.url}index.html?study=line&pilot=1&speed=100&autoplay=1`);
  await playTo(page);
  const status = page.locator("main [role=status] .notice");
  await status.getByText(/^«Sending/).waitFor();
  upload.allow();
  await status.getByText("arrived safely").waitFor();
  assert.doesNotMatch(await status.textContent(), /Sending/);
});

test("automatic dark mode leaves a page's colours alone", async (t) => {
  const page = await oneTrial(t, "line", "", async () => {});
  const light = await page.screenshot();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setAutoDarkModeOverride", { enabled: true });
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok(light.equals(await page.screenshot()), "the page was recoloured");
  await page.addStyleTag({ content: ":root { color-scheme: light }" });
  assert.ok(!light.equals(await page.screenshot()), "dark mode wasn't on");
});

/** In the page: a stand-in for the screen's wake lock, which lists its locks in `window.locks`. */
function standInWakeLock() {
  window.locks = [];
  const request = async (type) => {
    const lock = { type, held: true, release: async () => (lock.held = false) };
    window.locks.push(lock);
    return lock;
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
}

for (const [name, query] of [["line", "&speed=6"], ["dungeon", "&speed=20&autoplay=1"]]) {
  test(`the screen is kept on during a ${name}, and only then`, async (t) => {
    const page = await oneTrial(t, name, query, (page) => page.addInitScript(standInWakeLock));
    const held = () => page.evaluate(() => window.locks.map(({ type, held }) => held && type).join());
    assert.equal(await held(), "");
    await submit(page);
    await until(async () => (await held()) === "screen");
    await setHidden(page, true);
    await setHidden(page, false);
    await until(async () => (await held()) === "false,screen");
    await advance(page);
    await at(page, "questionnaire");
    assert.equal(await held(), "false,false");
  });
}
