// The example studies whose pages differ from the two replications'.
import assert from "node:assert/strict";
import test from "node:test";

import { assertAccessible, visitor } from "./support/browser.mjs";
import { assertSound, at, downloadLog, playTo, submit } from "./support/participant.mjs";
import { shipped, staticHost } from "./support/servers.mjs";

async function open(t, study, speed) {
  const page = await visitor(t, { viewport: { width: 900, height: 600 } });
  await page.goto(`${await staticHost(t, { "studies/mine.json": study })}?study=mine&pilot=1&speed=${speed}`);
  return page;
}

test("a participant stands in the line, and what they click is what happens", async (t) => {
  const page = await open(t, { ...shipped("take-a-place"), design: { kind: "between" } }, 30);
  await playTo(page, "line");
  await submit(page);
  const [bold, clicked] = [page.getByRole("button", { name: /^(Pass|Protest)$/ }), []];
  while (await bold.or(page.locator("[data-step=questionnaire]")).waitFor().then(() => bold.isVisible())) {
    if (clicked.length === 0) await assertAccessible(page);
    const button = await bold.elementHandle();
    clicked.push((await button.innerText()).toLowerCase());
    await button.click();
    await button.waitForElementState("hidden");
  }
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const { choices, line } = log.steps[3].scene;
  assert.ok(clicked.length > 0);
  assert.deepEqual(choices.map(({ beat }) => line.beats[beat - 1].line.find(({ id }) => id === line.player).action), clicked);
});

test("a watched run ignores the keys, and is the same under both minds", async (t) => {
  const page = await open(t, shipped("watch"), 100);
  await playTo(page, "dungeon");
  assert.doesNotMatch(await page.locator("main").innerText(), /Attack/);
  await submit(page);
  await page.locator(".dungeon").waitFor();
  await page.keyboard.down("ArrowLeft");
  await at(page, "questionnaire");
  await page.keyboard.up("ArrowLeft");
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const [first, second] = log.steps.filter(({ scene }) => scene).map(({ scene }) => scene.dungeon);
  assert.deepEqual([first.ending, first.inputs, first.events], ["exit", log.as_run.files["recordings/chests-first.json"].inputs, second.events]);
  assert.notDeepEqual(first.passive, second.passive);
});

test("faces are named one at a time, at the size that the study sets", async (t) => {
  const study = shipped("faces");
  study.steps[2].people_each = 1;
  const page = await open(t, study, 1);
  await playTo(page, "faces");
  await submit(page);
  await page.getByRole("alert").waitFor();
  await assertAccessible(page);
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  assert.deepEqual([log.steps[2].faces.length, log.steps[2].displays[0].face], [6, { width: 96, height: 96 }]);
});

test("any of the twelve faces can be offered by its word, and named", async (t) => {
  const study = shipped("faces");
  const words = ["Anger", "Contempt", "Disgust", "Joy", "Pride", "Shame", "Surprise"];
  Object.assign(study.steps[2], { people_each: 1, expressions: words });
  const page = await open(t, study, 1);
  await playTo(page, "faces");
  assert.deepEqual((await page.locator(".naming label").allInnerTexts()).map((text) => text.trim()).sort(), words);
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  assert.deepEqual(log.steps[2].namings.map(({ shown }) => shown).sort(), words.map((word) => word.toLowerCase()));
});
