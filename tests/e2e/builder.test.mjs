// The study builder, from a shipped study or a hand-written file to a hosted study.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { unzipSync } from "fflate";

import { SMALL_SCREENS, assertAccessible, download, drop, until, visitor } from "./support/browser.mjs";
import { builder, field, file, go, press, see, settled } from "./support/experimenter.mjs";
import { CODES, at, downloadLog, playTo, shortStudy } from "./support/participant.mjs";
import { dist, listen, root, scratch, shipped, staticHost } from "./support/servers.mjs";
import { jatos } from "./support/stand-ins.mjs";

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.innerText);
const face = (name, hue) => file(name, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9" fill="hsl(${hue} 50% 50%)"/></svg>`);
const text = (bytes) => Buffer.from(bytes).toString();

async function open(page, ...files) {
  await page.getByRole("link", { name: "Build a study" }).click();
  await page.getByLabel("Open a study").setInputFiles(files);
  await settled(page);
}

async function saved(page) {
  await go(page, "Download");
  return download(page, "Save the study file");
}

async function print(page) {
  await go(page, "Preview and print");
  const [printed] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Open every screen" }).click()]);
  await printed.locator(".print").waitFor();
  return printed;
}

/** What a screen reader says of a field after its name. */
const description = (control) =>
  control.evaluate((it) => (it.getAttribute("aria-describedby") ?? "").split(" ").map((id) => document.getElementById(id)?.innerText).join(" "));

test("edits by keyboard show their problems in place, survive a reload, and change nothing else", async (t) => {
  const [page, expected] = [await builder(t), shipped("line")];
  await press(page, "Start from this: Waiting in line");
  await field(page, "Title").press("Home");
  await page.keyboard.type("Not <b>just</b> ", { delay: 20 });
  expected.title = "Not <b>just</b> Waiting in line";

  await go(page, "Conditions");
  await press(page, /^E Faces/);
  await field(page, "Short name").selectText();
  // On its way, this is another condition's name.
  await page.keyboard.type("Cued", { delay: 60 });
  expected.conditions[0].id = expected.analysis.primary[1].conditions[0] = expected.analysis.primary[2].conditions[0] = "Cued";

  await go(page, "Analysis plan");
  await field(page, "Smallest effect of interest").selectText();
  await page.keyboard.type("0.05", { delay: 200 });
  expected.analysis.smallest_effect = 0.05;

  await go(page, "Steps");
  await press(page, /^About scene/);
  await press(page, /^The virtual characters/);
  const points = field(page, "Points");
  await points.fill("1");
  await settled(page);
  assert.equal(await points.getAttribute("aria-invalid"), "true");
  assert.match(await description(points), /1 is out of range. Make it from 2 to 101/);
  await go(page, "Download");
  assert.equal(await page.getByRole("button", { name: "Download the site" }).count(), 0);
  await page.getByText("1 error to mend").last().click();
  await page.getByRole("link", { name: "Steps › About scene {trial} › question 1" }).press("Enter");
  await until(() => points.evaluate((it) => it === document.activeElement));
  await page.keyboard.press("End");
  await page.keyboard.type("1");
  await field(page, "Short name in your data").fill("real");
  await press(page, "Add an attention check");
  assert.match(await focused(page), /^To show that you are reading/);
  const { questions } = expected.steps[3].steps[1];
  Object.assign(questions[0], { id: "real", points: 11 });
  expected.analysis.primary.forEach((planned) => (planned.item = "real"));
  const labels = ["Strongly disagree", "Strongly agree"];
  questions.push({ id: "attention", kind: "likert", text: "To show that you are reading, please choose 2.", points: 5, labels, expect: 2 });

  await page.getByRole("button", { name: "Move up: What you will see" }).press("Enter");
  // A second press does nothing, since consent stays first.
  await page.keyboard.press("Enter");
  assert.equal(await focused(page), "Move up: What you will see");
  expected.steps.splice(1, 2, expected.steps[2], expected.steps[1]);
  await press(page, /^About you/);
  await press(page, "Remove this step");
  assert.match(await focused(page), /^Repeated part/);
  await press(page, "Undo");

  await settled(page);
  await page.reload();
  assert.equal(JSON.stringify(JSON.parse(await saved(page))), JSON.stringify(expected));

  await page.getByRole("link", { name: "All drafts" }).click();
  await press(page, "Start from this: Waiting in line");
  await page.getByRole("link", { name: "All drafts" }).click();
  await press(page, "Remove Waiting in line");
  assert.equal(await focused(page), "Keep it");
  await press(page, "Remove for good");
  await see(page, "The draft is removed");
  await page.reload();
  await see(page, expected.title);
  assert.equal(await page.locator(".build-drafts li").count(), 1);
});

test("a hand-written file is saved as it came, and an edit loses none of it", async (t) => {
  const page = await builder(t);
  const { title, ...rest } = shortStudy({ recruiter: CODES, "my note": { ask: "Zoë", limit: 1e21 } });
  const written = JSON.stringify({ TITLE: title, ...rest }, null, "\t");
  const kinds = {
    "windows.JSON": `\ufeff${written.replaceAll("\n", "\r\n")}`,
    "utf-16.json": Buffer.from(`\ufeff${written}`, "utf16le"),
    "latin-1.json": Buffer.from(written.replaceAll(/[“”]/g, ""), "latin1"),
    "numbers.json": written.replace('"points": 7', '"points": 7.0e0').replace('"minimum_age": 18', '"minimum_age": "18"'),
    "comma.json": written.replace(/\n}$/, ",\n}"),
  };
  for (const [name, content] of Object.entries(kinds)) {
    await open(page, file(name, content));
    assert.deepEqual(await saved(page), Buffer.from(content), name);
  }
  await go(page, "Files");
  assert.match(await description(field(page, "Its text")), /Remove the comma after the last entry/);
  await field(page, "Its text").fill(written);
  await settled(page);
  await page.locator(".build-problem", { hasText: /unknown setting, "my note"/ }).waitFor();
  await go(page, "Basics");
  await field(page, "Title").fill("Mine");
  assert.equal(JSON.stringify(JSON.parse(await saved(page))), JSON.stringify({ ...JSON.parse(written), TITLE: "Mine" }));
  await go(page, "Files");
  await press(page, "Remove it from the file");
  await go(page, "Download");
  await see(page, "Download the site");

  await page.getByRole("link", { name: "All drafts" }).click();
  await page.getByLabel("Open a study").setInputFiles(join(root, "tests/samples/v1/logs/line.json"));
  await see(page, "There is no study file here");
  await drop(page, [join(dist, "studies/faces.json")]);
  assert.equal(await field(page, "Title").inputValue(), "Reading faces");
});

test("a study with photographs is packed, and runs to its end on a host and on JATOS", async (t) => {
  const [page, study] = [await builder(t), shortStudy({ recruiter: CODES })];
  study.steps[1].steps.unshift({ kind: "line", settings: { people: 2, min_passes: 0 } });
  await open(page, file("mine.json", study));
  await go(page, "Photographs");
  await press(page, "Use my own photographs");
  const names = ["Zoë Ann", "Bo"].flatMap((name) => ["neutral", "Joy", "hope", "fear", "distress"].map((shown) => `${name}_${shown}.svg`));
  await page.getByLabel("Choose photographs").setInputFiles(names.slice(0, -1).map((name, index) => face(name, index * 30)));
  await press(page, /^Bo 4 photographs/);
  await settled(page);
  const lacking = page.getByLabel("Distress: photograph of Bo");
  assert.match(await description(lacking), /No photograph of distress/);
  for (const [content, cause] of [["words", "not an image"], [Buffer.alloc(50_000_001), "limit of 50 MB"], [Buffer.from("ffd8ff00", "hex"), "damaged"]]) {
    await lacking.setInputFiles(file("bad.jpg", content));
    await see(page, new RegExp(`bad.jpg can't be used: .*${cause}`));
  }
  await lacking.setInputFiles(face("any name.svg", 300));
  await until(async () => (await page.locator(".build-photo img").count()) === 5);
  await go(page, "Data and recruiting");
  await field(page, "How participants get their order of conditions").selectOption({ index: 2 });
  await settled(page);
  await page.reload();

  await go(page, "Download");
  const zip = await download(page, "Download the site");
  const files = unzipSync(zip);
  assert.equal(1980 + (zip.readUInt16LE(12) >> 9), new Date().getUTCFullYear(), "the year of its first file");
  const listed = Object.keys(files).filter((name) => !/^(assets\/(?!lab)|photos\/\w+\.svg$)/.test(name));
  const schemas = ["cast", "locale", "study"].map((name) => `schemas/${name}.schema.json`);
  const locales = ["en", "line.pt-PT", "pt-PT"].map((name) => `locales/${name}.json`);
  assert.deepEqual(listed, [".nojekyll", "casts/photographs.json", "index.html", ...locales, ...schemas, "studies/mine.json"]);
  const site = await staticHost(t, files, scratch(t));
  await page.getByLabel("The address at which you host it").fill(site);
  await page.getByLabel("How many links").fill("6");
  const rows = text(await download(page, "Download the links")).trim().split("\r\n").slice(1).map((row) => row.replaceAll('"', "").split(","));
  assert.equal(new Set(rows.map((row) => row[2])).size, 6);

  const participant = await visitor(t);
  await participant.goto(`${rows[3][1]}&pilot=1&speed=100`);
  await playTo(participant);
  const log = await downloadLog(participant);
  assert.equal(log.assignment.order.join(" "), rows[3][2]);
  assert.equal(Object.keys(log.as_run.images).length, 10);
  assert.deepEqual(log.steps[1].scene.line.people.map(({ name }) => name).sort(), ["Bo", "Zoë Ann"]);

  const jzip = join(scratch(t), "mine.jzip");
  writeFileSync(jzip, await download(page, "Download for JATOS"));
  const server = await jatos(t, jzip);
  await participant.goto(server.link({ pilot: "1", send: "1", speed: "100" }));
  await playTo(participant);
  assert.equal((await until(() => server.runs[0].ended && server.runs[0].result)).as_run.study.delivery.kind, "jatos");

  await open(page, file("mine-site.zip", zip));
  await go(page, "Download");
  assert.deepEqual(unzipSync(await download(page, "Download the site")), files);
  await page.getByLabel("The address at which you host it").fill("https://example.org/x/index.html");
  await go(page, "Data and recruiting");
  await field(page, "How participants get their order of conditions").selectOption("At random");
  await go(page, "Download");
  await see(page, "https://example.org/x/index.html?study=mine&PROLIFIC_PID={{%PROLIFIC_PID%}}");
});

test("a camera's photographs replace the drawn faces, despite litter and a cut file, and are shrunk", async (t) => {
  const page = await builder(t);
  await open(page, file("line.json", shipped("line")), file("drawn.json", readFileSync(join(dist, "casts/drawn.json"))));
  await go(page, "Photographs");
  const drawn = Buffer.from(await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1600, height: 1200 });
    canvas.getContext("2d").fillRect(9, 9, 99, 99);
    return canvas.toDataURL("image/jpeg").split(",")[1];
  }), "base64");
  const photo = (padding) => Buffer.concat([drawn.subarray(0, 2), Buffer.from("\xff\xfe\x00\x0aGPS 51N!", "latin1"), drawn.subarray(2), Buffer.alloc(padding)]);
  const folder = scratch(t);
  const given = { "Ann-joy.jpg": photo(0), "Ann-hope.jpg": photo(6e6), "Ann-fear.jpg": photo(0).subarray(0, -900), "Thumbs.db": "x" };
  for (const [name, bytes] of Object.entries(given)) writeFileSync(join(folder, name), bytes);
  await drop(page, Object.keys(given).map((name) => join(folder, name)));
  await see(page, /^Added 2 photographs. Shrunk, being over 5 MB: 1.\sAnn-fear.jpg was left out: the image is damaged: its end is missing.$/);
  assert.equal(await page.locator(".build-item").count(), 1);

  await press(page, "Shrink the photographs");
  await see(page, "Shrunk 1 photograph.");
  await press(page, /^Ann/);
  await page.waitForFunction(() => [...document.querySelectorAll(".build-photo img")].map((it) => `${it.naturalWidth}x${it.naturalHeight}`).join() === "900x675,900x675");
  await go(page, "Download");
  assert.equal(await page.getByText("Shrink the photographs").count(), 0);
  const photos = Object.entries(unzipSync(await download(page, "Save the study with its files"))).filter(([name]) => name.startsWith("photos/"));
  assert.deepEqual(photos.map(([, bytes]) => text(bytes).includes("GPS")), [false]);
});

test("a changed design prompts for its texts and tests, and can be simulated from the draft or its zip", async (t) => {
  const page = await builder(t);
  await open(page, file("mine.json", shortStudy({ title: "My own" })));
  await go(page, "Conditions");
  await press(page, "Add a condition");
  await see(page, "This study has 4 conditions, and 4 trials for each participant");
  await field(page, "Each participant sees").selectOption("One condition (between subjects)");
  await go(page, "Analysis plan");
  await see(page, "Welch's t test: E against C");
  await see(page, "Conditions that no test here picks out: condition.");
  await go(page, "Download");
  await see(page, "4 conditions, and 1 trial for each participant");
  const zip = await download(page, "Download the site");

  await page.getByRole("main").getByRole("link", { name: "Plan a study" }).click();
  const study = page.getByRole("combobox", { name: "Study" });
  await study.selectOption("My own (your draft)");
  await see(page, "condition: New condition");
  // A study that is still loading doesn't hold up the next choice.
  await page.route("**/studies/line.json", () => {});
  await Promise.all([page.waitForRequest("**/studies/line.json"), study.selectOption("Waiting in line")]);
  await study.selectOption("A short adventure");
  await see(page, "as Cohen's dz");
  await page.getByLabel("Choose a study file").setInputFiles(file("mine-site.zip", zip));
  await see(page, "condition: New condition");
  assert.equal(await study.evaluate((it) => it.selectedOptions[0].text), "My own (loaded)");
});

test("any step is previewed and printed in a new language, and nothing is stored or sent", async (t) => {
  const [page, calls] = [await builder(t), []];
  const url = await listen(t, (request, response) => (calls.push(request.url), response.end()));
  const study = { ...shipped("line"), delivery: { kind: "collector", url } };
  study.steps[3].steps.push({ kind: "text", title: "Only for R", only: ["R"] });
  await open(page, file("line.json", study));
  await go(page, "Languages");
  await press(page, /^Português.*1 to translate/);
  assert.equal(await page.locator(".build-pair:visible label").first().innerText(), "Only for R");
  await field(page, "Only for R").pressSequentially("Só para R");
  assert.equal(await page.locator(".build-pair:visible textarea").first().inputValue(), "Só para R");
  await see(page, "every text is translated");
  await page.getByLabel("Its own name").fill("العربية");
  await page.getByLabel("Its code").fill("ar");
  await press(page, "Add the language");
  await see(page, /^ar · not offered yet/);
  await page.getByText("Name, direction and notes").click();
  await field(page, "It is written from right to left").check();
  await field(page, "Only for R").fill("فقط");
  await page.locator("summary", { hasText: /^Buttons and messages/ }).click();
  await page.getByRole("group", { name: "On any page" }).getByLabel("Continue", { exact: true }).fill("تابع");
  assert.equal(await page.getByRole("group", { name: "dungeon" }).count(), 0);

  await go(page, "Steps");
  await press(page, /^Only for R/);
  await page.getByRole("link", { name: "Preview this step" }).click();
  const [frame, language] = [page.frameLocator("iframe"), page.getByRole("combobox", { name: "Language" })];
  await language.focus();
  await language.selectOption("العربية");
  await frame.locator("html[dir=rtl][lang=ar]").getByRole("heading", { name: "فقط" }).waitFor();
  assert.ok(await language.evaluate((it) => it === document.activeElement));
  await page.getByLabel("Phone width").check();
  assert.equal(await frame.locator("html").evaluate(() => innerWidth), 360);
  await page.getByRole("combobox", { name: "Step" }).selectOption({ index: 6 });
  await at(frame, "debrief");
  await frame.getByRole("button", { name: "تابع" }).click();
  await at(frame, "done");

  await language.selectOption("Português");
  const printed = await print(page);
  const scene = "A moment of the scene";
  const screens = ["Consent", "Questionnaire", "Text", "Purchase line", scene, scene, scene, "Questionnaire", "Text", "Debrief"];
  const [last, withdrawn] = ["Last page", "After withdrawing"].map((title) => [title, title, title]);
  const headings = await printed.locator(".print-sheet > header h2").allInnerTexts();
  assert.deepEqual(headings.map((it) => it.replace(/^\d+\. /, "")), [...screens, ...last, "After declining", "Withdrawing", ...withdrawn, "In another tab"]);
  assert.match(await printed.locator(".print-sheet").nth(12).textContent(), /If the data can't be delivered.*the service's own reason/);
  await see(printed, "العربية (unfinished, and not offered)");
  assert.match(await printed.locator(".print-sheet").nth(8).textContent(), /Shown only in: R \(Random faces\).*Só para R/);
  assert.equal(await printed.locator(".line-stage").count(), 3);
  assert.deepEqual(calls, []);
  assert.deepEqual(await page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name)), ["affectarium-drafts"]);
});

test("the printed copy has the dialog that stops a run for want of a keyboard", async (t) => {
  const page = await builder(t);
  await open(page, file("mine.json", shortStudy({ requires: { input: ["keyboard"] } })));
  const sheet = (await print(page)).locator(".print-sheet", { hasText: "An interruption" });
  assert.match(await sheet.locator(".needs .bad").textContent(), /keyboard/i);
});

test("a slider is added, edited, printed and tested, by its schema alone", async (t) => {
  const page = await builder(t);
  await open(page, file("mine.json", shortStudy({ analysis: {} })));
  await go(page, "Steps");
  await press(page, /^About scene/);
  await press(page, "Add a question");
  await field(page, "Kind of answer").selectOption("Slider");
  await field(page, "Question").fill("How warm?");
  await field(page, "Short name in your data").fill("warmth");
  await field(page, "Labels").fill("Cold\nWarm");
  await field(page, "Least").fill("500");
  await settled(page);
  assert.match(await description(field(page, "Least")), /Make the least lower than the most/);
  await field(page, "Most").fill("600");
  await assertAccessible(page);
  await go(page, "Analysis plan");
  await press(page, "Add a test");
  await field(page, "Question").selectOption("warmth: How warm?");
  const { steps, analysis } = JSON.parse(await saved(page));
  assert.deepEqual(steps[1].steps[0].questions.at(-1), { id: "warmth", kind: "slider", text: "How warm?", labels: ["Cold", "Warm"], min: 500, max: 600 });
  assert.equal(analysis.primary[0].item, "warmth");

  const printed = await print(page);
  assert.match(await printed.locator("fieldset:has([type=range])").textContent(), /How warm\?.*Cold.*Warm/s);
  await page.getByRole("link", { name: "Plan a study" }).first().click();
  await page.getByRole("combobox", { name: "Study" }).selectOption("Waiting in line (your draft)");
  await page.locator("main[aria-busy=false]").waitFor();
  await page.getByLabel("Participants").fill("12");
  await page.getByRole("button", { name: "Simulate" }).click();
  await press(page, "See this sample's results");
  const result = await page.locator(".result").first().textContent();
  assert.match(result, /ratings of “warmth” .* F\(2, 22\) = /);
  const means = result.match(/(?<=M = )[\d.]+/g);
  assert.ok(means.length === 3 && means.every((mean) => mean > 520 && mean < 580), `${means}`);
});

test("the printed copy has a line's choices, lab mode's last page, the codes and an unfinished language", async (t) => {
  const page = await builder(t);
  await open(page, file("mine.json", { ...shipped("take-a-place"), lab_mode: true, delivery: { kind: "download" }, recruiter: CODES }));
  await go(page, "Download");
  await see(page, "Their data is kept in that browser until you export it");
  const [english, portuguese] = ["en", "pt-PT"].map((code) => JSON.parse(readFileSync(join(dist, `locales/${code}.json`))));
  const copy = await (await print(page)).locator(".print").textContent();
  for (const id of ["line.may_pass", "line.may_protest", "done.kept", "done.next"]) assert.ok(copy.includes(english.words[id]), id);
  assert.ok(copy.includes("GOOD42") && !copy.includes(english.words["done.unsent"]));

  await go(page, "Basics");
  await field(page, "Title").fill("Something else");
  await go(page, "Preview and print");
  await page.getByRole("combobox", { name: "Language" }).selectOption(portuguese.name);
  await see(await print(page), "translation is unfinished, so participants are not offered it. It lacks 1 text");
});

test("a changed study is seen although its host says that nothing has changed", async (t) => {
  let study = shortStudy({ title: "Before" });
  const site = await staticHost(t);
  const origin = await listen(t, async (request, response) => {
    if (request.headers["if-modified-since"]) return response.writeHead(304).end();
    const original = await fetch(site + request.url.slice(1));
    const body = request.url.endsWith("studies/line.json") ? JSON.stringify(study) : Buffer.from(await original.arrayBuffer());
    response.writeHead(original.status, { "Content-Type": original.headers.get("content-type"), "Last-Modified": "Tue, 01 Jan 1980 00:00:00 GMT" }).end(body);
  });
  const page = await visitor(t);
  await page.goto(`${origin}/index.html?study=line`);
  await see(page, "Before");
  study = shortStudy({ title: "After" });
  await page.goto("about:blank");
  await page.goto(`${origin}/index.html?study=line`);
  await page.getByText("After", { exact: true }).first().waitFor();
});

test("a study is rewritten in its translation, whose edits are reviewed and whose code can change", async (t) => {
  const page = await builder(t);
  await open(page, file("mine.json", shortStudy()));
  await go(page, "Languages");
  await press(page, /^Português/);
  const title = await field(page, "Waiting in line").inputValue();
  await press(page, "Make it the language that I write in");
  await see(page, "pt-PT · the study is written in it");
  await page.getByText("Name, direction and notes").click();
  await field(page, "Code").fill("pt_BR");
  await press(page, "Change the code");
  await see(page, "pt-BR · the study is written in it");

  await go(page, "Basics");
  assert.equal(await field(page, "Title").inputValue(), title);
  await field(page, "Title").fill(`${title}!`);
  await go(page, "Languages");
  await press(page, /^English.*1 to review/);
  assert.equal(await field(page, `${title}!`).inputValue(), "Waiting in line");
  await press(page, "It is still right");
  await see(page, "en · every text is translated");
  await go(page, "Preview and print");
  await page.frameLocator("iframe").locator("html[lang=pt-BR]").getByText(`${title}!`).first().waitFor();
});

test("a pasted address loses its stray space, and a pasted block keeps its lines", async (t) => {
  const page = await builder(t);
  await open(page, file("mine.json", shortStudy({ delivery: { kind: "collector" } })));
  await go(page, "Data and recruiting");
  await field(page, "The server's address").fill(" https://data.example.org/\u00a0");
  assert.equal(JSON.parse(await saved(page)).delivery.url, "https://data.example.org/");
  await go(page, "Steps");
  await page.locator(".build-toggle").first().click();
  await field(page, "Text").fill("Dr Ann Lee\nRoom 4");
  await page.getByRole("link", { name: "Preview this step" }).click();
  assert.equal(await page.frameLocator("iframe").getByText("Dr Ann Lee").innerText(), "Dr Ann Lee\nRoom 4");
});

test("a draft stored by version 1 opens, and a save that fails says so and loses nothing", async (t) => {
  const [site, page] = [await staticHost(t, { "blank.html": "" }), await visitor(t)];
  await page.goto(`${site}blank.html`);
  const sample = JSON.parse(readFileSync(join(root, "tests/samples/v1/drafts.json"), "utf8"));
  await page.evaluate(async ({ drafts, files }) => {
    const opening = indexedDB.open("affectarium-drafts", 1);
    opening.onupgradeneeded = () => {
      const stores = ["drafts", "files"].map((name) => opening.result.createObjectStore(name));
      for (const [key, record] of Object.entries(drafts)) stores[0].put(record, key);
      for (const [key, bytes] of Object.entries(files)) stores[1].put(Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0)), key);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, sample);
  await page.goto(`${site}lab.html#build`);
  await page.getByRole("link", { name: "A kept draft" }).click();
  await go(page, "Download");
  await see(page, "https://example.org/kept/index.html?study=first-try");
  const files = unzipSync(await download(page, "Save the study with its files"));
  assert.deepEqual([files["studies/first-try.json"], files["images/dot.svg"]].map(text), Object.values(sample.files).map(atob));

  await go(page, "Basics");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await field(other, "Title").fill("From the other tab");
  await settled(other);
  await field(page, "Title").fill("From this tab");
  await see(page, "not being saved: it has been changed or removed in another tab");
  await page.getByRole("link", { name: "Playground" }).click();
  await page.goBack();
  await page.getByRole("link", { name: "Download a copy" }).click();
  assert.equal(JSON.parse(await download(page, "Save the study file")).title, "From this tab");
  await other.reload();
  assert.equal(await field(other, "Title").inputValue(), "From the other tab");
});

test("on a slow computer, a field has its value from the moment that it can be typed in", async (t) => {
  const page = await builder(t);
  await open(page, file("mine.json", shortStudy({ title: "Kept", credit: "By us", delivery: { kind: "jatos" } })));
  await page.addInitScript(() => {
    // Yew lets the browser run between a drawing and its effects if 16 ms have passed. By this clock they always have.
    let now = Date.now();
    Date.now = () => (now += 20);
    window.firstSeen = {};
    const look = () => {
      for (const control of document.querySelectorAll(".build-field :is(input[type=text], textarea, select)")) {
        const label = control.labels[0].textContent;
        if (label in window.firstSeen) continue;
        window.firstSeen[label] = control.value;
        if (label !== "Title") continue;
        control.focus();
        control.setSelectionRange(control.value.length, control.value.length);
        document.execCommand("insertText", false, "!");
      }
    };
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  });
  await page.reload();
  await go(page, "Data and recruiting");
  assert.equal(JSON.parse(await saved(page)).title, "Kept!");
  const seen = await page.evaluate(() => window.firstSeen);
  assert.deepEqual([seen.Title, seen.Credits, seen["Where the data goes"]], ["Kept", "By us", "JATOS"]);
});

test("the browser asks before it leaves a change that is still being saved", async (t) => {
  const page = await builder(t);
  await open(page, file("mine.json", shortStudy()));
  const asked = [];
  page.on("dialog", (dialog) => (asked.push(dialog.type()), dialog.dismiss()));
  // A save waits for this transaction, as it would for a busy disk.
  await page.evaluate(async () => {
    const opening = indexedDB.open("affectarium-drafts");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("drafts", "readwrite").objectStore("drafts");
    const hold = () => window.released || (store.count().onsuccess = hold);
    hold();
  });
  await field(page, "Title").click();
  await field(page, "Title").fill("The last words");
  await see(page, "Saving…");
  const reloaded = page.waitForEvent("load");
  await Promise.all([Promise.race([page.waitForEvent("dialog"), reloaded]), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.deepEqual(asked, ["beforeunload"]);

  await page.evaluate(() => (window.released = true));
  await settled(page);
  await Promise.all([reloaded, page.reload()]);
  assert.equal(await field(page, "Title").inputValue(), "The last words");
  assert.equal(asked.length, 1);
});

for (const [name, viewport] of Object.entries({ "a laptop": { width: 1280, height: 720 }, ...SMALL_SCREENS })) {
  test(`every view is accessible on ${name}`, async (t) => {
    const [page, study] = [await builder(t, { viewport }), shipped("line")];
    study.steps[3].steps.unshift({ kind: "dungeon", title: "A game" });
    study.conditions.forEach((condition) => (condition.mind = "minds/reactive.json"));
    await open(page, file("both.json", study));
    const visit = async (section, ...presses) => {
      await go(page, section);
      for (const button of presses) await press(page, button);
      await settled(page);
      // The 200 interface texts are drawn like the study's, and would take axe many seconds.
      await page.locator("main details:not(:has(.build-pair))").evaluateAll((all) => all.forEach((it) => (it.open = true)));
      await assertAccessible(page);
    };
    for (const section of ["Basics", "Data and recruiting", "Preview and print"]) await visit(section);
    const printing = await page.getByRole("link", { name: "Open every screen" }).evaluate((link) => link.href);
    const printed = await page.context().newPage();
    await printed.goto(printing);
    await printed.locator(".print .dungeon canvas").first().waitFor();
    await assertAccessible(printed);
    await printed.close();
    await visit("Steps", /^About you/, /^What is your gender/);
    await visit("Steps", /^Scene/);
    await visit("Steps", /^A game/);
    await visit("Conditions", /^E Faces/);
    await visit("Languages", /^Português/);
    await visit("Analysis plan", /^Paired t test/);
    await go(page, "Download");
    await page.getByLabel("The address at which you host it").fill("https://example.org/a-rather-long-folder-name/");
    await visit("Download");
    await visit("Photographs", "Use my own photographs", "Add a person");
    await visit("Files");
    await page.getByRole("link", { name: "All drafts" }).click();
    await press(page, "Remove Waiting in line");
    await assertAccessible(page);
  });
}
