// Retries of requests to a service, and the meaning of each HTTP refusal.
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../system/errors.js";
import { ProviderFault } from "./host.js";
import type { Reply } from "./request.js";

const ATTEMPTS = 3;
const BACKOFF_MS = 400;
const LIMIT_BACKOFF_MS = 1000;

export interface Limits {
  /** When to give up, as `Date.now()` counts. */
  deadline?: number;
  /** How long a server may take to answer. */
  requestMs?: number;
  /** A rate limit that lasts longer is not waited for. */
  longestWaitMs?: number;
  signal?: AbortSignal;
  onRateLimit?(waitMs: number): void;
}

/** Thrown by one try of a request. */
export class Refusal extends ProviderFault {
  /** Set only if another try may help. */
  readonly waitMs?: number;
  readonly status?: number;

  constructor(code: ProviderFault["code"], message: string, status?: number, waitMs?: number) {
    super(code, status ? `${message} (HTTP ${status})` : message);
    this.status = status;
    this.waitMs = waitMs;
  }
}

export type Retry = <T>(isRead: boolean, request: (timeoutMs: number) => Promise<T>) => Promise<T>;

/**
 * Tries a request until it succeeds or throws a `ProviderFault`. A write is repeated only after a rate limit, since one
 * that failed otherwise may have been carried out.
 */
export function createRetry(limits: Limits): Retry {
  const { deadline = Number.POSITIVE_INFINITY, requestMs = 6000, longestWaitMs = 5000, signal } = limits;
  // A rate limit holds for the whole token, so every request waits for it. After one that is too long, none is sent.
  let limitEnd = 0;
  let usedUp: Refusal | undefined;
  return async (isRead, request) => {
    for (let attempt = 1; ; attempt += 1) {
      while (Date.now() < limitEnd) await sleep(limitEnd - Date.now(), undefined, { signal });
      if (usedUp) throw usedUp;
      try {
        return await request(Math.max(1, Math.min(requestMs, deadline - Date.now())));
      } catch (error) {
        signal?.throwIfAborted();
        const refusal = error instanceof Refusal ? error : connectionFault(error);
        const isLimit = refusal.code === "rate_limited";
        const waitMs = (refusal.waitMs ?? Number.POSITIVE_INFINITY) * attempt;
        const isTooLong = waitMs > longestWaitMs || Date.now() + waitMs >= deadline;
        if (isLimit && isTooLong) usedUp = refusal;
        if (isTooLong || attempt === ATTEMPTS || !(isRead || isLimit)) throw refusal;
        if (isLimit) {
          limits.onRateLimit?.(waitMs);
          limitEnd = Math.max(limitEnd, Date.now() + waitMs);
        } else await sleep(waitMs, undefined, { signal });
      }
    }
  };
}

export const SILENT = new Refusal("network_failure", "the server did not answer in time");

/**
 * Uses our own message, since a library's may hold a signed address. The error code tells a refusal from a bad
 * certificate.
 */
export function connectionFault(error?: unknown): Refusal {
  const code = /^[A-Z_]+$/.exec(errorCode(error) ?? "")?.[0];
  return new Refusal(
    "network_failure",
    `the connection to the server failed${code ? ` (${code})` : ""}`,
    undefined,
    BACKOFF_MS,
  );
}

export function refusalOf({ status, headers }: Reply, text: string): Refusal {
  const refusal = (code: ProviderFault["code"], what: string, waitMs?: number) =>
    new Refusal(code, what, status, waitMs);
  const isLimited = "retry-after" in headers || isUsedUp(headers) || /rate limit/i.test(text);
  if (status === 429 || (status === 403 && isLimited))
    return refusal("rate_limited", "the rate limit is used up", limitWaitMs(status, headers, text));
  if (status === 401) return refusal("insufficient_permissions", "the token is invalid or has expired");
  if (status === 403)
    return refusal("insufficient_permissions", "the token may not do this, as with a fork's read-only token");
  if (status === 404) return refusal("not_found", "it does not exist, or the token cannot see it");
  if (status === 410) return refusal("not_found", "it has expired");
  if (status >= 500) return refusal("network_failure", "the server failed", BACKOFF_MS);
  if (status >= 400) return refusal("unsupported_state", "the server refused the request");
  return refusal("network_failure", "the server redirects elsewhere");
}

function isUsedUp(headers: Reply["headers"]): boolean {
  return headers["x-ratelimit-remaining"] === "0";
}

/** GitHub's secondary limit is on bursts, and often names no time. */
function limitWaitMs(status: number, headers: Reply["headers"], text: string): number | undefined {
  const retryAfter = headers["retry-after"] ?? "";
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter) * 1000;
  const reset = Number(headers["ratelimit-reset"] ?? (isUsedUp(headers) && headers["x-ratelimit-reset"]));
  if (reset) return Math.max(LIMIT_BACKOFF_MS, reset * 1000 - Date.now());
  return !isUsedUp(headers) && (status === 429 || /secondary rate limit/i.test(text)) ? LIMIT_BACKOFF_MS : undefined;
}
