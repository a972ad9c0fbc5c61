// What an experimenter does in the lab and its builder.
import { visitor } from "./browser.mjs";
import { staticHost } from "./servers.mjs";

export const see = (page, text) => page.getByText(text).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name }).first().click();
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const settled = (page) => page.locator("main[aria-busy=false] .build[data-settled=true]").waitFor();
export const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content.constructor === Object ? JSON.stringify(content) : content) });

export async function builder(t, options) {
  const page = await visitor(t, options);
  await page.goto(`${await staticHost(t)}lab.html#build`);
  return page;
}

export async function go(page, name) {
  await page.getByRole("navigation", { name: "Parts of the study" }).getByRole("link", { name }).click();
  await page.getByRole("heading", { name, level: 2 }).waitFor();
  await settled(page);
}
