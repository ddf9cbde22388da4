// Starts the app, or says why it cannot start. A classic script, so that it also runs from a file.

function say(id: "loading" | "file" | "old" | "wasm" | "failed"): void {
  for (const message of document.querySelectorAll<HTMLElement>("#boot > p")) {
    message.hidden = message.id !== `boot-${id}`;
  }
}

/** Nested rules and `:has()` are the newest features that the page needs, so they also vouch for its WebAssembly. */
function isRecent(): boolean {
  return "cssRules" in CSSStyleRule.prototype && CSS.supports("selector(:has(*))");
}

async function start(): Promise<void> {
  const wasm = new URL("./app_bg.wasm", (document.currentScript as HTMLScriptElement).src);
  // Asked for now, so that it arrives together with the scripts and not after them.
  const early = fetch(wasm);
  // @ts-expect-error Trunk writes this module.
  const app = await import("./app.js");
  await app
    .default({ module_or_path: early })
    // A private window's small cache can fail in the middle of a large file.
    .catch(() => app.default({ module_or_path: fetch(wasm, { cache: "no-store" }) }));
  document.getElementById("boot")?.remove();
}

if (location.protocol === "file:") {
  say("file");
} else if (!isRecent()) {
  say("old");
} else if (typeof WebAssembly !== "object") {
  say("wasm");
} else {
  say("loading");
  start().catch((error: unknown) => {
    console.error(error);
    say("failed");
  });
}
