// Our work in each frame of a game, from a trace of Chromium.

/** What runs our code, with the layout that it forces and the garbage that it leaves. */
const OURS = new Set(["FireAnimationFrame", "FunctionCall", "RunMicrotasks", "TimerFire", "EventDispatch", "MinorGC", "MajorGC"]);

/** In the page: a clock of frames, which the benchmark sets. */
export function instrument() {
  const request = requestAnimationFrame;
  const { put } = IDBObjectStore.prototype;
  const clock = (window.clock = { now: 0, step: 1000 / 60, frames: 0 });
  window.requestAnimationFrame = (callback) => request(() => (clock.frames++, callback((clock.now += clock.step))));
  // The same game each time, so that two builds can be compared.
  crypto.getRandomValues = (bytes) => bytes.fill(7);
  IDBObjectStore.prototype.put = function (...values) {
    console.timeStamp("save");
    return put.apply(this, values);
  };
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const instantiate = WebAssembly[name];
    WebAssembly[name] = async (...values) => {
      const made = await instantiate(...values);
      window.memory = (made.instance ?? made).exports.memory;
      return made;
    };
  }
}

/** From a trace: each frame's milliseconds of our work, and whether it saved. */
export function framesOf(trace) {
  const all = JSON.parse(trace).traceEvents;
  const { pid, tid } = all.find(({ name }) => name === "FireAnimationFrame");
  const events = all.filter((it) => it.pid === pid && it.tid === tid).sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  const frames = [];
  let covered = 0;
  for (const { name, ts, dur = 0 } of events) {
    if (name === "FireAnimationFrame") frames.push({ ms: 0, saved: false });
    if (frames.length > 0 && name === "TimeStamp") frames.at(-1).saved = true;
    if (frames.length > 0 && OURS.has(name) && ts + dur > covered) {
      frames.at(-1).ms += (ts + dur - Math.max(ts, covered)) / 1000;
      covered = ts + dur;
    }
  }
  // The first and the last hold the tracing's own start and end.
  return frames.slice(5, -5);
}
