// Just enough of W3C WebDriver to drive the installed Firefox and WebKitGTK. `cargo xtask test` says where they are.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

const { FIREFOX, GECKODRIVER, WEBKIT_DRIVER, XVFB } = process.env;

/** `start` gives the capabilities to ask for. It starts programs with `launch`, which ends them afterwards. */
export const BROWSERS = [
  {
    name: "Firefox",
    installed: Boolean(GECKODRIVER),
    start(launch, port) {
      launch(GECKODRIVER, ["--port", port, "--websocket-port", "0"]);
      return { "moz:firefoxOptions": { binary: FIREFOX, args: ["-headless"] } };
    },
  },
  {
    name: "WebKit",
    installed: Boolean(WEBKIT_DRIVER),
    async start(launch, port) {
      const screen = launch(XVFB, ["-displayfd", "3", "-screen", "0", "1440x900x24"], {
        stdio: ["ignore", "ignore", "ignore", "pipe"],
      });
      const [display] = await once(screen.stdio[3], "data");
      const env = { ...process.env, DISPLAY: `:${Number(display)}`, GDK_BACKEND: "x11" };
      launch(WEBKIT_DRIVER, [`--port=${port}`], { env });
      return {};
    },
  },
];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

async function call(method, url, body?) {
  const content = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, { method, ...content });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

function controls(session, version) {
  async function element(selector) {
    const found = await call("POST", `${session}/element`, { using: "xpath", value: selector });
    return `${session}/element/${Object.values(found)[0]}`;
  }
  return {
    version,
    goto: (url) => call("POST", `${session}/url`, { url }),
    click: async (xpath) => call("POST", `${await element(xpath)}/click`, {}),
    evaluate: (script, ...args) =>
      call("POST", `${session}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    type(keys) {
      const actions = [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return call("POST", `${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
    },
  };
}

/** Gives `use` a window in a fresh profile. */
export async function withBrowser(browser, use) {
  const programs = [];
  function launch(program, args, options = {}) {
    programs.push(spawn(program, args, { stdio: "ignore", ...options }));
    return programs.at(-1);
  }
  let session;
  try {
    const port = await freePort();
    const driver = `http://127.0.0.1:${port}`;
    const alwaysMatch = await browser.start(launch, port);
    await expect(() => call("GET", `${driver}/status`)).toPass({ timeout: 30_000 });
    const { sessionId, capabilities } = await call("POST", `${driver}/session`, { capabilities: { alwaysMatch } });
    session = `${driver}/session/${sessionId}`;
    await call("POST", `${session}/window/rect`, { width: 1440, height: 900 });
    await use(controls(session, capabilities.browserVersion));
  } finally {
    if (session) await call("DELETE", session).catch(console.error);
    for (const program of programs.toReversed()) program.kill();
  }
}
