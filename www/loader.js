// Fetches a page's WebAssembly, showing how far it has come, and starts it.
import { fail } from "./failure.js";
import { handOver, offer } from "./first-screen.js";

/** A download that ends sooner than this needs no first screen, which would only flicker. */
const QUICK_MS = 250;

const bundle = /** @type {HTMLElement} */ (document.querySelector("script[data-wasm]")).dataset;
const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {(path?: string) => string} */
const address = (path = "") => new URL(path, document.baseURI).href;

let received = 0;

/**
 * The module, with the media type that many hosts don't give it, so that it is compiled as it arrives.
 * @returns {Promise<Response>}
 */
async function download() {
  const response = await fetch(address(bundle.wasm));
  if (!response.ok) throw new Error(`${bundle.wasm} could not be loaded (HTTP ${response.status})`);
  const counter = new TransformStream({
    transform(part, stream) {
      received += part.length;
      for (const bar of document.querySelectorAll("progress[data-download]")) bar.setAttribute("value", String(received / Number(bundle.bytes)));
      stream.enqueue(part);
    },
  });
  return new Response(response.body?.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  const waited = new Promise((resolve) => setTimeout(resolve, QUICK_MS));
  const isSlow = () => waited.then(() => performance.getEntriesByName(address(bundle.wasm)).length === 0 && received < Number(bundle.bytes));
  // Without a first screen, the loading screen stays.
  offer(app, isSlow).catch(() => undefined);
  const [program, module] = await Promise.all([import(address(bundle.script)), download()]);
  await program.default({ module_or_path: module });
  // The program calls this.
  Reflect.set(globalThis, "affectariumDrawn", () => handOver(app));
  await program[bundle.entry ?? ""]();
}

if (!document.documentElement.hasAttribute("data-too-old")) start().catch((error) => fail(String(error)));
