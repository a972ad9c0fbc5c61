// Every participant, on any device.
import assert from "node:assert/strict";
import test from "node:test";

import { SMALL_SCREENS, assertAccessible, drawn, until, visitor } from "./support/browser.mjs";
import { FAST, advance, assertSound, at, downloadLog, fill, playTo, shortStudy, step, stored, submit, withdraw } from "./support/participant.mjs";
import { shipped, staticHost } from "./support/servers.mjs";

const focused = (page) => page.evaluate(() => document.activeElement.className || document.activeElement.tagName);

/** One trial with every kind of step. */
function everyStep() {
  const [dungeon, line] = [shipped("dungeon"), shipped("take-a-place")];
  const scene = line.steps.find(({ kind }) => kind === "repeat").steps[0];
  scene.settings = { ...scene.settings, beat_ms: 20_000 };
  const long = { id: "long", kind: "likert", text: "Long", points: 21, labels: ["Low", "High"] };
  const each = { id: "each", kind: "likert", text: "Each", points: 4, labels: ["Never", "Seldom", "Often", "Always"] };
  const wide = { id: "wide", kind: "likert", text: "Wide", points: 11, labels: ["Low", "High"] };
  const trial = [scene, { kind: "dungeon", settings: { time_limit_seconds: 3600, portrait: { size: 0.1 }, tuning: { hero_speed: 1 } } }];
  return {
    ...dungeon,
    languages: [],
    requires: { min_width: 300 },
    conditions: [{ id: "only", faces: "acore", mind: "minds/anticipatory.json" }],
    analysis: {},
    steps: [
      ...dungeon.steps.slice(0, 3),
      { kind: "text", title: "Text", text: "## Part\n\n- A [link](https://example.org)" },
      { kind: "questionnaire", questions: [long, each, wide, { id: "box", kind: "long_text", text: "Box" }] },
      { kind: "faces", expressions: ["joy", "fear"], people_each: 1 },
      { kind: "repeat", steps: trial },
      ...dungeon.steps.slice(-2),
    ],
  };
}

for (const [name, viewport] of Object.entries(SMALL_SCREENS)) {
  test(`on ${name}, every kind of step is accessible and takes the focus`, async (t) => {
    const page = await visitor(t, { viewport });
    const link = `${await staticHost(t, { "studies/mine.json": everyStep() })}?study=mine`;
    await page.goto(`${link}&pilot=1`);
    const seen = new Set();
    await playTo(page, "done", async (kind) => {
      seen.add(kind);
      assert.equal(await focused(page), "H1", kind);
      if (["consent", "faces"].includes(kind)) {
        await submit(page);
        await page.getByRole("alert").waitFor();
        assert.equal(await focused(page), "INPUT");
      }
      await assertAccessible(page);
      if (kind !== "line" && kind !== "dungeon") return;
      await submit(page);
      await page.locator("main.scene [data-face] svg").first().waitFor();
      assert.match(await focused(page), kind === "line" ? /visually-hidden|^P$/ : /^dungeon /);
      await assertAccessible(page);
      if (kind === "dungeon") {
        await page.keyboard.press("Escape");
        await page.getByText("Change the keys").click();
        await assertAccessible(page);
      }
      await page.getByRole("button", { name: "Withdraw" }).click();
      await assertAccessible(page);
      await page.goto(link + FAST);
      await at(page, kind);
      if (kind === "line") await advance(page).then(() => page.goto(`${link}&pilot=1`)).then(() => at(page, "dungeon"));
      return kind === "line";
    });
    assert.deepEqual([...seen], ["consent", "questionnaire", "text", "faces", "line", "dungeon", "debrief"]);
    await assertAccessible(page);
    await withdraw(page);
    assert.equal(await focused(page), "H1");
    await assertAccessible(page);
  });
}

test("the pages around a study are accessible on a phone", async (t) => {
  const files = { "studies/faulty.json": shortStudy({ titel: "x" }) };
  const [site, page] = [await staticHost(t, files), await visitor(t, { viewport: { width: 360, height: 640 } })];
  const pages = { "line&test=check": "check", "line&test=delivery": "delivery-test", "line&lab=1": "lab-setup", "line&lab=export": "lab-export", faulty: "error", absent: "error" };
  for (const [query, kind] of Object.entries(pages)) {
    await page.goto(`${site}?study=${query}`);
    assert.equal(await step(page), kind);
    await assertAccessible(page);
  }
  await page.goto(`${site}?study=line&pilot=1`);
  await page.getByRole("link", { name: "check this study" }).click();
  await page.getByText("the contact is missing").waitFor();
  await page.getByRole("link", { name: "Back to the study" }).click();
  await page.getByRole("button", { name: "Decline" }).click();
  await at(page, "declined");
  await assertAccessible(page);
  await page.evaluate(() => window.affectariumFailed("a test"));
  await assertAccessible(page);
  await page.goto(site);
  await page.getByRole("link", { name: "Open the lab" }).waitFor();
  await assertAccessible(page);
});

test("what a study requires is said before consent, which waits until it is there", async (t) => {
  const page = await visitor(t, { viewport: { width: 700, height: 800 } });
  await page.goto(`${await staticHost(t, { "studies/line.json": shortStudy({ requires: { min_width: 900, input: ["gamepad", "touch"] } }) })}?study=line`);
  await page.getByText("at least 900 pixels wide. Yours has 700.").waitFor();
  await page.getByText("You need a gamepad or a touch screen. None has been found.").waitFor();
  await fill(page);
  await page.setViewportSize({ width: 900, height: 800 });
  await page.getByText("900 pixels wide. You have this.").waitFor();
  await submit(page);
  await page.getByRole("alert").getByText("does not yet have what the study needs").waitFor();
  assert.equal(await focused(page), "needs");
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, {}];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await page.getByText("a touch screen. You have this.").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  await submit(page);
  await at(page, "questionnaire");
});

async function toDungeon(t, options, query, map) {
  const study = { ...shipped("dungeon"), design: { kind: "between" } };
  study.steps.splice(1, 2);
  const page = await visitor(t, { viewport: { width: 900, height: 560 }, ...options });
  await page.goto(`${await staticHost(t, { "studies/dungeon.json": study, ...(map && { "maps/chests-first.txt": map }) })}?study=dungeon${query}`);
  await playTo(page, "dungeon");
  return page;
}

test("keys are rebound by keyboard, before and during a game, and are kept and logged", async (t) => {
  const page = await toDungeon(t, {}, "&pilot=1");
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  const walks = async (key, x) => {
    await page.keyboard.down(key);
    await page.waitForFunction((x) => document.querySelector(".dungeon").dataset.x >= x, x);
    await page.keyboard.up(key);
  };
  await press("Tab Enter Tab Tab Tab Tab Enter");
  await page.getByText("Press the key for “Right”").waitFor();
  await press("KeyL");
  await page.getByRole("cell", { name: "W A S L" }).waitFor();
  await submit(page);
  await page.getByRole("status").getByText("W A S L").waitFor();
  await walks("KeyL", 9);
  await press("Escape");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  await press("Tab Tab Enter Tab Tab Tab Tab Space");
  await page.getByText("Press the key for “Right”").waitFor();
  await press("KeyP");
  await page.getByRole("button", { name: "Pause L" }).waitFor();
  await until(async () => (await stored(page)).includes("KeyP"));
  await page.reload();
  await page.getByRole("cell", { name: "W A S P" }).waitFor();
  await press("KeyL");
  await walks("KeyP", 11);
  await page.goto(page.url() + FAST);
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  assert.deepEqual(log.keys, [{ action: "right", code: "KeyP", label: "P" }, { action: "pause", code: "KeyL", label: "L" }]);
});

test("reduced motion stills the portrait and the scenery, takes effect at once, and is logged", async (t) => {
  const page = await toDungeon(t, { reducedMotion: "no-preference" }, "&pilot=1", "####*####\n#~.T@..>#\n#########");
  await submit(page);
  await page.locator(".dungeon .face svg").waitFor();
  const moves = async () => {
    const look = () => page.evaluate(() => [document.querySelector(".face").innerHTML, document.querySelector("canvas").toDataURL()]);
    const first = await look();
    await drawn(page, 30);
    return (await look()).map((picture, index) => picture !== first[index]);
  };
  assert.deepEqual(await moves(), [true, true]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await until(async () => (await stored(page)).includes('"reduced_motion":true'));
  await drawn(page, 6);
  assert.deepEqual(await moves(), [false, false]);
  await page.goto(page.url() + FAST);
  await playTo(page);
  const log = await downloadLog(page);
  assert.deepEqual([log.reduced_motion, log.steps[1].displays.map((it) => it.reduced_motion)], [true, [false, true]]);
});

/**
 * Plays frames of exactly a sixtieth of a second, and returns the largest share of the picture that flashed more than
 * three times within one. A flash is WCAG's: a rise and a fall in relative luminance of 0.1. `strobe` adds some.
 */
function flashing([frames, strobe]) {
  const [canvas, small] = [document.querySelector("canvas"), new OffscreenCanvas(48, 36).getContext("2d", { willReadFrequently: true })];
  const cells = Array.from({ length: 48 * 36 }, () => ({ extreme: undefined, rising: undefined, turns: [] }));
  let worst = 0;
  // A cell is the mean of its pixels, or a thin line that crosses its centre would count as its whole area.
  Object.assign(small, { imageSmoothingQuality: "high", fillStyle: "white" });
  for (let frame = 0; frame < frames; frame++) {
    window.nextFrame();
    small.drawImage(canvas, 0, 0, 48, 36);
    if (strobe && frame % 12 < 6) small.fillRect(0, 0, 20, 20);
    const { data } = small.getImageData(0, 0, 48, 36);
    const flashed = cells.filter((cell, at) => {
      const light = [0.2126, 0.7152, 0.0722].reduce((sum, weight, part) => sum + weight * (data[4 * at + part] / 255) ** 2.2, 0);
      const change = light - (cell.extreme ??= light);
      if (change > 0 === cell.rising) cell.extreme = light;
      else if (Math.abs(change) >= 0.1) Object.assign(cell, { extreme: light, rising: change > 0, turns: [...cell.turns.slice(-6), frame] });
      return cell.turns.length > 6 && frame - cell.turns[0] < 60;
    });
    worst = Math.max(worst, flashed.length / cells.length);
  }
  return worst;
}

test("a fight doesn't flash", async (t) => {
  const page = await toDungeon(t, {}, "&pilot=1&autoplay=1", "###########\n#*...r..B*#\n#@!......>#\n#*..R...r*#\n###########");
  await page.evaluate(() => {
    let [now, due] = [0, undefined];
    window.requestAnimationFrame = (callback) => ((due = callback), 0);
    window.nextFrame = () => due((now += 1000 / 60));
  });
  await submit(page);
  await page.locator("canvas").waitFor();
  // WCAG allows a quarter of 341 by 256 pixels, on a screen of 1024 by 768.
  const allowed = (0.25 * 341 * 256) / (1024 * 768);
  assert.ok((await page.evaluate(flashing, [70, true])) > allowed, "a strobe goes unnoticed");
  assert.ok((await page.evaluate(flashing, [600, false])) < allowed);
  assert.ok((await page.getByRole("meter").getAttribute("aria-valuenow")) < 100, "there was no fight");
});
