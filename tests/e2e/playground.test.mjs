// The lab's playground, used as someone who doesn't program would use it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessibleWhenSmall, download, drop, until, visitor } from "./support/browser.mjs";
import { affectarium, scratch, shipped, staticHost } from "./support/servers.mjs";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const card = (page, name) => page.locator(`.play-node[title="${name}"]`);
const shows = (locator, pattern) => until(async () => pattern.test(await locator.textContent()));
const saved = async (page) => JSON.parse(await download(page, "Save for a study"));
const open = (page, text) =>
  page.getByLabel("Open a file").setInputFiles({ name: "given.json", mimeType: "application/json", buffer: Buffer.from(text) });

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Tab");
}

async function playground(t, view, options) {
  const page = await visitor(t, options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(() => assert.deepEqual(errors, []));
  await page.goto(`${await staticHost(t)}lab.html#playground`);
  await press(page, view);
  return page;
}

/** Has the program check a study that names the saved file as mine.json. */
function assertRunnable(t, study, file) {
  const folder = scratch(t);
  writeFileSync(join(folder, "mine.json"), JSON.stringify(file));
  writeFileSync(join(folder, "study.json"), JSON.stringify(study));
  assert.match(affectarium("check", join(folder, "study.json")), /can be run/);
}

test("a weight changes the choice, every term shows, and a study can use the saved line", async (t) => {
  const page = await playground(t, "The line");
  const terms = page.locator(".play-terms");
  // The paper's worked example.
  await shows(terms, /tries to pass: hope.*0\.26 × −0\.050.*0\.139.*hope 0\.209.*0\.077/);
  await press(page, "Next beat");
  await shows(terms, /hope 0\.110/);
  await press(page, "Back");
  await page.getByLabel("Cares about reputation").fill("0.9");
  await shows(terms, /waits: neutral.*−0\.153/);
  await page.getByLabel("Passing costs reputation").fill("0.1");
  await shows(terms, /tries to pass: hope.*0\.117/);

  await page.reload();
  await press(page, "Remove the last");
  await press(page, "Add one");
  await press(page, "Undo");
  const file = await saved(page);
  assert.deepEqual([file.weights.length, file.weights[1], file.table.pass_reputation_cost], [5, [0.26, 0.9, 0.44], 0.1]);
  const study = shipped("line");
  study.steps.flatMap((step) => step.steps ?? []).find((step) => step.kind === "line").file = "mine.json";
  assertRunnable(t, study, file);

  await press(page, "Start over");
  await open(page, '{ "version": 1, "weights": [[2, 0, 0]] }');
  await page.getByText(/given\.json can't be opened as a line file: weights\[0\]\[0\]: 2 is not between/).waitFor();
  await open(page, `\ufeff${JSON.stringify(file)}`);
  await page.getByText("Opened given.json.").waitFor();
  assert.deepEqual(await saved(page), file);
});

test("the hero's network is edited as a graph, and a study can use the saved mind", async (t) => {
  const page = await playground(t, "The hero's mind");
  await card(page, "good_item").click();
  await type(page, "Chance of yes, always", "90");
  await type(page, "Experience, always", "5");
  await type(page, "Fading, always", "0.95");
  await type(page, "Name", "treasure");
  await type(page, "State 1", "<b>gold</b>");
  await shows(card(page, "treasure"), /<b>gold<\/b> 90% no 10%/);

  await type(page, "Fading, always", "7");
  await page.getByText(/Nothing was changed.*fading 7/).waitFor();
  assert.equal(await page.getByLabel("Fading, always").inputValue(), "0.95");

  await press(page, "Add a node");
  await type(page, "Name", "luck");
  await card(page, "treasure").click();
  await page.getByRole("checkbox", { name: "luck" }).click();
  await type(page, "Chance of no, luck: no", "50");
  await shows(card(page, "treasure"), / 70% no 30%/);
  await card(page, "luck").click();
  await page.getByRole("checkbox", { name: "treasure" }).click();
  await page.getByText(/Nothing was changed.*cycle/).waitFor();
  assert.equal(await page.getByRole("checkbox", { name: "treasure" }).isChecked(), false);
  await press(page, "Add a state");
  await type(page, "State 2", "bad");
  await page.getByLabel("Bias").fill("-0.5");

  const file = await saved(page);
  assert.deepEqual(file.attention.chest, { node: "treasure", state: "<b>gold</b>" });
  assert.deepEqual(file.network[0].rows[1], { given: ["bad"], probabilities: [0.5, 0.5], experience: 5, fading: 0.95 });
  assert.deepEqual([file.network[0].rows.length, file.personality.bias], [3, -0.5]);
  const study = shipped("attentive");
  study.conditions[1].mind = "mine.json";
  assertRunnable(t, study, file);
  const bif = join(scratch(t), "mine.bif");
  writeFileSync(bif, await download(page, "Export as BIF"));
  assert.ok(Math.abs(JSON.parse(affectarium("query", bif, "--target", "treasure")).no - 0.3) < 1e-9);

  await press(page, "Remove the last state");
  await press(page, "Remove this node");
  await card(page, "luck").waitFor({ state: "detached" });
  assert.deepEqual((await saved(page)).network[0].rows, [{ probabilities: [0.7, 0.3], experience: 5, fading: 0.95 }]);
});

test("a row of chances ends as it was typed, and a dropped line or mind opens in its view", async (t) => {
  const page = await playground(t, "The hero's mind");
  const cells = page.locator(".play-form tbody tr").first().getByLabel(/^Chance of/);
  assert.equal(await cells.count(), 4);
  for (const [index, percent] of ["40", "30", "20", "10"].entries()) {
    await cells.nth(index).fill(percent);
    await page.keyboard.press("Tab");
  }
  const mind = await saved(page);
  assert.deepEqual(mind.network[3].rows[0].probabilities, [0.4, 0.3, 0.2, 0.1]);

  const line = { version: 1, weights: [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]] };
  for (const [name, content, key] of [["line.json", line, "weights"], ["mind.json", mind, "network"]]) {
    const file = join(scratch(t), name);
    writeFileSync(file, JSON.stringify(content));
    await drop(page, [file]);
    await page.getByText(`Opened ${name}.`).waitFor();
    assert.deepEqual((await saved(page))[key], content[key]);
    await page.getByRole("link", { name: "Plan a study" }).click();
    await page.getByLabel("Participants").waitFor();
  }
});

test("beliefs move while the game is played, and the draft stays as it was", async (t) => {
  const page = await playground(t, "The hero's mind");
  await press(page, "The thesis's hero");
  await press(page, "Watch a bot play");
  await shows(card(page, "good_item"), /yes 65%/);
  await page.getByText(/Why his mood is 1\.00/).waitFor();
  await press(page, "Back to editing");
  await shows(card(page, "good_item"), /yes 15%/);
});

test("a crowd of thousands runs, and follows its rules", async (t) => {
  const page = await playground(t, "A crowd");
  const counts = page.locator(".play-counts");
  await shows(counts, /fear [1-9]\d/);
  await shows(counts, /joy [1-9]\d\d/);
  await press(page, "Pause");
  await press(page, "51,200 people");
  await shows(counts, /neutral 51200/);
  await page.getByLabel("Chance that it works").fill("0");
  for (let beat = 0; beat < 3; beat++) await press(page, "One beat");
  await shows(counts, /joy 0distress [1-9]\d{3}/);
  assert.ok(await page.locator("canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 8, 8).data.some(Boolean)));
});

test("each view is accessible on a phone and at 200% zoom", async (t) => {
  const page = await playground(t, "The line", { reducedMotion: "reduce" });
  for (const view of ["The line", "The hero's mind", "A crowd"]) {
    await press(page, view);
    await assertAccessibleWhenSmall(page);
  }
});
