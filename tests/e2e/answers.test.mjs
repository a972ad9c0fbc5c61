// What a participant means is what the log holds.
import assert from "node:assert/strict";
import test from "node:test";

import { assertAccessible, download, until, visitor } from "./support/browser.mjs";
import { advance, assertSound, at, downloadLog, playTo, shortStudy, step, submit } from "./support/participant.mjs";
import { staticHost } from "./support/servers.mjs";

/** A page on the questionnaire of a study that has nothing else. */
async function asking(t, questions, { query = "", ...options } = {}) {
  const steps = [{ kind: "consent" }, { kind: "questionnaire", text: "Filler.\n\n".repeat(12), questions }, { kind: "done" }];
  const page = await visitor(t, options);
  await page.goto(`${await staticHost(t, { "studies/mine.json": shortStudy({ steps, languages: [], analysis: {} }) })}?study=mine${query}`);
  await advance(page);
  assert.equal(await page.getByRole("alert").count(), 0, "nothing is objected to before it has been tried");
  return page;
}

async function logged(t, page) {
  await submit(page);
  await at(page, "done");
  const log = await downloadLog(page);
  assertSound(t, log);
  return log.steps[1].answers.map(({ value }) => value);
}

const number = (id, settings = {}) => ({ id, kind: "number", text: id, ...settings });

for (const locale of ["en-US", "de-DE"]) {
  test(`in ${locale}, any way of typing or pasting a number gives the number meant`, async (t) => {
    const ways = [["25,5", 25.5], ["25.5", 25.5], ["٣٠", 30], ["３０", 30], ["1 200", 1200], ["1.234,5", 1234.5], ["1,200,000", 1_200_000], ["-3", -3]];
    const page = await asking(t, [...ways, ...ways].map((_, index) => number(`n${index}`)), { locale, permissions: ["clipboard-read", "clipboard-write"] });
    for (const [index, [text]] of [...ways, ...ways].entries()) {
      await page.getByLabel(`n${index}`, { exact: true }).focus();
      if (index < ways.length) await page.keyboard.type(text);
      else await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text).then(() => page.keyboard.press("ControlOrMeta+V"));
    }
    await until(async () => (await page.locator("input").last().inputValue()) === "-3");
    assert.deepEqual(await logged(t, page), [...ways, ...ways].map(([, meant]) => meant));
  });
}

test("what could be two numbers, or none, is objected to, and a mark goes where the caret is", async (t) => {
  const page = await asking(t, [number("share", { required: false }), number("count", { whole: true }), number("mended")]);
  await page.getByLabel("count").pressSequentially("1,500");
  await page.getByLabel("mended").pressSequentially("255");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(",7");
  for (const [typed, objection] of [["about 30", "Please enter a number"], ["1,500", "thousands or as a fraction"]]) {
    await page.getByLabel("share").clear();
    await page.keyboard.type(typed);
    await submit(page);
    await page.getByRole("alert").getByText(objection).waitFor();
  }
  await page.getByLabel("share").press("End");
  await page.keyboard.type("0");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await page.reload();
  assert.deepEqual(await logged(t, page), [1.5, 1500, 25.75]);
});

test("the wheel and the arrow keys leave a number alone, and Enter goes to the next question", async (t) => {
  const choice = { id: "choice", kind: "single", text: "Choice", options: ["a", "b"], required: false };
  const page = await asking(t, [number("age"), choice, { id: "more", kind: "short_text", text: "More", required: false }], { viewport: { width: 800, height: 400 } });
  const age = page.getByLabel("age", { exact: true });
  await age.click();
  await page.keyboard.type("30");
  await page.keyboard.press("ArrowDown");
  const top = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, -120);
  await page.waitForFunction((before) => scrollY < before, top);
  await age.press("Enter");
  await page.keyboard.press("Space");
  await page.keyboard.press("Enter");
  await page.keyboard.type("seen");
  assert.equal(await step(page), "questionnaire");
  assert.deepEqual(await logged(t, page), [30, "a", "seen"]);
});

test("a slider has no answer until it is touched, by pointer or by keyboard", async (t) => {
  const slider = (id, settings = {}) => ({ id, kind: "slider", text: id, labels: ["Cold", "Warm"], ...settings });
  const questions = [slider("middle"), slider("keys", { min: -1, max: 1, step: 0.1, show_value: true }), slider("wide", { max: 1000 }), slider("cleared", { required: false })];
  const page = await asking(t, questions);
  const named = (name) => page.getByRole("slider", { name });
  await assertAccessible(page);
  await submit(page);
  await page.getByRole("alert").nth(2).waitFor();
  assert.equal(await named("middle").getAttribute("aria-valuetext"), "Not answered");
  await named("middle").click();
  for (let presses = 0; presses < 3; presses++) await named("keys").press("ArrowRight");
  await page.getByText("0.3", { exact: true }).waitFor();
  await named("wide").press("End");
  await named("cleared").click({ position: { x: 3, y: 20 } });
  await page.getByRole("button", { name: "Clear this answer" }).click();
  await until(() => page.getByRole("button", { name: "Clear this answer", includeHidden: true }).isDisabled());
  await page.reload();
  assert.deepEqual(await logged(t, page), [50, 0.3, 1000, null]);
});

test("a pilot run can skip a step, and its log says so", async (t) => {
  const page = await asking(t, [number("age")], { query: "&pilot=1" });
  await page.getByRole("button", { name: "Skip this step" }).click();
  await at(page, "done");
  const log = await downloadLog(page);
  assertSound(t, log);
  assert.deepEqual(log.steps.map(({ skipped }) => skipped), [undefined, true, undefined]);
});

test("each face to name appears where the last one was, and the progress moves", async (t) => {
  const page = await visitor(t, { viewport: { width: 640, height: 360 } });
  await page.goto(`${await staticHost(t)}?study=faces`);
  await playTo(page, "faces");
  const seen = [];
  for (let face = 1; face <= 3; face++) {
    await page.getByText(`${face} of 36`).waitFor();
    await page.getByRole("radio").first().check();
    await page.locator("button[type=submit]").scrollIntoViewIfNeeded();
    const [top, progress] = await page.evaluate(() => [scrollY, document.querySelector("progress").value]);
    await submit(page);
    await page.waitForFunction((text) => document.activeElement.matches("h1") && document.querySelector("legend").textContent.includes(text), `${face + 1} of 36`);
    assert.ok(top > 0 && (await page.evaluate(() => scrollY)) === top);
    seen.push(progress);
  }
  assert.ok(seen[0] < seen[1] && seen[1] < seen[2], String(seen));
});

test("a change of language keeps the ticks, a reload keeps the language, and a saved copy is plain text", async (t) => {
  const study = shortStudy();
  const files = { "studies/line.json": study };
  const page = await visitor(t);
  await page.goto(`${await staticHost(t, files)}?study=line`);
  await at(page, "consent");
  await page.getByRole("checkbox").nth(1).check();
  await page.getByRole("button", { name: /Portugu/ }).click();
  await page.getByText("Tenho pelo menos 18").waitFor();
  assert.deepEqual((await page.getByRole("checkbox").evaluateAll((all) => all.map((box) => box.checked))).slice(0, 2), [false, true]);
  await page.reload();
  await page.getByText("Tenho pelo menos 18").waitFor();

  study.steps[0].text = ["## Risks", "There are **none**, says [the board](https://example.org/board).", "- One\n- Two"];
  await page.reload();
  const copy = String(await download(page, "Save a copy"));
  assert.ok(copy.includes("\nRisks\n\nThere are none, says the board (https://example.org/board).\n\n• One\n• Two\n"), copy);
});
