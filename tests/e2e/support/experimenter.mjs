// What an experimenter does in the lab and its builder.
import { unzipSync } from "fflate";

import { download, visitor } from "./browser.mjs";
import { scratch, staticHost } from "./servers.mjs";

export const see = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name }).first().click();
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const settled = (page) => page.locator("main[aria-busy=false] .build[data-settled=true]").waitFor();
export const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content.constructor === Object ? JSON.stringify(content) : content) });

export async function builder(t, options) {
  const page = await visitor(t, options);
  await page.goto(`${await staticHost(t)}lab.html#build`);
  return page;
}

/** Opens a part of the study, with its further settings. */
export async function go(page, name) {
  await page.getByRole("navigation", { name: "Parts of the study" }).getByRole("link", { name }).click();
  await page.getByRole("heading", { name, level: 2 }).waitFor();
  await settled(page);
  for (const fold of await page.locator("details:not([open]) > summary", { hasText: "Further settings" }).all()) await fold.click();
}

export async function tab(page, name) {
  const link = page.getByRole("navigation", { name: "The lab" }).getByRole("link", { name });
  await link.click();
  await link.and(page.locator("[aria-current]")).waitFor();
  await page.locator("main > [aria-busy=true]").waitFor({ state: "detached" });
}

/** A draft of the front page's study of this title. */
export async function startFrom(t, title, options) {
  const page = await builder(t, options);
  await press(page, `Start from this: ${title}`);
  await field(page, "Your e-mail address").fill("me@example.org");
  return page;
}

/** The draft's printed copy, in a page of its own. */
export async function ethicsCopy(page) {
  await go(page, "Preview and print");
  const [printed] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Open every screen" }).click()]);
  await printed.locator("main.print").waitFor();
  return printed;
}

/** Downloads the draft's site and hosts it. Returns its address and its files. */
export async function hosted(t, page) {
  await go(page, "Download");
  const files = unzipSync(await download(page, "Download the site"));
  return { site: await staticHost(t, files, scratch(t)), files };
}

/** Has the lab analyse a pilot run's log, and opens a tab. */
export async function examine(page, log, name) {
  await tab(page, "Data");
  await page.locator("input[type=file]").first().setInputFiles(file("log.json", JSON.stringify(log)));
  await page.getByRole("checkbox", { name: /^Include/ }).check();
  await tab(page, name);
}
