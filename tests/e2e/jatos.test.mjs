// Studies that JATOS serves, against a stand-in on loopback.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { unzipSync } from "fflate";

import { assertAccessible, download, until, visitor } from "./support/browser.mjs";
import { CODES, advance, at, downloadLog, playTo, shortStudy, submit, withdraw } from "./support/participant.mjs";
import { affectarium, dist, listen, root, scratch } from "./support/servers.mjs";
import { jatos } from "./support/stand-ins.mjs";

const PERSON = { PROLIFIC_PID: "abc123" };
const click = (page, name) => page.getByRole("button", { name }).click();
const states = (server) => server.runs.map(({ state }) => state);
const slots = (server) => Object.values(server.batch.data).flatMap(({ runs }) => runs.map(([, slot]) => slot));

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

/** A visitor who has consented, and whose log has reached their JATOS run. */
async function begun(t, server, link = server.link(PERSON)) {
  const page = await visitor(t);
  await page.goto(link);
  await advance(page);
  await until(() => server.runs.at(-1).result);
  return page;
}

/** What `affectarium analyze` makes of the server's export. */
function analysed(t, server) {
  const file = join(scratch(t), "results.jrzip");
  writeFileSync(file, server.export());
  return JSON.parse(affectarium("analyze", file, "--json", "--rule", "too_fast=off", "--rule", "incomplete=off"));
}

/** Runs `change(store, result, argument)` in the page, in one transaction over its storage. */
const editStorage = (page, change, argument) =>
  page.evaluate(`(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("affectarium"));
    const batch = database.transaction(database.objectStoreNames, "readwrite");
    await (${change})((name) => batch.objectStore(name), result, ${JSON.stringify(argument)});
    await new Promise((resolve) => (batch.oncomplete = resolve));
  })()`);

test("it saves as it goes, balances despite clashes, ends once after saving, and its export is read whole", async (t) => {
  const server = await onJatos(t, { title: "Você 日本語 🙂", languages: [] });
  const pages = [await visitor(t), await visitor(t), await visitor(t)];
  for (const page of pages) await page.goto(server.link(PERSON));
  await Promise.all(pages.map(advance));
  await until(() => server.runs.every(({ result }) => result));
  assert.ok(server.clashes > 0);
  assert.equal(new Set(server.runs.map(({ result }) => result.assignment.method === "jatos" && result.assignment.index)).size, 3);

  const [finisher, leaver] = pages;
  await finisher.reload();
  await playTo(finisher);
  await until(() => finisher.url() === server.link(PERSON));
  const [{ result, calls, state }] = server.runs;
  assert.deepEqual(result, await downloadLog(finisher));
  assert.deepEqual([result.recruiter, state, calls.indexOf("end")], [PERSON, "FINISHED", calls.length - 1]);

  await leaver.reload();
  await advance(leaver);
  await until(() => server.runs[1].results[1].data);
  await withdraw(leaver);
  await leaver.getByText("erased from the server too. It keeps its own note of your visit, with any ID").waitFor();
  assert.deepEqual([server.runs[1].state, server.runs[1].results], ["ABORTED", [{ files: {} }, { files: {} }]]);
  assert.deepEqual(slots(server).map(({ expires }) => expires === null).sort(), [false, true]);

  await finisher.reload();
  await finisher.getByText("GOOD42").waitFor();
  await until(() => server.runs[3].ended);
  assert.deepEqual([server.runs[3].state, server.runs[3].result], ["FAIL", null]);
  await withdraw(finisher);
  await finisher.getByText("can't take it back").waitFor();

  const { files, flow } = analysed(t, server);
  assert.deepEqual([files.skipped, flow.left_out.withdrawn, flow.analysed], [[], 1, 2]);
});

test("opening the link again carries the run on, and a withdrawal then admits to the earlier copy", async (t) => {
  const server = await onJatos(t);
  const page = await begun(t, server);
  await page.goto(server.link(PERSON));
  await at(page, "questionnaire");
  await advance(page);
  const [first, second] = await until(() => server.runs[1].result && server.runs.map(({ result }) => result));
  assert.deepEqual([second.id, second.assignment, slots(server).length], [first.id, first.assignment, 1]);
  await withdraw(page);
  await page.getByText("can't take it back").waitFor();
  await page.getByText(first.id).waitFor();
  await until(() => server.runs[1].ended);
  assert.deepEqual([server.runs[1].result, slots(server)], [{ format: "affectarium-withdrawn", id: first.id }, []]);
});

test("a withdrawal waits for JATOS to come back, and takes a log above 5 MB, which is a file, too", async (t) => {
  const padding = "x".repeat(3_000_000);
  const { steps } = shortStudy();
  steps[1].steps[0].instrument = "big.json";
  const question = { id: "extra", kind: "short_text", text: "Extra", required: false };
  const conditions = [{ id: "E", label: padding }];
  const server = await onJatos(t, { steps, conditions, analysis: {} }, { "big.json": { version: 1, questions: [question], credit: padding } });
  const page = await begun(t, server);
  const [run] = server.runs;
  assert.deepEqual([run.result.format, JSON.parse(run.results[0].files["files/log.json"]).format], ["affectarium-pointer", "affectarium-log"]);
  server.down = true;
  await withdraw(page);
  await page.getByText("can't be reached").waitFor();
  server.down = false;
  await page.getByText("erased from the server too").waitFor();
  assert.deepEqual(run.results, [{ files: {} }]);
});

test("a withdrawal that JATOS missed is carried out after a reload, before anyone begins again", async (t) => {
  const server = await onJatos(t);
  const page = await begun(t, server);
  server.down = true;
  await withdraw(page);
  await page.getByText("can't be reached").waitFor();
  const address = page.url();
  await page.goto("about:blank");
  server.down = false;
  await page.goto(address);
  await until(() => server.runs[1]);
  await at(page, "consent");
  assert.deepEqual([states(server), server.runs[0].result], [["ABORTED", "STARTED"], null]);
});

test("leaving without consent ends the run, and says what JATOS keeps", async (t) => {
  const [server, page] = [await onJatos(t, { requires: { min_width: 900 } }), await visitor(t, { viewport: { width: 600, height: 700 } })];
  for (const way of ["Decline", "I can't meet this"]) {
    await page.goto(server.link(PERSON));
    await click(page, way);
    await page.getByText("any ID that was in your link").waitFor();
    await until(() => page.url() === server.link(PERSON));
    const { state, message, calls } = server.runs.at(-1);
    assert.deepEqual([state, message, calls], ["FAIL", "No consent", ["end"]]);
  }
});

test("with a Single link the code survives a reload, and the run ends as its participant leaves", async (t) => {
  const redirect = await listen(t, (_, response) => response.end("Credited"));
  for (const completed of [{ code: "GOOD42" }, { code: "GOOD42", redirect }]) {
    const server = await onJatos(t, { recruiter: { codes: { completed } } });
    const page = await begun(t, server, server.link({}, "PersonalSingle"));
    await playTo(page);
    await page.getByText("GOOD42").waitFor();
    await page.reload();
    await page.getByText("GOOD42").waitFor();
    await assertAccessible(page);
    assert.deepEqual(states(server), ["STARTED"]);
    await page.getByText(completed.redirect ? "Return to the recruiting site" : "I have noted the code").click();
    await page.getByText(completed.redirect ? "Credited" : "you can close this page").waitFor();
    assert.deepEqual(states(server), ["FINISHED"]);
    // Another personal link is another person, also in this browser.
    await page.goto(server.link({}, "PersonalSingle"));
    await at(page, "consent");
  }
});

async function exportedLogs(page, passphrase) {
  await page.getByLabel("Passphrase").fill(passphrase);
  await submit(page);
  return Object.values(unzipSync(await download(page, "Export all"))).map((bytes) => JSON.parse(Buffer.from(bytes)));
}

async function setUpLab(page, passphrase) {
  await page.getByLabel("Passphrase").fill(passphrase);
  await page.getByLabel("The same again").fill(passphrase);
  await submit(page);
  await at(page, "consent");
}

test("lab mode gives each participant a JATOS run, and keeps its locked logs across them", async (t) => {
  const [server, page] = [await onJatos(t, { recruiter: {} }), await visitor(t)];
  await page.goto(server.link({ lab: "1" }));
  await setUpLab(page, "correct horse");
  await playTo(page);
  await click(page, "Finish, for the next participant");
  await at(page, "consent");
  await advance(page);
  await until(() => server.runs[1].result);
  await click(page, "Experimenter: next participant");
  await click(page, "End the run");
  await at(page, "consent");
  assert.deepEqual(states(server), ["FINISHED", "FAIL", "STARTED"]);
  await page.getByRole("link", { name: "export logs" }).click();
  const ids = (await exportedLogs(page, "correct horse")).map(({ id }) => id);
  assert.deepEqual(ids.sort(), server.runs.slice(0, 2).map(({ result }) => result.id).sort());
});

test("a run that version 1 stored under its JATOS run's folder resumes, by a reload or by the link", async (t) => {
  const server = await onJatos(t);
  for (const comeBack of [(page) => page.reload(), (page) => page.goto(server.link(PERSON))]) {
    const page = await begun(t, server);
    const { id } = server.runs.at(-1).result;
    await editStorage(page, async (store, result) => {
      const [keys, ids] = [await result(store("open").getAllKeys()), await result(store("open").getAll())];
      store("open").clear();
      keys.forEach((key, index) => store("open").put(ids[index], key.replace(/^.*\|line\|/, `${new URL(".", location.href).pathname}|line|`)));
      localStorage.clear();
    });
    await comeBack(page);
    await playTo(page);
    assert.equal((await downloadLog(page)).id, id);
  }
  await until(() => server.runs[2].ended);
  assert.deepEqual(states(server), ["FINISHED", "STARTED", "FINISHED"]);
});

test("logs that version 1 locked in an earlier JATOS run open beside today's", async (t) => {
  const [server, page] = [await onJatos(t, { recruiter: {} }), await visitor(t)];
  await page.goto(server.link({ lab: "1" }));
  await at(page, "lab-setup");
  const sample = JSON.parse(readFileSync(join(root, "tests/samples/v1/browser.json"), "utf8"));
  await editStorage(page, (store, _, { locks, sealed }) => {
    const moved = (key) => key.replace("/some/sub-path/", new URL(".", location.href).pathname);
    for (const [key, lock] of Object.entries(locks)) store("locks").put(lock, moved(key));
    for (const [key, log] of Object.entries(sealed)) store("sealed").put({ ...log, bytes: Uint8Array.from(atob(log.bytes), (byte) => byte.charCodeAt(0)) }, moved(key));
  }, sample);
  await page.goto(server.link({ lab: "1" }));
  await setUpLab(page, "correct horse");
  await advance(page);
  await click(page, "Experimenter: next participant");
  await click(page, "End the run");
  await at(page, "consent");
  await page.getByRole("link", { name: "export logs" }).click();
  assert.equal((await exportedLogs(page, "correct horse")).length, 2);
});
