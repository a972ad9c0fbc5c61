// A participant's studies, logs and storage.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import Ajv from "ajv/dist/2020.js";

import { download } from "./browser.mjs";
import { affectarium, dist, scratch, shipped } from "./servers.mjs";
import { at } from "./steps.mjs";

export * from "./steps.mjs";

export const downloadLog = async (page) => JSON.parse(await download(page, "Download my data"));

/** The line study cut down to one question a condition, for tests that can't use a pilot's speed. */
export function shortStudy(changes = {}) {
  const study = shipped("line");
  const [consent, , , repeat, debrief, done] = study.steps;
  const steps = [consent, { kind: "repeat", steps: [repeat.steps[1]] }, debrief, done];
  return { ...study, contact: "lab@example.org", design: { repeats: 1 }, steps, ...changes };
}

/** Checks a log against the published schema, and replays it with the native program. */
export function assertSound(t, log) {
  const schema = JSON.parse(readFileSync(join(dist, "schemas/log.schema.json"), "utf8"));
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  assert.ok(validate(log), JSON.stringify(validate.errors?.slice(0, 5)));
  assert.ok(!validate({ ...log, steps: [{ id: 1 }] }), "the schema accepts anything");
  const file = join(scratch(t), "log.json");
  writeFileSync(file, JSON.stringify(log));
  assert.match(affectarium("verify", file), /^ok/);
}

/** Everything that the page's origin has stored, as text. */
export const stored = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("affectarium"));
    const text = (value) => (value?.bytes ? new TextDecoder().decode(value.bytes) : typeof value === "string" ? value : JSON.stringify(value));
    const all = [...database.objectStoreNames].map((name) => result(database.transaction(name).objectStore(name).getAll()));
    const values = (await Promise.all(all)).flat();
    database.close();
    return [...values.map(text), ...Object.values(localStorage), ...Object.values(sessionStorage), document.cookie].join("");
  });

/** Makes the page believe that its tab is hidden, or shown again: a headless browser's never is. */
export const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    Object.defineProperty(document, "visibilityState", { value: value ? "hidden" : "visible", configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

export async function withdraw(page) {
  await page.getByRole("button", { name: "Withdraw" }).click();
  await page.getByRole("button", { name: "Withdraw and erase" }).click();
  await at(page, "withdrawn");
}

/** A study's `recruiter`. The tests never follow its redirect. */
export const CODES = {
  parameters: ["PROLIFIC_PID"],
  codes: {
    completed: { code: "GOOD42", redirect: "https://recruiter.example/credit?token=T0KEN&id={PROLIFIC_PID}" },
    undelivered: { code: "ASK77" },
  },
};
