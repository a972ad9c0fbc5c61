// The little of WebDriver that the tests need, for the browsers that playwright can't drive without builds of its own.

/** The browser or its driver has gone. That says nothing about the page. */
export class LostSession extends Error {}

// WebKit's driver "could not parse" the result of a script during which the browser died.
const LOST = /invalid session id|no such window|session deleted|crash|could not parse script result/i;

/** Sends a command to the driver on `port`, and returns its value. */
export async function command(port, method, path, body) {
  const request = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`http://127.0.0.1:${port}${path}`, request).catch((cause) => {
    throw new LostSession("the driver doesn't answer", { cause });
  });
  const { value } = await response.json();
  if (response.ok) return value;
  const said = `${value.error}: ${value.message}`;
  throw LOST.test(said) ? new LostSession(said) : new Error(said);
}

/** Starts a browser. Its `evaluate` runs a function in the page, with arguments that JSON can hold. */
export async function startSession(port, capabilities) {
  const { sessionId } = await command(port, "POST", "/session", { capabilities: { alwaysMatch: capabilities } });
  const send = (method, path, body) => command(port, method, `/session/${sessionId}${path}`, body);
  return {
    goto: (url) => send("POST", "/url", { url }),
    evaluate: (action, ...args) => send("POST", "/execute/sync", { script: `return (${action})(...arguments)`, args }),
    close: () => send("DELETE", ""),
  };
}
