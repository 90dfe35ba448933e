// Keeps one whole version of the site, for use with no network. The build fills in the first two.

const VERSION = "VERSION";
const HASHES = { FILE: "HASH" };

const worker = /** @type {any} */ (self);
const SITE = worker.registration.scope;
const BASE = `${SITE}${VERSION}/`;
const CACHE = `noughts ${BASE}`;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { mode, url } = event.request;
  const isThePage =
    mode === "navigate" && [SITE, `${SITE}index.html`].includes(url.split(/[?#]/)[0]);
  const kept = caches.match(isThePage ? `${BASE}index.html` : url, { ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

/** If any file is missing or damaged this fails, and the version before stays in use. */
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(HASHES).map(([name, hash]) => keep(cache, BASE + name, hash)));
  await worker.skipWaiting();
}

/**
 * @param {Cache} cache
 * @param {string} address
 * @param {string} integrity
 */
async function keep(cache, address, integrity) {
  if (await cache.match(address, { ignoreVary: true })) return;
  const afresh = () => fetch(address, { integrity, cache: "reload" });
  const response = await fetch(address, { integrity }).catch(afresh);
  // Some hosts redirect index.html to its folder, and a page cannot be a redirected answer.
  await cache.put(address, new Response(response.body, response));
}

/** The version before is kept too, for a tab that still shows it. */
async function activate() {
  const isOurs = (/** @type {string} */ name) => name.replace(/[^/]+\/$/, "") === `noughts ${SITE}`;
  const others = (await caches.keys()).filter((name) => isOurs(name) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}
