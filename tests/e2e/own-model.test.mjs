// Follows docs/own-model.md: a script or a track, from the builder to a hosted study and back to the lab.
import assert from "node:assert/strict";
import { test } from "node:test";

import { unzipSync } from "fflate";

import { assertAccessible, assertAccessibleWhenSmall, download, until, visitor } from "./support/browser.mjs";
import { builder, field, file, go, press, see, settled, tab } from "./support/experimenter.mjs";
import { FAST, playTo } from "./support/participant.mjs";
import { scratch, shipped, staticHost } from "./support/servers.mjs";
import { datapipe } from "./support/stand-ins.mjs";

const legend = (page, face) => page.locator(".transport-legend").getByText(face);
const seek = (page, seconds) => page.getByRole("slider", { name: "Time" }).fill(String(Math.ceil(seconds * 10) * 100));

async function fromTemplate(t) {
  const page = await builder(t);
  await press(page, "Start with the template");
  await legend(page, "distress").waitFor();
  return page;
}

test("a script goes from the template to a hosted study, whose log replays without running it", async (t) => {
  const [page, pipe] = [await fromTemplate(t), await datapipe(t)];
  const source = (await field(page, "The script").inputValue()).replace('"distress"', '"anger"');
  assert.equal(await legend(page, "anger").count(), 0);
  await field(page, "The script").fill(source);
  await legend(page, "anger").waitFor();
  await field(page, "Rounds").fill("1");
  await settled(page);

  await tab(page, "Plan a study");
  await see(page, "mine: My model");
  await field(page, "Participants").fill("3");
  await press(page, "Simulate");
  await see(page, "Download this forecast");
  assert.doesNotMatch(await page.getByRole("main").innerText(), /FAILED/);
  await press(page, "See this sample's results");
  await tab(page, "Replay");
  const trial = page.getByRole("combobox", { name: "Trial" });
  await trial.selectOption(await trial.getByRole("option", { name: /mine/ }).textContent());
  await legend(page, "anger").waitFor();

  await tab(page, "Build a study");
  await page.getByRole("link", { name: "Waiting in line" }).click();
  await field(page, "Your e-mail address").fill("me@example.org");
  await go(page, "Data and recruiting");
  await field(page, "Where the data goes").selectOption("DataPipe");
  await field(page, "Experiment ID").fill("exp1");
  await page.getByText("More settings for DataPipe").click();
  await field(page, "DataPipe's address").fill(pipe.url);
  await go(page, "Preview and print");
  const [printed] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Open every screen" }).click()]);
  await see(printed, "The experimenter's own program, models/mine.js.");
  await see(printed, "The faces of mine, as much and as often, but at the wrong moments.");
  assert.equal(await printed.locator(".print-scene").count(), 3);
  await printed.close();

  await go(page, "Download");
  const files = unzipSync(await download(page, "Download the site"));
  assert.equal(Buffer.from(files["models/mine.js"]).toString(), source);
  const participant = await visitor(t);
  await participant.goto(`${await staticHost(t, files, scratch(t))}?send=1${FAST}`);
  await playTo(participant);
  const log = await until(() => [...pipe.files.values()][0]);
  const step = log.steps.findIndex((it) => it.scene && it.condition === "mine");
  const angry = log.steps[step].scene.performance.cues.find((cue) => cue.face === "anger");

  await tab(page, "Data");
  await page.locator("input[type=file]").first().setInputFiles(file("log.json", JSON.stringify(log)));
  await page.getByRole("checkbox", { name: /^Include/ }).check();
  let frames = 0;
  page.on("frameattached", () => frames++);
  await page.evaluate((hash) => (location.hash = hash), `replay/${log.id}/${step}/${Math.round(angry.seconds * 1000) + 50}`);
  await see(page, "code in a log is never run");
  await page.getByRole("row", { name: new RegExp(`${angry.who} anger anger ${angry.affect.emotions.anger.toFixed(2)}`) }).waitFor();
  await see(page, "reproduces everything that the log recorded, apart from a script's faces");
  assert.equal(frames, 0, "a sandbox was opened");
  await assertAccessibleWhenSmall(page);
});

test("a script's mistakes are named with their line, and block the download until they are mended", async (t) => {
  const page = await fromTemplate(t);
  const script = (felt) => `export default () => ({\n  perceive() {},\n  feel: () => (${felt}),\n});\n`;
  const mistakes = [
    ["{ emotions: { joy: 1 ] }", /Line 3: .*Unexpected/i],
    ["{ emotions: { angr: 1 } }", /Line 3: unknown emotion "angr".*anger/],
    ["{ emotions: { joy: 0 / 0 } }", /Line 3: .*NaN/],
  ];
  for (const [felt, said] of mistakes) {
    await field(page, "The script").fill(script(felt));
    await page.locator(".build-field .build-problem", { hasText: said }).waitFor();
    assert.ok((await page.locator(".build-code .faulty").textContent()).includes(felt));
  }
  await assertAccessible(page);
  await go(page, "Download");
  assert.equal(await page.getByRole("button", { name: "Download the site" }).count(), 0);
  await page.reload();
  await page.getByText(/^1 error to mend/).last().click();
  await page.getByRole("link", { name: "Conditions › mine" }).click();
  await until(() => field(page, "The script").evaluate((it) => it === document.activeElement));

  await field(page, "Open a script").setInputFiles(file("Proud one.js", `\ufeff${script('{ emotions: { pride: 1 }, why: "<b>Why not</b>" }').replaceAll("\n", "\r\n")}`));
  await page.getByRole("cell", { name: "<b>Why not</b>" }).first().waitFor();
  await assertAccessibleWhenSmall(page);
  await go(page, "Download");
  await see(page, "Download the site");
});

test("a track is made from the pool's table, and its missing and unknown rows are named", async (t) => {
  const page = await fromTemplate(t);
  await go(page, "Steps");
  await press(page, /^Scene \{trial\}/);
  await field(page, "Pool of stimuli").fill("1-2");
  await go(page, "Conditions");
  await press(page, /^mine/);
  await field(page, "Faces come from").selectOption("Your own table of faces");
  await see(page, "This condition has no table of faces yet. Open one.");
  const events = String(await download(page, "Download the events")).trim().split("\n").map(JSON.parse);
  assert.deepEqual([...new Set(events.map((event) => event.stimulus))], ["line-1", "line-2"]);
  const [head, ...blank] = String(await download(page, "Download a table to fill in")).trim().split("\n");
  const rows = blank.map((row) => row.replace(",,,,", ",shame,0.8,,"));
  const hand = (given) => field(page, "Open a table of faces").setInputFiles(file("faces.csv", [head, ...given].join("\r\n")));
  const problem = (hasText) => page.locator(".build-trip .build-problem", { hasText }).waitFor();

  await field(page, "Open a table of faces").setInputFiles(file("faces.xlsx", "PK"));
  await see(page, "Save the table as CSV");
  await hand(rows.filter((row) => row.startsWith("line-1")));
  await problem(/rows for the stimulus "line-2" are missing/);
  await hand([...rows, "line-2,1,p9,joy,1"]);
  await problem(new RegExp(`Line ${rows.length + 2}: .*"p9"`));
  await hand(rows.slice(1));
  await problem(/row is missing for p\d at event 1 of line-1/);
  await hand(rows);
  await legend(page, "shame").waitFor();
  await assertAccessibleWhenSmall(page);

  await go(page, "Download");
  const zip = await download(page, "Download the site");
  await tab(page, "Build a study");
  await page.getByLabel("Open a study").setInputFiles(file("site.zip", zip));
  await go(page, "Conditions");
  await press(page, /^mine/);
  await legend(page, "shame").waitFor();
});

test("a dungeon takes a pool of recordings and any model, and previews a script beside a mind", async (t) => {
  const [page, study] = [await builder(t), shipped("watch")];
  await page.getByLabel("Open a study").setInputFiles(file("watch.json", JSON.stringify(study)));
  await go(page, "Steps");
  await press(page, /Dungeon/i);
  await page.getByRole("checkbox", { name: "Four rooms, chests first" }).check();
  await go(page, "Conditions");
  await press(page, "Add a condition");
  await field(page, "Faces come from").selectOption("Another condition's faces, shuffled");
  assert.match(await field(page, "Whose faces are shuffled").inputValue(), new RegExp(`^${study.conditions[0].id}`));
  await field(page, "Faces come from").selectOption("Your own script");
  await page.getByRole("table", { name: `Faces (${study.conditions[0].id})` }).waitFor();
  await seek(page, 0);
  await see(page, "Nothing has happened yet.");
  await go(page, "Download");
  const saved = JSON.parse(await download(page, "Save the study file"));
  assert.deepEqual(saved.conditions, [...study.conditions, { id: "condition", label: "New condition", model: { kind: "script", file: "models/mine.js" } }]);
  const dungeon = saved.steps.flatMap((it) => it.steps ?? []).find((it) => it.kind === "dungeon");
  assert.deepEqual([dungeon.watch, dungeon.stimuli], [undefined, ["recordings/chests-first.json"]]);
});
