// The table of faces by kind of event, from its cells to their replays.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { assertAccessible, assertAccessibleWhenSmall, drop, visitor } from "./support/browser.mjs";
import { affectarium, dist, scratch, staticHost } from "./support/servers.mjs";

const cell = (page, what, role = "link") => page.getByRole(role, { name: `${what}: replay such a moment` });

/** Waits for the replay, and holds it against a cell's example. */
async function assertReplays(page, { participant, trial, seconds }) {
  const slider = page.getByRole("slider", { name: "Time" });
  assert.ok(Math.abs((await slider.inputValue()) - 1000 * seconds) <= 50);
  const chosen = (label) => page.getByLabel(label).first().locator("option:checked").textContent();
  assert.equal(await chosen("Participant"), participant);
  assert.match(await chosen("Trial"), new RegExp(`^${trial}:`));
}

test("a cell of the results opens its moment, and the report's file says where that is", async (t) => {
  const [folder, page] = [scratch(t), await visitor(t)];
  const [logs, file] = [join(folder, "logs"), join(folder, "report.html")];
  affectarium("simulate", join(dist, "studies/dungeon.json"), "--participants", "2", "--out", logs);
  const { expression } = JSON.parse(affectarium("analyze", logs, "--include-simulated", "--json", "--html", file));
  const { example } = expression.scenes.dungeon.reactive.events.trap.faces.fear;

  await page.goto(pathToFileURL(file).href);
  await cell(page, "fear at trap, in reactive", "button").click();
  assert.ok((await page.locator(":popover-open").textContent()).includes(`lab.html${example.address}`));

  await page.goto(`${await staticHost(t)}lab.html`);
  await page.getByText("Drop your files here").waitFor();
  await drop(page, [logs]);
  await page.getByRole("checkbox", { name: /simulated/i }).check();
  await page.getByRole("navigation").getByRole("link", { name: "Results" }).click();
  await cell(page, "fear at trap, in reactive").waitFor();
  await assertAccessible(page);
  await cell(page, "fear at trap, in reactive").click();
  await assertReplays(page, example);
  assert.equal(await page.locator(".feeling .face-label").first().textContent(), "fear");
});

test("a forecast warns of unequal amounts, and its cells open its own sample", async (t) => {
  const page = await visitor(t);
  const effects = ["E=1", "C=0", "R=0"].flatMap((effect) => ["--effect", effect]);
  const { expression } = JSON.parse(affectarium("simulate", join(dist, "studies/line.json"), "--participants", "2", "--out", scratch(t), "--json", ...effects));
  await page.goto(`${await staticHost(t)}lab.html#plan`);
  await page.getByRole("combobox", { name: "Study" }).selectOption({ label: "Waiting in line" });
  await page.getByLabel(/^E:/).fill("1");
  await page.getByLabel("Participants").fill("2");
  await page.getByRole("button", { name: "Simulate", exact: true }).click();
  await page.getByText("“E” and “C” differ much in amount of expression").waitFor();
  await cell(page, "hope at pass_attempt, in E").click();
  await assertReplays(page, expression.scenes.line.E.events.pass_attempt.faces.hope.example);
  await page.goBack();
  await cell(page, "hope at pass_attempt, in E").waitFor();
  await assertAccessibleWhenSmall(page);
});
