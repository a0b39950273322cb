import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";

export const TOKEN = "a-token-of-no-known-shape";
export const HEAD = "1".repeat(40);
export const NEWER = "2".repeat(40);
/** What CI checks out for a pull request: a merge of its head into the base. */
export const MERGE_COMMIT = "3".repeat(40);

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/**
 * A server on loopback. `answer(request)` gives `{ status, headers, body }`, where a body that is no string is sent as
 * JSON; or a function that deals with the response itself. `spoil(pattern, reply)` overrides it for some requests.
 */
export async function serve(answer) {
  const requests = [];
  const faults = [];
  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, origin);
    const body = await text(incoming);
    const request = { line: `${incoming.method} ${url.pathname}`, url, headers: incoming.headers };
    request.json = body && JSON.parse(body);
    requests.push(request);
    const fault = faults.find(({ pattern, times }) => times > 0 && pattern.test(request.line));
    if (fault) fault.times -= 1;
    if (fault?.isCarriedOut) answer(request);
    send(response, fault?.reply ?? answer(request));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    requests,
    writes: () => requests.map(({ line }) => line.split(" ")[0]).filter((method) => method !== "GET"),
    spoil: (pattern, reply, options) => faults.push({ pattern, reply, times: Number.POSITIVE_INFINITY, ...options }),
  };
}

function send(response, reply) {
  if (typeof reply === "function") return reply(response);
  const { status = 200, headers, body } = reply;
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

/** Both services list 100 items on a page at most. */
export function pageOf(items, url, defaultSize) {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? defaultSize));
  const page = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", page + 1);
  return { items: items.slice((page - 1) * size, page * size), next: page * size < items.length ? next : undefined };
}
