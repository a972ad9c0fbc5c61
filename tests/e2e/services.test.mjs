// Delivery to DataPipe and JATOS, against stand-ins on loopback.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { until, visitor } from "./support/browser.mjs";
import { CODES, advance, assertSound, at, downloadLog, playTo, shortStudy, withdraw } from "./support/participant.mjs";
import { affectarium, dist, scratch, staticHost } from "./support/servers.mjs";
import { datapipe, jatos } from "./support/stand-ins.mjs";

async function throughDatapipe(t, query = "") {
  const [pipe, page] = [await datapipe(t), await visitor(t)];
  const delivery = { kind: "datapipe", experiment_id: "exp1", url: pipe.url };
  const study = shortStudy({ delivery, assignment: { method: "datapipe" }, recruiter: CODES });
  await page.goto(`${await staticHost(t, { "studies/line.json": study })}?study=line&PROLIFIC_PID=abc123${query}`);
  return { pipe, page };
}

test("DataPipe: one number despite a reload, a new name after a cut upload, and no recruiter ids", async (t) => {
  const { pipe, page } = await throughDatapipe(t);
  Object.assign(pipe, { counter: 4, next: ["cut", "queue"] });
  await advance(page);
  await at(page, "questionnaire");
  await page.reload();
  await playTo(page);
  await page.getByText("GOOD42").waitFor();
  await page.reload();
  await page.getByText("GOOD42").waitFor();
  const [[name, log], ...more] = pipe.files;
  assert.deepEqual([more, pipe.counter, log.assignment.index, log.assignment.method], [[], 5, 4, "datapipe"]);
  assert.match(name, /-try\d\.json$/);
  assert.doesNotMatch(JSON.stringify([name, log]), /abc123/);
  assertSound(t, log);
  assert.deepEqual((await downloadLog(page)).recruiter, { PROLIFIC_PID: "abc123" });
  await withdraw(page);
  await page.getByText("can't take it back").waitFor();
});

test("DataPipe: a limit that is hit is said at once", async (t) => {
  const { pipe, page } = await throughDatapipe(t);
  pipe.next = Array(50).fill("SESSION_LIMIT_REACHED");
  await playTo(page);
  await page.getByText("SESSION_LIMIT_REACHED").waitFor();
  await downloadLog(page);
  await page.getByText("ASK77").waitFor();
});

test("DataPipe: a pilot sends only on request, and takes no number", async (t) => {
  for (const [query, calls, said] of [["&pilot=1", 0, "not been sent"], ["&pilot=1&send=1", 1, "arrived safely"]]) {
    const { pipe, page } = await throughDatapipe(t, query);
    await playTo(page);
    await page.getByText(said).waitFor();
    assert.equal(pipe.calls, calls);
  }
});

async function onJatos(t, changes = {}, files = {}) {
  const folder = scratch(t);
  cpSync(dist, join(folder, "site"), { recursive: true });
  const study = shortStudy({ delivery: { kind: "jatos" }, assignment: { method: "jatos" }, recruiter: CODES, ...changes });
  for (const [name, json] of Object.entries({ "studies/line.json": study, ...files })) {
    writeFileSync(join(folder, "site", name), JSON.stringify(json));
  }
  affectarium("jatos", "line", join(folder, "site"), "--out", join(folder, "line.jzip"));
  return jatos(t, join(folder, "line.jzip"));
}

test("JATOS: the packed study saves as it goes, balances despite clashes, and ends once after saving", async (t) => {
  const server = await onJatos(t);
  const pages = [await visitor(t), await visitor(t), await visitor(t)];
  for (const page of pages) await page.goto(server.link({ PROLIFIC_PID: "abc123" }));
  await Promise.all(pages.map(advance));
  await until(() => server.runs.every(({ result }) => result));
  assert.ok(server.clashes > 0);
  assert.equal(new Set(server.runs.map(({ result }) => result.assignment.method === "jatos" && result.assignment.index)).size, 3);

  const [finisher, leaver] = pages;
  await finisher.reload();
  await playTo(finisher);
  await finisher.getByText("GOOD42").waitFor();
  const [{ result, calls }] = await until(() => server.runs[0].ended && server.runs);
  assert.deepEqual(result, await downloadLog(finisher));
  assert.deepEqual([result.recruiter, calls.indexOf("end")], [{ PROLIFIC_PID: "abc123" }, calls.length - 1]);

  await withdraw(leaver);
  await leaver.getByText("erased from the server too").waitFor();
  assert.deepEqual(Object.keys(server.runs[1].result), ["format", "id"]);
  const slots = () => Object.values(Object.values(server.batch.data)[0]);
  await until(() => slots().length === 2);
  assert.equal(slots().filter(({ expires }) => expires === null).length, 1);
});

test("JATOS: a log above the 5 MB of result data goes as a file", async (t) => {
  const padding = "x".repeat(3_000_000);
  const { steps } = shortStudy();
  steps[1].steps[0].instrument = "big.json";
  const question = { id: "extra", kind: "short_text", text: "Extra", required: false };
  const conditions = [{ id: "E", label: padding }];
  const server = await onJatos(t, { steps, conditions, analysis: {} }, { "big.json": { version: 1, questions: [question], credit: padding } });
  const page = await visitor(t);
  await page.goto(server.link());
  await advance(page);
  await until(() => server.runs[0].result);
  assert.deepEqual([server.runs[0].result.format, server.runs[0].file.format], ["affectarium-pointer", "affectarium-log"]);
  await withdraw(page);
  await page.getByText("erased from the server too").waitFor();
  assert.equal(server.runs[0].file.format, "affectarium-withdrawn");
});

test("with nowhere to deliver, a plain contact address becomes a link, and any other stays text", async (t) => {
  for (const [contact, links] of [["lab@example.org", ["mailto:lab@example.org"]], ["lab@example.org?bcc=x@example.org", []]]) {
    const page = await visitor(t);
    await page.goto(`${await staticHost(t, { "studies/line.json": shortStudy({ contact }) })}?study=line`);
    await playTo(page);
    await page.getByText(`send the file to ${contact}`).waitFor();
    assert.deepEqual(await page.locator("main a").evaluateAll((all) => all.map((it) => it.href)), links);
  }
});
