// Starts the engine in a worker. The page's first message is the compiled engine, and all later ones are jobs.

declare function importScripts(path: string): void;
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

function start({ data: engine }: MessageEvent<WebAssembly.Module>): void {
  wasm_bindgen({ module_or_path: engine })
    // oxlint-disable-next-line require-post-message-target-origin -- A worker has one recipient.
    .catch((error: unknown) => postMessage(JSON.stringify({ Panicked: String(error) })));
}

importScripts("./worker.js");
addEventListener("message", start, { once: true });
