// Keeps a release for offline play. A page names only files in its own release's folder, which
// never change, so old and new files cannot mix.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `fourfold ${scope.registration.scope} `;
const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");
const BOOK_HASH = "@BOOK_HASH@";
/** On a network this slow, in milliseconds, the kept page opens instead. */
const PATIENCE = 2500;

async function keepRelease() {
  const cache = await caches.open(FAMILY + RELEASE);
  // The page comes last, and only if it is this release's: the host may be halfway through an upload.
  await cache.addAll(FILES.map((file) => new Request(file, { integrity: file.endsWith(".bin") ? BOOK_HASH : "" })));
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("the page is of another release");
  await cache.put("./", page);
  await scope.skipWaiting();
}

/** The release before this one stays, for tabs that still have it open. */
async function dropOldReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + RELEASE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function respond(request) {
  const isPage =
    request.mode === "navigate" &&
    ["./", "index.html"].some((page) => new URL(page, location.href).pathname === new URL(request.url).pathname);
  if (!isPage) return (await caches.match(request)) ?? fetch(request);
  const fresh = await fetch("./", { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) }).catch(() => undefined);
  return fresh?.ok ? fresh : ((await caches.match("./", { cacheName: FAMILY + RELEASE })) ?? Response.error());
}

scope.addEventListener("install", (event) => event.waitUntil(keepRelease()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
