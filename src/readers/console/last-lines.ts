// Guesses how a log or a step ended from its last lines, when no CI system has marked that.
import { anyOf } from "../../text/patterns.js";
import { scoreLines } from "./rank/score.js";
import { STRONG } from "./rank/signs.js";

const LAST_LINES = 12;
/** How a program that ran the build says that it failed. */
const FAILED = anyOf([
  /^g?make(?:\[\d+\])?: \*\*\* |^ninja: build stopped: /, // make: *** [Makefile:2: test] Error 1
  /^npm (?:ERR!|error) |^\W{0,3}ELIFECYCLE\W|^error Command failed with exit code/, // npm ERR! Test failed.
  /^(?:ERROR: )?failed to (?:solve|build): |returned a non-zero code: [1-9]/, // Docker
  /^\W{0,4}(?:Error: )?(?:The command |Command |Process |Build )?[Ee]xited with (?:code|status) (?:exit status )?[1-9]/, // CircleCI, Buildkite
  /^error: (?:could not compile|Bad exit status from) |^RPM build errors:|^(?:BUILD|\*\* (?:BUILD|TEST)) FAILED\b/,
]);

export function endsInFailure(lines: string[]): boolean {
  return lines
    .filter(Boolean)
    .slice(-LAST_LINES)
    .some((line) => FAILED.test(line));
}

export function endsInTrouble(lines: string[]): boolean {
  return scoreLines(lines.filter(Boolean).slice(-4 * LAST_LINES)).some(({ weight }) => weight >= STRONG);
}

/** Whether it ends in a stack trace, as after an uncaught exception. */
export function endsInCrash(lines: string[]): boolean {
  const last = scoreLines(lines.filter(Boolean).slice(-2 * LAST_LINES));
  return last.some(({ weight }) => weight >= STRONG) && last.slice(-LAST_LINES).some(({ kind }) => kind === "frame");
}
