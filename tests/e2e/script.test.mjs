// An experimenter's script in each browser: the example study, scripts that fail, and the walls of the sandbox.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { until, visitor } from "./support/browser.mjs";
import { firefox } from "./support/firefox.mjs";
import { FAST, assertSound, at, downloadLog, playTo, stored, submit } from "./support/participant.mjs";
import { affectarium, collector, dist, listen, scratch, shipped, staticHost } from "./support/servers.mjs";
import { jatos } from "./support/stand-ins.mjs";
import { takePart } from "./support/take-part.mjs";
import { inWebKit } from "./support/webkit.mjs";

const BROWSERS = {
  Chromium: async (t, use) => use(await visitor(t)),
  Firefox: async (t, use) => use(await firefox(t)),
  WebKit: (t, use) => inWebKit(use, (loss) => t.diagnostic(loss)),
};

function inEachBrowser(name, use) {
  for (const [browser, open] of Object.entries(BROWSERS)) {
    const skip = browser === "WebKit" && process.platform !== "linux" && "WebKitGTK runs only on Linux";
    test(`${name}, in ${browser}`, { skip }, (t) => open(t, (page) => use(t, page)));
  }
}

const example = shipped("own-model");
const [consent, , , { steps: [line, rating, dungeon] }, , done] = example.steps;
const SHORT_LINE = { ...line, stimuli: [1], settings: { people: 3, beat_ms: 500 } };
const SHORT_GAME = { ...dungeon, settings: { ...dungeon.settings, time_limit_seconds: 30 } };

/** The files of a study "mine", which has a condition for each of `scripts`. */
function filesOf(scripts, scenes, changes = {}) {
  const conditions = Object.keys(scripts).map((id) => ({ id, model: { kind: "script", file: `models/${id}.js` } }));
  const steps = [consent, { kind: "repeat", steps: [...scenes, rating] }, done];
  const study = { ...example, id: "mine", languages: [], conditions, steps, analysis: {}, ...changes };
  const sources = Object.entries(scripts).map(([id, source]) => [`models/${id}.js`, source]);
  return { "studies/mine.json": JSON.stringify(study), ...Object.fromEntries(sources) };
}

function siteWith(t, files) {
  const site = join(scratch(t), "site");
  cpSync(dist, site, { recursive: true });
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(site, name), text));
  return site;
}

async function logOf(t, page, site, study) {
  const server = await collector(t, [site]);
  assert.match((await takePart(page, `${server.url}index.html?study=${study}${FAST}`)).text, /arrived safely/);
  const [log] = server.logs();
  assert.equal(log.status, "complete");
  assertSound(t, log);
  return { log, data: server.data };
}

const scenesOf = (log, condition) => log.steps.filter((step) => step.scene && step.condition === condition);
const performances = (log, condition) => scenesOf(log, condition).map(({ scene }) => scene.performance);

/** Holds the faces of a line against what the program's engine makes of the same stimulus. */
function assertAsInProgram(site, study, { stimulus, condition, scene }) {
  const lines = affectarium("events", join(site, `studies/${study}.json`), "--condition", condition).trim().split("\n");
  const events = lines.map((text) => JSON.parse(text)).filter((event) => event.stimulus === stimulus);
  const cues = scene.performance.cues.filter(({ event }) => event);
  assert.ok(cues.length > 0);
  assert.deepEqual(cues.map(({ affect }) => affect ?? {}), cues.map(({ event, who }) => events[event - 1].felt[who]));
}

inEachBrowser("the example compares a script with ACORE and its shuffle in both scenes", async (t, page) => {
  const { log, data } = await logOf(t, page, dist, "own-model");
  assert.equal(log.as_run.files["models/blame.js"], readFileSync(join(dist, "models/blame.js"), "utf8"));
  for (const { fault, complete, cues } of [...performances(log, "script"), ...performances(log, "shuffled")]) {
    assert.deepEqual([fault, complete], [undefined, true]);
    assert.ok(cues.some(({ face }) => face === "pride" || face === "anger"), "only the script gives these");
  }
  assert.ok(performances(log, "acore")[1].cues.some(({ face }) => face === "fear"));
  assertAsInProgram(dist, "own-model", scenesOf(log, "script")[0]);
  assert.match(affectarium("verify", data), /a script's faces in 4 scenes were taken as recorded/);
});

const failing = (statement) => `export default () => ({
  feel(id, seconds) {
    if (seconds > 3) ${statement};
    return { emotions: { joy: 1 } };
  },
});`;

inEachBrowser("a participant finishes with neutral faces when a script throws or hangs", async (t, page) => {
  const scripts = { throws: failing("id.no.such"), hangs: failing("for (;;)"), misspelt: failing("retur n") };
  const { log } = await logOf(t, page, siteWith(t, filesOf(scripts, [SHORT_LINE, SHORT_GAME])), "mine");
  const expected = { throws: [/^TypeError/, 3], hangs: [/no answer in 5 seconds/, undefined], misspelt: [/^SyntaxError/, 3] };
  for (const [id, [message, line]] of Object.entries(expected)) {
    assert.equal(performances(log, id).length, 2);
    for (const { fault, cues } of performances(log, id)) {
      assert.match(fault.message, message);
      assert.equal(fault.line, line, id);
      assert.deepEqual(Object.values(Object.fromEntries(cues.map(({ who, face }) => [who, face]))).filter((face) => face !== "neutral"), []);
    }
  }
  assert.ok(performances(log, "throws").every(({ cues, fault }) => cues[0].face === "joy" && fault.seconds > 3));
});

/** Tries each way out, and gives those that worked as its reason. */
const escaping = (origin) => `
const heard = (target) => new Promise((resolve, reject) => Object.assign(target, { onopen: resolve, onsuccess: resolve, onmessage: resolve, onerror: reject }));
const ways = {
  nothing: () => {},
  fetch: () => fetch("${origin}/fetch", { mode: "no-cors" }),
  request: () => { const request = new XMLHttpRequest(); request.open("GET", "${origin}/request", false); request.send(); },
  socket: () => heard(new WebSocket("${origin.replace("http", "ws")}/socket")),
  events: () => heard(new EventSource("${origin}/events")),
  module: () => import("${origin}/module.js"),
  classic: () => importScripts("${origin}/classic.js"),
  font: () => new FontFace("any", "url(${origin}/font)").load(),
  worker: () => heard(new Worker(URL.createObjectURL(new Blob(['fetch("${origin}/worker", { mode: "no-cors" }).then(() => postMessage(1), reportError)'])))),
  database: () => heard(indexedDB.open("affectarium")),
  cache: () => caches.open("any"),
  files: () => navigator.storage.getDirectory(),
  storage: () => localStorage.length,
  page: () => parent.document.title,
};
const open = [];
for (const [name, way] of Object.entries(ways)) await Promise.resolve().then(way).then(() => open.push(name), () => {});
export default () => ({ feel: () => ({ emotions: { joy: 1 }, why: open.join() }) });`;

const BY_CHANCE = `const first = Math.random();
export default ({ random }) => ({ feel: () => ({ emotions: { joy: random(), fear: Math.random() }, why: [first, Date.now(), +new Date()].join() }) });`;

inEachBrowser("a script reaches neither the page, storage nor the network, and its chance is seeded", async (t, page) => {
  const asked = [];
  const origin = await listen(t, (request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript" }).end();
  });
  const site = siteWith(t, filesOf({ escapes: escaping(origin), chance: BY_CHANCE }, [SHORT_LINE]));
  const { log } = await logOf(t, page, site, "mine");
  const [{ fault, cues }] = performances(log, "escapes");
  assert.deepEqual([fault, cues[0]?.affect.why], [undefined, "nothing"]);
  await page.evaluate((url) => void fetch(url), `${origin}/from-the-page`);
  await until(() => asked.includes("/from-the-page"));
  assert.deepEqual(asked, ["/from-the-page"]);
  assertAsInProgram(site, "mine", scenesOf(log, "chance")[0]);
  assert.equal(await page.evaluate(() => document.querySelectorAll("iframe").length), 0, "a script outlives its scene");
});

const template = () => ({ template: readFileSync(join(dist, "models/template.js"), "utf8") });

test("on a static host, a script follows a participant's choices, and a game that is reloaded", async (t) => {
  const standing = { ...SHORT_LINE, settings: { people: 4, beat_ms: 500, participant_place: 3 } };
  const page = await visitor(t);
  await page.goto(`${await staticHost(t, filesOf(template(), [standing, dungeon], { design: { kind: "between" } }))}?study=mine&pilot=1&speed=10&autoplay=1`);
  await playTo(page, "dungeon");
  await submit(page);
  await until(async () => (await stored(page)).includes('"who":"hero"'));
  await page.reload();
  await at(page, "dungeon");
  await playTo(page);
  const log = await downloadLog(page);
  assertSound(t, log);
  const [queue, hero] = scenesOf(log, "template").map(({ scene }) => scene);
  assert.ok(queue.choices.length > 0 && queue.performance.cues.at(-1).seconds > 1.5 + 0.5 * queue.choices[0].beat);
  const answered = hero.performance.cues.flatMap(({ event }) => event ?? []);
  assert.deepEqual([hero.performance.fault, answered], [undefined, [...new Set(answered)]]);
  assert.ok(answered[0] <= 2 && hero.performance.cues.at(-1).seconds > 75, "it has faces from before the reload and after");
  for (const { cues } of [queue.performance, hero.performance]) assert.deepEqual(cues, cues.toSorted((a, b) => a.seconds - b.seconds));
});

test("a script runs under JATOS", async (t) => {
  const site = siteWith(t, filesOf(template(), [SHORT_LINE], { design: { kind: "between" }, delivery: { kind: "jatos" } }));
  const jzip = join(scratch(t), "mine.jzip");
  affectarium("jatos", "mine", site, "--out", jzip);
  const page = await visitor(t);
  await page.goto((await jatos(t, jzip)).link({}));
  await playTo(page);
  assertAsInProgram(site, "mine", scenesOf(await downloadLog(page), "template")[0]);
});
