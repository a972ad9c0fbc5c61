// Stand-ins for DataPipe and JATOS, which follow those services' documented behaviour.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";

import { unzipSync, zipSync } from "fflate";

import { listen } from "./servers.mjs";

/** `pipe.next` lists what to do with the coming uploads: "cut", "queue", or an error's code. `pipe.metadata` is its Psych-DS switch. */
export async function datapipe(t) {
  const pipe = { files: new Map(), held: new Set(), next: [], counter: 0, calls: 0, metadata: false };
  pipe.url = await listen(t, (request, response, body) => {
    const cors = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "content-type" };
    const answer = (status, json) => response.writeHead(status, cors).end(JSON.stringify(json));
    const refuse = (error) => answer(400, { error, message: "Refused" });
    if (request.method === "OPTIONS") return answer(200, {});
    pipe.calls++;
    const { experimentID, filename, data } = JSON.parse(body);
    if (experimentID !== "exp1") return refuse("EXPERIMENT_NOT_FOUND");
    if (request.url === "/api/condition/") return answer(200, { message: "Success", condition: pipe.counter++ % 6 });
    if (request.url !== "/api/data/" || typeof data !== "string" || filename.includes("/")) return refuse("MISSING_PARAMETER");
    if (!JSON.parse(data).trial_type) return refuse("INVALID_DATA");
    if (pipe.held.has(filename)) return refuse("OSF_FILE_EXISTS");
    const plan = pipe.next.shift();
    if (plan && plan !== "cut" && plan !== "queue") return refuse(plan);
    pipe.held.add(filename);
    if (plan === "cut") return request.socket.destroy();
    // The data is kept, but its file turns up a quarter of an hour later at the soonest.
    if (pipe.metadata && !Array.isArray(JSON.parse(data))) return refuse("METADATA_ERROR");
    pipe.files.set(filename, JSON.parse(data));
    return plan === "queue" ? answer(202, { error: null, message: "Queued" }) : answer(201, { message: "Success" });
  });
  return pipe;
}

/** What `jatos.js` gives a page. It runs there. As before JATOS 3.9.7, it has no `endStudyWithoutRedirect`. */
function client({ known, batch }) {
  const post = async (what, body) => {
    const response = await fetch(what, { method: "POST", body });
    if (what === "batch" && [200, 409].includes(response.status)) batch = await response.json();
    if (!response.ok) throw `HTTP ${response.status}`;
  };
  let ending = false;
  const end = async (what, details) => {
    if (ending) throw "Can end/abort study only once.";
    ending = true;
    await post(what, JSON.stringify(details));
  };
  window.jatos = {
    onLoad: (ready) => setTimeout(() => (Object.assign(window.jatos, known), ready()), 50),
    submitResultData: (data) => post("result", data),
    uploadResultFile: (data, name) => post(`files/${name}`, data),
    endStudyAjax: (successful = true, message = undefined) => end("end", { successful, message }),
    abortStudyAjax: (message) => end("abort", { message }),
    batchSession: {
      get: (name) => structuredClone(batch.data[name]),
      getAll: () => structuredClone(batch.data),
      set: (name, value) => post("batch", JSON.stringify({ version: batch.version, name, value })),
    },
  };
}

/** One visit to a study link. Each load of its page adds to `results`. */
class StudyRun {
  uuid = randomUUID();
  state = "STARTED";
  results = [];
  calls = [];

  constructor(code, parameters) {
    Object.assign(this, { code, parameters });
  }

  get ended() {
    return this.state !== "STARTED";
  }

  /** The latest result data, parsed. */
  get result() {
    return JSON.parse(this.results.findLast(({ data }) => data)?.data ?? "null");
  }

  /** Answers one of jatos.js's requests about this run, with a status. */
  take(call, body) {
    const current = this.results.at(-1);
    if (call === "result") {
      if (body.length > 5_000_000) return 413;
      current.data = String(body);
    } else if (call.startsWith("files/")) {
      if (body.length > 30_000_000) return 413;
      current.files[call] = String(body);
    } else {
      const { successful, message } = JSON.parse(body);
      this.message = message;
      this.state = successful ? "FINISHED" : "FAIL";
      if (call === "abort") Object.assign(this, { state: "ABORTED", results: this.results.map(() => ({ files: {} })) });
    }
    return 200;
  }
}

/** The zip that JATOS exports, on a server whose default charset is ASCII. */
function exported(runs) {
  const studyResults = runs.map(({ uuid, state, message, parameters }) => ({ uuid, studyState: state, message, urlQueryParameters: parameters }));
  const files = { "metadata.json": Buffer.from(JSON.stringify({ data: [{ studyId: 1, studyResults }] })) };
  for (const [runId, run] of runs.entries()) {
    for (const [resultId, result] of run.results.entries()) {
      const folder = `study_result_${runId}/comp-result_${resultId}`;
      if (result.data) files[`${folder}/data.txt`] = Buffer.from(result.data.replace(/\P{ASCII}/gu, "?"));
      for (const [name, text] of Object.entries(result.files)) files[`${folder}/${name}`] = Buffer.from(text);
    }
  }
  return zipSync(files);
}

const PAGE_TYPES = { start: "text/html", js: "text/javascript", css: "text/css" };

/**
 * Imports a .jzip. `server.link(parameters, workerType)` gives a study link, whose visits `server.runs` records.
 * There is one General Multiple link; a link of any other type is new each time. `server.down` fails every call.
 */
export async function jatos(t, jzip) {
  const files = unzipSync(readFileSync(jzip));
  const { data } = JSON.parse(Buffer.from(files[Object.keys(files).find((name) => name.endsWith(".jas"))]));
  const [component] = data.componentList;
  const workerTypes = new Map();
  const server = { runs: [], batch: { version: 1, data: {} }, clashes: 0, down: false, export: () => exported(server.runs) };

  const page = (run, path) => {
    if (path === "start") run.results.push({ files: {} });
    if (path !== "jatos.js") return files[`${data.dirName}/${path === "start" ? component.htmlFilePath : path}`];
    const known = { urlQueryParameters: run.parameters, studyCode: run.code, workerType: workerTypes.get(run.code) };
    return `(${client})(${JSON.stringify({ known, batch: server.batch })})`;
  };
  const changeBatch = (body) => {
    if (body.length > 65_536) return 413;
    const { version, name, value } = JSON.parse(body);
    if (version !== server.batch.version) return server.clashes++, 409;
    server.batch = { version: version + 1, data: { ...server.batch.data, [name]: value } };
    return 200;
  };
  const origin = await listen(t, (request, response, body) => {
    const url = new URL(request.url, "http://host");
    const [id, , ...rest] = url.pathname.replace("/lab/publix/", "").split("/");
    const path = rest.join("/");
    const answer = (status, text = "", type = "text/plain") => response.writeHead(status, { "Content-Type": type }).end(text);
    if (workerTypes.has(id)) {
      if (workerTypes.get(id).endsWith("Single") && server.runs.some(({ code }) => code === id)) return answer(403, "Study can be done only once.");
      server.runs.push(new StudyRun(id, Object.fromEntries(url.searchParams)));
      return response.writeHead(303, { Location: `/lab/publix/${server.runs.at(-1).uuid}/${component.uuid}/start` }).end();
    }
    const run = server.runs.find(({ uuid }) => uuid === id);
    if (!run) return answer(404);
    if (request.method === "POST") run.calls.push(path);
    if (run.ended) return answer(403, "This study run is over.");
    if (request.method === "GET") {
      const file = page(run, path);
      return answer(file ? 200 : 404, file, PAGE_TYPES[path.split(".").at(-1)]);
    }
    if (server.down) return answer(502);
    return path === "batch" ? answer(changeBatch(body), JSON.stringify(server.batch)) : answer(run.take(path, body));
  });
  server.link = (parameters = {}, workerType = "GeneralMultiple") => {
    const code = workerType === "GeneralMultiple" ? "generalLink" : `link${workerTypes.size}`;
    workerTypes.set(code, workerType);
    return `${origin}/lab/publix/${code}?${new URLSearchParams(parameters)}`;
  };
  return server;
}
