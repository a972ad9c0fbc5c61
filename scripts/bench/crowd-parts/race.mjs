// Times one step (decay, choose, appraise) in each engine, and fails if the crowd misses a target.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";

import { Crowd } from "../../../target/npm/index.js";

const SIZES = [1_000, 10_000, 100_000];
const ACTIONS = [
  { changes: [0, 0, 0], certainty: 1 },
  { changes: [-0.05, -0.4, 0.5], certainty: 0.95 },
];
const [ROUNDS, STEPS_A_ROUND] = [25, 1_000_000];
const bareModule = new WebAssembly.Module(readFileSync("target/bench/bare.wasm"));

/** The same engine as a game would write it: any resources and actions, and an object for each agent. */
class PlainAgent {
  constructor(weights) {
    this.weights = weights;
    this.joy = this.hope = this.distress = this.fear = this.choice = 0;
  }

  step(actions) {
    const { weights } = this;
    let most = -Infinity;
    for (let action = 0; action < actions.length; action++) {
      const { changes } = actions[action];
      let value = 0;
      for (let at = 0; at < weights.length; at++) value += weights[at] * changes[at];
      if (value > most) {
        most = value;
        this.choice = action;
      }
    }
    this.joy *= 0.5;
    this.hope *= 0.5;
    this.distress *= 0.5;
    this.fear *= 0.5;
    const { changes, certainty } = actions[this.choice];
    for (let at = 0; at < weights.length; at++) {
      const alpha = weights[at] * changes[at];
      if (certainty === 1 && alpha > 0) this.joy += alpha;
      else if (certainty === 1) this.distress -= alpha;
      else if (alpha > 0) this.hope += alpha * certainty;
      else this.fear -= alpha * certainty;
    }
  }
}

/** Each takes a column of weights for each resource. */
const ENGINES = {
  crowd(agents, columns, actions = ACTIONS) {
    const crowd = new Crowd({ agents, actions });
    columns.forEach((weights, resource) => crowd.setWeights(resource, weights));
    return { step: () => crowd.step(), hope: () => crowd.intensities("hope") };
  },
  bare(agents, columns) {
    const { memory, column, step } = new WebAssembly.Instance(bareModule).exports;
    const view = (index) => new Float32Array(memory.buffer, column(index), agents);
    columns.forEach((weights, resource) => view(resource).set(weights));
    return { step: () => step(agents), hope: () => view(4) };
  },
  plain(agents, columns) {
    const all = Array.from({ length: agents }, (_, at) => new PlainAgent(columns.map((weights) => weights[at])));
    const step = () => {
      for (let at = 0; at < all.length; at++) all[at].step(ACTIONS);
    };
    return { step, hope: () => all.map((agent) => agent.hope) };
  },
  // A wait that costs next to nothing gives the same choices, but not the crowd's quickest loop.
  costlyWait: (agents, columns) => ENGINES.crowd(agents, columns, [{ changes: [-1e-12, 0, 0] }, ACTIONS[1]]),
};

let seed = 1;
const uniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const races = SIZES.map((agents) => {
  const columns = [0, 1, 2].map(() => Float32Array.from({ length: agents }, uniform));
  return { agents, runners: Object.values(ENGINES).map((make) => ({ ...make(agents, columns), ns: Infinity })) };
});

// Interleaved, and the best round counts, so that other work on the machine favours none.
for (let round = 0; round < ROUNDS; round++) {
  for (const { agents, runners } of races) {
    for (const runner of runners) {
      // A round is only ten steps of the largest crowd, so the one that fetches it back into the cache is left out.
      runner.step();
      const start = performance.now();
      for (let done = 0; done < STEPS_A_ROUND; done += agents) runner.step();
      runner.ns = Math.min(runner.ns, ((performance.now() - start) * 1e6) / STEPS_A_ROUND);
    }
  }
}

console.log(`Nanoseconds an agent a step, in Node ${process.versions.node} on ${cpus()[0].model}\n`);
console.log("| Agents | Crowd | Bare loop | Plain JavaScript | Crowd ÷ bare | JavaScript ÷ crowd | Crowd, if waiting costs |\n|---|---|---|---|---|---|---|");
const misses = [];
for (const { agents, runners } of races) {
  const [ours, ...others] = runners.map((runner) => runner.hope());
  assert.ok(others.every((hope) => ours.every((value, at) => Math.abs(value - hope[at]) < 1e-5)), "the engines disagree");
  const [crowd, bare, plain, costlyWait] = runners.map((runner) => runner.ns);
  const figures = [crowd, bare, plain, crowd / bare, plain / crowd, costlyWait].map((figure) => figure.toFixed(2));
  console.log(`| ${agents.toLocaleString("en")} | ${figures.join(" | ")} |`);
  if (crowd > 3 * bare) misses.push(`${agents} agents take over 3 times the bare loop`);
  if (plain < 5 * crowd) misses.push(`${agents} agents are under 5 times faster than JavaScript`);
}
const costs = races.map(({ runners }) => runners[0].ns);
const spread = Math.max(...costs) / Math.min(...costs);
console.log(`\nThe crowd's highest cost an agent is ${spread.toFixed(2)} times its lowest.`);
if (spread > 1.5) misses.push("the cost an agent varies by over 1.5 times");
for (const miss of misses) console.error(`missed: ${miss}`);
process.exitCode = misses.length ? 1 : 0;
