// One HTTP exchange, which follows no redirect. It avoids `fetch`, whose parser and streams cost 50 MiB more on long
// logs.
import { once } from "node:events";
import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Readable;
}

interface Request {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** Also ends the reading of the body. */
  signal: AbortSignal;
}

export async function request(url: URL, { method, headers, body, signal }: Request): Promise<Reply> {
  const options = { method, signal, headers: { "user-agent": "whyfail", "accept-encoding": "gzip", ...headers } };
  const outgoing = (url.protocol === "https:" ? https : http).request(url, options).end(body);
  // After the headers, an error also reaches the body's reader.
  outgoing.on("error", () => {});
  const [incoming] = (await once(outgoing, "response")) as [IncomingMessage];
  const isPacked = incoming.headers["content-encoding"] === "gzip";
  return {
    status: incoming.statusCode ?? 0,
    headers: incoming.headers,
    body: isPacked ? pipeline(incoming, createGunzip(), () => {}) : incoming,
  };
}

export function isOk({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}
