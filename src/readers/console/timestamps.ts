// Takes off what a CI system or a recorder puts before every line, whichever program printed it.

const TIME = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`;
const DATE_TIME = String.raw`\d{4}-\d\d-\d\d[T ]${TIME}(?:Z|[+-]\d\d:?\d\d)?`;
const STAMPS = [
  String.raw`\d{4}-\d\d-\d\dT${TIME}Z [\da-f]{2}[OE](?: |\+|$)`, // 2026-01-02T03:04:05.123456Z 01O (GitLab)
  String.raw`\d{4}-\d\d-\d\dT${TIME}Z(?: |$)`, // 2026-01-02T03:04:05.1234567Z (GitHub, Azure)
  String.raw`\[(?:${DATE_TIME}|${TIME})\](?: |$)`, // [2026-01-02T03:04:05.123Z] (Jenkins, Buildkite)
];
const STAMP = new RegExp(`\ufeff?(?:${STAMPS.join("|")})`, "y");
/** A program's own logger writes these too, so they are taken off only in a log that begins with them. */
const PLAIN_STAMP = new RegExp(`(?:${DATE_TIME}|${TIME})(?: {1,2}|$)`, "y");
/** `gh run view --log` names the job and the step first. */
const GH_COLUMNS = /^[^\t]{1,200}\t[^\t]{1,300}\t(?=\ufeff?\d{4}-\d\d-\d\dT\d)/;
const KNOWN_GH_COLUMNS = /^[^\t]{1,200}\t[^\t]{1,300}(?:\t|$)/;
/** `gh` also writes the escape character of colour codes as `^[`. */
const SPELT_COLOR = /\^\[\[[\d;]{0,40}[mK]/g;
const FIRST_LINES = 3;

export interface LineSink {
  add(line: string): void;
  end(): void;
}

export function withoutTimestamps(onLine: (line: string) => void): LineSink {
  let lines = 0;
  let hasColumns = false;
  let hasPlainStamps = false;
  /** In GitLab's format, the next line may continue this one. */
  let held: string | undefined;
  const release = (): void => {
    if (held !== undefined) onLine(held);
    held = undefined;
  };

  return {
    add(raw) {
      if (lines++ < FIRST_LINES) {
        hasColumns ||= GH_COLUMNS.test(raw);
        hasPlainStamps ||= lengthOf(STAMP, raw) === 0 && lengthOf(PLAIN_STAMP, raw) > 0;
      }
      const line = hasColumns ? raw.replace(KNOWN_GH_COLUMNS, "").replace(SPELT_COLOR, "") : raw;
      const stamp = lengthOf(STAMP, line) || (hasPlainStamps ? lengthOf(PLAIN_STAMP, line) : 0);
      const rest = stamp > 0 ? line.slice(stamp) : line;
      const text = stamp > 0 && rest.includes("^[[") ? rest.replace(SPELT_COLOR, "") : rest;
      const isGitLab = stamp >= 31 && (line[30] === "O" || line[30] === "E");
      if (isGitLab && line[31] === "+" && held !== undefined && held.length < LONGEST_JOINED) held += text;
      else {
        release();
        if (isGitLab) held = text;
        else onLine(text);
      }
    },
    end: release,
  };
}

const LONGEST_JOINED = 32 * 1024;

function lengthOf(sticky: RegExp, line: string): number {
  sticky.lastIndex = 0;
  return sticky.test(line) ? sticky.lastIndex : 0;
}
