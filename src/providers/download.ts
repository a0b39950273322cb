// Streams a job's log, which a service hands out by a redirect to a signed address.
import { text } from "node:stream/consumers";
import { connectionFault, Refusal, refusalOf, SILENT } from "./http.js";
import { isOk, type Reply, request } from "./request.js";

const MOST_REDIRECTS = 5;

/** Gives up when the server is silent for `timeoutMs`. The `headers` go only with the first request. */
export async function download(
  address: string,
  headers: Record<string, string>,
  timeoutMs: number,
  cancel?: AbortSignal,
): Promise<AsyncIterable<Buffer>> {
  const silence = new AbortController();
  const signal = cancel ? AbortSignal.any([silence.signal, cancel]) : silence.signal;
  // Only the time spent waiting for the server counts, and not the time that the reader takes.
  async function inTime<T>(answer: Promise<T>): Promise<T> {
    const timer = setTimeout(() => silence.abort(), timeoutMs);
    try {
      return await answer;
    } catch (error) {
      throw silence.signal.aborted ? SILENT : connectionFault(error);
    } finally {
      clearTimeout(timer);
    }
  }
  let url = new URL(address);
  let reply = await inTime(request(url, { headers, signal }));
  let redirects = 0;
  for (; isRedirect(reply) && redirects < MOST_REDIRECTS; redirects += 1) {
    await inTime(text(reply.body));
    url = new URL(reply.headers.location as string, url);
    reply = await inTime(request(url, { signal }));
  }
  if (!isOk(reply)) {
    const refusal = refusalOf(reply, await inTime(text(reply.body)));
    if (redirects === 0 || reply.status !== 403) throw refusal;
    // A signed address lasts a minute, and another try gets a new one.
    throw new Refusal("network_failure", "the store of logs refused the address that the service gave", 403, 0);
  }
  const { body } = reply;
  const chunks = body[Symbol.asyncIterator]();
  return (async function* () {
    try {
      for (let next = await inTime(chunks.next()); !next.done; next = await inTime(chunks.next())) yield next.value;
    } finally {
      body.destroy();
    }
  })();
}

function isRedirect({ status, headers }: Reply): boolean {
  return status >= 300 && status < 400 && headers.location !== undefined;
}
