// What the loader reads of the browser's storage. See src/browser/storage.rs for the layout.

export const query = new URLSearchParams(location.search);
export const study = document.querySelector("meta[name=affectarium-study]")?.getAttribute("content") ?? query.get("study");
const mode = ["1", "true"].includes(query.get("pilot") ?? "") ? "pilot" : "live";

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
 * Fails where there is no database, without making one.
 * @returns {Promise<IDBDatabase>}
 */
function open() {
  const opening = indexedDB.open("affectarium");
  opening.onupgradeneeded = () => opening.transaction?.abort();
  return result(opening);
}

/**
 * Whether this browser has been in a study of this name before, so that consent may not be the page to come.
 * @returns {Promise<boolean>}
 */
export async function hasRun() {
  const database = await open();
  const keys = await result(database.transaction("open").objectStore("open").getAllKeys());
  database.close();
  return keys.some((key) => String(key).includes(`|${study}|${mode}`));
}

// Read once, since the address changes when a JATOS run ends.
const folder = new URL(".", location.href).pathname;

/**
 * What the keys of open runs begin with: the site, and under JATOS the link too.
 * @returns {string}
 */
function visitorPrefix() {
  const jatos = Reflect.get(globalThis, "jatos");
  const [, base, run, component] = /^(.*\/publix\/)([^/]+)\/(.+)$/.exec(folder) ?? [];
  if (!jatos || !run) return folder;
  return `${base}${component}|${jatos.workerType === "Jatos" ? run : (jatos.studyCode ?? "")}`;
}

/**
 * The log of the run that this browser has open in this study.
 * @returns {Promise<string | undefined>}
 */
export async function storedLog() {
  const database = await open();
  /** @type {(store: string, key: string) => Promise<string | undefined>} */
  const read = (store, key) => result(database.transaction(store).objectStore(store).get(key));
  const id = await read("open", `${visitorPrefix()}|${study}|${mode}`);
  const log = id && (await read("logs", id));
  // On a shared browser the latest run may be someone else's.
  const given = [...query.values(), ...Object.values(Reflect.get(globalThis, "jatos")?.urlQueryParameters ?? {})];
  return log && Object.values(JSON.parse(log).recruiter).every((value) => given.includes(value)) ? log : undefined;
}
