import { setTimeout as sleep } from "node:timers/promises";
import { ProviderFault } from "./host.js";

const REQUEST_MS = 6000;
const READ_ATTEMPTS = 3;
const BACKOFF_MS = 400;
const LONGEST_WAIT_MS = 5000;
const MOST_REQUESTS = 300;

export type Fetch = (url: string, init?: RequestInit) => Promise<Response>;

/**
 * The transport under both client libraries. It answers with a successful JSON reply or throws a `ProviderFault`,
 * before the deadline. Only reads are tried again: a write that seemed to fail may have been carried out.
 */
export function createFetch(apiUrl: string, deadline: number): Fetch {
  let requests = 0;
  return async (url, init = {}) => {
    // A page link must not lead the token to another server.
    if (new URL(url).origin !== new URL(apiUrl).origin)
      throw new ProviderFault("network_failure", "a reply points to another server");
    const attempts = (init.method ?? "GET") === "GET" ? READ_ATTEMPTS : 1;
    for (let attempt = 1; ; attempt += 1) {
      requests += 1;
      if (requests > MOST_REQUESTS) throw new ProviderFault("network_failure", "the pages of a reply do not end");
      const { response, text } = await exchange(url, init, deadline);
      if (response.ok) return jsonReply(response, text);
      const fault = faultOf(response, text);
      const wait = waitBeforeRetry(response, fault, attempt);
      if (attempt >= attempts || wait > LONGEST_WAIT_MS || Date.now() + wait >= deadline) throw fault;
      await sleep(wait);
    }
  };
}

async function exchange(
  url: string,
  init: RequestInit,
  deadline: number,
): Promise<{ response: Response; text: string }> {
  const signal = AbortSignal.timeout(Math.max(1, Math.min(REQUEST_MS, deadline - Date.now())));
  try {
    const response = await fetch(url, { ...init, signal });
    return { response, text: await response.text() };
  } catch {
    throw new ProviderFault(
      "network_failure",
      signal.aborted ? "the server did not answer in time" : "the server could not be reached",
    );
  }
}

function jsonReply(response: Response, text: string): Response {
  try {
    JSON.parse(text);
  } catch {
    throw new ProviderFault("network_failure", "the reply is not JSON; a proxy or a sign-in page may be in the way");
  }
  const headers = new Headers(response.headers);
  headers.set("content-type", "application/json");
  // The paginator reads the reply's address, which a Response made by hand lacks.
  return Object.defineProperty(new Response(text, { status: response.status, headers }), "url", {
    value: response.url,
  });
}

function faultOf({ status, headers }: Response, text: string): ProviderFault {
  const isLimited =
    headers.has("retry-after") || headers.get("x-ratelimit-remaining") === "0" || /rate limit/i.test(text);
  if (status === 429 || (status === 403 && isLimited))
    return new ProviderFault("rate_limited", `the rate limit is used up (HTTP ${status})`);
  if (status === 401)
    return new ProviderFault("insufficient_permissions", "the token is invalid or has expired (HTTP 401)");
  if (status === 403)
    return new ProviderFault(
      "insufficient_permissions",
      "the token may not do this, as with a fork's read-only token (HTTP 403)",
    );
  if (status === 404) return new ProviderFault("not_found", "it does not exist, or the token cannot see it (HTTP 404)");
  return new ProviderFault(
    status >= 400 && status < 500 ? "unsupported_state" : "network_failure",
    `the server answered HTTP ${status}`,
  );
}

/** Without a `retry-after`, a rate limit lasts a minute or more. */
function waitBeforeRetry({ status, headers }: Response, { code }: ProviderFault, attempt: number): number {
  if (status >= 500) return BACKOFF_MS * attempt;
  const asked = code === "rate_limited" ? Number.parseFloat(headers.get("retry-after") ?? "") : Number.NaN;
  return Number.isNaN(asked) ? Number.POSITIVE_INFINITY : asked * 1000;
}
