import type { Finding, Report } from "../model/report.js";
import { memoize } from "../text/memoize.js";
import { baseName, isAbsoluteAnywhere } from "../text/paths.js";
import { quoteCommand, quoteWord, splitCommand } from "../text/shell.js";
import { rewriteReport } from "./rewrite.js";

const EMAIL = /(?<![\w.+%-])[\w.+%-]{1,100}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}\b/g;
const SEGMENT = String.raw`[^\s"'\x60<>|:;,()[\]{}\\/]+`;
// Folders with spaces in their names count as long as another separator follows.
const WINDOWS_PATH = new RegExp(
  String.raw`(?:(?<![\w])(?:file:/{1,3})?[A-Za-z]:|(?<![\w\\])\\\\${SEGMENT})(?:[\\/]{1,2}${SEGMENT}(?:(?: ${SEGMENT}){1,2}(?=\\))?){1,60}`,
  "g",
);
const POSIX_PATH = new RegExp(String.raw`(?:file:(?://)?|(?<![\p{L}\p{N}_./<>~*}\])-]))(?:/${SEGMENT}){2,60}`, "gu");
// `/api/orders/7` is a route rather than a file, and often what a failure is about.
const ON_DISK =
  /^(?:file:|\/(?:home|Users|root|tmp|var|opt|usr|etc|mnt|srv|media|private|Volumes|Library|nix|run|builds?|work(?:space|dir)?s?|__w|github|runner|jenkins|agent|app|src|code|data|repo)\/)|\.[A-Za-z]\w{0,9}\.?$/;

/** For formats that others will read: without e-mail addresses and absolute paths. */
export function forPublishing(report: Report, home: string): Report {
  const root = report.projectRoot.length > 1 ? `${report.projectRoot}/` : undefined;
  const scrub = (text: string): string =>
    (root ? text.replaceAll(`file://${root}`, "").replaceAll(root, "") : text)
      .replace(EMAIL, "<EMAIL>")
      .replace(WINDOWS_PATH, placeholder)
      .replace(POSIX_PATH, (path) => (ON_DISK.test(path) ? placeholder(path) : path));
  const scrubWord = (word: string, at: number): string => {
    if (root && word.startsWith(root)) return quoteWord(`./${word.slice(root.length)}`);
    if (at === 0) return quoteCommand([isAbsoluteAnywhere(word) ? baseName(word) : word]);
    // Such a path still works where it was made, and names nobody.
    const inHome = home.length > 1 ? word.search(/(?<=^|=)\//) : -1;
    if (inHome < 0 || !word.startsWith(`${home}/`, inHome)) return quoteWord(scrub(word));
    return `${inHome > 0 ? quoteWord(word.slice(0, inHome)) : ""}"$HOME"${quoteWord(word.slice(inHome + home.length))}`;
  };
  const scrubCommand = (command: string): string =>
    splitCommand(command)
      .filter(
        (word) => !word.startsWith("-Dmaven.repo.local=/") || word.includes(`=${root}`) || word.includes(`=${home}/`),
      )
      .map(scrubWord)
      .join(" ");
  // No published format shows traces or output, which are most of a report's text.
  const brief = (finding: Finding): Finding => ({
    ...finding,
    detail: { ...finding.detail, trace: undefined, output: undefined, exceptions: undefined },
  });
  const shown = { ...report, findings: report.findings.map(brief), flaky: report.flaky.map(brief) };
  return rewriteReport(shown, memoize(scrub), memoize(scrubCommand));
}

// A file's name helps the reader. A folder's name may be the user's.
function placeholder(path: string): string {
  const name = baseName(path);
  return /\.\w/.test(name) && !/^\/(?:home|Users)\/[^/]+$/.test(path) ? `<PATH>/${name}` : "<PATH>";
}
