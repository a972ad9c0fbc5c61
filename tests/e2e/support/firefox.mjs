// Firefox through geckodriver, which playwright can't drive without a build of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";

/** Opens `url` for the test `t`, and returns a function that runs an async function in the page. */
export async function firefox(t, url) {
  const driver = spawn("geckodriver", ["--port", "0", "--websocket-port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [port] = String((await once(driver.stdout, "data"))[0]).match(/(?<=127\.0\.0\.1:)\d+/);
  driver.stdout.resume();
  const headers = { "Content-Type": "application/json" };
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  const options = { args: ["-headless"], prefs: { "network.dns.disabled": true, "network.proxy.type": 0 } };
  const alwaysMatch = { "moz:firefoxOptions": options, timeouts: { script: 280_000 } };
  const started = call("POST", "", { capabilities: { alwaysMatch } }).then(({ sessionId }) => sessionId);
  t.after(() => started.then((id) => call("DELETE", `/${id}`)).finally(() => driver.kill()));
  const session = await started;
  await call("POST", `/${session}/url`, { url });
  return (action) => call("POST", `/${session}/execute/sync`, { script: `return (${action})()`, args: [] });
}
