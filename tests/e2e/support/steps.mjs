// Goes through a study as a participant would, by the page's public hooks alone.
import assert from "node:assert/strict";

export const FAST = "&pilot=1&speed=100&autoplay=1";

export const step = (page) => page.locator("main[data-step]:not([data-step=waiting], .first-screen *)").getAttribute("data-step");
export const at = (page, kind) => page.locator(`main[data-step=${kind}]:not(.first-screen *)`).waitFor();
export const submit = (page) => page.locator("button[type=submit]").click();

/** Answers whatever is required, and returns when the page is ready to be submitted. */
export async function fill(page) {
  for (const group of await page.locator("main fieldset:has([required]):not([hidden])").all()) {
    for (const box of await group.locator("[type=checkbox]").all()) await box.check();
    for (const radio of (await group.locator("[type=radio]").all()).slice(1, 2)) await radio.check();
    for (const number of await group.locator("[type=number]").all()) await number.fill("30");
    for (const slider of await group.locator("[type=range]").all()) await slider.press("End");
    for (const text of await group.locator("textarea, [type=text]").all()) await text.fill("Grüße, =1+1 <b>日本語</b>");
  }
}

/** Does the step on show, and waits for the next. */
export async function advance(page) {
  await page.bringToFront();
  await step(page);
  const main = await page.locator("main").elementHandle();
  await fill(page);
  if (await page.locator("main:not(.scene) button[type=submit]").count()) await submit(page);
  await page.waitForFunction((old) => !old.isConnected, main, { timeout: 180_000 });
}

/** Goes on until a step of this kind is on show. `each` is called on every step before that, and returns true if it has done the step. */
export async function playTo(page, kind = "done", each = async () => {}) {
  for (let now = await step(page); now !== kind; now = await step(page)) {
    assert.ok(!["done", "error"].includes(now), await page.locator("main").innerText());
    if ((await each(now)) !== true) await advance(page);
  }
}
