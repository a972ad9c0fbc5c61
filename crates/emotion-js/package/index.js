// Loads the WebAssembly before the first import resolves, from a disk or from a server.
import init, { Agent, Hold, Mind, Society } from "./engine.js";
import { quicken } from "./quick.js";

const url = new URL("./engine_bg.wasm", import.meta.url);
// Named through a variable, so that a bundler for browsers doesn't look for it.
const files = "node:fs/promises";
const onDisk = url.protocol === "file:";
const { memory } = await init({
  module_or_path: onDisk ? (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(url) : url,
});

export { Agent, Crowd, Hold, Mind, Network, Society, blendShapes, mindFile, portrait, posture, trace } from "./engine.js";

export const EXPRESSIONS = Object.freeze(["neutral", "joy", "hope", "fear", "distress", "relief"]);
export const FACES = Object.freeze([...EXPRESSIONS, "anger", "surprise", "disgust", "contempt", "shame", "pride"]);

quicken({ Agent, Hold, Mind, Society }, memory, FACES);
