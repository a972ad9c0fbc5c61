// The example's script beside the built-in ACORE: in the program over many lines, and in Chromium over one game.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { affectarium, scratch, shipped, staticHost } from "../../../tests/e2e/support/servers.mjs";
import { playTo, submit } from "../../../tests/e2e/support/steps.mjs";
import { framesOf, instrument } from "./frame-times.mjs";
import { session } from "./session.mjs";

const THROTTLE = 4;
const FRAMES = process.argv.includes("--short") ? 300 : 1800;
/** How many times ACORE's frame a script's may take. */
const LIMITS = { median: 1.25, p99: 1.5 };
/** It works for about as long as a frame lasts, or longer, at each question. */
const SLOW = `export default () => ({ feel(id, seconds) {
  let sum = 0;
  for (let turn = 0; turn < 15e5; turn++) sum += Math.sin(turn + seconds) ** 2;
  return { emotions: { [seconds % 4 < 2 ? "joy" : "fear"]: sum / 15e5 } };
} });`;

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

/** The example study with one kind of scene and one model. */
function studyOf(kind, model, changes) {
  const study = shipped("own-model");
  const [consent, , , repeat, , done] = study.steps;
  const steps = [consent, { kind: "repeat", steps: [{ ...repeat.steps.find((step) => step.kind === kind), ...changes }] }, done];
  return { ...study, languages: [], conditions: [{ id: "only", model }], design: { kind: "between" }, steps, analysis: {} };
}

const [SCRIPT, ACORE] = shipped("own-model").conditions.map(({ model }) => model);

function inProgram(t) {
  const [file, stimuli] = [join(scratch(t), "study.json"), Array.from({ length: 20 }, (_, seed) => seed)];
  const [acore, script] = [ACORE, SCRIPT].map((model) => {
    writeFileSync(file, JSON.stringify(studyOf("line", model, { stimuli })));
    const runs = Array.from({ length: 5 }, () => {
      const start = performance.now();
      const events = affectarium("events", file, "--condition", "only").trim().split("\n").length;
      return (performance.now() - start) / events;
    });
    return quantile(runs, 0.5);
  });
  console.log(`In the program, over ${stimuli.length} lines, with each script's start and the questions between events`);
  console.log(`  an event: ${script.toFixed(2)} ms with the script, ${(script / acore).toFixed(1)} times ACORE's ${acore.toFixed(2)} ms`);
}

/** In the page: times each request to the sandbox, until its reply is heard. */
function timeRequests() {
  const { postMessage } = MessagePort.prototype;
  window.trips = [];
  MessagePort.prototype.postMessage = function (text, ...rest) {
    const [start, event] = [performance.now(), String(text).includes('"event":{')];
    this.addEventListener("message", () => window.trips.push({ ms: performance.now() - start, event }), { once: true });
    return postMessage.call(this, text, ...rest);
  };
}

async function inGame(t, browser, title, model) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(instrument);
  await page.addInitScript(timeRequests);
  const files = { "studies/mine.json": studyOf("dungeon", model, { settings: { map: "maps/four-rooms.txt" } }), "models/slow.js": SLOW };
  await page.goto(`${await staticHost(t, files)}?study=mine&pilot=1&autoplay=1`);
  await playTo(page, "dungeon");
  await submit(page);
  await page.locator("canvas").waitFor();
  const reach = (frame) => page.waitForFunction((last) => window.clock.frames >= last, frame, { polling: 500, timeout: 0 });
  await reach(FRAMES);
  const trips = await page.evaluate(() => window.trips.slice(1));
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  await browser.startTracing(page, { categories: ["devtools.timeline", "v8.execute"] });
  await reach(2 * FRAMES);
  const times = framesOf(await browser.stopTracing()).map(({ ms }) => ms);
  const { fault, cues } = JSON.parse(await page.evaluate(() => window.affectariumRescue())).steps[1].scene.performance;
  if (fault) throw new Error(`${title} failed: ${fault.message}`);
  await page.close();

  const [median, p99] = [0.5, 0.99].map((share) => quantile(times, share));
  console.log(`${title}: median ${median.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms, with ${cues.length} changes of face`);
  for (const [what, isEvent] of [["an event", true], ["a question", false]]) {
    const waits = trips.filter(({ event }) => event === isEvent).map(({ ms }) => ms);
    if (waits.length > 0) console.log(`  ${what} is answered in ${quantile(waits, 0.5).toFixed(1)} ms (median of ${waits.length}, not throttled)`);
  }
  return { median, p99 };
}

await session(async (t, browser) => {
  inProgram(t);
  console.log(`Our work in a frame of the game, with the processor throttled ${THROTTLE} times`);
  const acore = await inGame(t, browser, "ACORE", ACORE);
  for (const [title, model] of [["The example's script", SCRIPT], ["A slow script", { kind: "script", file: "models/slow.js" }]]) {
    const figures = await inGame(t, browser, title, model);
    for (const [name, limit] of Object.entries(LIMITS)) {
      const ratio = figures[name] / acore[name];
      console.log(`  ${ratio <= limit ? "" : "MISSED: "}its ${name} is ${ratio.toFixed(2)} times ACORE's; the limit is ${limit}`);
      if (!(ratio <= limit)) process.exitCode = 1;
    }
  }
});
