// WebKitGTK, which shares Safari's engine. It has no headless mode, so it gets a virtual display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import { until } from "./waits.mjs";
import { LostSession, command, startSession } from "./webdriver.mjs";

const ATTEMPTS = 3;

/** The driver can't choose a port and say which. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a program in a process group of its own, so that `stop` also ends a browser that has hung. */
async function start(program, args, options) {
  const child = spawn(program, args, { detached: true, ...options });
  await once(child, "spawn");
  const stop = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
  };
  process.once("exit", stop);
  return { output: child.stdout, stop: () => (process.off("exit", stop), stop()) };
}

async function inFreshBrowser(use) {
  const display = await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  let driver;
  try {
    const [number] = await until(() => display.output.read()?.toString().match(/\d+/));
    const port = await freePort();
    const env = { ...process.env, DISPLAY: `:${number}`, GDK_BACKEND: "x11", GIO_USE_PROXY_RESOLVER: "dummy" };
    driver = await start("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore", env });
    await until(() => command(port, "GET", "/status").catch(() => false));
    return await use(await startSession(port, {}));
  } finally {
    driver?.stop();
    display.stop();
  }
}

/**
 * Returns what `use(page)` gives in a fresh WebKit. Its software graphics driver crashes now and then: `onLost` hears
 * of that, and `use` is called again in another browser.
 */
export async function inWebKit(use, onLost) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await inFreshBrowser(use);
    } catch (error) {
      if (!(error instanceof LostSession) || attempt === ATTEMPTS) throw error;
      onLost(`WebKit's session was lost (${error.message})`);
    }
  }
}
