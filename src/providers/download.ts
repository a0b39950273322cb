// Streams a job's log, which a service hands out by a redirect to a signed address.
import { connectionFault, Refusal, refusalOf } from "./http.js";

const MOST_REDIRECTS = 5;

/** Gives up when the server is silent for `timeoutMs`. Only the first request has the `headers`. */
export async function download(
  url: string,
  headers: Record<string, string>,
  timeoutMs: number,
  cancel?: AbortSignal,
): Promise<AsyncIterable<Buffer>> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), timeoutMs).unref();
  const signal = cancel ? AbortSignal.any([silence.signal, cancel]) : silence.signal;
  let response = await fetch(url, { headers, signal, redirect: "manual" });
  let redirects = 0;
  for (; isRedirect(response) && redirects < MOST_REDIRECTS; redirects += 1) {
    const next = new URL(response.headers.get("location") as string, response.url);
    await response.body?.cancel();
    if (!/^https?:$/.test(next.protocol)) break;
    response = await fetch(next, { signal, redirect: "manual" });
  }
  if (redirects > 0 && response.status === 403) {
    await response.body?.cancel();
    // A signed address lasts a minute, and another try gets a new one.
    throw new Refusal("network_failure", "the store of logs refused the address that the service gave", 403, 0);
  }
  if (!response.ok) throw refusalOf(response.status, response.headers, response.bodyUsed ? "" : await response.text());
  return chunksOf(response, timer);
}

function isRedirect({ status, headers }: Response): boolean {
  return status >= 300 && status < 400 && headers.has("location");
}

async function* chunksOf({ body }: Response, timer: NodeJS.Timeout): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of body ?? []) {
      yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
      timer.refresh();
    }
  } catch (error) {
    throw connectionFault(error);
  } finally {
    clearTimeout(timer);
  }
}
