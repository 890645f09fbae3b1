// The service worker, which keeps the site's files so that it opens with no network.
//
// Each version has a cache of its own, which is filled whole or not at all. A page has read all
// that it needs once it has started, so a new version can take over at once, for the next visit.

declare const self: ServiceWorkerGlobalScope;

// tools/build.ts fills these in. Each file has its hash, as Subresource Integrity writes one.
declare const VERSION: string;
declare const FILES: Record<string, string>;

// Several copies of the site may share a host.
const FAMILY = `tilelisp ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;

// A host may alter HTML on the way, so only the other files are held to their hashes.
async function fillCache(): Promise<void> {
    const requests = Object.entries(FILES).map(([name, hash]) => {
        const integrity = name.endsWith('.html') ? '' : hash;
        return new Request(name === 'index.html' ? './' : name, { cache: 'no-cache', integrity });
    });
    await (await caches.open(CACHE)).addAll(requests);
    await self.skipWaiting();
}

async function dropOtherVersions(): Promise<void> {
    for (const name of await caches.keys()) {
        if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
    }
}

async function respond(request: Request): Promise<Response> {
    const address = request.url.replace(/[?#].*/, '').replace(/\/index\.html$/, '/');
    return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(fillCache()));
self.addEventListener('activate', (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener('fetch', (event) => event.respondWith(respond(event.request)));

export {};
