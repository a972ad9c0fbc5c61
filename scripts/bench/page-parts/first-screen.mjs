import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { dist, listen } from "../../../tests/e2e/support/servers.mjs";
import { session } from "./session.mjs";

const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const TARGET_MS = { readable: 1000, onward: 5000 };
const RUNS = 5;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

const JSPSYCH_PAGE = `<!doctype html>
<link rel="stylesheet" href="jspsych/css/jspsych.css">
<script src="jspsych/dist/index.browser.min.js"></script>
<script src="@jspsych/plugin-html-button-response/dist/index.browser.min.js"></script>
<script src="@jspsych/plugin-survey-likert/dist/index.browser.min.js"></script>
<body><script>
  const page = (stimulus) => ({ type: jsPsychHtmlButtonResponse, stimulus, choices: ["Agree"] });
  initJsPsych().run([page("<h1>Consent</h1>"), page("<h1 id=second>Next</h1>")]);
</script></body>`;

/** A static host that sends `folder` gzipped, as GitHub Pages does. */
function gzippingHost(t, folder, index = readFileSync(join(folder, "index.html"))) {
  const packed = new Map([["/index.html", gzipSync(index)]]);
  return listen(t, (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const file = join(folder, pathname);
    if (!packed.has(pathname) && existsSync(file)) packed.set(pathname, gzipSync(readFileSync(file)));
    if (!packed.has(pathname)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/json", "Content-Encoding": "gzip" });
    response.end(packed.get(pathname));
  });
}

/** In the page: agrees as soon as there is something to agree to, and notes when each page appeared. */
function hurry({ first, second }) {
  window.times = {};
  const look = () => {
    if (document.querySelector(second)) return void (window.times.onward = performance.now());
    if (!window.times.readable && document.querySelector(first)) {
      window.times.readable = performance.now();
      document.querySelectorAll("[type=checkbox]").forEach((box) => box.click());
      document.querySelector("button[type=submit], .jspsych-btn").click();
    }
    requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

async function visit(browser, link, selectors) {
  const context = await browser.newContext();
  const page = await context.newPage();
  const network = await context.newCDPSession(page);
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", SLOW_4G);
  await page.addInitScript(hurry, selectors);
  await page.goto(link);
  await page.waitForFunction(() => window.times.onward, null, { polling: 200 });
  const times = await page.evaluate(() => window.times);
  await context.close();
  return times;
}

async function medians(browser, link, selectors) {
  const runs = [];
  // The first visit has the host pack its files.
  for (let run = 0; run <= RUNS; run++) runs.push(await visit(browser, link, selectors));
  const median = (key) => runs.slice(1).map((times) => times[key]).sort((a, b) => a - b)[(RUNS - 1) / 2];
  return { readable: median("readable"), onward: median("onward") };
}

await session(async (t, browser) => {
  const theirs = await medians(browser, `${await gzippingHost(t, process.argv[2], JSPSYCH_PAGE)}/index.html`, { first: "h1", second: "#second" });
  const row = (name, times) => {
    const cell = (key) => `${key} after ${(times[key] / 1000).toFixed(2)} s (${(times[key] / theirs[key]).toFixed(2)} of jsPsych's)`;
    console.log(`${name.padEnd(8)} ${cell("readable")}, ${cell("onward")}`);
  };
  row("jsPsych", theirs);
  const site = await gzippingHost(t, dist);
  for (const study of ["line", "dungeon"]) {
    const selectors = { first: "main[data-step=consent]", second: "main[data-step]:not([data-step=consent], [data-step=waiting])" };
    const ours = await medians(browser, `${site}/index.html?study=${study}`, selectors);
    row(study, ours);
    if (ours.readable > TARGET_MS.readable || ours.onward > TARGET_MS.onward) process.exitCode = 1;
  }
});
