// Firefox through geckodriver.
import { spawn } from "node:child_process";
import { once } from "node:events";

import { startSession } from "./webdriver.mjs";

/** A page in a fresh Firefox, until the test `t` ends. */
export async function firefox(t) {
  const driver = spawn("geckodriver", ["--port", "0", "--websocket-port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [port] = String((await once(driver.stdout, "data"))[0]).match(/(?<=127\.0\.0\.1:)\d+/);
  driver.stdout.resume();
  const options = { args: ["-headless"], prefs: { "network.dns.disabled": true, "network.proxy.type": 0 } };
  const started = startSession(port, { "moz:firefoxOptions": options });
  t.after(() => started.then((page) => page.close()).finally(() => driver.kill()));
  return started;
}
