// Opens the site with no network, from the copy that `shell/site-copy.ts` keeps. While the server answers, it changes nothing.
const { scope } = self.registration;

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (address !== scope && !address.startsWith(`${scope}assets/`)) return;
  const copy = () => caches.match(address, { cacheName: scope, ignoreVary: true });
  event.respondWith(
    fetch(request).then(
      // A proxy answers for a server that is down.
      async (response) => (response.status >= 500 && (await copy())) || response,
      async () => (await copy()) ?? Response.error(),
    ),
  );
});
