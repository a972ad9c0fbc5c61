// The worker that src/browser/sandbox.rs starts, with harness.js before it. It is sent a port, and answers there.

/* global harness */

onmessage = ({ ports: [port] }) => {
  let address = "";

  // WebKit opens a cache even without an origin, and a worker's worker would have it again.
  for (let scope = self; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of ["caches", "Worker"]) Reflect.deleteProperty(scope, name);
  }

  /** @param {string} source */
  const load = (source) => import((address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));

  /** @param {any} error */
  function lineOf(error) {
    let line = parseInt(String(error?.stack).split(`${address}:`)[1]);
    // A syntax error has no stack, but its report has a line.
    self.onerror = (_, file, reported) => {
      if (file === address) line ||= reported ?? 0;
      return true;
    };
    reportError(error);
    return line;
  }

  const answer = harness(load, lineOf);
  port.onmessage = async ({ data }) => port.postMessage(await answer(data));
  port.postMessage("ready");
};
