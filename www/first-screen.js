// Shows the consent page while the WebAssembly is on its way, and hands over what the participant did meanwhile.
// crates/pack/src/first_screen.rs writes its HTML into index.html.
import { hasRun, query, study } from "./storage.js";

/**
 * The study's files that have been asked for. The program takes them from here, and so runs the version that was shown.
 * @type {Map<string, Promise<Response>>}
 */
const files = new Map();

/** @type {HTMLElement | undefined} */
let shown;

/** @type {(root: ParentNode) => HTMLElement[]} */
const controls = (root) => [...root.querySelectorAll(/** @type {"a"} */ ("main :is(h1, a, [type=checkbox], .languages button, .actions button)"))];

/** @type {(root: ParentNode) => HTMLInputElement[]} */
const boxes = (root) => [...root.querySelectorAll(/** @type {"input"} */ ("main [name=agreed]"))];

/**
 * @param {string} path
 * @returns {Promise<Response>}
 */
function ask(path) {
  const response = fetch(path.split("/").map(encodeURIComponent).join("/"), { cache: "reload" });
  files.set(path, response);
  response.catch(() => files.delete(path));
  return response;
}

/**
 * Whether the host's file still has this FNV-1a hash.
 * @param {[string, string]} source
 * @returns {Promise<boolean>}
 */
async function isCurrent([path, hash]) {
  const bytes = new Uint8Array(await (await ask(path)).clone().arrayBuffer());
  const step = (/** @type {bigint} */ sum, /** @type {number} */ byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n);
  return bytes.reduce(step, 0xcbf29ce484222325n).toString(16) === hash;
}

/**
 * The link's parameters, which JATOS keeps to itself.
 * @returns {Promise<URLSearchParams>}
 */
async function parameters() {
  const jatos = Reflect.get(globalThis, "jatos");
  if (jatos) await new Promise((resolve) => jatos.onLoad(resolve));
  return new URLSearchParams({ ...jatos?.urlQueryParameters, ...Object.fromEntries(query) });
}

/**
 * The screen of the first wanted language that there is one for: the same tag, or else the same language.
 * @param {HTMLElement[]} screens
 * @param {string[]} wanted
 * @returns {HTMLElement}
 */
function best(screens, wanted) {
  const language = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/)[0];
  const match = (/** @type {string} */ tag) =>
    screens.find(({ lang }) => lang.toLowerCase() === tag.toLowerCase()) ?? screens.find(({ lang }) => language(lang) === language(tag));
  return wanted.map(match).find(Boolean) ?? screens[0];
}

/**
 * Gives the page in `next` the ticks, the focus and the scroll that the participant had in the one that `draw` replaces.
 * @param {HTMLElement} before
 * @param {ParentNode} next
 * @param {() => void} draw
 */
function carryOver(before, next, draw) {
  const focused = controls(before).indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const top = scrollY;
  draw();
  boxes(next).forEach((box, index) => (box.checked = boxes(before)[index]?.checked ?? false));
  controls(next)[focused]?.focus({ preventScroll: true });
  scrollTo(0, top);
}

/**
 * @param {HTMLElement} screen
 * @param {HTMLElement} app
 */
function show(screen, app) {
  const draw = () => (shown ? shown.replaceWith(screen) : app.before(screen));
  carryOver(shown ?? screen, screen, draw);
  shown = screen;
  app.hidden = true;
  document.title = screen.dataset.title ?? "";
  document.documentElement.lang = screen.lang;
}

/**
 * Notes a button, to be pressed once the program is there. A later one replaces it.
 * @param {HTMLElement} screen
 * @param {Element | null} button
 */
function queue(screen, button) {
  screen.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
  button?.setAttribute("aria-busy", "true");
  screen.querySelector("[data-wait]")?.removeAttribute("hidden");
}

/**
 * Shows this link's first screen, if it has a current one and `isSlow` comes true.
 * @param {HTMLElement} app
 * @param {() => Promise<boolean>} isSlow
 */
export async function offer(app, isSlow) {
  const template = [...document.querySelectorAll("template")].find(({ dataset }) => dataset.firstScreen === study);
  if (!template || query.has("test") || query.has("lab")) return;
  const { sources, others, id } = JSON.parse(template.dataset.files ?? "{}");
  const [link, resumes, ...current] = await Promise.all([parameters(), hasRun().catch(() => false), ...Object.entries(sources).map(isCurrent)]);
  if (resumes || current.includes(false) || !app.querySelector(".loading")) return;
  others.forEach(ask);
  // Someone whose link lacks their id is asked for it first.
  const hasId = !id || [...link.keys()].some((name) => name.toLowerCase().endsWith(id.toLowerCase()));
  if (!hasId || link.has("test") || link.has("lab") || !(await isSlow())) return;

  const screens = [...document.importNode(template.content, true).querySelectorAll(/** @type {"div"} */ (".first-screen"))];
  for (const screen of screens) {
    screen.addEventListener("submit", (event) => {
      event.preventDefault();
      queue(screen, screen.querySelector("[type=submit]"));
    });
    screen.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("[type=button]");
      const chosen = button?.closest(".languages [lang]")?.getAttribute("lang");
      if (chosen) history.replaceState(chosen, "");
      if (chosen && chosen !== screen.lang) show(best(screens, [chosen]), app);
      if (button && !chosen) queue(screen, button);
    });
  }
  const asked = typeof history.state === "string" ? history.state : link.get("lang");
  show(best(screens, [asked ?? "", ...navigator.languages]), app);
  Reflect.set(globalThis, "affectariumShownAt", performance.now());
}

/**
 * Swaps the first screen for the program's page, which has been drawn in `app`.
 * @param {HTMLElement} app
 */
export function handOver(app) {
  const screen = shown;
  if (!screen) return;
  shown = undefined;
  const swap = () => {
    screen.remove();
    app.hidden = false;
  };
  const isSame = app.querySelector("main[data-step=consent]") && document.documentElement.lang === screen.lang;
  if (!isSame) return swap();
  carryOver(screen, app, swap);
  controls(app)[controls(screen).findIndex((control) => control.hasAttribute("aria-busy"))]?.click();
}

// The program calls this.
Object.assign(globalThis, {
  affectariumFile(/** @type {string} */ path) {
    const response = files.get(path);
    files.delete(path);
    return response;
  },
});
