// Delivery to DataPipe, against a stand-in on loopback.
import assert from "node:assert/strict";
import test from "node:test";

import { visitor } from "./support/browser.mjs";
import { CODES, advance, assertSound, at, downloadLog, playTo, shortStudy, submit, withdraw } from "./support/participant.mjs";
import { staticHost } from "./support/servers.mjs";
import { datapipe } from "./support/stand-ins.mjs";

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

test("DataPipe: the delivery test says that a file is there only when it is", async (t) => {
  const { pipe, page } = await throughDatapipe(t, "&test=delivery");
  const send = async (said) => (await submit(page), await page.getByRole("status").getByText(said).waitFor(), page.getByRole("status").innerText());
  await page.getByText("The first upload locks that setting").waitFor();
  pipe.metadata = true;
  assert.match(await send("15 minutes or more"), /^The file is not in your storage yet/);
  assert.equal(pipe.files.size, 0);
  Object.assign(pipe, { metadata: false, next: ["queue"] });
  assert.match(await send("queue"), /^The file is not in your storage yet/);
  assert.ok((await send("Delivery works")).includes([...pipe.files.keys()].at(-1)));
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
