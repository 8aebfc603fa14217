// Keeps a copy of the site, and answers from it whenever the host does not.

const NAME = `hextiles ${registration.scope}`;

addEventListener("install", (event) => event.waitUntil(copy().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(answer(event)));

async function copy() {
  const { written } = await (await fetch("site.json")).json();
  await (await caches.open(NAME)).addAll(["./", "site.json", ...written]);
}

async function answer(event) {
  const cache = await caches.open(NAME);
  try {
    const response = await fetch(event.request);
    if (response.status === 200) event.waitUntil(cache.put(event.request, response.clone()));
    return response;
  } catch {
    return (await cache.match(event.request, { ignoreSearch: true })) ?? Response.error();
  }
}
