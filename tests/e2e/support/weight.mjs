// What a participant downloads, from the link to the last page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { dist, staticHost } from "./servers.mjs";
import { FAST, playTo } from "./steps.mjs";

export const AIM_BYTES = 800_000;
export const LIMIT_BYTES = 1_000_000;

/** Each request of a whole run, with its file's gzipped size. A file that is asked for twice counts twice. */
export async function weigh(t, page, study) {
  const asked = [];
  const site = await staticHost(t, new Proxy({}, { has: (_, path) => void asked.push(path) }));
  await page.goto(`${site}index.html?study=${study}${FAST}`);
  await playTo(page);
  const files = asked.map((path) => ({ path, bytes: gzipSync(readFileSync(join(dist, path))).length }));
  return { files, total: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}
