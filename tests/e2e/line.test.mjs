// The purchase-line study on a plain static host.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertAccessible, download, drawn, until, visitor } from "./support/browser.mjs";
import { FAST, advance, assertSound, at, downloadLog, fill, playTo, setHidden, shortStudy, step, stored, submit } from "./support/participant.mjs";
import { dist, shipped, staticHost } from "./support/servers.mjs";

const heading = (page) => page.locator("main h1").innerText();

async function open(t, study, query = "", files = {}) {
  const page = await visitor(t);
  await page.goto(`${await staticHost(t, { "studies/mine.json": study, ...files })}index.html?study=mine${query}`);
  return page;
}

test("the whole study runs from a sub-path, survives a reload mid-scene, and gives a sound log", async (t) => {
  const [site, page] = [await staticHost(t), await visitor(t)];
  const link = `${site}index.html?study=line&pilot=1&speed=20`;
  await page.goto(link);
  const seen = [];
  await playTo(page, "done", async (kind) => {
    seen.push(kind);
    assert.equal(await page.locator("button[type=submit]").count(), 1);
    assert.equal(await page.locator(":checked").count(), 0);
    assert.deepEqual([page.url(), await page.title()], [link, "Waiting in line"]);
    assert.doesNotMatch(await page.locator("body").innerHTML(), /ACORE|Neutral faces|Random faces|condition/i);
    if (seen.length <= 5) await assertAccessible(page);
    if ((await heading(page)) !== "Scene 4 of 6") return;
    await submit(page);
    await page.locator("[data-face]").first().waitFor();
    assert.equal(await page.locator("button[type=submit]").count(), 0);
    await page.reload();
    await page.getByText("This scene was interrupted").waitFor();
  });
  assert.deepEqual(seen, ["consent", "questionnaire", "text", ...Array(6).fill(["line", "questionnaire"]).flat(), "debrief"]);
  await assertAccessible(page);

  const log = await downloadLog(page);
  assertSound(t, log);
  const scenes = log.steps.filter(({ kind }) => kind === "line");
  assert.deepEqual(scenes.map(({ condition }) => condition), log.assignment.order);
  assert.deepEqual(scenes.map(({ scene }) => scene.restarts), [0, 0, 0, 1, 0, 0]);
  assert.ok(scenes.every(({ displays }) => displays.at(-1).face.width > 96 && displays[0].window.width === 1280));
  assert.deepEqual(log.pilot, { speed: 20, autoplay: false });
  assert.deepEqual(log.steps[1].answers.map(({ value }) => value), [null, null, 2]);
  assert.ok(log.steps[4].answers[0].value === 2 && log.steps[4].answers[0].response_ms > 0);
  assert.doesNotMatch(JSON.stringify(log), /127\.0\.0\.1|Mozilla|Chrome/);
  assert.deepEqual(page.requests.filter((url) => !url.startsWith(site) || url.includes("/lab")), []);

  await page.reload();
  assert.equal(await step(page), "done");
  assert.deepEqual(await downloadLog(page), log);
});

test("the front page leads to each study, on a phone too", async (t) => {
  const [site, page] = [await staticHost(t), await visitor(t, { viewport: { width: 390, height: 700 } })];
  await page.goto(site);
  await page.getByRole("link", { name: "Open the lab" }).waitFor();
  await assertAccessible(page);
  const links = await page.getByRole("link", { name: "Take part" }).evaluateAll((all) => all.map((link) => link.href));
  assert.ok(links.length >= 2);
  for (const link of links) {
    await page.goto(link);
    assert.equal(await step(page), "consent");
    await assertAccessible(page);
  }
});

test("consent can be saved, needs every statement, and declining stores nothing", async (t) => {
  const page = await open(t, shortStudy());
  assert.match(String(await download(page, "Save a copy")), /write to lab@example\.org[^]*I am at least 18/);
  await page.getByLabel("I have read this page").check();
  await submit(page);
  await page.getByRole("alert").waitFor();
  assert.ok(await page.getByLabel("I have read this page").isChecked());
  await page.getByRole("button", { name: "Decline" }).click();
  await at(page, "declined");
  assert.equal(await stored(page), "");
});

const everyKind = [
  { id: "scale", kind: "likert", text: "Scale", points: 4, labels: ["Never", "Seldom", "Often", "Always"], expect: 2 },
  { id: "one", kind: "single", text: "One", options: ["Tea", "Coffee"], required: false },
  { id: "many", kind: "multiple", text: "Many", options: ["Red", "Green", "Blue"] },
  { id: "submit", kind: "number", text: "Number", min: -5, max: 5 },
  { id: "short", kind: "short_text", text: "Short" },
  { id: "long", kind: "long_text", text: "Long" },
];

function withQuestions(questions) {
  const study = shortStudy();
  study.steps.splice(1, 0, { kind: "questionnaire", id: "mine", questions });
  return study;
}

test("every kind of question can be answered by keyboard alone, and a draft survives a reload", async (t) => {
  const page = await open(t, withQuestions(everyKind));
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await at(page, "consent");
  await press("Tab Space Tab Space Tab Enter");
  await at(page, "questionnaire");
  await submit(page);
  await page.getByRole("alert").first().waitFor();
  assert.equal(await page.getByRole("alert").count(), 5);
  await assertAccessible(page);
  await press("ArrowRight Tab Space");
  await page.getByRole("button", { name: "Clear this answer" }).waitFor();
  await press("Tab Enter");
  await page.getByRole("button", { name: "Clear this answer" }).waitFor({ state: "hidden" });
  await press("Tab Space Tab Tab Space Tab - 2 , 5 Tab");
  await page.keyboard.type("=SUM(A1) ü");
  await press("Tab a Enter b");
  await page.waitForFunction(() => !document.querySelector("[role=alert]"));
  await page.reload();
  await submit(page);
  await page.getByText("believable emotions").waitFor();
  await playTo(page);
  const { answers } = (await downloadLog(page)).steps[1];
  assert.deepEqual(answers.map(({ value }) => value), [2, null, ["Red", "Blue"], -2.5, "=SUM(A1) ü", "a\nb"]);
  assert.equal(answers[0].passed, true);
});

test("an unreadable number is not taken for no answer", async (t) => {
  const page = await open(t, withQuestions([{ id: "n", kind: "number", text: "Number", required: false }]));
  await advance(page);
  await page.getByLabel("Number").pressSequentially("1e");
  await submit(page);
  await page.getByText("Please enter a number").waitFor();
});

test("a double click, a held Enter or an input method's Enter skips no page", async (t) => {
  const study = withQuestions([{ id: "word", kind: "short_text", text: "Word", required: false }]);
  study.steps.splice(1, 0, ...["One", "Two", "Three"].map((title) => ({ kind: "text", title })));
  const page = await open(t, study);
  await advance(page);
  // The next page shows only after a save, but a form is submitted within the click or the key that does it.
  await page.evaluate(() => {
    window.submitted = [];
    addEventListener("submit", () => window.submitted.push(document.querySelector("main h1").textContent), true);
  });
  const submitted = () => page.evaluate(() => window.submitted);
  await page.locator("button[type=submit]").hover();
  await page.mouse.down();
  await page.mouse.up();
  await page.getByRole("heading", { name: "Two" }).waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.deepEqual([await submitted(), await heading(page)], [["One"], "Two"]);
  await page.locator("button[type=submit]").focus();
  for (let repeats = 0; repeats < 8; repeats++) {
    await page.keyboard.down("Enter");
    await page.getByRole("heading", { name: "Three" }).waitFor();
  }
  await page.keyboard.up("Enter");
  assert.deepEqual([await submitted(), await heading(page)], [["One", "Two"], "Three"]);
  await advance(page);
  await page.getByLabel("Word").focus();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", code: "Enter", text: "\r", windowsVirtualKeyCode: 229 });
  assert.deepEqual(await submitted(), ["One", "Two", "Three"]);
  assert.ok(await page.getByLabel("Word").isVisible());
});

test("a hidden tab stops the scene, and the pause is logged", async (t) => {
  const page = await open(t, { ...shipped("line"), design: { kind: "between" } }, "&pilot=1&speed=8");
  await playTo(page, "line");
  await submit(page);
  await page.locator("[data-face]").first().waitFor();
  await setHidden(page, true);
  const hiddenAt = performance.now();
  await until(async () => (await stored(page)).includes('"reason":"hidden"'));
  // On a busy machine, Yew paints the last moment's faces some frames late. A scene that ran on would be still only once it had gone.
  const frozen = await until(async () => {
    const before = await page.locator("main").innerHTML();
    await drawn(page, 30);
    return before === (await page.locator("main").innerHTML()) && before;
  });
  await drawn(page, 30);
  assert.equal(await page.locator("main").innerHTML(), frozen);
  assert.equal(await page.locator("[data-face]").count(), 6);
  const hiddenFor = Math.floor(performance.now() - hiddenAt);
  await setHidden(page, false);
  await playTo(page);
  const log = await downloadLog(page);
  assert.deepEqual(log.pauses.map(({ reason, step }) => [reason, log.steps[step].kind]), [["hidden", "line"]]);
  assert.equal(log.steps[3].paused_ms, log.pauses[0].duration_ms);
  assert.ok(log.pauses[0].duration_ms >= hiddenFor);
});

test("text from a study file stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const study = withQuestions([{ id: "q", kind: "single", text: markup, options: [markup] }]);
  Object.assign(study.steps[0], { title: markup, text: [markup, "[bad](javascript:alert(1)) [good](https://example.org) {contact}", ">".repeat(5000)] });
  const page = await open(t, { ...study, title: markup, contact: "[x](https://example.com)" });
  assert.equal(await heading(page), markup);
  assert.deepEqual(await page.locator("main a").evaluateAll((all) => all.map((link) => link.href)), ["https://example.org/"]);
  assert.equal(await page.locator("img").count(), 0);
  await advance(page);
  assert.equal(await page.getByText(markup).count(), 4);
  assert.equal(await page.locator("img").count(), 0);
});

test("photographs are loaded first, so that the study runs offline, and a started run keeps them", async (t) => {
  const photo = (colour) => `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9" fill="${colour}"/></svg>`;
  const photos = Object.fromEntries(["neutral", "joy", "hope", "fear", "distress"].map((face) => [face, "photos/a b.svg"]));
  const study = { ...shipped("line"), design: { kind: "between" } };
  const files = {
    "studies/line.json": study,
    "casts/drawn.json": { version: 1, people: [..."ABCDEF"].map((name) => ({ name, photos })) },
    "photos/a b.svg": photo("red"),
  };
  const page = await visitor(t);
  await page.goto(`${await staticHost(t, files)}?study=line&pilot=1&speed=10`);
  await playTo(page, "line");
  Object.assign(files, { "photos/a b.svg": photo("blue"), "studies/line.json": "broken" });
  await page.reload();
  await at(page, "line");
  await page.context().setOffline(true);
  await submit(page);
  const shown = await page.locator("[data-face] img").first().evaluate(async (image) => (await image.decode(), (await fetch(image.src)).text()));
  assert.equal(shown, photo("red"));
  await playTo(page);
  assert.deepEqual(Object.keys((await downloadLog(page)).as_run.images), ["photos/a b.svg"]);
});

test("a faulty study lists every problem, and a missing or foreign one says so", async (t) => {
  const study = shortStudy({ titel: "x", design: { repeats: "two" } });
  study.steps[0].text = "![](missing.png)";
  study.steps[1].steps[0].only = ["Z"];
  const page = await open(t, study, "", { "studies/big.json": " ".repeat(5_000_001) });
  await at(page, "error");
  const listed = (await page.locator(".problems .bad").allInnerTexts()).join("\n");
  assert.match(listed, /design\.repeats[^]*titel[^]*missing\.png[^]*only\[0\]/);
  for (const [name, cause] of [["absent", /no such file/], ["big", /5 MB/], ["..%2Ffront", /names no study/], ["//example.org/x", /names no study/]]) {
    await page.goto(page.url().replace(/study=.*/, `study=${name}`));
    await at(page, "error");
    assert.match(await page.locator("main").innerText(), cause);
  }
});

test("a crash or a failed load shows a message and still gives the data", async (t) => {
  const files = { "studies/line.json": shortStudy() };
  const page = await visitor(t);
  await page.goto(`${await staticHost(t, files)}?study=line${FAST}`);
  await advance(page);
  await advance(page);
  await fill(page);
  // In one go: anything else that asked the time in between would crash the page before the click.
  await page.evaluate(() => {
    Date.now = () => null.crash;
    document.querySelector("button[type=submit]").click();
  });
  await at(page, "error");
  const rescued = await downloadLog(page);
  assert.equal(rescued.steps[1].answers[0].value, 2);
  files[readFileSync(join(dist, "index.html"), "utf8").match(/assets\/participant-[0-9a-f]{12}\.wasm/)[0]] = null;
  await page.reload();
  await at(page, "error");
  assert.deepEqual(await downloadLog(page), rescued);
});

test("without storage the study runs on, and says that a reload would lose it", async (t) => {
  const page = await visitor(t);
  await page.addInitScript(() => (IDBFactory.prototype.open = () => { throw new DOMException("Denied", "SecurityError"); }));
  await page.goto(`${await staticHost(t, { "studies/line.json": shortStudy() })}?study=line&speed=50&autoplay=1`);
  await page.getByText("not saving your progress").waitFor();
  await playTo(page);
  const log = await downloadLog(page);
  assert.deepEqual([log.status, log.pilot], ["complete", null]);
});

test("storage that is cleared mid-run is noticed", async (t) => {
  const page = await open(t, shortStudy());
  await advance(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.clearDataForOrigin", { origin: new URL(page.url()).origin, storageTypes: "indexeddb" });
  await advance(page);
  await page.getByText("not saving your progress").waitFor();
  await playTo(page);
  assert.equal((await downloadLog(page)).status, "complete");
});
