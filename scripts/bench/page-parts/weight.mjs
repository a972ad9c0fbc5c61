import { AIM_BYTES, LIMIT_BYTES, weigh } from "../../../tests/e2e/support/weight.mjs";
import { session } from "./session.mjs";

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;

await session(async (t, browser) => {
  for (const study of ["line", "dungeon"]) {
    const { files, total } = await weigh(t, await browser.newPage(), study);
    files.sort((a, b) => b.bytes - a.bytes).forEach(({ path, bytes }) => console.log(`${kilobytes(bytes)}  ${path}`));
    const shares = `${(total / LIMIT_BYTES).toFixed(2)} of the limit, and ${(total / AIM_BYTES).toFixed(2)} of the aim`;
    console.log(`${kilobytes(total)}  gzipped for the ${study} study: ${shares}\n`);
    if (total > LIMIT_BYTES) process.exitCode = 1;
  }
});
