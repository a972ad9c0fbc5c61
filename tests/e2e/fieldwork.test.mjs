// From a running study to a paper: watching it, closing it, and what is written up.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { assertAccessible, assertAccessibleWhenSmall, download, visitor } from "./support/browser.mjs";
import { field, file, go, hosted, press, see, settled, tab } from "./support/experimenter.mjs";
import { CODES, advance, at, downloadLog, playTo, shortStudy, step } from "./support/participant.mjs";
import { affectarium, collector, dist, scratch, staticHost } from "./support/servers.mjs";

const siteOf = (files) => Object.fromEntries(Object.entries(files).flatMap(([path, bytes]) => (path.startsWith("site/") ? [[path.slice(5), bytes]] : [])));

test("a study is watched, closes at its planned number, and is written up with its early look", async (t) => {
  const files = {};
  const site = await staticHost(t, files);
  const server = await collector(t, ["--collect-only", "--allow-origin", site]);
  const study = shortStudy({ delivery: { kind: "collector", url: server.url }, recruiter: CODES });
  files["studies/line.json"] = { ...study, analysis: { ...study.analysis, participants: 2 } };
  const arrive = async (id, more = "") => {
    const page = await visitor(t);
    await page.goto(`${site}index.html?study=line&PROLIFIC_PID=${id}${more}`);
    return page;
  };
  const [first, second, third] = [await arrive("person1"), await arrive("person2"), await arrive("person3")];
  await playTo(first);
  for (const page of [second, third]) await advance(page);

  const lab = await visitor(t);
  const count = (label, number) => lab.locator(".watch-counts > div", { hasText: new RegExp(`^${label}${number}$`) }).waitFor();
  await lab.goto(`${site}lab.html#watch`);
  await field(lab, "Address").fill(server.url);
  await field(lab, "Token").fill("wrong");
  await press(lab, /^Watch$/);
  await see(lab, "The collector could not be read");
  await field(lab, "Token").fill(server.token);
  await press(lab, /^Watch$/);
  await count("Active", 2);
  await see(lab, "1 of the 2 planned have finished");
  await press(lab, "Close at this number");
  await see(lab, "closes once 2 have finished");
  await assertAccessibleWhenSmall(lab);
  assert.deepEqual(lab.requests.filter((url) => /api\/(runs|looks)/.test(url)), []);
  await press(lab, "Look at the results");
  await see(lab, "looked at early, when 1 had finished");
  await see(lab, "Still under way, and so no drop-outs: 2 participants");

  await tab(lab, "Watch it run");
  await playTo(second);
  await count("Finished", 2);
  await see(lab, "Recruitment is closed.");
  const late = await arrive("person4", "&lang=pt-PT");
  await at(late, "closed");
  await assertAccessible(late);
  assert.equal(await step(await arrive("person5", "&pilot=1")), "consent");
  assert.deepEqual(String(await download(lab, "Ids to approve")).trim().split("\n").sort(), ["person1", "person2"]);
  assert.match(String(await download(lab, "Reasons for the others")), /person3,review,"is still under way/);
  await third.reload();
  await playTo(third);
  await see(third, "GOOD42");

  await server.kill();
  await see(lab, "These numbers are not up to date");
  assert.equal(await step(await arrive("person6")), "consent");
  await server.restart();
  await count("Finished", 3);
  await press(lab, "Look at the results");
  await see(lab, "Analysed: 3 of 3");
  await tab(lab, "Export");
  assert.match(String(await download(lab, "method.md")), /3 finished.*looked at early, when 1 had finished/s);
  const archive = unzipSync(await download(lab, "Archive for reviewers"));
  const secrets = ["person1", "GOOD42", "T0KEN", server.token, server.url, ...server.logs().map(({ id }) => id)];
  for (const [path, bytes] of Object.entries(archive)) assert.deepEqual(secrets.filter((secret) => Buffer.from(bytes).includes(secret)), [], path);

  const [copy, reviewer] = [await staticHost(t, siteOf(archive), scratch(t)), await visitor(t)];
  for (const condition of ["E", "C", "R"]) {
    await reviewer.goto(`${copy}conditions.html`);
    await reviewer.getByRole("link", { name: condition, exact: true }).click();
    await playTo(reviewer);
    assert.equal((await downloadLog(reviewer)).assignment.order[0], condition);
  }
  assert.deepEqual(reviewer.requests.filter((url) => !url.startsWith(copy) && !url.startsWith("blob:")), []);
});

test("each job on the front page begins from a study that runs as it is", async (t) => {
  const [site, page] = [await staticHost(t), await visitor(t)];
  for (const [job, section] of [["Test my model", "Conditions"], ["Rate my clips", "Steps"], ["Write a scenario", "Stories"], ["Repeat a paper", "Basics"]]) {
    await page.goto(site);
    await page.getByRole("link", { name: job }).click();
    if (job === "Repeat a paper") await press(page, "Start with the dungeon");
    await page.getByRole("heading", { name: section, level: 2 }).waitFor();
    await settled(page);
    const participant = await visitor(t);
    await participant.goto((await hosted(t, page)).site);
    assert.equal(await step(participant), "consent", job);
  }
  await go(page, "Basics");
  await press(page, "Next: Conditions");
  await page.getByRole("heading", { name: "Conditions", level: 2 }).waitFor();
  await page.goto(`${site}lab.html#build/new/absent`);
  await see(page, "studies/absent.json could not be loaded");
  await page.goto(site);
  await page.getByRole("link", { name: "Analyse my data" }).click();
  await press(page, "Simulate “Waiting in line”");
  await see(page, "Primary tests");
  await page.setViewportSize({ width: 390, height: 700 });
  const table = page.getByRole("group", { name: /At a glance/ });
  assert.ok(await table.evaluate((it) => it.scrollWidth <= it.clientWidth), "the table scrolls sideways");
});

test("the lab and the program write the same preregistration", async (t) => {
  const page = await visitor(t);
  const path = join(dist, "studies/clips.json");
  await page.goto(`${await staticHost(t)}lab.html#plan`);
  await page.getByLabel("Choose a study file").setInputFiles(file("clips.json", readFileSync(path)));
  await page.getByLabel(/^prompt/).fill("0.6");
  await press(page, /^Simulate$/);
  assert.equal(String(await download(page, "Download the preregistration")), affectarium("preregister", path, "--effect", "prompt=0.6"));
});

test("the program's archive has the clips, and says when it lacks one", (t) => {
  const folder = scratch(t);
  const [logs, zip, site] = ["logs", "archive.zip", "site"].map((name) => join(folder, name));
  affectarium("simulate", join(dist, "studies/clips.json"), "--participants", "2", "--out", logs);
  affectarium("analyze", logs, "--include-simulated", "--archive", zip);
  const files = unzipSync(readFileSync(zip));
  assert.deepEqual(Buffer.from(files["site/clips/late-gift.mp4"]), readFileSync(join(dist, "clips/late-gift.mp4")));
  assert.match(strFromU8(files["README.md"]), /SIMULATED DATA/);
  affectarium("new", site);
  rmSync(join(site, "clips/late-gift.mp4"));
  assert.throws(() => affectarium("analyze", logs, "--include-simulated", "--archive", zip, "--site", site), /needs clips\/late-gift.mp4/);
});
