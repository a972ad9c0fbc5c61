// Starts a page's WebAssembly. It also draws the failure screen, which must work when that WebAssembly doesn't.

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
  const query = new URLSearchParams(location.search);
  const site = new URL(".", location.href).pathname;
  const pilot = ["1", "true"].includes(query.get("pilot") ?? "");
  const opening = indexedDB.open("affectarium");
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await result(opening);
  /** @type {(store: string, key: string) => Promise<string | undefined>} */
  const read = (store, key) => result(database.transaction(store).objectStore(store).get(key));
  const study = document.querySelector("meta[name=affectarium-study]")?.getAttribute("content") ?? query.get("study");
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
  card.setAttribute("role", "alert");
  const actions = element("div", "");
  actions.className = "actions";
  actions.append(button("Reload", () => location.reload()));
  const details = element("details", "");
  details.append(element("summary", "Technical details"), element("pre", cause));
  card.append(
    element("h1", "Sorry, something went wrong"),
    element("p", "Please reload the page; a study carries on from where you were. If that doesn't help, tell whoever runs this site."),
    actions,
    details,
  );
  document.body.replaceChildren(card);
  const saved = log ?? (await storedLog().catch(() => undefined));
  if (saved) {
    actions.before(element("p", "Your answers so far are safe. You can save them as a file, and send that too."));
    actions.append(button("Download my data", () => download(saved)));
  }
}

// The program's panic hook calls this.
Object.assign(globalThis, { affectariumFailed: fail });

/** @param {unknown} error */
function failIfOurs(error) {
  // Browser extensions throw errors too, which must not end a study.
  const ours = error instanceof Error && error.stack?.includes("wasm-function");
  // Nor must a late answer to a request that the program has already given up on.
  if (ours && !error.message.includes("after being dropped")) void fail(String(error));
}
addEventListener("error", (event) => failIfOurs(event.error));
addEventListener("unhandledrejection", (event) => failIfOurs(event.reason));

async function start() {
  const paths = /** @type {HTMLElement} */ (document.querySelector("script[data-wasm]")).dataset;
  /** @type {(path: string | undefined) => string} */
  const address = (path) => new URL(path ?? "", document.baseURI).href;
  const [program, response] = await Promise.all([import(address(paths.script)), fetch(address(paths.wasm))]);
  if (!response.ok) throw new Error(`${paths.wasm} could not be loaded (HTTP ${response.status})`);
  // Streaming compilation insists on a MIME type that many hosts don't send.
  const streams = response.headers.get("Content-Type") === "application/wasm";
  await program.default({ module_or_path: streams ? response : await response.arrayBuffer() });
  program[paths.entry ?? "start"]();
}

start().catch((error) => fail(String(error)));
