// Times an event of the social model in worlds of several sizes, through the npm package and in plain JavaScript.
import assert from "node:assert/strict";
import { cpus } from "node:os";

import { Society } from "../../../target/npm/index.js";
import { PlainSociety } from "./plain-society.mjs";
import { conclude, race } from "./timing.mjs";

const SIZES = [100, 1_000, 10_000, 100_000];
const [EVENTS, SECONDS_BETWEEN] = [50_000, 0.01];

let seed = 1;
const uniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** Everyone has a liking for the five before them, who are thus the witnesses of what befalls them. */
function world(society, size) {
  seed = size;
  for (let who = 0; who < size; who++) society.add(`p${who}`, { gold: 0.1 + 0.9 * uniform(), health: 0.1 + 0.9 * uniform() });
  for (let who = 0; who < size; who++) {
    for (let step = 1; step <= 5; step++) society.setLiking((who + step) % size, who, uniform() - 0.5);
  }
  return society;
}

/** Acts of one of those five, each with one outcome, for anyone among the first `reach` characters. */
function events(size, reach) {
  return Array.from({ length: EVENTS }, () => {
    const who = Math.floor(uniform() * reach);
    const witnesses = [1, 2, 3, 4, 5].map((step) => (who + step) % size);
    const effect = { who, resource: uniform() < 0.5 ? "gold" : "health", change: uniform() - 0.5 };
    return { by: witnesses[Math.floor(uniform() * 5)], effects: [effect], witnesses };
  });
}

const teller = (society, told) => (calls) => {
  for (let at = 0; at < calls; at++) {
    society.advance(SECONDS_BETWEEN);
    society.tell(told[at]);
  }
};

const races = SIZES.map((size) => {
  const [ours, plain] = [new Society({ strong_liking: 1 }), new PlainSociety()].map((society) => world(society, size));
  const [local, anywhere] = [events(size, 100), events(size, size)];
  return { size, ours, plain, runners: [teller(ours, local), teller(plain, local), teller(ours, anywhere), teller(plain, anywhere)] };
});
const times = race(races.flatMap(({ runners }) => runners), EVENTS, 7);

console.log(`Nanoseconds an event with six who see it, in Node ${process.versions.node} on ${cpus()[0].model}\n`);
console.log("| Characters | Among 100 of them | Plain JavaScript | Times faster | Anywhere in the world | Plain JavaScript | Times faster |");
console.log("|---|---|---|---|---|---|---|");
const [misses, costs] = [[], []];
races.forEach(({ size, ours, plain }, at) => {
  for (let who = 0; who < 50; who++) {
    const differences = [ours.liking(who, who + 1) - plain.liking(who, who + 1), ours.mood(who).pleasure - plain.mood(who).pleasure];
    assert.ok(differences.every((difference) => Math.abs(difference) < 1e-9), "the engines disagree");
  }
  const [local, plainLocal, anywhere, plainAnywhere] = times.slice(4 * at);
  const figures = [[local, plainLocal], [anywhere, plainAnywhere]].flatMap(([a, b]) => [a.toFixed(0), b.toFixed(0), (b / a).toFixed(1)]);
  console.log(`| ${size.toLocaleString("en")} | ${figures.join(" | ")} |`);
  costs.push(local);
  if (local > 1000) misses.push(`${size} characters are told under a million events a second`);
  if (plainLocal < 5 * local) misses.push(`${size} characters are under 5 times faster than JavaScript`);
});
const spread = Math.max(...costs) / Math.min(...costs);
console.log(`\nAmong 100 characters, the highest cost is ${spread.toFixed(2)} times the lowest.`);
conclude(spread > 1.5 ? [...misses, "the cost of an event varies by over 1.5 times"] : misses);
