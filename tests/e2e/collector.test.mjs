// Participants and our own collector: reloads, outages, tabs, withdrawal and lab mode.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { INSECURE_HOST, assertAccessible, download, until, visitor } from "./support/browser.mjs";
import { CODES, FAST, advance, assertSound, at, downloadLog, fill, playTo, setHidden, shortStudy, step, stored, submit, withdraw } from "./support/participant.mjs";
import { affectarium, collector, listen, scratch, staticHost } from "./support/servers.mjs";

const text = (page) => page.locator("main").innerText();

/** A site on a static host, and a collector elsewhere that takes its logs. */
async function apart(t, changes = {}) {
  const files = {};
  const site = await staticHost(t, files);
  const server = await collector(t, ["--collect-only", "--allow-origin", site]);
  files["studies/line.json"] = shortStudy({ delivery: { kind: "collector", url: server.url }, recruiter: CODES, ...changes });
  return { server, files, link: `${site}index.html?study=line&PROLIFIC_PID=abc123&utm_source=mail` };
}

for (const study of ["line", "dungeon"]) {
  test(`a reload at every step of ${study} loses nothing, and the collector's file is the download`, async (t) => {
    const [server, page] = [await collector(t), await visitor(t)];
    await page.goto(`${server.url}index.html?study=${study}${FAST}`);
    let steps = 0;
    await playTo(page, "done", async (kind) => {
      const title = await page.locator("h1").innerText();
      await page.reload();
      assert.deepEqual([await step(page), await page.locator("h1").innerText()], [kind, title]);
      if (steps++ > 0) await until(() => server.logs()[0]?.steps.length === steps);
    });
    await page.getByText("arrived safely").waitFor();
    const file = String(await download(page, "Download my data"));
    assert.deepEqual(server.texts(), [file]);
    assertSound(t, JSON.parse(file));
    assert.equal(JSON.parse(file).pauses.length, steps - 1);
  });
}

test("drop-outs are seen without any unload event, and orders are balanced after consent", async (t) => {
  const { server, link } = await apart(t);
  for (let people = 1; people <= 6; people++) {
    const page = await visitor(t);
    const asked = [];
    page.on("request", (request) => request.url().startsWith(server.url) && asked.push([request.method(), request.url(), request.postData(), request.headers().authorization]));
    await page.goto(link);
    await at(page, "consent");
    assert.deepEqual(asked, [["GET", `${server.url}api/studies/line/open`, null, undefined]]);
    const listeners = await (await page.context().newCDPSession(page)).send("Runtime.evaluate", {
      expression: "Object.keys(getEventListeners(window)).join()",
      includeCommandLineAPI: true,
    });
    assert.match(listeners.result.value, /online/);
    assert.doesNotMatch(listeners.result.value, /unload|pagehide/);
    await advance(page);
    await until(() => server.logs().length === people);
    await page.close();
  }
  const logs = server.logs();
  assert.deepEqual(logs.map(({ assignment }) => assignment.index).sort(), [0, 1, 2, 3, 4, 5]);
  assert.ok(logs.every(({ status, assignment }) => status === "in_progress" && assignment.method === "collector"));
  assert.deepEqual(logs[0].recruiter, { PROLIFIC_PID: "abc123" });
});

test("with the network cut the study runs to its end, and the code comes once it is back", async (t) => {
  const [{ server, link }, page] = [await apart(t), await visitor(t)];
  await page.goto(link);
  await advance(page);
  await page.context().setOffline(true);
  await playTo(page);
  await page.getByText("have not arrived").waitFor();
  assert.match(await text(page), /lab@example\.org/);
  assert.doesNotMatch(await page.content(), /GOOD42|ASK77|T0KEN/);
  await assertAccessible(page);
  await downloadLog(page);
  await page.getByText("ASK77").waitFor();
  await page.context().setOffline(false);
  await page.getByText("GOOD42").waitFor();
  assert.equal(await page.getByRole("link").getAttribute("href"), "https://recruiter.example/credit?token=T0KEN&id=abc123");
  assert.equal(server.logs()[0].status, "complete");
  assert.doesNotMatch(server.texts()[0], /GOOD42|ASK77|T0KEN|utm_source/);
});

test("the outbox outlives a dead collector and a reload, and the order says that it fell back", async (t) => {
  const [{ server, link }, page] = [await apart(t), await visitor(t)];
  await server.kill();
  await page.goto(link);
  await playTo(page);
  await page.goto("about:blank");
  const revived = await server.restart();
  await page.goto(link);
  await page.getByText("GOOD42").waitFor();
  const [{ status, assignment }] = revived.logs();
  assert.deepEqual([status, assignment.method, assignment.fallback.from], ["complete", "random", "collector"]);
});

test("a host's 200 with a page is no acknowledgement", async (t) => {
  const url = await listen(t, (_, response) => {
    const anything = Object.fromEntries(["Origin", "Methods"].map((what) => [`Access-Control-Allow-${what}`, "*"]));
    response.writeHead(200, { ...anything, "Access-Control-Allow-Headers": "*, authorization" }).end("<html>Welcome</html>");
  });
  const page = await visitor(t);
  await page.goto((await apart(t, { delivery: { kind: "collector", url } })).link);
  await playTo(page);
  await page.getByText("did not come from the collector").waitFor();
  assert.doesNotMatch(await text(page), /GOOD42|arrived safely/);
});

test("withdrawing erases here and there, also when the collector is down at the time", async (t) => {
  const [{ server, link }, page] = [await apart(t), await visitor(t)];
  await page.goto(link);
  await advance(page);
  await until(() => server.logs().length);
  await withdraw(page);
  await page.getByText("erased from the server too").waitFor();
  assert.match(await text(page), /What this study is about/);
  assert.deepEqual([server.logs(), await stored(page)], [[], ""]);

  await page.reload();
  await advance(page);
  await until(() => server.logs().length);
  await server.kill();
  await advance(page);
  await withdraw(page);
  await page.getByText("a copy may still be there").waitFor();
  assert.doesNotMatch(await stored(page), /believable|abc123/);
  await page.goto("about:blank");
  const revived = await server.restart();
  await page.goto(link);
  await until(async () => revived.logs().length === 0 && (await stored(page)) === "");
});

test("the last page's code erases the run", async (t) => {
  const [{ server, link }, page] = [await apart(t), await visitor(t)];
  await page.goto(link);
  await playTo(page);
  await page.getByText("GOOD42").waitFor();
  assert.equal(server.logs().length, 1);
  affectarium("erase", await page.locator(".run-code").last().innerText(), "--data", server.data);
  assert.deepEqual(server.logs(), []);
});

test("a second tab takes the run over and never forks it, with or without word between tabs", async (t) => {
  for (const silent of [false, true]) {
    const [{ server, link }, first] = [await apart(t), await visitor(t)];
    if (silent) await first.context().addInitScript(() => delete window.BroadcastChannel);
    const [second, third] = [await first.context().newPage(), await first.context().newPage()];
    await Promise.all([first.goto(link), third.goto(link)]);
    await at(third, "consent");
    await advance(first);
    await advance(third);
    await at(third, "elsewhere");
    await second.goto(link);
    await advance(second);
    if (silent) await setHidden(first, true);
    await at(first, "elsewhere");
    await first.getByRole("button", { name: "Continue here" }).click();
    await first.getByRole("heading", { name: "About scene 2" }).waitFor();
    await playTo(first);
    await first.getByText("GOOD42").waitFor();
    assert.deepEqual(server.logs().map(({ status }) => status), ["complete"]);
  }
});

test("another recruit on the same browser gets a run of their own", async (t) => {
  const [{ link }, page] = [await apart(t), await visitor(t)];
  await page.goto(link);
  await playTo(page);
  await page.goto(link.replace("abc123", "xyz789"));
  assert.equal(await step(page), "consent");
  await advance(page);
  await page.goto(link);
  assert.equal(await step(page), "done");
});

test("a pilot shows no code, and the delivery test tells a working route from a broken one", async (t) => {
  const [{ server, link }, page] = [await apart(t), await visitor(t)];
  await page.goto(`${link}&test=delivery`);
  await submit(page);
  await page.getByText("Delivery works").waitFor();
  assert.deepEqual(server.logs(), []);
  await page.goto(`${link}&pilot=1`);
  await playTo(page);
  await page.getByText("arrived safely").waitFor();
  assert.doesNotMatch(await page.content(), /GOOD42|T0KEN/);

  const unlisted = await staticHost(t, { "studies/line.json": shortStudy({ delivery: { kind: "collector", url: server.url } }) });
  await page.goto(`${unlisted}?study=line&test=delivery`);
  await submit(page);
  await page.getByText("--allow-origin").waitFor();
});

test("lab mode on plain http: each participant starts clean, and logs wait locked until exported", async (t) => {
  const page = await visitor(t);
  const site = await staticHost(t, { "studies/line.json": shortStudy() });
  const click = (name) => page.getByRole("button", { name }).click();
  await page.goto(`${site.replace("127.0.0.1", INSECURE_HOST)}?study=line&lab=1`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await page.getByLabel("Passphrase").fill("correct horse");
  await page.getByLabel("The same again").fill("correct horse");
  await submit(page);
  await at(page, "consent");
  await playTo(page);
  const finished = await downloadLog(page);
  await click("Finish, for the next participant");
  await at(page, "consent");
  await playTo(page);
  await page.reload();
  await at(page, "consent");
  await advance(page);
  await fill(page);
  await click("Experimenter: next participant");
  await click("End the run");
  await at(page, "consent");
  assert.doesNotMatch(await stored(page), /believable|revision/);
  await advance(page);

  await page.getByRole("link", { name: "export logs" }).click();
  await page.getByLabel("Passphrase").fill("wrong horse");
  await submit(page);
  await page.getByText("not the passphrase").waitFor();
  await page.getByLabel("Passphrase").fill("correct horse");
  await submit(page);
  assert.ok(await page.getByLabel("The exported zip").isDisabled());
  await assertAccessible(page);
  const zip = await download(page, "Export all");
  const logs = Object.values(unzipSync(zip)).map((bytes) => JSON.parse(strFromU8(bytes)));
  assert.deepEqual(logs.map(({ status }) => status).sort(), ["complete", "complete", "in_progress"]);
  assert.deepEqual(logs.find(({ id }) => id === finished.id), finished);
  page.once("dialog", (dialog) => dialog.accept());
  await click("End the runs in progress");
  await page.getByText("Logs on this computer: 4").waitFor();
  const whole = await download(page, "Export all");
  const show = (buffer) => page.getByLabel("The exported zip").setInputFiles({ name: "lab-logs.zip", mimeType: "", buffer });
  await show(whole.subarray(0, whole.length / 2));
  await page.getByText("nothing was removed").waitFor();
  await show(zip);
  await page.getByText("Logs on this computer: 1").waitFor();
  await show(whole);
  await page.getByText("Logs on this computer: 0").waitFor();
});

test("lab mode moves on to the next numbered link without the last recruit's id, and exports the day's last run", async (t) => {
  const page = await visitor(t);
  const site = await staticHost(t, { "studies/line.json": shortStudy({ lab_mode: true, assignment: { method: "links" }, recruiter: CODES }) });
  await page.goto(`${site}?study=line&n=7&PROLIFIC_PID=abc123`);
  await page.getByLabel("Passphrase").fill("correct horse");
  await page.getByLabel("The same again").fill("correct horse");
  await submit(page);
  await at(page, "consent");
  await playTo(page);
  await page.getByRole("button", { name: "Finish, for the next participant" }).click();
  await at(page, "consent");
  await playTo(page);
  await page.getByRole("link", { name: "export logs" }).click();
  await page.getByLabel("Passphrase").fill("correct horse");
  await submit(page);
  const logs = Object.values(unzipSync(await download(page, "Export all"))).map((bytes) => JSON.parse(strFromU8(bytes)));
  const seen = logs.map(({ assignment, recruiter }) => [assignment.link, recruiter]).sort();
  assert.deepEqual(seen, [[7, { PROLIFIC_PID: "abc123" }], [8, {}]]);
});

test("storage that fails mid-run holds nothing up, and the stale copy never replaces the finished log", async (t) => {
  const [{ server, link }, page] = [await apart(t), await visitor(t)];
  await page.goto(link);
  await advance(page);
  await page.evaluate(() => (IDBObjectStore.prototype.put = () => { throw new DOMException("Full", "QuotaExceededError"); }));
  await playTo(page, "debrief");
  await page.getByText("Please don't close this page yet").waitFor();
  await playTo(page);
  await page.getByText("GOOD42").waitFor();
  const finished = server.texts();
  const second = await page.context().newPage();
  await second.goto(link);
  await page.getByText("failed to save your latest answers").waitFor();
  assert.equal((await downloadLog(page)).status, "complete");
  await playTo(second);
  await second.getByText("GOOD42").waitFor();
  assert.deepEqual(server.texts(), finished);
});

test("the program serves its built-in site, and writes one that opens a single study", async (t) => {
  const [server, page, folder] = [await collector(t, []), await visitor(t), join(scratch(t), "site")];
  await page.goto(`${server.url}?study=dungeon`);
  assert.equal(await step(page), "consent");
  const caching = async (path) => (await fetch(server.url + path)).headers.get("Cache-Control");
  assert.deepEqual([await caching("index.html"), await caching("studies/line.json")], ["no-cache", "no-cache"]);
  affectarium("new", folder, "--only", "line");
  await page.goto(await staticHost(t, {}, folder));
  assert.deepEqual([await step(page), await page.title()], ["consent", "Waiting in line"]);
});
