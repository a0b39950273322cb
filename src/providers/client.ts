// The REST client for GitHub and GitLab.
import { text } from "node:stream/consumers";
import type { z } from "zod";
import { download } from "./download.js";
import { ProviderFault } from "./host.js";
import { createRetry, type Limits, Refusal, refusalOf, SILENT } from "./http.js";
import { isOk, type Reply, request } from "./request.js";

const MOST_PAGES = 100;

type Query = Record<string, string>;

interface Listing<T> {
  query?: Query;
  /** The member of the reply that holds the list. */
  key?: string;
  /** No further page is read once this holds for the items so far. */
  until?(items: T[]): boolean;
}

/**
 * Paths are relative to the API's address. Each method throws a `ProviderFault`, or zod's error for an unexpected
 * reply.
 */
export interface Client {
  get<T>(shape: z.ZodType<T>, path: string, query?: Query): Promise<T>;
  list<T>(item: z.ZodType<T>, path: string, listing?: Listing<T>): Promise<T[]>;
  send(method: string, path: string, body: object): Promise<unknown>;
  download(path: string): Promise<AsyncIterable<Buffer>>;
}

/** `credentials` are headers. They go to `api` alone: no reply can name where the next request goes. */
export function createClient(api: string, credentials: Record<string, string>, limits: Limits): Client {
  if (!/^https?:/.test(api) || !URL.canParse(api))
    throw new ProviderFault("unsupported_state", "the API's address in the environment is not an HTTP URL");
  const retry = createRetry(limits);
  const urlOf = (path: string, query?: Query): string =>
    `${api.replace(/\/$/, "")}/${path}${query ? `?${new URLSearchParams(query)}` : ""}`;

  const exchange = (method: string, url: string, body?: object) =>
    retry(method === "GET", async (timeoutMs) => {
      const timeout = AbortSignal.timeout(timeoutMs);
      try {
        const reply = await request(new URL(url), {
          method,
          headers: body ? { ...credentials, "content-type": "application/json" } : credentials,
          body: JSON.stringify(body),
          signal: limits.signal ? AbortSignal.any([timeout, limits.signal]) : timeout,
        });
        const answer = await text(reply.body);
        // A redirect is not followed: it could take the token to any server, and turn a write into a read.
        if (!isOk(reply)) throw refusalOf(reply, answer);
        return { json: parseJson(answer), headers: reply.headers };
      } catch (error) {
        throw timeout.aborted ? SILENT : error;
      }
    });

  return {
    get: async (shape, path, query) => shape.parse((await exchange("GET", urlOf(path, query))).json),
    send: async (method, path, body) => (await exchange(method, urlOf(path), body)).json,
    download: (path) => retry(true, (timeoutMs) => download(urlOf(path), credentials, timeoutMs, limits.signal)),
    async list<T>(item: z.ZodType<T>, path: string, { query, key, until }: Listing<T> = {}) {
      const items: T[] = [];
      let page: Query | undefined = {};
      for (let count = 0; page && !until?.(items); count += 1) {
        if (count === MOST_PAGES) throw new ProviderFault("network_failure", "the pages of a reply do not end");
        const reply = await exchange("GET", urlOf(path, { per_page: "100", ...query, ...page }));
        items.push(...item.array().parse(key ? Object(reply.json)[key] : reply.json));
        page = nextPage(reply.headers);
      }
      return items;
    },
  };
}

function parseJson(answer: string): unknown {
  try {
    return JSON.parse(answer);
  } catch {
    throw new Refusal("network_failure", "the reply is not JSON; a proxy or a sign-in page may be in the way");
  }
}

/**
 * The next page, from GitLab's header or from `Link`. Only the link's query is used, since behind a proxy it may name
 * an internal address.
 */
function nextPage(headers: Reply["headers"]): Query | undefined {
  const page = String(headers["x-next-page"] ?? "");
  if (page) return { page };
  const next = String(headers.link ?? "")
    .split(/,(?=\s*<)/)
    .find((link) => link.includes('rel="next"'));
  return next ? Object.fromEntries(new URLSearchParams(next.slice(next.indexOf("?"), next.indexOf(">")))) : undefined;
}
