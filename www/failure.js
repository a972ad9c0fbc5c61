// The failure screen, which must work when the WebAssembly doesn't.
import { storedLog } from "./storage.js";

/** @type {Record<string, string>} */
const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

/**
 * @param {string} tag
 * @param {string} text
 * @returns {HTMLElement}
 */
function element(tag, text) {
  const node = document.createElement(tag);
  node.textContent = text;
  return node;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLElement}
 */
function button(label, action) {
  const node = element("button", label);
  node.setAttribute("type", "button");
  node.addEventListener("click", action);
  return node;
}

/** @param {string} log */
function download(log) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([log], { type: "application/json" }));
  link.download = "my-data.json";
  link.click();
}

/**
 * Stops the study, and takes its log straight from the program if that still answers.
 * @returns {string | undefined}
 */
function rescue() {
  try {
    return Reflect.get(globalThis, "affectariumRescue")?.();
  } catch {
    return undefined;
  }
}

let failed = false;

/**
 * Replaces the page with what went wrong and the ways on.
 * @param {string} cause
 */
export async function fail(cause) {
  if (failed) return;
  failed = true;
  const log = rescue();
  const card = element("main", "");
  card.className = "card";
  card.dataset.step = "error";
  const heading = element("h1", words["crash.title"]);
  heading.tabIndex = -1;
  const actions = element("div", "");
  actions.className = "actions";
  actions.append(button(words["crash.reload"], () => location.reload()));
  const details = element("details", "");
  details.append(element("summary", words["crash.details"]), element("pre", cause));
  card.append(
    heading,
    element("p", words["crash.advice"]),
    actions,
    details,
  );
  document.body.replaceChildren(card);
  heading.focus();
  const saved = log ?? (await storedLog().catch(() => undefined));
  if (saved) {
    actions.before(element("p", words["crash.safe"]));
    actions.append(button(words["done.download"], () => download(saved)));
  }
}

/** @param {unknown} error */
function failIfOurs(error) {
  // Browser extensions throw errors too, which must not end a study.
  const ours = error instanceof Error && (error instanceof WebAssembly.RuntimeError || error.stack?.includes("wasm-function"));
  // Nor must a late answer to a request that the program has already given up on.
  if (ours && !error.message.includes("after being dropped")) void fail(String(error));
}
addEventListener("error", (event) => failIfOurs(event.error));
addEventListener("unhandledrejection", (event) => failIfOurs(event.reason));

// The program calls these.
Object.assign(globalThis, {
  affectariumFailed: fail,
  affectariumWords: (/** @type {(id: string) => string} */ say) => Object.keys(words).forEach((id) => (words[id] = say(id))),
});
