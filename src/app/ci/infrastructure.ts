// Tells a failure of a runner, the network or a quota from one of the code.

import type { Finding } from "../../model/report.js";
import { oneLine } from "../../text/clean.js";
import { anyOf } from "../../text/patterns.js";

/** What a CI service says about its own runners and quotas, in a log or an annotation. */
const OF_SERVICE = anyOf(
  [
    /runner has received a shutdown signal|lost communication with the server|not acquired by runner/,
    /hosted runner encountered an error|Actions has encountered an internal error/,
    /spending limit|account payments have failed|locked due to a billing issue|storage quota has been hit/,
    /Job failed \(system failure\)/,
  ],
  "i",
);

const OF_MACHINE_OR_NETWORK = anyOf(
  [
    /No space left on device|\bENOSPC\b(?!: System limit)|not enough space on the disk/,
    // 503 Service Unavailable; npm error code E503; The requested URL returned error: 502; status code: 429
    /\b(?:500 Internal Server Error|502 Bad Gateway|503 Service (?:Temporarily )?Unavailable|504 Gateway Time-?out|429 Too Many Requests)/,
    /(?:\bcode E|HTTP(?: error| response| status)?:? |returned error: |status(?: code)?:? |too many |\), got )(?:429|50[0234])\b|\b(?:429|50[0234]) (?:Server|Client) Error/,
    /problem related to network connectivity|Failed to connect to \S+ port \d+|\[28\] Timeout was reached|lookup \S+ .{0,40}(?:server misbehaving|no such host)/,
    /toomanyrequests|API rate limit exceeded|reached your (?:unauthenticated )?pull rate limit/,
    /\b(?:ECONNRESET|ETIMEDOUT|EAI_AGAIN|ESOCKETTIMEDOUT|ERR_SOCKET_TIMEOUT|ENETUNREACH|ReadTimeoutError)\b|getaddrinfo ENOTFOUND|socket hang up/,
    /Could not resolve host|Temporary failure (?:in name resolution|resolving)|Network is unreachable|TLS handshake timeout/,
    /(?:Connect(?:ion)?|Read) timed out|Connection reset|dial tcp .{0,80}i\/o timeout|remote end hung up unexpectedly/,
  ],
  "i",
);

/** A local server is the build's own, and a warning or a retry does not show that the step failed. */
const NO_PROOF = /localhost|127\.0\.0\.1|\[?::1\b|^(?!.*Retry\(total=0).*\b(?:warn(?:ing)?|retry(?:ing)?)\b/i;
/** Signs that the output is from a test runner that no reader knows. */
const OF_TESTS =
  /\bassert(?:ion)?(?:error| failed)|\bexpected\b.{0,200}\b(?:got|but|to)\b|\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b/i;
const LAST_LINES = 12;
/** The patterns need no more of a line than this. */
const LINE_START = 600;

export function isOfService(message: string): boolean {
  return OF_SERVICE.test(message);
}

/**
 * The line that blames the infrastructure. Failures of tests and compilers never count, since they may quote anything.
 */
export function infrastructureLine({
  detail,
  failureKind,
  rootCause = "",
  evidence = [],
}: Finding): string | undefined {
  // Go reports a failed download at the line that imports the package.
  const isDownload = failureKind === "compile" && /: (?:reading|Get) "?https?:/.test(detail.message);
  const mayBe = isDownload || failureKind === "build" || failureKind === "dependency";
  if (detail.scope !== "build" || detail.ref || !mayBe) return undefined;
  const lines = [...detail.message.split("\n", LAST_LINES), rootCause, ...evidence.slice(-LAST_LINES)].map((line) =>
    oneLine(line.slice(0, LINE_START)),
  );
  if (lines.some((line) => OF_TESTS.test(line))) return undefined;
  const blaming = lines.filter(
    (line) => isOfService(line) || (OF_MACHINE_OR_NETWORK.test(line) && !NO_PROOF.test(line)),
  );
  // A bare code, as in `npm error code E503`, says less than the line after it.
  return blaming.find((line) => !/code E\w+$/.test(line)) ?? blaming[0];
}
