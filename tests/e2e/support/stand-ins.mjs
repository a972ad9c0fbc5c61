// Stand-ins for DataPipe and JATOS, which follow those services' documented behaviour.
import { readFileSync } from "node:fs";

import { unzipSync } from "fflate";

import { listen } from "./servers.mjs";

/** `pipe.next` lists what to do with the coming uploads: "cut", "queue", or an error's code. */
export async function datapipe(t) {
  const pipe = { files: new Map(), held: new Set(), next: [], counter: 0, calls: 0 };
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
    pipe.files.set(filename, JSON.parse(data));
    return plan === "queue" ? answer(202, { error: null, message: "Queued" }) : answer(201, { message: "Success" });
  });
  return pipe;
}

/** What `jatos.js` gives a page. It runs there, with `run` its run's number. */
function client(run, urlQueryParameters, batch) {
  const post = async (what, body) => {
    const response = await fetch(`/api/${run}/${what}`, { method: "POST", body });
    if (what === "batch") batch = await response.json();
    if (!response.ok) throw `HTTP ${response.status}`;
  };
  window.jatos = {
    onLoad: (ready) => setTimeout(() => (Object.assign(window.jatos, { urlQueryParameters }), ready()), 50),
    submitResultData: (data) => post("result", data),
    uploadResultFile: (data) => post("file", data),
    endStudyWithoutRedirect: () => post("end", ""),
    batchSession: {
      get: (name) => batch.data[name],
      set: (name, value) => post("batch", JSON.stringify({ version: batch.version, name, value })),
    },
  };
}

/** Imports a .jzip. `server.link(parameters)` begins a run, whose calls `server.runs` then records. */
export async function jatos(t, jzip) {
  const files = unzipSync(readFileSync(jzip));
  const { data } = JSON.parse(Buffer.from(files[Object.keys(files).find((name) => name.endsWith(".jas"))]));
  const server = { runs: [], batch: { version: 1, data: {} }, clashes: 0 };
  const origin = await listen(t, (request, response, body) => {
    const [, area, number, ...rest] = request.url.split("/");
    const [run, path] = [server.runs[number], rest.join("/")];
    const answer = (status, text = "", type = "text/plain") => response.writeHead(status, { "Content-Type": type }).end(text);
    if (!run) return answer(404);
    if (area === "publix") {
      const start = `(${client})(${number}, ${JSON.stringify(run.parameters)}, ${JSON.stringify(server.batch)})`;
      const file = path === "jatos.js" ? start : files[`${data.dirName}/${path === "start" ? data.componentList[0].htmlFilePath : path}`];
      const type = { start: "text/html", js: "text/javascript", css: "text/css" }[path.split(".").at(-1)];
      return answer(file ? 200 : 404, file, type);
    }
    run.calls.push(path);
    if (run.ended) return answer(403);
    if (path === "batch") {
      const { version, name, value } = JSON.parse(body);
      if (version !== server.batch.version) return server.clashes++, answer(409, JSON.stringify(server.batch));
      server.batch = { version: version + 1, data: { ...server.batch.data, [name]: value } };
      return answer(200, JSON.stringify(server.batch));
    }
    if (path === "result" && body.length > 5_000_000) return answer(413);
    run[path === "end" ? "ended" : path] = path === "end" || JSON.parse(body);
    return answer(200);
  });
  server.link = (parameters = {}) => `${origin}/publix/${server.runs.push({ parameters, calls: [] }) - 1}/start`;
  return server;
}
