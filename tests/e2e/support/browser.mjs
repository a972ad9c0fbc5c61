// One Chromium for a test file, and a fresh profile for each visitor.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";

import axe from "axe-core";

import { startChromium } from "./chromium.mjs";
import { slowStorage } from "./slow-storage.mjs";

export { INSECURE_HOST, findProgram } from "./chromium.mjs";
export { drawn, until } from "./waits.mjs";

let browser;
after(async () => (await browser)?.close());

export const launch = () => (browser ??= startChromium());

/** A page in a profile of its own, for the test `t`. `page.requests` lists the addresses that it asked for. */
export async function visitor(t, options = {}) {
  const context = await (await launch()).newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  t.after(() => context.close());
  if (process.env.SLOW_STORAGE_MS) await slowStorage(context, Number(process.env.SLOW_STORAGE_MS));
  const page = await context.newPage();
  page.requests = [];
  context.on("request", (request) => page.requests.push(request.url()));
  return page;
}

/** Clicks the button or link of this name, and returns the file that it gives. */
export async function download(page, name) {
  const control = page.getByRole("button", { name }).or(page.getByRole("link", { name }));
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path());
}

/** Drops real files and folders, as a file manager would. */
export async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

/** Fails on any violation that axe finds, on a page wider than its window, and on a face too small to read. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // By default axe leaves out the one rule that WCAG 2.2 adds.
  const { violations } = await page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
  const widths = await page.evaluate(() => [...document.querySelectorAll(".face, [data-face]")].map((face) => face.clientWidth));
  assert.deepEqual(widths.filter((width) => width > 0 && width < 96), [], "faces are too small");
}

export const SMALL_SCREENS = { "a phone": { width: 360, height: 640 }, "a laptop at 200% zoom": { width: 640, height: 360 } };

/** The same on each small screen, with everything unfolded. */
export async function assertAccessibleWhenSmall(page) {
  const usual = page.viewportSize();
  await page.locator("main details").evaluateAll((all) => all.forEach((it) => (it.open = true)));
  for (const size of Object.values(SMALL_SCREENS)) {
    await page.setViewportSize(size);
    await assertAccessible(page);
  }
  await page.setViewportSize(usual);
}
