// The servers that the tests use, all on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../", import.meta.url));
export const dist = join(root, "dist");
export const program = process.env.AFFECTARIUM ?? join(root, "target/release/affectarium");

/** Runs the program, and returns what it printed. It throws if the program fails. */
export const affectarium = (...args) => execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

/** A folder that is removed after the test `t`. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "affectarium-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export const shipped = (name) => JSON.parse(readFileSync(join(dist, `studies/${name}.json`), "utf8"));

/** Serves `handle(request, response, body)` until the test `t` ends, and returns the origin. */
export async function listen(t, handle) {
  const server = createServer(async (request, response) => {
    const chunks = await request.toArray().catch(() => []);
    handle(request, response, Buffer.concat(chunks));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

// As on many hosts, .wasm has no type of its own.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".mp4": "video/mp4" };

/**
 * A plain static host with the built site under a sub-path. `files` replaces or adds files, and may be changed
 * later: null is missing, and an object is served as JSON. Returns the site's address.
 */
export async function staticHost(t, files = {}, folder = dist) {
  const origin = await listen(t, (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const path = decodeURIComponent(pathname.replace("/some/sub-path/", "")) || "index.html";
    const file = join(folder, path);
    let body = pathname.startsWith("/some/sub-path/") && existsSync(file) && statSync(file).isFile() ? readFileSync(file) : null;
    if (path in files) body = files[path]?.constructor === Object ? JSON.stringify(files[path]) : files[path];
    response.writeHead(body === null ? 404 : 200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body ?? "Not found");
  });
  return `${origin}/some/sub-path/`;
}

/** `affectarium serve`, until the test `t` ends. */
export async function collector(t, args = [dist], data = join(scratch(t), "data"), port = 0) {
  const child = spawn(program, ["serve", "--port", String(port), "--data", data, ...args], { stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "exit");
  const kill = () => (child.kill("SIGKILL"), ended);
  t.after(kill);
  const failed = ended.then(() => [`it ended: ${child.stderr.read()}`]);
  const said = String((await Promise.race([once(child.stdout, "data"), failed]))[0]);
  const url = said.match(/http:\S+/)?.[0];
  if (!url) throw new Error(said);
  const names = () => readdirSync(data).filter((name) => name.endsWith(".json"));
  return {
    url,
    data,
    kill,
    token: readFileSync(join(data, ".token"), "utf8").trim(),
    restart: () => collector(t, args, data, new URL(url).port),
    texts: () => names().map((name) => readFileSync(join(data, name), "utf8")),
    logs: () => names().map((name) => JSON.parse(readFileSync(join(data, name), "utf8"))),
  };
}
