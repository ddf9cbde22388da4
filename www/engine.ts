// Brings the engine to this browser. It is downloaded and compiled once, and every worker runs that one copy.

/** Sends a `progress` event for each part of the engine that arrives, and a last one in which all has. */
export const engineDownload = new EventTarget();

/** A download that brings nothing for this long is given up. */
const STALL_MS = 15_000;

const address = new URL("./worker_bg.wasm", import.meta.url);
let engine: Promise<WebAssembly.Module> | undefined;
let announceArrival: () => void;
const hasArrived = new Promise<void>((resolve) => (announceArrival = resolve));

/** The response's own length is that of the compressed file, so the build writes the true one into the page. */
const total = Number(document.querySelector<HTMLMetaElement>("meta[name=engine-bytes]")?.content ?? 0);

function report(loaded: number): void {
  engineDownload.dispatchEvent(new ProgressEvent("progress", { loaded, total }));
}

async function readWithProgress(response: Response, onProgress: () => void): Promise<BlobPart[]> {
  if (!response.ok || !response.body) throw new Error(`The engine's address gave status ${response.status}.`);
  const [reader, parts] = [response.body.getReader(), [] as BlobPart[]];
  for (let loaded = 0; ; ) {
    report(loaded);
    onProgress();
    // oxlint-disable-next-line no-await-in-loop -- A stream gives one part at a time.
    const { value } = await reader.read();
    if (!value) return parts;
    parts.push(value);
    loaded += value.length;
  }
}

async function download(cache: RequestCache): Promise<WebAssembly.Module> {
  const stalled = new AbortController();
  let timer: number | undefined;
  const waitAnew = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => stalled.abort(), STALL_MS);
  };
  try {
    waitAnew();
    const response = await fetch(address, { cache, signal: stalled.signal });
    const arriving = readWithProgress(response.clone(), waitAnew).finally(() => clearTimeout(timer));
    // Compiling as it arrives is quicker, but browsers allow that only if the host names the file's type rightly.
    const streamed = WebAssembly.compileStreaming(response).catch(() => undefined);
    const [parts, module] = await Promise.all([arriving, streamed]);
    return module ?? (await WebAssembly.compile(await new Blob(parts).arrayBuffer()));
  } finally {
    clearTimeout(timer);
  }
}

async function load(): Promise<WebAssembly.Module> {
  try {
    // A download can stall, and a private window's small cache can fail in the middle of a large file.
    const module = await download("default").catch(() => download("no-store"));
    announceArrival();
    return module;
  } catch (error) {
    // The next worker tries again, since the connection may be back by then.
    engine = undefined;
    throw error;
  } finally {
    report(total);
  }
}

/** A worker that posts `Ready` when it can take a job, or has an `error` event if the engine cannot be loaded. */
export function newWorker(): Worker {
  // The worker's script lies beside this one, wherever the page is.
  const worker = new Worker(new URL("./worker_loader.js", import.meta.url));
  engine ??= load();
  engine
    // oxlint-disable-next-line require-post-message-target-origin -- A worker has one recipient.
    .then((module) => worker.postMessage(module))
    .catch((error: unknown) => worker.dispatchEvent(new ErrorEvent("error", { message: String(error) })));
  return worker;
}

/** Resolves once the whole site is stored. It is rejected, or never settles, where the browser will not store it. */
export async function storeForOffline(): Promise<void> {
  // By then the engine is in the browser's cache, so storing it does not download it a second time.
  await hasArrived;
  // Asking for a newer release fails when offline, but the stored one still works.
  navigator.serviceWorker.register("./service-worker.js").catch(() => {});
  const registration = await navigator.serviceWorker.ready;
  if (await caches.match(address, { ignoreVary: true })) return;

  // The service worker is that of an older release, so this release has yet to be stored.
  await registration.update();
  const { installing } = registration;
  if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  if (!(await caches.match(address, { ignoreVary: true }))) throw new Error("This release could not be stored.");
}
