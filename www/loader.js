// Starts a page's WebAssembly. It also draws the failure screen, which must work when that WebAssembly doesn't.

const bundle = /** @type {HTMLElement} */ (document.querySelector("script[data-wasm]")).dataset;
const query = new URLSearchParams(location.search);
const study = document.querySelector("meta[name=affectarium-study]")?.getAttribute("content") ?? query.get("study");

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
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * The log of the run that this browser has open in this study. See src/browser/storage.rs for the layout.
 * @returns {Promise<string | undefined>}
 */
async function storedLog() {
  const site = new URL(".", location.href).pathname;
  const pilot = ["1", "true"].includes(query.get("pilot") ?? "");
  const opening = indexedDB.open("affectarium");
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await result(opening);
  /** @type {(store: string, key: string) => Promise<string | undefined>} */
  const read = (store, key) => result(database.transaction(store).objectStore(store).get(key));
  const id = await read("open", `${site}|${study}|${pilot ? "pilot" : "live"}`);
  const log = id && (await read("logs", id));
  // On a shared browser the latest run may be someone else's.
  const given = [...query.values()];
  return log && Object.values(JSON.parse(log).recruiter).every((value) => given.includes(value)) ? log : undefined;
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
async function fail(cause) {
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

/** @type {(path: string) => string} */
const address = (path) => new URL(path, document.baseURI).href;

async function start() {
  const [program, response] = await Promise.all([import(address(bundle.script ?? "")), fetch(address(bundle.wasm ?? ""))]);
  if (!response.ok) throw new Error(`${bundle.wasm} could not be loaded (HTTP ${response.status})`);
  await program.default({ module_or_path: await response.arrayBuffer() });
  program[bundle.entry ?? ""]();
}

/** @type {(error: unknown) => void} */
const failWith = (error) => void fail(String(error));

// The program calls these.
Object.assign(globalThis, {
  affectariumFailed: fail,
  affectariumWord: (/** @type {string} */ pair) => (words[pair.split("=", 1)[0]] = pair.slice(pair.indexOf("=") + 1)),
});

start().catch(failWith);
