import type { Finding, Report } from "../model/report.js";
import { parseCommand, quoteCommand, quoteWord } from "../shell/posix.js";
import { headline } from "../text/headline.js";
import { memoize } from "../text/memoize.js";
import { baseName, isAbsoluteAnywhere } from "../text/paths.js";
import { createScrubber } from "./personal.js";
import { type Rewriter, rewriteAll } from "./rewrite.js";

/** Removes e-mail addresses and absolute paths, for formats that other people will read. */
export function forPublishing(report: Report, home: string, cacheOptions: string[] = []): Report {
  const shown = { ...report, findings: report.findings.map(brief), flaky: report.flaky.map(brief) };
  const scrubbed = rewriteAll(shown, publishingRewriter(report.projectRoot, home, cacheOptions));
  return { ...scrubbed, findings: scrubbed.findings.map(cutAgain), flaky: scrubbed.flaky.map(cutAgain) };
}

export function publishingRewriter(projectRoot: string, home: string, cacheOptions: string[] = []): Rewriter {
  const scrub = memoize(createScrubber(projectRoot, home));
  const scrubWord = (word: string): string => {
    if (isInside(projectRoot, word)) return quoteWord(`.${word.slice(projectRoot.length)}`);
    const option = /^-[^=]*=/.exec(word)?.[0] ?? "";
    const path = word.slice(option.length);
    if (isInside(projectRoot, path) || !isInside(home, path)) return quoteWord(scrub(word));
    // With $HOME, the path still works on this machine, and does not show the user's name.
    return `${option && quoteWord(option)}"$HOME"${quoteWord(path.slice(home.length))}`;
  };
  const isOfUse = (word: string): boolean => {
    const option = cacheOptions.find((it) => word.startsWith(`${it}/`));
    return !option || [projectRoot, home].some((folder) => isInside(folder, word.slice(option.length)));
  };
  const scrubCommand = (line: string): string => {
    const command = parseCommand(line);
    // A program from outside the project loses its folder, so that the reader's PATH finds it.
    const argv = command.argv
      .filter(isOfUse)
      .map((word, at) =>
        at === 0 && isAbsoluteAnywhere(word) && !isInside(projectRoot, word) ? baseName(word) : word,
      );
    return quoteCommand({ ...command, argv }, scrubWord);
  };
  return {
    text: scrub,
    // A relative path is left alone, since `logo@2x.png` is no address. With spaces, it may be a sentence about a path.
    path: (path) => (isAbsoluteAnywhere(path) || path.includes(" ") ? scrub(path) : path),
    lines: (lines) => lines.map(scrub),
    commandLine: memoize(scrubCommand),
    // Only the quoted line of a command is printed.
    command: (command) => command,
    id: (id) => id,
  };
}

function isInside(folder: string, path: string): boolean {
  return folder.length > 1 && path.startsWith(`${folder}/`);
}

/** No published format shows traces or output, which are most of a report's text. */
function brief(finding: Finding): Finding {
  return { ...finding, detail: { ...finding.detail, trace: undefined, output: undefined, exceptions: undefined } };
}

/** Cuts a long message again, since it was cut before it was scrubbed and half an address is not recognised. */
function cutAgain(finding: Finding): Finding {
  const { message, detail } = finding;
  return message?.includes("…") ? { ...finding, message: headline(detail.message, detail.assertion) } : finding;
}
