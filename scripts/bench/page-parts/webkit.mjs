// Each run has a browser of its own, and one of the speeds from 8 to 12.
import assert from "node:assert/strict";

import { collector } from "../../../tests/e2e/support/servers.mjs";
import { takePart } from "../../../tests/e2e/support/take-part.mjs";
import { inWebKit } from "../../../tests/e2e/support/webkit.mjs";

if (process.platform !== "linux") {
  console.log("Skipped: WebKitGTK runs only on Linux");
  process.exit();
}
const runs = Number(process.argv[2] ?? 40);
assert.ok(Number.isInteger(runs) && runs > 0, `the number of runs must be 1 or more, not ${process.argv[2]}`);

const closers = [];
const [failures, losses] = [[], []];
try {
  const { url } = await collector({ after: (close) => closers.unshift(close) });
  for (let run = 1; run <= runs; run++) {
    const speed = 12 - ((run - 1) % 5);
    const play = (page) => takePart(page, `${url}index.html?study=line&pilot=1&speed=${speed}`);
    const { step, text } = await inWebKit(play, (loss) => losses.push(loss));
    if (step === "error") failures.push(text);
    console.log(`Run ${run}, at speed ${speed}: ${step === "error" ? `FAILED: ${text}` : "arrived"}`);
  }
} finally {
  for (const close of closers) await close();
}
console.log(`${failures.length} of ${runs} runs ended on the failure page. ${losses.length} lost their browser, and were played again.`);
losses.forEach((loss) => console.log(`  ${loss}`));
process.exitCode = failures.length > 0 ? 1 : 0;
