// The npm package as a game developer gets it: packed, and installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

import { visitor } from "./support/browser.mjs";
import { affectarium, root, staticHost } from "./support/servers.mjs";

const game = mkdtempSync(join(tmpdir(), "affectarium-game-"));
after(() => rmSync(game, { recursive: true, force: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: game, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
const put = (name, text) => (writeFileSync(join(game, name), text), join(game, name));

run(join(root, "scripts/package/npm"), game);
put("package.json", '{ "private": true, "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", ...readdirSync(game).filter((name) => name.endsWith(".tgz")));
const engine = await import(pathToFileURL(put("engine.js", 'export * from "affectarium-emotion";')));
const { Agent, Crowd, EXPRESSIONS, FACES, Hold, Mind, Network, Society, blendShapes, mindFile, portrait, posture, trace } = engine;

const readme = readFileSync(join(game, "node_modules/affectarium-emotion/README.md"), "utf8");
const blocks = (language) => [...readme.matchAll(new RegExp(`\`\`\`${language}\n([^\`]*)`, "g"))].map((match) => match[1]);
const traces = join(root, "tests/fixtures/traces");
const script = (name) => JSON.parse(readFileSync(join(traces, name), "utf8"));
const CHEST = { event: "see", health: 1, visible: [{ id: 1, kind: "chest", distance: 3, stronger: undefined }] };

const THEFT = { by: 1, effects: [{ who: 0, resource: "gold", change: -0.5 }], witnesses: [2] };

/** Bob has robbed Ann, whom Cy likes. */
function wronged() {
  const town = new Society();
  for (const name of ["Ann", "Bob", "Cy"]) town.add(name, { gold: 0.9 });
  town.setLiking(2, 0, 0.6);
  town.tell(THEFT);
  return town;
}

test("the README's examples print what their comments say", () => {
  assert.equal(blocks("js").length, 5);
  for (const example of blocks("js")) {
    const promised = [...example.matchAll(/^console\.log.*\/\/ (.*)$/gm)].map((match) => `${match[1]}\n`).join("");
    assert.equal(run(process.execPath, put("example.js", example)), promised);
  }
});

test("the README's page works without a bundler, from a host that doesn't know .wasm", async (t) => {
  put("index.html", `<!doctype html><title>Game</title><body>${blocks("html")[0]}`);
  const page = await visitor(t);
  await page.goto(await staticHost(t, {}, game));
  await page.waitForSelector("body > svg path");
  const traced = await page.evaluate(
    async (story) => (await import("./node_modules/affectarium-emotion/index.js")).trace(story),
    script("hero-story.json"),
  );
  assert.deepEqual(traced, trace(script("hero-story.json")));
});

test("trace gives what the program prints", () => {
  const scripts = readdirSync(traces).filter((name) => !name.includes(".expected")).map(script);
  for (const each of [...scripts, { ...script("hero-long.json"), model: "attentive" }]) {
    assert.deepEqual(trace(each), JSON.parse(affectarium("trace", put("script.json", JSON.stringify(each)))));
  }
});

test("the SIMD crowd chooses and feels as single agents do", () => {
  const weights = Array.from({ length: 37 }, (_, at) => [3, 5, 11].map((step) => Math.fround(((at * step) % 17) / 17)));
  const actions = [{ changes: [0, 0.01, 0] }, { changes: [-0.05, -0.4, 0.5], certainty: 0.95 }, { changes: [0.3, -0.21, 0] }];
  const crowd = new Crowd({ agents: weights.length, actions: actions.slice(0, 1) });
  crowd.setActions(actions);
  [0, 1, 2].forEach((resource) => crowd.setWeights(resource, Float32Array.from(weights, (each) => each[resource])));
  crowd.setStakes(2, weights.map(() => 0.5));
  crowd.step();
  crowd.appraise(actions, Uint32Array.from(weights, (_, at) => at % 3), 0.9);
  const out = new Float32Array(weights.length);
  weights.forEach(([health, reputation, rank], at) => {
    const agent = new Agent([health, reputation, rank / 2]);
    const choice = agent.choose(actions.map((action) => action.changes));
    agent.appraise(actions[choice].changes, actions[choice].certainty);
    agent.decay(0.9);
    agent.appraise(actions[at % 3].changes, actions[at % 3].certainty);
    assert.deepEqual([crowd.choices()[at], EXPRESSIONS[crowd.faces()[at]]], [choice, agent.face]);
    for (const [emotion, alone] of Object.entries(agent.emotions)) {
      assert.equal(crowd.intensities(emotion, out), out);
      assert.ok(Math.abs(out[at] - alone) < 1e-6);
    }
  });
  assert.equal(new Set(crowd.choices()).size, 3);
});

test("networks, minds and agents survive being saved", () => {
  const network = Network.fromBif(readFileSync(join(root, "tests/fixtures/bif/pyagrum.bif"), "utf8"));
  assert.deepEqual(network.posterior("sword"), { yes: 0.25, no: 0.75 });
  network.learn({ sword: "yes" });
  assert.ok(network.posterior("sword").yes > 0.6);
  assert.deepEqual(Network.fromBif(network.toBif()).nodes, new Network(network.nodes).nodes);

  const stored = (thing) => JSON.parse(JSON.stringify(thing.save()));
  for (const model of ["anticipatory", "attentive", "reactive"]) {
    let mind = new Mind(mindFile(model));
    const { events } = script("hero-story.json");
    assert.deepEqual(events.map((event) => (mind = Mind.restore(stored(mind))).perceive(event)), trace({ model, events }));
  }
  const agent = new Agent([0.5, 0.5]);
  agent.setWeights([1, 0.5]);
  agent.appraise([1, -1], [1, 0.5]);
  assert.deepEqual(Agent.restore(stored(agent)).emotions, { joy: 1, hope: 0, distress: 0, fear: 0.25 });
});

test("a society learns, is drawn, and survives being saved", () => {
  const town = wronged();
  assert.deepEqual([0, 1, 2].map((who) => town.face(who)), ["anger", "shame", "distress"]);
  assert.notEqual(portrait(town.affect(0)), portrait("neutral"));
  assert.ok(town.mood(0).pleasure < 0 && town.mood(0).dominance > -1);
  const text = JSON.stringify(town.save());
  for (const later of [Society.restore(text), Society.restore(JSON.parse(text)), town]) {
    later.setWeights(0, { health: 1 });
    later.tell(THEFT);
    later.advance(100);
    later.tell({ by: 1, to: 0 });
    assert.equal(later.feelings(0)[0].why, "Ann fears the next move of Bob, and is 77% sure that it will harm.");
    assert.ok(new Network(later.theory(0, 1)).posterior("conduct", { target: "me" }).harms > 0.75);
  }
});

test("the quick calls answer and refuse exactly as the ordinary ones do", async () => {
  // The same module once more, without what index.js adds to it.
  const folder = join(game, "node_modules/affectarium-emotion");
  const ordinary = await import(`${pathToFileURL(join(folder, "engine.js"))}?ordinary`);
  ordinary.initSync({ module: readFileSync(join(folder, "engine_bg.wasm")) });
  const oddities = [undefined, null, true, "1", "rat", -1, -0, 0.5, 1, 2, 2 ** 32, NaN, Infinity, 1e300, 1n, [], [1], {}, new Map(), () => 1];
  /** A value, and every one that differs from it in one place. */
  function* variants(value) {
    yield* [value, ...oddities];
    if (typeof value !== "object") return;
    if (Array.isArray(value)) yield* [[...value, value[0]], new Array(2000).fill(value[0])];
    else yield { ...value, extra: 1 };
    for (const key of Object.keys(value)) {
      for (const inner of variants(value[key])) yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: inner });
    }
  }
  const agent = ({ Agent }) => new Agent([0.5, 1]);
  const mind = ({ Mind }) => new Mind("attentive");
  const society = ({ Society }) => Society.restore(wronged().save());
  const stimuli = [...new Map(script("hero-story.json").events.map((each) => [each.event, each])).values()];
  const calls = [
    [agent, "appraise", [[0.5, -1], 0.9]],
    [agent, "appraise", [Float32Array.of(0.5, -1), [1, 0.5]]],
    [agent, "choose", [[[0, 1], [1, 0.5], [0, -1]]]],
    [agent, "value", [[1, 2]]],
    [agent, "decay", [0.25]],
    [mind, "perceive", [{ event: "see", health: 1, visible: [{ id: 1, kind: "rat", distance: 3, health: 0.5, stronger: true }] }]],
    [mind, "perceive", [{ event: "arm", health: 1, armed: true }]],
    ...stimuli.map((stimulus) => [mind, "perceive", [stimulus]]),
    [({ Hold }) => new Hold("reactive", 1), "tick", [{ source: 1, mood: -0.5, magnitude: 1, face: "fear" }]],
    [society, "tell", [{ ...THEFT, to: 0, settles: 1, praise: 0.5, effects: [{ ...THEFT.effects[0], certainty: 0.5 }] }]],
    [society, "advance", [2]],
    [society, "face", [0]],
  ];
  const outcome = (thing, method, given) => {
    try {
      return { answer: thing[method](...given), after: thing.save?.() };
    } catch (error) {
      return { error: error.message, after: thing.save?.() };
    } finally {
      thing.free();
    }
  };
  for (const [make, method, sound] of calls) {
    assert.equal(outcome(make(engine), method, sound).error, undefined);
    for (const given of [...variants(sound)].filter(Array.isArray)) {
      const [quick, plain] = [engine, ordinary].map((module) => outcome(make(module), method, given));
      assert.deepEqual(quick, plain, `${method}(${inspect(given, { depth: 4, maxArrayLength: 4 })})`);
    }
  }
});

test("a held feeling gives way, and each kind of emotion can be drawn", () => {
  const [hold, feeling] = [new Hold("reactive", 1), new Mind("attentive").perceive(CHEST)];
  hold.start(feeling);
  hold.start(null);
  assert.deepEqual([hold.tick(null), hold.tick(null), hold.tick(null)], [feeling, feeling, null]);
  assert.equal(portrait({ fear: 1 }), portrait("fear"));
  assert.equal(portrait({ ...feeling, mood: -1, magnitude: 1 }), portrait("fear"));
  assert.equal(portrait(null), portrait("neutral"));
  assert.match(portrait("joy", { outfit_colour: "#123456" }), /#123456/);
});

test("each of the twelve faces has a drawing and blend shapes of its own, however it is asked for", () => {
  assert.equal(new Set(FACES.map((face) => portrait(face))).size, 12);
  assert.equal(new Set(FACES.map((face) => JSON.stringify(blendShapes(face)))).size, 12);
  for (const face of FACES) {
    assert.equal(portrait({ emotions: { [face]: 0.5 }, toward: "ann", why: "Because." }), portrait({ [face]: 0.5 }));
    const weights = [undefined, 0, 0.4, 9].flatMap((seconds) => Object.values(blendShapes(face, seconds)));
    assert.ok(weights.length === 4 * 52 && weights.every((weight) => weight >= 0 && weight <= 1), face);
  }
  assert.equal(portrait({ emotions: { remorse: 1 } }), portrait("shame"));
  assert.deepEqual(new Set(Object.values(blendShapes({}))), new Set([0]));
});

test("blend shapes take the character's own sides, and move with time", () => {
  const used = (emotion) => Object.fromEntries(Object.entries(blendShapes(emotion)).filter(([, weight]) => weight > 0));
  assert.deepEqual(used({ action_units: { AU1: 0.5, AU9: 1 } }), { browInnerUp: 0.5, noseSneerLeft: 1, noseSneerRight: 1 });
  // Contempt is drawn smirking on the viewer's right, and looking to the viewer's left.
  const { mouthDimpleLeft, mouthDimpleRight, eyeLookInLeft, eyeLookOutLeft, eyeLookOutRight } = blendShapes("contempt");
  assert.deepEqual([mouthDimpleLeft, mouthDimpleRight, eyeLookInLeft, eyeLookOutLeft, eyeLookOutRight], [1, 0, 0.8, 0, 0.8]);
  const [sighing, calm] = [1, 10].map((seconds) => blendShapes("relief", seconds));
  assert.ok(sighing.eyeBlinkLeft === 1 && sighing.jawOpen > 0.05 && calm.eyeBlinkLeft < 0.4 && calm.jawOpen < 1e-9);
  assert.ok(posture("pride").nod < 0 && posture("shame").nod > 0);
});

test("bad input throws its cause, and everything goes on working", () => {
  const [mind, agent, crowd] = [new Mind("attentive"), new Agent([1]), new Crowd({ agents: 2, actions: [{ changes: [1] }] })];
  const [town, loop] = [wronged(), {}];
  loop.visible = loop;
  const refusals = [
    [() => mind.perceive({ ...CHEST, health: NaN }), /^stimulus\.health: NaN/],
    [() => mind.perceive({ ...CHEST, helth: 1 }), /^stimulus: unknown field `helth`/],
    [() => mind.perceive({ event: "defeat", id: 1, kind: "dragon", health: 1 }), /no enemy kind "dragon"/],
    [() => mind.perceive(loop), /contains itself/],
    [() => mind.perceive({ get event() { throw new Error("a faulty getter"); } }), /^stimulus\.event: reading it threw/],
    [() => mind.perceive(), /^stimulus: /],
    [() => new Mind({ version: 1, model: "attentive", personality: { bias: 2 } }), /^mind\.personality\.bias: 2 is not between/],
    [() => Mind.restore({ version: 2, mind: mindFile("reactive") }), /version 1, not 2/],
    [() => new Agent([0.5, "1"]), /^weights\[1\]: invalid type/],
    [() => new Agent(new Array(2 ** 31)), /more than 2000000 values/],
    [() => agent.appraise([1, 2]), /1 resources, but 2 changes/],
    [() => agent.decay(() => 0.5), /^keep: this is not plain data/],
    [() => town.tell({ ...THEFT, by: 7 }), /no character 7/],
    [() => town.tell({ effects: [{ who: 0, resource: "glod", change: 1 }] }), /^event\.effects\[0\]\.resource: nobody has a weight for "glod"/],
    [() => new Society({ half_life_seconds: 0 }), /half_life_seconds must be a number from 0.01/],
    [() => crowd.setWeights(0, new Float32Array(3)), /2 agents, but this holds 3/],
    [() => crowd.setActions([]), /no actions/],
    [() => crowd.faces([]), /expected a Uint8Array/],
    [() => new Crowd({ agents: 1e9, actions: [{ changes: [1] }] }), /at most 16777216 weights/],
    [() => Network.fromBif("variable"), /^line 1: /],
    [() => new Network(mind.nodes).posterior("sword", new Map()), /not a Map/],
    [() => portrait("glee"), /unknown variant `glee`/],
    [() => portrait({ emotions: { glee: 1 } }), /^emotion: unknown emotion "glee"/],
    [() => blendShapes({ emotions: { anger: 70 } }), /^emotion\.emotions\.anger: 70 is not between/],
    [() => blendShapes({ valence: 0.5, arrousal: 1 }), /unknown field `arrousal`/],
    [() => blendShapes({ action_units: { AU99: 1 } }), /^emotion: unknown action unit "AU99"/],
    [() => posture("joy", NaN), /^seconds: NaN/],
    [() => trace({ events: [] }), /needs a "model"/],
  ];
  // Often enough that a stack which leaked at each exception would run out.
  for (let round = 0; round < 1000; round++) {
    for (const [call, message] of refusals) assert.throws(call, { name: "Error", message });
  }
  assert.deepEqual(mind.perceive(CHEST), new Mind("attentive").perceive(CHEST));
  assert.equal(agent.value([2]), 2);
  crowd.step();
  assert.deepEqual([...crowd.faces()], [0, 0]);
});

test("the types name every member, and fit what the engine really returns", () => {
  const mind = new Mind("attentive");
  script("hero-story.json").events.slice(0, 8).forEach((event) => mind.perceive(event));
  const everyKey = (keys) => JSON.stringify(Object.fromEntries(keys.map((key) => [key, 0])));
  const members = (kind) => Object.getOwnPropertyNames(kind.prototype).filter((key) => !/^(constructor|__)/.test(key));
  const { people } = JSON.parse(readFileSync(join(root, "static/casts/drawn.json"), "utf8"));
  const values = {
    "e.MindFile[]": ["anticipatory", "attentive", "reactive"].map((model) => mindFile(model)),
    "e.Explanation": mind.explain(),
    "e.Beliefs": mind.beliefs(),
    "e.Stimulus[]": script("hero-edges.json").events,
    "(e.Feeling | null)[]": trace(script("hero-story.json")),
    "e.Beat[]": trace(script("line-six.json")),
    "e.Look[]": people.map((person) => person.look),
    "typeof e.EXPRESSIONS": EXPRESSIONS,
    "typeof e.FACES": FACES,
    "Record<e.BlendShape, number>": blendShapes("joy"),
    "e.Posture": posture("pride"),
    "e.SocialFeeling[]": wronged().feelings(0),
    "e.Affect": wronged().affect(0),
    "Required<e.SocialSettings>": wronged().save().settings,
  };
  const lines = [
    'import * as e from "affectarium-emotion";',
    `(${everyKey(Object.keys(engine))}) satisfies Record<keyof typeof e, 0>;`,
    ...[Agent, Crowd, Hold, Mind, Network, Society].map((kind) => `(${everyKey(members(kind))}) satisfies Record<keyof e.${kind.name}, 0>;`),
    ...Object.entries(values).map(([type, value]) => `(${JSON.stringify(value)}) satisfies ${type};`),
    "// @ts-expect-error: a hit needs its damage",
    'new e.Mind("reactive").perceive({ event: "hit", id: 1, kind: "rat", health: 1 });',
  ];
  const files = [put("types.ts", lines.join("\n")), ...blocks("js").map((example, at) => put(`example-${at}.ts`, example))];
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  const { stdout, status } = spawnSync(join(root, "node_modules/.bin/tsc"), [...options, ...files], { cwd: game, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
