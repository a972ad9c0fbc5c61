import { startChromium } from "../../../tests/e2e/support/chromium.mjs";

/** Runs `measure(t, browser)`. Like a test's, `t.after` takes what is to be closed at the end. */
export async function session(measure) {
  const [browser, closers] = [await startChromium(), []];
  try {
    await measure({ after: (close) => closers.push(close) }, browser);
  } finally {
    await browser.close();
    closers.forEach((close) => close());
  }
}
