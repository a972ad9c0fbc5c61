// Scenes on phones: every face is in view, or the scene waits.
import assert from "node:assert/strict";
import test from "node:test";

import { assertAccessible, drawn, until, visitor } from "./support/browser.mjs";
import { FAST, assertSound, downloadLog, playTo, stored, submit } from "./support/participant.mjs";
import { shipped, staticHost } from "./support/servers.mjs";

/** One trial of a shipped study, with its scene started. */
async function start(t, name, settings, viewport, query = "") {
  const study = { ...shipped(name), design: { kind: "between" } };
  const [scene] = study.steps.find(({ kind }) => kind === "repeat").steps;
  scene.settings = { ...scene.settings, ...settings };
  // In this story, nobody has been served and left by the participant's first choice.
  if (scene.kind === "line") scene.stimuli = [1];
  const page = await visitor(t, { viewport, hasTouch: true, isMobile: true });
  await page.goto(`${await staticHost(t, { "studies/mine.json": study })}?study=mine&pilot=1${query}`);
  await playTo(page, scene.kind);
  await submit(page);
  await page.locator("main.scene").waitFor();
  return page;
}

/** Fails unless there are `count` such elements, all wholly in the window. */
async function assertInView(page, selector, count) {
  const inView = await page.locator(selector).evaluateAll((all) =>
    all.map((element) => {
      const { left, top, right, bottom, width } = element.getBoundingClientRect();
      return width > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    }),
  );
  assert.deepEqual(inView, Array(count).fill(true), selector);
}

const SIDEWAYS = { width: 640, height: 360 };
const UPRIGHT = { width: 360, height: 640 };

for (const viewport of [SIDEWAYS, UPRIGHT]) {
  test(`at ${viewport.width} by ${viewport.height}, a choice in the line leaves everyone in view`, async (t) => {
    const page = await start(t, "take-a-place", {}, viewport, "&speed=4");
    await page.locator(".line-choice button").first().waitFor();
    await assertInView(page, ".line-choice button", 2);
    await assertInView(page, "[data-face]", 6);
    assert.deepEqual(await page.evaluate(() => [scrollY, document.documentElement.scrollHeight]), [0, viewport.height]);
    await assertAccessible(page);
  });
}

test("a line without room waits for the phone to be turned, or for leave to shrink, and logs both", async (t) => {
  const page = await start(t, "line", { beat_ms: 20_000 }, { width: 568, height: 280 }, "&speed=1");
  const request = page.getByRole("alert").getByText("turn your phone");
  await request.waitFor();
  await assertAccessible(page);
  // Closing a dialog ends its own pause, and not the wait.
  await page.getByRole("button", { name: "Withdraw" }).click();
  await page.getByRole("button", { name: "Go back" }).click();
  // That is longer than the calm before the first beat, which would bring a caption.
  await drawn(page, 120);
  assert.equal(await page.locator("[data-face]").count(), 0);
  const captionsAtFirst = page.waitForFunction(() => document.querySelector("[data-face]") && [document.querySelectorAll(".line-caption").length]);

  await page.setViewportSize(UPRIGHT);
  assert.deepEqual(await (await captionsAtFirst).jsonValue(), [0]);
  await assertInView(page, "[data-face]", 6);
  await until(async () => (await stored(page)).includes('"face":{"width":96'));
  await page.setViewportSize({ width: 568, height: 280 });
  await page.getByRole("button", { name: "show it smaller" }).click();
  await page.locator("[data-face]").first().waitFor();
  await assertInView(page, "[data-face]", 6);
  const width = await page.locator("[data-face]").first().evaluate((face) => face.clientWidth);
  assert.ok(width > 64 && width < 96, `${width}`);
  await until(async () => (await stored(page)).includes(`"face":{"width":${width}`));

  await page.goto(page.url().replace("&pilot=1&speed=1", FAST));
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  assert.equal(log.pauses.filter(({ reason }) => reason === "menu").length, 3);
});

test("at 780 by 280, the game's portrait, goal, countdown and buttons are in view and apart", async (t) => {
  const page = await start(t, "dungeon", { time_limit_seconds: 30 }, { width: 780, height: 280 });
  await page.locator(".dungeon .face svg").waitFor();
  const parts = "[data-face], .dungeon-health, .dungeon-goal p, .dungeon-buttons button, .dungeon-stick, [data-action]";
  await assertInView(page, parts, 11);
  const boxes = await page.locator(parts).evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.deepEqual(boxes.filter((box) => boxes.some((other) => other !== box && overlap(box, other))), []);
  await assertAccessible(page);
});
