// Both studies in Firefox. The native program replays what it recorded.
import assert from "node:assert/strict";
import test from "node:test";

import { firefox } from "./support/firefox.mjs";
import { FAST, assertSound } from "./support/participant.mjs";
import { collector } from "./support/servers.mjs";

async function takePart() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (let last; !document.querySelector("[data-step=done] .notice.good, [data-step=error]"); ) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    const button = document.querySelector("button[type=submit]");
    if (!button || button === last) continue;
    all("[required][type=checkbox], [required][type=radio]").forEach((control) => control.click());
    all("textarea[required]").forEach((control) => (control.value = "Grüße"));
    (last = button).click();
  }
  return document.querySelector("main").innerText;
}

for (const study of ["line", "dungeon"]) {
  test(`a ${study} log recorded in Firefox verifies natively`, async (t) => {
    const server = await collector(t);
    const inPage = await firefox(t, `${server.url}index.html?study=${study}${FAST}`);
    assert.match(await inPage(takePart), /arrived safely/);
    const [log] = server.logs();
    assert.equal(log.status, "complete");
    assertSound(t, log);
  });
}
