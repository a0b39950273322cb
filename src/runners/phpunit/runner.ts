import escapeStringRegexp from "escape-string-regexp";
import type { TestRef } from "../../model/report.js";
import type { Runner } from "../../model/runner.js";
import { launcherLength, selectingProject } from "../../readers/listing/commands.js";
import { type FlagTable, flagWords, parseFlags, withoutFlags } from "../../shell/flags.js";
import { unique } from "../../text/order.js";
import { phpunitConsole } from "./console.js";

const PROGRAM = /^(?:simple-)?phpunit(?:-[\d.]+)?(?:\.phar)?$/;
/** Flags to drop from a rerun: they would filter a second time, or overwrite the whole run's reports. */
const DROPPED = ["filter", "log-junit", "coverage-clover", "coverage-cobertura", "coverage-html", "coverage-xml"];
const FLAGS: FlagTable = { values: [...DROPPED, "configuration", "d"], letters: { c: "configuration", d: "d" } };

export const phpunit: Runner = {
  name: "phpunit",
  wording: { tool: "PHPUnit" },
  claims: ({ argv }) => launcherLength(argv, PROGRAM) > 0,
  console: phpunitConsole,
  open: () =>
    selectingProject(["vendor/bin/phpunit"], (tests, { argv }) => {
      if (tests.some(({ testClass }) => !/^[\p{L}\p{N}_\\]+$/u.test(testClass))) return undefined;
      const length = launcherLength(argv, PROGRAM);
      const kept = flagWords(withoutFlags(parseFlags(argv.slice(length), FLAGS), ...DROPPED, "coverage-text"));
      // Before PHPUnit 9, options have to come before the path.
      return [...argv.slice(0, length), "--filter", `/${unique(tests.map(patternOf)).join("|")}/`, ...kept];
    }),
};

/** `--testdox` prints prose in place of a method, so there the whole class runs. */
function patternOf({ testClass, selector: [name] = [] }: TestRef): string {
  const start = `^${escapeStringRegexp(name ?? `${testClass}::`).replaceAll("/", "\\/")}`;
  return /\w$/.test(start) ? `${start}\\b` : start;
}
