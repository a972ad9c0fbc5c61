// Factors, scales, branches, marked moments and choices between two: from the builder to the lab.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertAccessible, assertAccessibleWhenSmall, download, drawn, until, visitor } from "./support/browser.mjs";
import { ethicsCopy, examine, field, file, go, hosted, press, see, settled, startFrom, tab } from "./support/experimenter.mjs";
import { FAST, advance, assertSound, at, downloadLog, fill, playTo, stored, submit } from "./support/participant.mjs";
import { affectarium, collector, dist, scratch, shipped, staticHost } from "./support/servers.mjs";

const PHONE = { viewport: { width: 390, height: 760 } };
const choose = (within, name, option) => within.getByRole("combobox", { name }).selectOption({ label: option });
const pick = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const stepsOf = (log, id) => log.steps.filter((step) => step.id === id);

async function buildTwoByTwo(page) {
  await go(page, "Languages");
  await press(page, /^Português/);
  await press(page, "Remove this language");
  await go(page, "Conditions");
  await press(page, "Add a factor");
  const factor = page.getByRole("group", { name: "Factor 2" });
  await field(factor, "The factor's short name").fill("size");
  await choose(factor, "Vary a scene's setting", "Portrait size (story)");
  for (const [name, px] of [["small", "110"], ["large", "240"]]) {
    if (name === "large") await press(factor, /^level_2/);
    await field(factor, "Short name").fill(name);
    await field(factor, "Portrait size (story)").fill(px);
  }
  await see(page, "social_small, social_large, acore_small, acore_large");
  await settled(page);
  await assertAccessibleWhenSmall(page);

  await go(page, "Steps");
  await press(page, "Screening out");
  await press(page, "End the run if…");
  await choose(page, "It depends on", "age: How old are you, in years?");
  await field(page, "The answer is at least").fill("130");
  await see(page, "No answer to \"age\" makes this hold");
  await field(page, "The answer is at least").fill("65");
  await press(page, /^Scene \{trial\}/);
  await page.getByRole("checkbox", { name: "Participants mark" }).check();
  await press(page, /^About scene/);
  await page.getByText("Paste a table of items").click();
  await field(page, "The items").fill("text\tscale\treversed\nThey cared.\twarmth\tperhaps");
  await press(page, "Add these items");
  await see(page, "Write yes or no");
  await field(page, "Choose a CSV file").setInputFiles(file("items.csv", "text;scale;reversed\nThey cared.;Warmth;\nThey were cold.;Warmth;yes\nThey were kind.;Warmth;"));
  await page.getByRole("row", { name: "They were cold. warmth (reversed)" }).waitFor();
  await field(page, "Each is numbered from").fill("-3");
  await settled(page);
  await assertAccessibleWhenSmall(page);

  await go(page, "Analysis plan");
  await press(page, "Add a test");
  await page.getByRole("button", { name: "Factorial ANOVA: the interaction of model and size warmth" }).waitFor();
}

test("a 2 × 2 study with screening, a scale and marks is built, taken and analysed", async (t) => {
  const page = await startFrom(t, "A scenario of your own");
  await buildTwoByTwo(page);
  const printed = await ethicsCopy(page);
  for (const text of ["every level of model and one level of size", "Shown only if age is at least 65.", "That seemed wrong"]) await see(printed, text);
  await printed.close();
  const { site } = await hosted(t, page);

  const old = await visitor(t);
  await old.goto(site);
  await playTo(old, "questionnaire");
  await fill(old);
  await old.getByLabel("How old").fill("70");
  await submit(old);
  await at(old, "screen_out");
  await old.reload();
  await at(old, "screen_out");
  await assertAccessibleWhenSmall(old);

  const participant = await visitor(t);
  await participant.goto(`${site}?pilot=1&speed=12&autoplay=1`);
  await playTo(participant, "story");
  await submit(participant);
  await participant.locator(".story-line p").first().waitFor();
  const width = await participant.locator("[data-face]").first().evaluate((face) => face.clientWidth);
  await participant.keyboard.press("Space");
  await see(participant, "Marked: 1");
  await until(async () => /"marks?":/.test((await stored(participant)).replaceAll(/"marks":\{[^}]*\}/g, "")));
  await participant.reload();
  await press(participant, "That seemed wrong");
  await see(participant, "Marked: 2");
  await playTo(participant);
  const log = await downloadLog(participant);
  assertSound(t, log);
  const [first, second] = stepsOf(log, "story");
  assert.deepEqual([first.marks.length, second.marks, width], [2, undefined, first.condition.endsWith("small") ? 110 : 240]);
  assert.equal(stepsOf(log, "rating")[0].answers[0].value, -2);

  await examine(page, log, "Results");
  for (const text of ["Reliability of warmth", "Nobody has a rating in", "When did it break?"]) await see(page, text);
  await tab(page, "Export");
  assert.match(String(await download(page, "analysis.R")), /f2_size = c\(.*name = "warmth"/s);
});

test("a planted fault leads from the report to its moment, and to the model's reason", async (t) => {
  const [page, logs] = [await visitor(t), scratch(t)];
  affectarium("simulate", join(dist, "studies/factorial.json"), "--participants", "48", "--mark", "settlement:anger", "--out", logs);
  await page.goto(`${await staticHost(t)}lab.html`);
  await page.locator("input[type=file]").first().setInputFiles(readdirSync(logs).map((name) => file(name, readFileSync(join(logs, name)))));
  await page.getByRole("checkbox", { name: /^Include/ }).check();
  await tab(page, "Results");
  await assertAccessibleWhenSmall(page);
  await page.getByRole("row", { name: /^anger at settlement social_large/ }).getByRole("link").click();
  await see(page, /is angry with/);
  await page.getByRole("heading", { name: "Why these faces" }).waitFor();
});

test("the example sends someone back, asks only what applies, and has a grid that stacks on a phone", async (t) => {
  const [page, study] = [await visitor(t), { ...shipped("factorial"), requires: {} }];
  await page.goto(`${await staticHost(t, { "studies/mine.json": study })}?study=mine${FAST}`);
  await playTo(page, "text");
  await advance(page);
  await pick(page, "Pause the story");
  await submit(page);
  await see(page, "One of your answers was not right.");
  await playTo(page, "story");
  await advance(page);
  const isBeside = () => page.locator("fieldset").nth(1).evaluate((row) => row.querySelector("legend").getBoundingClientRect().right <= row.querySelector(".point").getBoundingClientRect().left);
  assert.ok(await isBeside());
  await assertAccessibleWhenSmall(page);
  await page.setViewportSize(PHONE.viewport);
  assert.ok(!(await isBeside()));
  for (let step = 0; step < 3; step++) await advance(page);

  const options = ["What they did", "Their faces", "Their words"].map((name) => page.getByRole("checkbox", { name }));
  for (const box of [options[2], options[0], options[2], options[1]]) await box.click();
  await pick(page, "Yes");
  await page.getByLabel("What was it?").fill("The eyes");
  await submit(page);
  await see(page, "Please tick every option");
  await page.reload();
  await options[2].check();
  await pick(page, "No");
  await page.getByLabel("What was it?").waitFor({ state: "hidden" });
  await assertAccessible(page);
  await submit(page);
  await at(page, "debrief");
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const [ranked, , unasked] = stepsOf(log, "closing")[0].answers;
  assert.deepEqual([ranked.value, unasked.value, unasked.unshown], [["What they did", "Their faces", "Their words"], null, true]);
});

test("someone who is screened out takes no slot at the collector, and gets their own code", async (t) => {
  const study = { ...shipped("factorial"), recruiter: { codes: { completed: { code: "DONE" }, screened_out: { code: "OUT7" } } } };
  const overlay = scratch(t);
  mkdirSync(join(overlay, "studies"));
  writeFileSync(join(overlay, "studies/mine.json"), JSON.stringify(study));
  const [page, server] = [await visitor(t), await collector(t, ["--overlay", overlay])];
  await page.goto(`${server.url}index.html?study=mine`);
  await advance(page);
  await pick(page, "Yes");
  await submit(page);
  await see(page, "OUT7");
  assert.deepEqual(page.requests.filter((url) => /order/.test(url)), []);
});

test("two versions play side by side, or in turn on a phone, and are replayed with the choice", async (t) => {
  const [builder, page] = [await startFrom(t, "Which of two?"), await visitor(t)];
  const printed = await ethicsCopy(builder);
  await see(printed, "In which version were the emotions more believable?");
  await printed.close();
  await page.goto(`${(await hosted(t, builder)).site}?pilot=1&speed=30`);
  await playTo(page, "comparison");
  await submit(page);
  await page.getByRole("button", { name: "Version B" }).waitFor();
  assert.equal(await page.locator(".story").count(), 2);
  await assertAccessible(page);
  await press(page, "Version B");
  await see(page, "Pair 2 of 3");
  await page.setViewportSize(PHONE.viewport);
  await page.reload();
  await see(page, "Pair 2 of 3");
  assert.equal(await page.locator(".story").count(), 1);
  await press(page, "No difference");
  await see(page, "Pair 3 of 3");
  await press(page, "Version A");
  await at(page, "debrief");
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const made = stepsOf(log, "pairs")[0].data;
  assert.deepEqual(made.map((it) => [it.chosen, it.in_turn, it.performances.length]), [[1, false, 2], [null, true, 2], [0, true, 2]]);
  await examine(builder, log, "Replay");
  assert.match(await builder.getByRole("combobox", { name: "Pair" }).innerText(), new RegExp(`chose ${made[0].conditions[1]}[^]*chose neither`));
  await builder.locator(".comparison .story").nth(1).waitFor();
});

test("a player marks moments of their own game, and a watcher turns a dial, each on the scene's clock", async (t) => {
  const dial = { marks: { by: "dial" } };
  const steps = [{ kind: "dungeon" }, { kind: "review", moments: 2, seconds: 30 }, { kind: "dungeon", id: "watched", watch: "recordings/four-rooms.json", ...dial }, { kind: "line", ...dial }];
  const conditions = [{ id: "one", faces: "acore", mind: "minds/reactive.json" }];
  const study = { version: 1, id: "mine", title: "Mine", contact: "lab@example.org", conditions, steps: [{ kind: "consent" }, { kind: "repeat", steps }, { kind: "done" }] };
  const page = await visitor(t);
  await page.goto(`${await staticHost(t, { "studies/mine.json": study })}?study=mine&pilot=1&speed=12&autoplay=1`);
  await playTo(page, "review");
  await submit(page);
  await see(page, "Moment 2 of 2");
  await press(page, "Pause");
  await page.reload();
  await see(page, "Moment 2 of 2");
  await press(page, "That seemed wrong");
  for (const kind of ["dungeon", "line"]) {
    await at(page, kind);
    await submit(page);
    await page.getByRole("slider").waitFor();
    await drawn(page, 10);
    await page.keyboard.press("ArrowLeft");
    await until(async () => (await page.getByRole("slider").inputValue()) === "45");
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight), `the ${kind} and its dial fit the window`);
    await page.locator(`main.scene[data-step=${kind}]`).waitFor({ state: "detached", timeout: 120_000 });
  }
  const log = await downloadLog(page);
  assertSound(t, log);
  const [{ marks: [{ ms }], data: [, [from, to]] }] = stepsOf(log, "review");
  assert.ok(from <= ms && ms <= to);
  for (const id of ["watched", "line"]) assert.deepEqual(stepsOf(log, id)[0].marks.map((it) => [it.ms > 0, it.value]), [[true, 45]]);
});
