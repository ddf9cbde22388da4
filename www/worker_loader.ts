// Starts the engine in a worker. Unlike Trunk's own loader, it tells the page when that fails.

declare function importScripts(path: string): void;
declare function wasm_bindgen(options: { module_or_path: Promise<Response> }): Promise<unknown>;

// The page names the worker after the build of the engine that it wants.
importScripts(`./${self.name}.js`);
const load = (cache: RequestCache) => wasm_bindgen({ module_or_path: fetch(`./${self.name}_bg.wasm`, { cache }) });
load("default")
  // A private window's small cache can fail in the middle of a large file.
  .catch(() => load("no-store"))
  // oxlint-disable-next-line require-post-message-target-origin -- A worker has one recipient.
  .catch((error: unknown) => postMessage(JSON.stringify({ Panicked: String(error) })));
