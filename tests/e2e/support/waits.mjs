// The ways to wait. None waits for a fixed time, which a busy machine would outlast.
import assert from "node:assert/strict";
// eslint-disable-next-line no-restricted-imports -- the rest between two looks at a condition
import { setTimeout as sleep } from "node:timers/promises";

/** Waits until `probe` gives something truthy, and returns that. */
export async function until(probe, { seconds = 60 } = {}) {
  for (const deadline = performance.now() + 1000 * seconds; performance.now() < deadline; await sleep(50)) {
    const value = await probe();
    if (value) return value;
  }
  assert.fail(`never came true: ${probe}`);
}

/** Waits until the page has drawn so many more frames. A scene moves on in each, so this can show that it stands still. */
export const drawn = (page, frames) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, frames);
