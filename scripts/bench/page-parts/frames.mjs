// A bot plays one game for twenty minutes, against a boss that it can't finish.
//
// The page is told that each frame comes a sixtieth of a second after the last, as on a device with a graphics
// processor: without one, a throttled browser paints far fewer. Between the measured stretches its time runs fast.
import { shipped, staticHost } from "../../../tests/e2e/support/servers.mjs";
import { playTo, submit } from "../../../tests/e2e/support/steps.mjs";
import { framesOf, instrument } from "./frame-times.mjs";
import { session } from "./session.mjs";

const THROTTLE = 4;
const LIMITS_MS = { median: 2, p99: 8, saving: 16 };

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
