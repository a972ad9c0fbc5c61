// Times the calls that a game makes most, through the npm package and as the same sums in plain JavaScript.
import assert from "node:assert/strict";
import { cpus } from "node:os";

import { Agent, Mind, Society } from "../../../target/npm/index.js";
import { PlainSociety } from "./plain-society.mjs";
import { conclude, race } from "./timing.mjs";

const [CALLS, LIMIT] = [200_000, 20];

class PlainAgent {
  emotions = { joy: 0, hope: 0, distress: 0, fear: 0 };

  constructor(weights) {
    this.weights = weights;
  }

  appraise(changes, certainty) {
    const { emotions, weights } = this;
    for (let at = 0; at < weights.length; at++) {
      const alpha = weights[at] * changes[at];
      if (certainty === 1 && alpha > 0) emotions.joy += alpha;
      else if (certainty === 1) emotions.distress -= alpha;
      else if (alpha > 0) emotions.hope += alpha * certainty;
      else emotions.fear -= alpha * certainty;
    }
  }

  decay() {
    const { emotions } = this;
    emotions.joy *= 0.5;
    emotions.hope *= 0.5;
    emotions.distress *= 0.5;
    emotions.fear *= 0.5;
  }
}

/** What the anticipatory mind does on seeing, with the beliefs of `mind` and no fight under way. */
class PlainMind {
  constructor(mind, stimulus) {
    mind.perceive(stimulus);
    this.kinds = Object.fromEntries(mind.explain().terms.map((term) => [term.kind, term]));
    this.known = Object.values(this.kinds);
  }

  perceive({ health, visible }) {
    let focus = null;
    for (const kind of this.known) kind.toCome = kind.damage?.expected ?? 0;
    const nearestFirst = [];
    for (const seen of visible) {
      let at = nearestFirst.length;
      for (; at > 0 && nearestFirst[at - 1].distance > seen.distance; at--) nearestFirst[at] = nearestFirst[at - 1];
      nearestFirst[at] = seen;
    }
    for (const seen of nearestFirst) {
      const kind = this.kinds[seen.kind];
      if (!focus || kind.confidence >= this.kinds[focus.kind].confidence + 0.1) focus = seen;
      if (kind.damage && seen.health < 1) kind.toCome = 0;
    }
    let [signed, total] = [0, 0];
    for (const { confidence, damage, positive, toCome } of this.known) {
      signed += (damage ? health > toCome : positive) ? confidence : -confidence;
      total += confidence;
    }
    return focus && { source: focus.id, mood: signed / total, magnitude: 2 * this.kinds[focus.kind].confidence };
  }
}

const WEIGHTS = [0.26, 0.17, 0.44];
const CHANGES = [[-0.05, -0.4, 0.5], [0.1, 0.2, -0.3]];
const SEEN = [4, 2].map((distance) => ({
  event: "see",
  health: 0.8,
  visible: [{ id: 1, kind: "chest", distance: 3, health: 1 }, { id: 2, kind: "rat", distance, health: 1 }],
}));
const DEEDS = [0.3, -0.4].map((change) => ({ by: 1, effects: [{ who: 0, resource: "gold", change }], witnesses: [2] }));

function town(society) {
  for (const name of ["Ann", "Bob", "Cy"]) society.add(name, { gold: 0.8 });
  society.setLiking(2, 0, 0.5);
  return society;
}

// Each loop is written out for each engine, so that the compiler sees one kind of object in it, as in a game.
const [agent, plainAgent] = [new Agent(WEIGHTS), new PlainAgent(WEIGHTS)];
const [mind, plainMind] = [new Mind("anticipatory"), new PlainMind(new Mind("anticipatory"), SEEN[0])];
const [society, plainSociety] = [town(new Society()), town(new PlainSociety())];
const felt = [0, 0];
const RACES = {
  "`Agent`: appraise and decay": [
    (calls) => {
      for (let at = 0; at < calls; at++) (agent.appraise(CHANGES[at & 1], 0.95), agent.decay());
    },
    (calls) => {
      for (let at = 0; at < calls; at++) (plainAgent.appraise(CHANGES[at & 1], 0.95), plainAgent.decay());
    },
  ],
  "`Mind`: see a chest and an enemy": [
    (calls) => {
      for (let at = 0; at < calls; at++) felt[0] += mind.perceive(SEEN[at & 1]).mood;
    },
    (calls) => {
      for (let at = 0; at < calls; at++) felt[1] += plainMind.perceive(SEEN[at & 1]).mood;
    },
  ],
  "`Society`: tell three of an act, and advance": [
    (calls) => {
      for (let at = 0; at < calls; at++) (society.tell(DEEDS[at & 1]), society.advance(1));
    },
    (calls) => {
      for (let at = 0; at < calls; at++) (plainSociety.tell(DEEDS[at & 1]), plainSociety.advance(1));
    },
  ],
};

console.log(`Nanoseconds a call, in Node ${process.versions.node} on ${cpus()[0].model}\n`);
console.log("| Call | The package | Plain JavaScript | Times as long |\n|---|---|---|---|");
const misses = [];
for (const [name, runners] of Object.entries(RACES)) {
  const [ours, plain] = race(runners, CALLS);
  console.log(`| ${name} | ${ours.toFixed(0)} | ${plain.toFixed(1)} | ${(ours / plain).toFixed(1)} |`);
  if (ours > LIMIT * plain) misses.push(`${name} takes over ${LIMIT} times as long as plain JavaScript`);
}
const differences = [agent.emotions.hope - plainAgent.emotions.hope, felt[0] - felt[1], society.liking(0, 1) - plainSociety.liking(0, 1)];
assert.ok(differences.every((difference) => Math.abs(difference) < 1e-6), `the engines disagree: ${differences}`);
conclude(misses);
