// Each kind of scene in Firefox. The native program replays what it recorded.
import assert from "node:assert/strict";
import test from "node:test";

import { firefox } from "./support/firefox.mjs";
import { FAST, assertSound } from "./support/participant.mjs";
import { collector } from "./support/servers.mjs";
import { takePart } from "./support/take-part.mjs";

for (const study of ["line", "dungeon", "stories"]) {
  test(`a ${study} log recorded in Firefox verifies natively`, async (t) => {
    const server = await collector(t);
    const { text } = await takePart(await firefox(t), `${server.url}index.html?study=${study}${FAST}`);
    assert.match(text, /arrived safely/);
    const [log] = server.logs();
    assert.equal(log.status, "complete");
    assertSound(t, log);
  });
}
