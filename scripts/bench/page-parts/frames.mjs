// A bot plays one game for twenty minutes, against a boss that it can't finish.
//
// The page is told that each frame comes a sixtieth of a second after the last, as on a device with a graphics
// processor: without one, a throttled browser paints far fewer. Between the measured stretches its time runs fast.
import { shipped, staticHost } from "../../../tests/e2e/support/servers.mjs";
import { playTo, submit } from "../../../tests/e2e/support/steps.mjs";
import { session } from "./session.mjs";

const THROTTLE = 4;
const LIMITS_MS = { median: 2, p99: 8, saving: 16 };
/** What runs our code, with the layout that it forces and the garbage that it leaves. */
const OURS = new Set(["FireAnimationFrame", "FunctionCall", "RunMicrotasks", "TimerFire", "EventDispatch", "MinorGC", "MajorGC"]);

function instrument() {
  const request = requestAnimationFrame;
  const { put } = IDBObjectStore.prototype;
  const clock = (window.clock = { now: 0, step: 1000 / 60, frames: 0 });
  window.requestAnimationFrame = (callback) => request(() => (clock.frames++, callback((clock.now += clock.step))));
  // The same game each time, so that two builds can be compared.
  crypto.getRandomValues = (bytes) => bytes.fill(7);
  IDBObjectStore.prototype.put = function (...values) {
    console.timeStamp("save");
    return put.apply(this, values);
  };
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const instantiate = WebAssembly[name];
    WebAssembly[name] = async (...values) => {
      const made = await instantiate(...values);
      window.memory = (made.instance ?? made).exports.memory;
      return made;
    };
  }
}

/** From a trace: each frame's milliseconds of our work, and whether it saved. */
function framesOf(trace) {
  const all = JSON.parse(trace).traceEvents;
  const { pid, tid } = all.find(({ name }) => name === "FireAnimationFrame");
  const events = all.filter((it) => it.pid === pid && it.tid === tid).sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  const frames = [];
  let covered = 0;
  for (const { name, ts, dur = 0 } of events) {
    if (name === "FireAnimationFrame") frames.push({ ms: 0, saved: false });
    if (frames.length > 0 && name === "TimeStamp") frames.at(-1).saved = true;
    if (frames.length > 0 && OURS.has(name) && ts + dur > covered) {
      frames.at(-1).ms += (ts + dur - Math.max(ts, covered)) / 1000;
      covered = ts + dur;
    }
  }
  // The first and the last hold the tracing's own start and end.
  return frames.slice(5, -5);
}

await session(async (t, browser) => {
  const study = { ...shipped("dungeon"), design: { kind: "between" } };
  study.conditions.pop();
  study.analysis = {};
  const tuning = { sword_damage: 0.1, better_sword_damage: 0.15, rat_health: 0.9, beholder_health: 1.2, stronger_rat_health: 1.8, stronger_beholder_health: 1000 };
  Object.assign(study.steps[3].steps[0].settings, { time_limit_seconds: 3600, tuning });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(instrument);
  await page.goto(`${await staticHost(t, { "studies/dungeon.json": study })}?study=dungeon&pilot=1&autoplay=1`);
  await playTo(page, "dungeon");
  await submit(page);
  await page.locator("canvas").waitFor();
  await page.evaluate(() => (window.clock.now = 0));
  const devtools = await page.context().newCDPSession(page);
  const waitFor = (test, value) => page.waitForFunction(test, value, { polling: 500, timeout: 0 });
  const pass = async (frames) => waitFor((last) => window.clock.frames >= last, frames + (await page.evaluate(() => window.clock.frames)));

  async function hurry(test) {
    await page.evaluate(() => (window.clock.step = 250));
    await waitFor(test);
    await page.evaluate(() => (window.clock.step = 1000 / 60));
    await pass(60);
  }

  async function measure(title, rate) {
    await devtools.send("Emulation.setCPUThrottlingRate", { rate });
    await browser.startTracing(page, { categories: ["devtools.timeline", "v8.execute"] });
    await pass(1800);
    const frames = framesOf(await browser.stopTracing());
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    const times = frames.map(({ ms }) => ms).sort((a, b) => a - b);
    const saves = frames.filter(({ saved }) => saved).map(({ ms }) => ms);
    const [median, p99] = [0.5, 0.99].map((share) => times[Math.floor(share * times.length)]);
    const saving = Math.max(...saves);
    console.log(`${title}: median ${median.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms, worst of ${saves.length} that saved ${saving.toFixed(1)} ms`);
    return { median, p99, saving };
  }

  function judge(figures) {
    for (const [name, limit] of Object.entries(LIMITS_MS).filter(([name, limit]) => !(figures[name] < limit))) {
      console.log(`  MISSED: ${name} is ${(figures[name] / limit).toFixed(1)} times its limit of ${limit} ms`);
      process.exitCode = 1;
    }
  }

  async function footprint() {
    await devtools.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes }] = [await devtools.send("Runtime.getHeapUsage"), await devtools.send("Memory.getDOMCounters")];
    const [wasm, minutes] = await page.evaluate(() => [window.memory.buffer.byteLength, window.clock.now / 60_000]);
    const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
    console.log(`  at minute ${minutes.toFixed(1)}: WebAssembly ${megabytes(wasm)}, JavaScript ${megabytes(usedSize)}, ${nodes} nodes`);
  }

  console.log(`Our work in a frame at 1280 by 720, with the processor throttled ${THROTTLE} times`);
  await hurry(() => document.querySelector(".dungeon").dataset.room === "4");
  judge(await measure("Crossing the last room", THROTTLE));
  await footprint();
  if (process.argv.includes("--short")) return;
  await hurry(() => window.clock.now > 20 * 60_000);
  judge(await measure("Fighting the boss at minute 20", THROTTLE));
  await footprint();
  // These two show how much of the above is the machine's.
  await measure("The same, not throttled", 1);
  await page.addStyleTag({ content: "canvas { display: none !important }" });
  await page.evaluate(() => dispatchEvent(new Event("resize")));
  await measure("The same, throttled, with no picture to draw", THROTTLE);
  const log = await page.evaluate(() => window.affectariumRescue());
  const { ticks } = JSON.parse(log).steps[3].scene.dungeon;
  console.log(`  the log: ${(log.length / 1e6).toFixed(2)} MB of JSON, for ${(ticks / 3600).toFixed(1)} minutes`);
});
