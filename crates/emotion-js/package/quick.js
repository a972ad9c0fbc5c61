// Makes the calls of every frame cheap. Reading a JavaScript object from WebAssembly costs a call for each value, so
// here the values are written as numbers to a slate that both sides see. Whatever is in any doubt takes the ordinary
// call instead, which gives the same answer or says what is wrong. src/slate.rs has the other half.
import { numberName, slateAddress } from "./engine.js";

const LENGTH = 1024;
/** Names beyond so many take the ordinary call, so that a game which makes them up can't fill the memory. */
const MAX_NAMES = 4096;
const STIMULI = ["see", "open_chest", "hit", "attack", "defeat", "killed", "arm"];

/** @typedef {Record<string, any>} Plain */

let slate = new Float64Array(0);
let written = 0;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Map<unknown, number>} */
const names = new Map();

/** The slate, whose view goes blank whenever the memory grows. */
function current() {
  if (slate.length === 0) slate = new Float64Array(memory.buffer, slateAddress(), LENGTH);
  return slate;
}

/** Whatever is no number is written as NaN, which the engine refuses. @param {unknown} value */
function number(value) {
  slate[written++] = typeof value === "number" ? value : NaN;
}

/** @param {unknown} value */
function flag(value) {
  number(typeof value === "boolean" ? Number(value) : NaN);
}

/** @param {unknown} value */
function optional(value) {
  const isGiven = value !== undefined && value !== null;
  flag(isGiven);
  if (isGiven) number(value);
}

/** @param {unknown} value */
function name(value) {
  let known = names.get(value);
  if (known === undefined && typeof value === "string" && names.size < MAX_NAMES) {
    names.set(value, (known = numberName(value)));
    current();
  }
  number(known);
}

/** Writes a list's length, and gives it. @param {any} list @returns {number} */
function length(list) {
  const isList = (Array.isArray(list) || ArrayBuffer.isView(list)) && /** @type {any} */ (list).length < LENGTH;
  number(isList ? /** @type {any} */ (list).length : NaN);
  return isList ? /** @type {any} */ (list).length : 0;
}

/** @param {any} list */
function numbers(list) {
  for (let at = 0, count = length(list); at < count; at++) number(list[at]);
}

/** How many keys have a value. One that isn't expected makes it too many. @param {Plain} object */
function keys(object) {
  let count = 0;
  for (const key in object) if (object[key] !== undefined) count++;
  return count;
}

/** @param {unknown} value */
const given = (value) => (value === undefined ? 0 : 1);

/** @param {Plain} stimulus */
function writeStimulus(stimulus) {
  const { event } = stimulus;
  number(STIMULI.indexOf(event));
  number(stimulus.health);
  if (event === "see") {
    const { visible } = stimulus;
    for (let at = 0, count = length(visible); at < count; at++) {
      const { id, kind, distance, health, stronger } = visible[at];
      if (keys(visible[at]) !== 3 + given(health) + given(stronger)) return false;
      number(id);
      name(kind);
      number(distance);
      number(health === undefined ? 1 : health);
      flag(stronger === undefined ? false : stronger);
    }
    return keys(stimulus) === 3;
  }
  if (event === "arm") flag(stimulus.armed);
  else number(stimulus.id);
  if (event === "open_chest") flag(stimulus.good);
  else if (event !== "arm") name(stimulus.kind);
  if (event === "hit") number(stimulus.damage);
  return keys(stimulus) === (event === "arm" ? 3 : event === "hit" ? 5 : 4);
}

/** @param {Plain} event */
function writeEvent(event) {
  const { effects = [], witnesses = [], by, to, settles, praise } = event;
  for (let at = 0, count = length(effects); at < count; at++) {
    const { who, resource, change, certainty } = effects[at];
    if (keys(effects[at]) !== 3 + given(certainty)) return false;
    number(who);
    name(resource);
    number(change);
    number(certainty ?? 1);
  }
  numbers(witnesses);
  optional(by);
  optional(to);
  optional(settles);
  optional(praise);
  const expected = given(event.effects) + given(event.witnesses) + given(by) + given(to) + given(settles) + given(praise);
  // An array or a Map has no keys either.
  return expected > 0 && keys(event) === expected;
}

/** @param {any} changes @param {any} certainty */
function writeChanges(changes, certainty = 1) {
  numbers(changes);
  if (typeof certainty === "number") numbers([certainty]);
  else numbers(certainty);
  return typeof certainty === "number" || certainty.length === changes.length;
}

/** @param {any} actions */
function writeActions(actions) {
  for (let at = 0, count = length(actions); at < count; at++) numbers(actions[at]);
  return true;
}

/**
 * Whether `write` got all of its values onto the slate.
 * @param {(first: any, second: any) => boolean} write @param {unknown} first @param {unknown} [second]
 */
function wrote(write, first, second) {
  current();
  written = 0;
  try {
    return write(first, second) && written <= LENGTH;
  } catch {
    return false;
  }
}

/**
 * Replaces members of a class. `make` is given the ordinary ones, to fall back on.
 * @param {{ prototype: any }} kind @param {(ordinary: Plain) => Plain & ThisType<any>} make
 */
function replace(kind, make) {
  const members = Object.entries(Object.getOwnPropertyDescriptors(kind.prototype));
  const quick = make(Object.fromEntries(members.map(([key, { value }]) => [key, value])));
  for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(quick))) {
    Object.defineProperty(kind.prototype, key, { ...member, enumerable: false });
  }
}

/**
 * Gives the classes their quick calls.
 * @param {Record<"Agent" | "Hold" | "Mind" | "Society", { prototype: any }>} classes
 * @param {WebAssembly.Memory} engineMemory @param {readonly string[]} faces
 */
export function quicken({ Agent, Hold, Mind, Society }, engineMemory, faces) {
  memory = engineMemory;

  const feeling = () => {
    const answer = current();
    return answer[0] === 0 ? null : { source: answer[1], mood: answer[2], magnitude: answer[3], face: faces[answer[4]] };
  };

  /** @param {Plain | null} felt */
  const writeFeeling = (felt) => {
    flag(felt !== null);
    if (felt === null) return true;
    number(felt.source);
    number(felt.mood);
    number(felt.magnitude);
    number(faces.indexOf(felt.face));
    return keys(felt) === 4;
  };

  replace(Agent, (ordinary) => ({
    /** @param {any} changes @param {any} certainty */
    appraise(changes, certainty) {
      if (!(wrote(writeChanges, changes, certainty) && this.__appraise())) return ordinary.appraise.call(this, changes, certainty);
      const [answer, appraisals] = [current(), new Array(changes.length)];
      for (let at = 0; at < appraisals.length; at++) appraisals[at] = { desirability: answer[2 * at], certainty: answer[2 * at + 1] };
      return appraisals;
    },
    /** @param {unknown} keep */
    decay(keep = 0.5) {
      if (!(typeof keep === "number" && this.__decay(keep))) ordinary.decay.call(this, keep);
    },
    /** @param {unknown} changes */
    value(changes) {
      return wrote(writeActions, [changes]) && this.__choose() ? current()[1] : ordinary.value.call(this, changes);
    },
    /** @param {unknown} actions */
    choose(actions) {
      return wrote(writeActions, actions) && this.__choose() ? current()[0] : ordinary.choose.call(this, actions);
    },
    get face() {
      return faces[this.__feel()];
    },
    get emotions() {
      this.__feel();
      const answer = current();
      return { joy: answer[0], hope: answer[1], distress: answer[2], fear: answer[3] };
    },
  }));

  replace(Mind, (ordinary) => ({
    /** @param {unknown} stimulus */
    perceive(stimulus) {
      return wrote(writeStimulus, stimulus) && this.__perceive() ? feeling() : ordinary.perceive.call(this, stimulus);
    },
  }));

  replace(Hold, (ordinary) => ({
    /** @param {unknown} passive */
    tick(passive) {
      return wrote(writeFeeling, passive) && this.__tick() ? feeling() : ordinary.tick.call(this, passive);
    },
  }));

  replace(Society, (ordinary) => ({
    /** @param {unknown} event */
    tell(event) {
      return (wrote(writeEvent, event) && this.__tell()) || ordinary.tell.call(this, event);
    },
    /** @param {unknown} seconds */
    advance(seconds) {
      if (!(typeof seconds === "number" && this.__advance(seconds))) ordinary.advance.call(this, seconds);
    },
    /** @param {unknown} who */
    face(who) {
      return (typeof who === "number" && who >>> 0 === who && faces[this.__face(who)]) || ordinary.face.call(this, who);
    },
  }));
}
