// Takes an experimenter's script through a scene, in browsers and in the program alike. Requests and replies are the
// JSON of crates/study/src/model/script.rs.

/* exported harness */

/**
 * @param {(source: string) => Promise<any>} load Gives a module.
 * @param {(error: any) => number | undefined} lineOf Finds the script's line that threw.
 * @returns {(request: string) => Promise<string>}
 */
function harness(load, lineOf) {
  const MAX_ANSWER = 4000;
  const YEAR_2000 = 946684800000;
  let [source, seconds] = ["", 0];
  /** @type {any} */
  let model;

  class Misuse {
    /** @param {string} message @param {RegExp} place */
    constructor(message, place) {
      this.message = message;
      this.line = source.split("\n").findIndex((line) => place.test(line.replace(/^\s*(\/?\*|\/\/).*/, ""))) + 1;
    }
  }

  /** Mulberry32. @type {(state: number) => () => number} */
  const seeded = (state) => () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };

  /** Leaves the script nothing that differs from one run to the next. */
  function replaceClocks() {
    const now = () => Math.round(seconds * 1000);
    const timer = () => {
      throw new Error("a script has no timers: go by the seconds that feel is given");
    };
    Date.now = () => YEAR_2000 + now();
    const globals = {
      Date: new Proxy(Date, {
        construct: (real, given, target) => Reflect.construct(real, given.length ? given : [real.now()], target),
        apply: (real) => String(new real(real.now())),
      }),
      performance: { now },
      console: new Proxy({}, { get: () => () => {} }),
      crypto: undefined,
      setTimeout: timer,
      setInterval: timer,
    };
    for (const [name, value] of Object.entries(globals)) Object.defineProperty(globalThis, name, { value, writable: true });
  }

  /** @type {(value: any, what: string, place: RegExp) => any} */
  const atOnce = (value, what, place) => {
    if (!(value instanceof Promise)) return value;
    value.catch(() => {});
    throw new Misuse(`${what} returned a promise: it can't be async`, place);
  };

  /** @param {{ source: string, characters: object[], settings: object, seed: number }} given */
  async function start({ characters, settings, seed, ...given }) {
    const [IMPORT, EXPORT] = [/^\s*import(\s+\w|\s*[{*"'])/, /\bexport\b/];
    const random = (Math.random = seeded(seed));
    source = given.source;
    replaceClocks();
    const module = await load(source).catch((error) => {
      const imports = new Misuse("a script can't import: put all of it in one file", IMPORT);
      throw imports.line ? imports : error;
    });
    if (typeof module.default !== "function") throw new Misuse('the script needs an "export default function"', EXPORT);
    model = atOnce(module.default({ characters, settings, random }), "the default export", EXPORT);
    if (typeof model?.feel !== "function") throw new Misuse("the default export must return an object with a function feel", EXPORT);
  }

  /** @type {(key: string, value: unknown) => unknown} */
  const plain = (_, value) => {
    if (typeof value === "string") return value.slice(0, 400).replace(/\p{Cs}/gu, "");
    if (typeof value === "number" && !Number.isFinite(value)) return String(value);
    if (value instanceof Map) return Object.fromEntries(value);
    return typeof value === "function" ? "a function" : (value ?? null);
  };

  /** As text at once, since the script may go on to change what it returned. @param {string} id */
  function feel(id) {
    const answer = JSON.stringify(atOnce(model.feel(id, seconds), "feel", /\bfeel\b/), plain);
    if (answer.length > MAX_ANSWER) throw new Misuse(`feel returned more than ${MAX_ANSWER} characters`, /\bfeel\b/);
    return answer;
  }

  return async (text) => {
    const request = JSON.parse(text);
    const felt = [];
    let fault;
    try {
      if (request.start) await start(request.start);
      for (const moment of request.moments) {
        seconds = moment.seconds;
        if (moment.event) atOnce(model.perceive?.(moment.event), "perceive", /\bperceive\b/);
        felt.push(`[${moment.ask.map(feel)}]`);
      }
    } catch (error) {
      const { message, line } = error instanceof Misuse ? error : { message: String(error), line: lineOf(error) };
      fault = { message, line: line || null };
    }
    return `{"felt":[${felt}],"fault":${JSON.stringify(fault, plain)}}`;
  };
}
