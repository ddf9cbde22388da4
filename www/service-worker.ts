// Keeps the site working offline after one visit.
//
// A release's files live in a folder named by their hash, so an address never changes its contents and may be
// answered from any cache. Only the page itself changes, and it is asked of the network first.

declare const self: ServiceWorkerGlobalScope;

/** `cargo xtask dist` defines this, on the first line of the script. */
declare const RELEASE: { folder: string; files: string[] };

/** How long a poor connection may keep a visitor from the page that they already have. */
const PATIENCE_MS = 3000;

const site = self.registration.scope;
// One origin may host several copies of the site, and they share its caches.
const cachePrefix = `faultline ${site} `;
const ownCache = cachePrefix + RELEASE.folder;

self.addEventListener("install", (event) => event.waitUntil(store()));

// There is no `skipWaiting`: a tab that shows an older release needs its files each time it starts a worker.
self.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases().then(() => self.clients.claim())));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && (address === site || address === `${site}index.html`)) {
    event.respondWith(page(request));
  } else if (address.startsWith(`${site}release-`)) {
    event.respondWith(caches.match(address, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  }
});

/** The page goes in last, so a cache that has the page has the whole site. */
async function store(): Promise<void> {
  const response = await fetch(new URL("index.html", site), { cache: "no-cache" });
  const html = await response.text();
  if (!response.ok || !html.includes(RELEASE.folder)) throw new Error("The server has another release by now.");

  // Caches are listed in the order of their making, and a release that was put back is the newest again.
  await caches.delete(ownCache);
  const cache = await caches.open(ownCache);
  await cache.addAll(RELEASE.files);
  // A new response, since a navigation refuses one that was redirected.
  await cache.put(site, new Response(html, { headers: response.headers }));
}

/** Oldest first. */
async function releases(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
}

async function dropOlderReleases(): Promise<void> {
  const names = await releases();
  const older = names.slice(0, Math.max(0, names.indexOf(ownCache)));
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function newestStoredPage(): Promise<Response | undefined> {
  const pages = await Promise.all((await releases()).map((cacheName) => caches.match(site, { cacheName, ignoreVary: true })));
  return pages.findLast((stored) => stored !== undefined);
}

async function page(request: Request): Promise<Response> {
  const stored = await newestStoredPage();
  // The browser's own cache may hold a page whose release the server no longer has.
  const fresh = fetch(request, { cache: "no-cache" });
  if (!stored) return fresh;
  const usable = fresh.then((response) => (response.status < 500 ? response : stored)).catch(() => stored);
  return Promise.race([usable, new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, stored))]);
}
