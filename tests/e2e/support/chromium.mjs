// Starts the machine's Chromium, which can then reach nothing but loopback.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

export function findProgram(names, elsewhere) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return [...onPath, elsewhere].find(existsSync);
}

/** Reaches loopback, but browsers don't take it for a secure context: like a lab network on plain http. */
export const INSECURE_HOST = "lab.test";

export const startChromium = () =>
  chromium.launch({
    executablePath:
      process.env.CHROMIUM ??
      findProgram(["chromium", "chromium-browser", "google-chrome"], "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  });
