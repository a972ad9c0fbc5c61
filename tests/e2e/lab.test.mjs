// The experimenter's page, against the program that must give the same numbers.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessible, assertAccessibleWhenSmall, download, drop, visitor } from "./support/browser.mjs";
import { see } from "./support/experimenter.mjs";
import { FAST, at, playTo, shortStudy, submit } from "./support/participant.mjs";
import { affectarium, collector, dist, root, scratch, shipped, staticHost } from "./support/servers.mjs";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const analysed = (page) => page.getByRole("row", { name: /^Analysed/ }).getByRole("cell").last().textContent();

async function open(page, name) {
  await page.getByRole("navigation").getByRole("link", { name }).click();
  await page.getByRole("heading", { name, level: 1 }).waitFor();
}

async function lab(t, options, site) {
  const page = await visitor(t, options);
  await page.goto(`${site ?? (await staticHost(t))}lab.html`);
  await see(page, "Drop your files here");
  return page;
}

/** A folder of logs that pass for people's. */
function logsOf(t, study, participants) {
  const folder = join(scratch(t), "logs");
  affectarium("simulate", join(dist, `studies/${study}.json`), "--participants", String(participants), "--out", folder, "--effect", `${shipped(study).conditions[0].id}=1.5`);
  for (const name of readdirSync(folder)) {
    const log = JSON.parse(readFileSync(join(folder, name), "utf8"));
    writeFileSync(join(folder, name), JSON.stringify({ ...log, simulated: false }));
  }
  return folder;
}

test("a dropped folder gives the program's results and files, and nothing leaves the page", async (t) => {
  const [folder, out, page] = [logsOf(t, "line", 105), scratch(t), await lab(t)];
  mkdirSync(join(folder, "more"));
  writeFileSync(join(folder, ".token"), "secret");
  writeFileSync(join(folder, "more/cut.json"), '{"format":');
  await see(page, "No data yet?");
  page.requests.length = 0;
  await drop(page, [folder]);
  await see(page, "New runs read: 105. Files that could not be used: 1");
  assert.match(await page.getByRole("row", { name: "cut.json" }).textContent(), /not valid JSON/);
  await assertAccessible(page);

  await open(page, "Results");
  const { primary } = JSON.parse(affectarium("analyze", folder, "--json", "--export", out));
  assert.deepEqual((await page.locator(".result").allTextContents()).slice(0, 4), primary.map(({ apa }) => apa));
  await page.getByLabel("Compare groups by").selectOption({ index: 1 });
  await see(page, "Groups by age");

  await open(page, "Export");
  for (const name of ["long.csv", "wide.csv", "codebook.csv"]) {
    assert.deepEqual(await download(page, name), readFileSync(join(out, name)));
  }
  assert.match(String(await download(page, "Report")), /^<!doctype html>[^]*Primary tests/);
  assert.ok((await download(page, "Psych-DS dataset")).includes("dataset_description.json"));
  assert.ok((await download(page, "Everything")).includes("plots/01-believable-means.svg"));
  assert.deepEqual(page.requests.filter((url) => !/^blob:|assets\/icon-/.test(url)), []);
});

test("a table's columns are shown with a guess, which can be confirmed and corrected", async (t) => {
  const [file, page] = [join(scratch(t), "wide.csv"), await lab(t)];
  writeFileSync(file, "Subject,Income,A,B\n1,3100,6,3\n2,2200,5,4\n3,4500,7,3\n4,2900,-99,2\n");
  await drop(page, [file]);
  await see(page, "It is not read yet: its columns are unclear");
  assert.doesNotMatch(await page.locator("body").innerText(), /nothing to analyse|could not be used/);
  await page.getByRole("row", { name: "2 2200 5 4" }).waitFor();
  await assertAccessible(page);
  await press(page, "Read it this way");
  await see(page, "It is read as shown");
  await page.getByLabel("Income holds").selectOption("Not used");
  await see(page, "on line 5, -99 is far from the other ratings");
  for (const [label, text] of [["Codes for a missing rating", "-99"], ["Condition of A", "Model"]]) {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press("Enter");
  }
  await assertAccessibleWhenSmall(page);
  await open(page, "Results");
  await see(page, "Paired t test, B vs Model: t(2) = −3.02");
});

test("switching a rule or a participant changes who counts, and marks the results exploratory", async (t) => {
  const page = await lab(t);
  await page.getByLabel("Choose a folder").setInputFiles(logsOf(t, "line", 6));
  await see(page, "New runs read: 6.");
  await open(page, "Who counts");
  await page.getByRole("group", { name: "Each participant" }).getByRole("checkbox").first().uncheck();
  await see(page, "Every result here is exploratory: 1 participant switched by hand");
  assert.equal(await analysed(page), "5");
  await page.getByRole("checkbox", { name: "Finished too fast" }).check();
  await page.getByLabel("limit in seconds").fill("9000");
  await page.keyboard.press("Tab");
  await see(page, "less than 9000 s");
  assert.equal(await analysed(page), "0");
  await open(page, "Results");
  await page.getByRole("heading", { name: "Primary tests exploratory" }).waitFor();
  await open(page, "Who counts");
  await press(page, "Back to the plan");
  await open(page, "Results");
  await page.getByRole("heading", { name: "Primary tests planned" }).waitFor();
});

test("a corrected file replaces its typo, and exclusions outlast it, a sample and a reload", async (t) => {
  const [file, page] = [join(scratch(t), "ratings.csv"), await lab(t)];
  const ratings = (first) => `participant,condition,item,value\na,E,x,${first}\na,C,x,2\nb,E,x,5\nb,C,x,3\nc,E,x,7\nc,C,x,3\n`;
  writeFileSync(file, ratings(66));
  await drop(page, [file]);
  await open(page, "Who counts");
  await page.getByRole("checkbox", { name: "c", exact: true }).uncheck();
  writeFileSync(file, ratings(6));
  await drop(page, [file]);
  await see(page, "This replaces the earlier reading of ratings.csv.");

  await open(page, "Plan a study");
  await page.getByLabel("Choose a study file").setInputFiles({ name: "s.json", mimeType: "", buffer: Buffer.from(JSON.stringify(shortStudy({ analysis: {} }))) });
  await see(page, "Your study file is sound");
  await page.getByLabel("Participants").fill("3");
  await press(page, "Simulate");
  await press(page, "See this sample's results");
  await open(page, "Data");
  await press(page, "Back to your own data");
  await assertAccessible(page);
  await open(page, "Export");
  const values = String(await download(page, "long.csv")).trim().split("\r\n").map((line) => line.split(","));
  assert.deepEqual(values.slice(1).map((row) => row[values[0].indexOf("value")]), ["6", "2", "5", "3"]);

  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
});

test("the first-open sample is labelled on every tab of a phone, and makes way for real data", async (t) => {
  const page = await lab(t, { viewport: { width: 360, height: 800 } });
  await press(page, "Simulate “Waiting in line”");
  await see(page, "Primary tests");
  for (const name of ["Data", "Who counts", "Results", "Replay", "Export"]) {
    await open(page, name);
    await see(page, "SIMULATED DATA");
    await assertAccessibleWhenSmall(page);
  }
  await drop(page, [join(root, "tests/fixtures/stats/three-conditions.csv")]);
  await see(page, "New runs read: 94.");
  await open(page, "Results");
  await see(page, "F(2, 178) = 88.45, p < .001");
  assert.doesNotMatch(await page.getByRole("main").textContent(), /simulated/i);
});

test("a line replays with the appraisals that its log recorded", async (t) => {
  const [folder, page] = [logsOf(t, "line", 1), await lab(t)];
  const log = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), "utf8"));
  await drop(page, [folder]);
  await see(page, "New runs read: 1.");
  await open(page, "Replay");
  await see(page, "this replay reproduces everything");
  await page.getByLabel("Trial").first().selectOption({ index: 2 });
  const { people, beats } = log.steps.filter((step) => step.scene)[2].scene.line;
  const beat = beats.findIndex(({ beat }) => beat === "intend");
  const passer = beats[beat].line.find(({ action }) => action === "pass");
  await page.getByRole("slider", { name: "Time" }).fill(String(1500 + 2500 * beat + 500));
  const row = await page.getByRole("row", { name: new RegExp(`^${people[passer.id].name} tries to pass`) }).textContent();
  assert.ok(row.includes(`α ${passer.appraisals[2].desirability.toFixed(3)}, β 0.95`) && row.endsWith(passer.face + passer.shown), row);
  await page.getByLabel("Speed").selectOption("16×");
  await press(page, "Play");
  await see(page, `Beat ${beats.length} of ${beats.length}`);
  await page.getByRole("button", { name: "Play" }).waitFor();
});

test("a dungeon replays beside the other hero, and a log that doesn't reproduce says so", async (t) => {
  const [folder, page] = [logsOf(t, "dungeon", 1), await lab(t)];
  const file = join(folder, readdirSync(folder)[0]);
  const log = JSON.parse(readFileSync(file, "utf8"));
  const { dungeon } = log.steps.find((step) => step.scene).scene;
  const moment = dungeon.passive.face.indexOf("fear") + 5;
  await drop(page, [file]);
  await see(page, "New runs read: 1.");
  await open(page, "Replay");
  await page.getByRole("slider", { name: "Time" }).fill(String(100 * (moment + 1)));
  await see(page, `magnitude ${dungeon.passive.magnitude[moment].toFixed(2)}, about the chest in sight`);
  const [seen, other] = await page.locator(".feeling .face-label").allTextContents();
  assert.deepEqual([seen, other], ["fear", "neutral"]);
  const portraits = await page.locator(".dungeon-portrait .face").evaluateAll((faces) => faces.map((face) => face.innerHTML));
  assert.equal(new Set(portraits.filter(Boolean)).size, 2);
  await see(page, "A mood of −0.1 or less with a magnitude of 0.5 or more is fear.");
  const sum = await page.getByRole("table", { name: "Mood terms (anticipatory)" }).getByRole("row", { name: /^Mood/ }).textContent();
  assert.ok(Math.abs(sum.replace("Mood", "").replace("−", "-") - dungeon.passive.mood[moment]) < 0.001, sum);
  await assertAccessible(page);
  await assertAccessibleWhenSmall(page);

  dungeon.passive.magnitude[moment] = 0.123;
  writeFileSync(join(folder, "edited.json"), JSON.stringify({ ...log, revision: log.revision + 1 }));
  await drop(page, [join(folder, "edited.json")]);
  await see(page, "This may not be what the participant saw");
});

test("every table has a button, a study without scenes says so, and a dropped study is planned", async (t) => {
  const page = await lab(t);
  await drop(page, [join(root, "tests/samples/v1/logs/faces.json"), logsOf(t, "take-a-place", 1)]);
  await see(page, "New runs read: 2.");
  for (const kind of await page.getByRole("checkbox", { name: /^Include/ }).all()) await kind.check();
  for (const [study, table] of [["take-a-place", "choices.csv"], ["faces", "faces.csv"]]) {
    await open(page, "Data");
    for (const choose of await page.getByRole("row", { name: new RegExp(`^${study}:`) }).getByRole("button").all()) await choose.click();
    await open(page, "Export");
    assert.match(String(await download(page, table)), /^\ufeffparticipant,.*\r\n\w/);
  }
  await open(page, "Replay");
  await see(page, "This study has no scene to replay.");

  await drop(page, [join(dist, "studies/watch.json")]);
  await see(page, "Your study file is sound");
  const menu = page.getByRole("combobox", { name: "Study" });
  await menu.getByRole("option", { name: "Reading faces" }).waitFor({ state: "attached" });
  assert.equal(await menu.getByRole("option").count(), readdirSync(join(dist, "studies")).length + 1);
  assert.match(await menu.evaluate((list) => list.selectedOptions[0].text), /\(loaded\)$/);
});

test("the collector's logs are read with its token, and not without", async (t) => {
  const server = await collector(t);
  const folder = logsOf(t, "line", 2);
  const headers = { Authorization: `Bearer ${"a".repeat(64)}`, "Content-Type": "application/json" };
  for (const name of readdirSync(folder)) {
    const body = readFileSync(join(folder, name), "utf8");
    assert.ok((await fetch(new URL(`api/runs/${JSON.parse(body).id}`, server.url), { method: "PUT", headers, body })).ok);
  }
  const page = await lab(t, {}, new URL(".", server.url).href);
  await page.getByLabel("Token").fill("wrong");
  await press(page, "Fetch the logs");
  await see(page, "The collector could not be read");
  await page.getByLabel("Token").fill(server.token);
  await press(page, "Fetch the logs");
  await see(page, "New runs read: 2.");
  await open(page, "Replay");
  await see(page, "this replay reproduces everything");
  const erased = await fetch(new URL(`api/runs/${server.logs()[0].id}`, server.url), { method: "DELETE", headers });
  assert.ok(erased.ok);
  await open(page, "Data");
  await press(page, "Fetch the logs");
  await see(page, "Withdrawn since, and taken out: 1 run.");
  assert.ok(page.requests.every((url) => !url.includes(server.token)));

  const fromFolder = await lab(t);
  await drop(fromFolder, [folder, server.data]);
  await see(fromFolder, "New runs read: 1.");

  const elsewhere = await lab(t);
  await elsewhere.getByLabel("Address").fill(new URL(server.url).origin);
  await elsewhere.getByLabel("Token").fill(server.token);
  await press(elsewhere, "Fetch the logs");
  await see(elsewhere, `start it again with --allow-origin ${new URL(elsewhere.url()).origin}`);
  await elsewhere.getByLabel("Token").fill("日本");
  await press(elsewhere, "Fetch the logs");
  await see(elsewhere, /characters that no token has\.$/);
});

test("this browser's logs are read: a pilot's when asked for, and lab mode's with the passphrase", async (t) => {
  const [site, page] = [await staticHost(t, { "studies/short.json": shortStudy() }), await visitor(t)];
  await page.goto(`${site}?study=short${FAST}`);
  await playTo(page);
  await page.goto(`${site}?study=short&lab=1`);
  await at(page, "lab-setup");
  for (const field of await page.locator("input[type=password]").all()) await field.fill("open sesame");
  await submit(page);
  await at(page, "consent");
  await playTo(page);
  await page.reload();
  await at(page, "consent");
  assert.ok(page.requests.every((url) => !url.includes("assets/lab")), "participants downloaded the lab's code");

  await page.goto(`${site}lab.html`);
  await see(page, "1 in the open, and 1 locked");
  await page.getByLabel("passphrase").fill("open barley");
  await press(page, "Read these logs");
  await see(page, "That is not the passphrase");
  await page.getByLabel("passphrase").fill("open sesame");
  await press(page, "Read these logs");
  await see(page, "New runs read: 2.");
  await open(page, "Who counts");
  assert.equal(await analysed(page), "1");
  await open(page, "Data");
  await page.getByLabel("Include pilot runs").check();
  await see(page, "INCLUDES PILOT DATA (1 of 2 runs)");
});

test("a study file can be chosen while the list of studies is still on its way", async (t) => {
  const page = await lab(t);
  await see(page, "No data yet?");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/front.json", (route) => released.then(() => route.continue()));
  await open(page, "Plan a study");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Choose a study file").click()]);
  release();
  await page.getByLabel("Participants").waitFor();
  await chooser.setFiles(join(dist, "studies/faces.json"));
  await see(page, "Your study file is sound");
});

test("a simulation shows progress, can be stopped, and gives the program's forecast", async (t) => {
  const [file, page] = [join(scratch(t), "mine.json"), await lab(t)];
  writeFileSync(file, JSON.stringify(shortStudy({ id: "mine", title: "My own" })));
  await open(page, "Plan a study");
  await page.getByLabel("Participants").fill("50000");
  await press(page, "Simulate");
  await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
  await press(page, "Stop");
  await see(page, "Stopped. Nothing was changed.");

  await page.getByLabel("Choose a study file").setInputFiles(file);
  await see(page, "Your study file is sound");
  await page.getByLabel("E: Faces by ACORE").fill("1");
  await page.getByLabel("Participants").fill("27");
  await press(page, "Simulate");
  await page.getByRole("heading", { name: "How long it takes" }).waitFor();
  await assertAccessible(page);
  await assertAccessibleWhenSmall(page);
  const effects = ["E=1", "C=0", "R=0"].flatMap((effect) => ["--effect", effect]);
  const { power } = JSON.parse(affectarium("simulate", file, "--participants", "27", "--out", scratch(t), "--json", ...effects));
  const cells = await page.getByRole("table").nth(2).locator("tbody td:nth-child(2)").allTextContents();
  assert.equal(cells.length, power[1].as_planned.length);
  cells.forEach((cell, size) => assert.ok(Math.abs(cell - power[1].as_planned[size]) < 0.00051, `${cells}`));
  await press(page, "See this sample's results");
  await see(page, "SIMULATED DATA (27 of 27 runs)");
});
