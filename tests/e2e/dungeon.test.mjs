// The dungeon study, with real keys and with a bot.
import assert from "node:assert/strict";
import test from "node:test";

import { assertAccessible, drawn, until, visitor } from "./support/browser.mjs";
import { FAST, assertSound, at, downloadLog, playTo, setHidden, stored, submit } from "./support/participant.mjs";
import { shipped, staticHost } from "./support/servers.mjs";

const place = (page) => page.locator(".dungeon[data-x]").evaluate(({ dataset }) => ({ ...dataset }));

/** Holds keys until the hero's `data-NAME` is at least, or with "<=" at most, `value`. */
async function hold(page, keys, name, test, value) {
  for (const key of keys) await page.keyboard.down(key);
  await page.waitForFunction(
    ([name, test, value]) => (document.querySelector(".dungeon").dataset[name] - value) * (test === "<=" ? -1 : 1) >= 0,
    [name, test, value],
  );
  for (const key of keys) await page.keyboard.up(key);
}

async function start(t, files, query = "&pilot=1") {
  const page = await visitor(t, { viewport: { width: 900, height: 560 } });
  await page.goto(`${await staticHost(t, files)}index.html?study=dungeon${query}`);
  await playTo(page, "dungeon", () => assertAccessible(page));
  await assertAccessible(page);
  await submit(page);
  await page.locator(".dungeon").waitFor();
  return page;
}

test("the first room by real keys, a reload mid-game, and the rest by a bot", async (t) => {
  const page = await start(t);
  await hold(page, ["ArrowRight"], "x", ">=", 17);
  await page.keyboard.press("KeyJ", { delay: 80 });
  await hold(page, ["KeyD"], "x", ">=", 24);
  await hold(page, ["KeyD", "Space"], "x", ">=", 27);
  await hold(page, ["KeyD"], "x", ">=", 32);
  await page.keyboard.press("KeyE", { delay: 80 });
  // Along the wall, so that the hero turns into the doorway however late a key is let go.
  await hold(page, ["ArrowLeft"], "x", "<=", 30);
  while ((await place(page)).room !== "2") {
    const x = Number((await place(page)).x);
    await page.keyboard.press(x > 29 ? "ArrowLeft" : x < 28 ? "ArrowRight" : "ArrowUp", { delay: x > 29 || x < 28 ? 60 : 300 });
  }

  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  // The pause is saved after the play that led up to it.
  await until(async () => (await stored(page)).includes('"reason":"menu"'));
  const before = await place(page);
  await page.reload();
  await page.getByRole("button", { name: "Resume" }).waitFor();
  assert.deepEqual(await place(page), before);

  await page.goto(page.url().replace("&pilot=1", FAST));
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const [first, second] = log.steps.filter(({ kind }) => kind === "dungeon").map(({ scene }) => scene);
  assert.deepEqual([first.restarts, first.dungeon.ending, second.dungeon.ending], [0, "exit", "exit"]);
  assert.ok(first.dungeon.devices.keyboard > 100 && first.dungeon.devices.bot > 100 && second.dungeon.devices.keyboard === 0);
  assert.ok(first.dungeon.portrait[0].width > 150);
  assert.deepEqual(log.pilot, { speed: 100, autoplay: true });
  assert.deepEqual(log.steps.map(({ answers }) => answers?.length ?? 0), [0, 7, 5, 0, 4, 7, 0, 4, 7, 1, 0, 0]);
});

test("keys go by place on AZERTY, losing the focus lets them go, and a hidden tab or a dialog pauses", async (t) => {
  const page = await start(t);
  const devtools = await page.context().newCDPSession(page);
  await hold(page, ["KeyD"], "x", ">=", 9);
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyA", key: "q", windowsVirtualKeyCode: 81 });
  await hold(page, [], "x", "<=", 8);
  await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", code: "KeyA", key: "q", windowsVirtualKeyCode: 81 });

  const assertStill = async () => {
    await drawn(page, 24);
    const before = await place(page);
    await drawn(page, 42);
    assert.deepEqual(await place(page), before);
  };
  const resume = page.getByRole("button", { name: "Resume" });
  await page.keyboard.down("KeyD");
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));
  if (await resume.isVisible()) await resume.click();
  await assertStill();
  await page.keyboard.up("KeyD");

  await setHidden(page, true);
  await resume.waitFor();
  await setHidden(page, false);
  await resume.click();
  await page.getByRole("button", { name: "Withdraw" }).click();
  await page.getByRole("button", { name: "Go back" }).click();
  await resume.waitFor();
});

test("the time limit lets a stuck participant go on, and is logged", async (t) => {
  const study = { ...shipped("dungeon"), design: { kind: "between" } };
  study.steps[3].steps[0].settings.time_limit_seconds = 2;
  const page = await start(t, { "studies/dungeon.json": study }, "");
  await at(page, "questionnaire");
  await playTo(page);
  const { ending, ticks } = (await downloadLog(page)).steps[3].scene.dungeon;
  assert.deepEqual([ending, ticks], ["time_limit", 120]);
});

test("each built-in model gives the hero's faces, through a reload, and the log verifies", async (t) => {
  const models = {
    mind: { kind: "mind", file: "minds/wary.json" },
    acore: { kind: "acore" },
    neutral: { kind: "neutral" },
    random: { kind: "random" },
    shuffled: { kind: "shuffled", of: "mind" },
  };
  const study = { ...shipped("dungeon"), analysis: {}, conditions: Object.entries(models).map(([id, model]) => ({ id, model })) };
  study.steps.splice(1, 2);
  study.steps[1].steps.splice(1, 2);
  study.steps[1].steps[0].settings.time_limit_seconds = 80;
  const page = await visitor(t, { viewport: { width: 900, height: 560 } });
  await page.goto(`${await staticHost(t, { "studies/dungeon.json": study })}?study=dungeon&pilot=1&autoplay=1&speed=15`);
  const reached = (room) => page.locator(`.dungeon[data-room="${room}"]`).waitFor();
  await playTo(page, "done", async (kind) => {
    if (kind !== "dungeon") return;
    await submit(page);
    await reached(2);
    await setHidden(page, true);
    await page.reload();
    await reached(2);
    await page.locator(".dungeon").waitFor({ state: "detached" });
    return true;
  });
  const log = await downloadLog(page);
  assertSound(t, log);
  const scenes = Object.fromEntries(log.steps.filter(({ scene }) => scene).map(({ condition, scene }) => [condition, scene]));
  assert.deepEqual(Object.values(scenes).map(({ restarts, dungeon }) => [restarts, dungeon.ticks]), Array(5).fill([0, 4800]));
  const faces = (id) => [...new Set(scenes[id].performance.cues.map(({ face }) => face))].filter((face) => face !== "neutral").sort();
  assert.equal(scenes.mind.performance, undefined);
  assert.deepEqual([faces("neutral"), faces("random")], [[], ["distress", "fear", "hope", "joy"]]);
  assert.ok(faces("acore").includes("joy") && faces("acore").includes("distress"), String(faces("acore")));
  assert.ok(faces("shuffled").includes("fear") && faces("shuffled").includes("relief"), String(faces("shuffled")));
});
