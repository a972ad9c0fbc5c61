// One Chromium for a test file, and a fresh profile for each visitor.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import axe from "axe-core";
import { chromium } from "playwright-core";

export function findProgram(names, elsewhere) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return [...onPath, elsewhere].find(existsSync);
}

/** Reaches loopback, but browsers don't take it for a secure context: like a lab network on plain http. */
export const INSECURE_HOST = "lab.test";

let browser;
after(async () => (await browser)?.close());

export const launch = () =>
  (browser ??= chromium.launch({
    executablePath:
      process.env.CHROMIUM ??
      findProgram(["chromium", "chromium-browser", "google-chrome"], "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  }));

/** A page in a profile of its own, for the test `t`. `page.requests` lists the addresses that it asked for. */
export async function visitor(t, options = {}) {
  const context = await (await launch()).newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(60_000);
  t.after(() => context.close());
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

/** Fails on any violation that axe finds, and on a page wider than its window. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
}

/** Waits until `probe` gives something truthy, and returns that. */
export async function until(probe) {
  for (let tries = 0; tries < 1200; tries++) {
    const value = await probe();
    if (value) return value;
    await sleep(50);
  }
  assert.fail(`never came true: ${probe}`);
}
