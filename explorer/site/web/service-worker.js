// Carries Python's file operations to the page, which keeps the files. It takes the place of
// JupyterLite's own, which leaves Python waiting for ever when one fails, or after a hard reload.

const pages = new BroadcastChannel("/sw-api.v1");
const CHANGING = /^(python\/pyodide-lock\.json$|api\/contents\/|files\/)/; // when the site is built again

addEventListener("install", () => skipWaiting());
for (const type of ["activate", "message"]) {
  addEventListener(type, (event) => event.waitUntil(clients.claim()));
}

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin) return;
  if (pathname === "/api/service-worker-heartbeat") event.respondWith(new Response("ok"));
  else if (/\/api\/(drive$|stdin\/)/.test(pathname)) event.respondWith(ask(event.request, pathname));
  else if (CHANGING.test(event.request.url.slice(registration.scope.length))) event.respondWith(fetch(event.request.url, { cache: "no-cache" }));
});

async function ask(request, pathname) {
  const question = { requestId: crypto.randomUUID(), ...(await request.json()), pathname };
  return new Promise((resolve) => {
    pages.addEventListener("message", function hear({ data }) {
      if (data.requestId !== question.requestId) return;
      pages.removeEventListener("message", hear);
      resolve(new Response(JSON.stringify(data.response), { status: data.failed ? 500 : 200 }));
    });
    pages.postMessage(question);
  });
}
