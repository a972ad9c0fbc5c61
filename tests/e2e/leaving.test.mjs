// Who a participant is, and what they are told when a run ends or can't begin.
import assert from "node:assert/strict";
import test from "node:test";

import { assertAccessible, until, visitor } from "./support/browser.mjs";
import { CODES, advance, at, downloadLog, playTo, shortStudy, step, submit, withdraw } from "./support/participant.mjs";
import { affectarium, collector, staticHost } from "./support/servers.mjs";

const text = (page) => page.locator("main").innerText();
const recruiter = { ...CODES, codes: { ...CODES.codes, declined: { code: "NO13" }, ineligible: { code: "SMALL9" } } };

async function hosted(t, changes = {}) {
  const files = {};
  const site = await staticHost(t, files);
  const server = await collector(t, ["--collect-only", "--allow-origin", site]);
  files["studies/line.json"] = shortStudy({ delivery: { kind: "collector", url: server.url }, recruiter, ...changes });
  return { server, link: `${site}?study=line` };
}

test("a link without an id asks for one, and never shows someone else's run", async (t) => {
  const [{ server, link }, page] = [await hosted(t), await visitor(t)];
  await page.goto(`${link}&amp;PROLIFIC_PID=first`);
  await playTo(page);
  await page.getByText("GOOD42").waitFor();

  for (const query of ["", "&PROLIFIC_PID={{%PROLIFIC_PID%}}"]) {
    await page.goto(link + query);
    await at(page, "identify");
  }
  await submit(page);
  await page.getByRole("alert").waitFor();
  await assertAccessible(page);
  await page.getByLabel("Participant ID").fill(" second ");
  await submit(page);
  await at(page, "consent");
  await advance(page);
  await page.reload();
  await playTo(page);
  assert.match(await page.getByRole("link", { name: "Return to" }).getAttribute("href"), /&id=second$/);

  await page.goto(link);
  await page.getByRole("button", { name: "I have no ID" }).click();
  await at(page, "consent");
  await playTo(page);
  await page.reload();
  await page.getByText("GOOD42").waitFor();
  assert.match(await text(page), /We have no participant ID for you/);
  assert.equal(await page.getByRole("link", { name: "Return to" }).count(), 0);
  assert.deepEqual(server.logs().map((log) => log.recruiter.PROLIFIC_PID).sort(), ["first", "second", undefined]);
  assert.match(affectarium("analyze", server.data), /1 run had no recruiter id/);
});

test("going offline on the debrief doesn't make answers that have arrived look lost", async (t) => {
  const [{ server, link }, page] = [await hosted(t), await visitor(t)];
  await page.goto(`${link}&PROLIFIC_PID=a`);
  const acknowledged = page.waitForResponse(async (response) => response.request().method() === "PUT" && (await response.json()).revision === server.logs().find(({ status }) => status === "complete")?.revision);
  await playTo(page, "debrief");
  await acknowledged;
  await page.context().setOffline(true);
  await advance(page);
  await page.getByText("GOOD42").waitFor();
  assert.match(await text(page), /arrived safely/);
});

test("a run that the experimenter erased is told so", async (t) => {
  const [{ server, link }, page] = [await hosted(t), await visitor(t)];
  await page.goto(`${link}&PROLIFIC_PID=a`);
  await advance(page);
  const [{ id }] = await until(() => server.logs().length && server.logs());
  affectarium("erase", id, "--data", server.data);
  await playTo(page);
  await page.getByText("have erased this run").waitFor();
  assert.doesNotMatch(await text(page), /keep trying|send the file|Try sending/);
});

test("declining in a stale tab doesn't claim that nothing is stored", async (t) => {
  const [{ link }, stale] = [await hosted(t), await visitor(t)];
  const other = await stale.context().newPage();
  for (const page of [stale, other]) await page.goto(`${link}&PROLIFIC_PID=a`).then(() => at(page, "consent"));
  await advance(other);
  await stale.bringToFront();
  await stale.getByRole("button", { name: "Decline" }).click();
  await at(stale, "elsewhere");
});

test("a run that follows a withdrawal is marked, and someone else's is not", async (t) => {
  const [{ link }, page] = [await hosted(t), await visitor(t)];
  await page.goto(`${link}&PROLIFIC_PID=a`);
  await advance(page);
  await withdraw(page);
  for (const [id, marked] of [["b", undefined], ["a", true]]) {
    await page.goto(`${link}&PROLIFIC_PID=${id}`);
    await at(page, "consent");
    assert.equal((await text(page)).includes("Someone withdrew"), Boolean(marked));
    await playTo(page);
    assert.equal((await downloadLog(page)).after_withdrawal, marked);
  }
});

test("someone whose window is too small has a page and a code of their own, before consent and after", async (t) => {
  const [narrow, wide] = [{ width: 700, height: 700 }, { width: 1000, height: 700 }];
  const [{ server, link }, page] = [await hosted(t, { requires: { min_width: 900 } }), await visitor(t, { viewport: narrow })];
  await page.goto(`${link}&PROLIFIC_PID=a`);
  await page.getByRole("button", { name: "I can't meet this" }).click();
  await at(page, "ineligible");
  assert.match(await text(page), /can't run the study[^]*SMALL9/);

  await page.setViewportSize(wide);
  await page.reload();
  await advance(page);
  const dialog = page.getByRole("dialog", { name: "The study is paused" });
  await page.setViewportSize(narrow);
  await dialog.getByText("Yours has 700").waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await dialog.waitFor();
  await page.setViewportSize(wide);
  await dialog.waitFor({ state: "hidden" });
  await advance(page);
  await until(() => server.logs()[0]?.pauses.some(({ reason }) => reason === "menu"));

  await page.setViewportSize(narrow);
  await page.reload();
  await dialog.getByRole("button").click();
  await page.getByText("SMALL9").waitFor();
  assert.deepEqual([await step(page), server.logs()], ["withdrawn", []]);
});

test("saving goes on after the browser has closed its database", async (t) => {
  const [{ link }, page] = [await hosted(t), await visitor(t)];
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      window.database = this;
      return transaction.apply(this, given);
    };
  });
  await page.goto(`${link}&PROLIFIC_PID=a`);
  await advance(page);
  await page.evaluate(() => window.database.close());
  await playTo(page, "debrief");
  assert.equal(await page.getByRole("status").count(), 0);
  await page.reload();
  assert.equal(await step(page), "debrief");
});
