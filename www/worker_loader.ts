// Starts the engine in a worker. Unlike Trunk's own loader, it tells the page when that fails.

declare function importScripts(path: string): void;
declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;

importScripts("./worker.js");
wasm_bindgen({ module_or_path: "./worker_bg.wasm" }).catch((error: unknown) => {
  // oxlint-disable-next-line require-post-message-target-origin -- A worker has one recipient.
  postMessage(JSON.stringify({ Panicked: String(error) }));
});
