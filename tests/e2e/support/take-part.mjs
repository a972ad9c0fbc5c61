// Goes through a study in a browser that WebDriver drives.
import { until } from "./waits.mjs";

/** In the page: does the step on show, once. On the last page or the failure page, returns its kind and text. */
function doStep() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const main = document.querySelector("[data-step=done] .notice.good, [data-step=error]")?.closest("main");
  if (main) return { step: main.dataset.step, text: main.textContent };
  const button = document.querySelector("main:not(.scene) button[type=submit]:enabled");
  if (!button || button === window.lastPressed) return null;
  all("[required][type=checkbox]:not(:checked), [required][type=radio]").forEach((control) => control.click());
  all("textarea[required]").forEach((control) => (control.value = "Grüße"));
  (window.lastPressed = button).click();
  return null;
}

/** Takes part at `url` until the answers have arrived or the page has failed. Returns that page's `step` and `text`. */
export async function takePart(page, url) {
  await page.goto(url);
  return until(() => page.evaluate(doStep), { seconds: 280 });
}
