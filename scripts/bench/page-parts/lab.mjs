import { readdirSync } from "node:fs";
import { join } from "node:path";

import { affectarium, dist, scratch, staticHost } from "../../../tests/e2e/support/servers.mjs";
import { session } from "./session.mjs";

const LOGS = 1000;

/** Notes in the page how long each task of over 50 ms took. */
function noteLongTasks() {
  window.longTasks = [];
  const note = (list) => window.longTasks.push(...list.getEntries().map(({ duration }) => duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
}

await session(async (t, browser) => {
  const [folder, page] = [join(scratch(t), "logs"), await browser.newPage()];
  affectarium("simulate", join(dist, "studies/factorial.json"), "--participants", String(LOGS), "--out", folder);
  page.setDefaultTimeout(120_000);
  await page.addInitScript(noteLongTasks);
  await page.goto(`${await staticHost(t)}lab.html`);
  await page.getByText("Drop your files here").waitFor();

  async function measure(name, work) {
    await page.evaluate(() => (window.longTasks = []));
    const start = performance.now();
    await work();
    const [total, longest] = [performance.now() - start, await page.evaluate(() => Math.max(50, ...window.longTasks))];
    console.log(`${name}: ${total.toFixed(0)} ms, never still for over ${longest} ms (${(longest / total).toFixed(2)} of it)`);
  }

  await measure(`reading ${LOGS} logs`, async () => {
    await page.locator("input[type=file]").first().setInputFiles(readdirSync(folder).map((name) => join(folder, name)));
    await page.getByText(/New runs read: 1,?000/).waitFor();
  });
  await measure("analysing them", async () => {
    await page.getByRole("checkbox", { name: "Include simulated runs" }).check();
    await page.getByRole("navigation", { name: "The lab" }).getByRole("link", { name: "Results" }).click();
    await page.locator("main[aria-busy=false] [aria-busy=false]", { hasText: "Primary tests" }).waitFor();
  });
});
