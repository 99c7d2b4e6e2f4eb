// The service worker. It keeps one whole copy of the site, and answers from that only when the host does not.
declare const self: ServiceWorkerGlobalScope;
/** From the bundler. The firmware may be missing for a while, under `cargo xtask site --serve`. */
declare const SITE: { version: string; files: string[]; firmware: string[] };

/** Other copies of the site on this host have caches of their own. */
const OURS = `nightdrive ${self.registration.scope} `;
const CACHE = OURS + SITE.version;

const afresh = (file: string): Request => new Request(file, { cache: "no-cache" });

async function keepACopy(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files.map(afresh));
  await Promise.allSettled(SITE.firmware.map((file) => cache.add(afresh(file))));
  await self.skipWaiting();
}

async function dropOlderCopies(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => Response.error());
  if (response.ok || response.type === "opaqueredirect") return response;
  const file = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? response;
}

self.addEventListener("install", (event) => event.waitUntil(keepACopy()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
