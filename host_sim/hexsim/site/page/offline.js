// The service worker. It keeps a copy of the site, and answers from that whenever the host fails or
// is too slow.

const NAME = `hextiles ${registration.scope}`;
const TIMEOUT_MS = 3000;
const RETRY_MS = 30_000; // After the host has hung, requests do not wait for it for this long.
// The manual's pictures and sources are kept only once they have been asked for.
const NOT_COPIED = /^docs\/.*(?<!\.html)$/;
let hungUntil = 0;

addEventListener("install", (event) => event.waitUntil(copy().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(answer(event)));

async function copy() {
  const { written } = await (await fetch("site.json")).json();
  const names = written.filter((name) => !NOT_COPIED.test(name));
  await (await caches.open(NAME)).addAll(["./", "site.json", ...names]);
}

async function answer(event) {
  const cache = await caches.open(NAME);
  const kept = await cache.match(event.request, { ignoreSearch: true });
  if (kept && Date.now() < hungUntil) return kept;
  const abort = new AbortController();
  const timer = kept && setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(event.request, { signal: abort.signal });
    if (response.status === 200) event.waitUntil(cache.put(event.request, response.clone()));
    return response.status >= 400 && kept ? kept : response;
  } catch {
    if (abort.signal.aborted) hungUntil = Date.now() + RETRY_MS;
    return kept ?? Response.error();
  } finally {
    clearTimeout(timer);
  }
}
