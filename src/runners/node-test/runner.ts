import type { Command } from "../../model/command.js";
import type { Runner } from "../../model/runner.js";
import { programAt } from "../../readers/node/dialect.js";
import { nodeRunner } from "../../readers/node/runner.js";
import { anyOf, escapeName, type Selection } from "../../readers/node/selector.js";
import { type Flag, flagWords, withoutFlags } from "../../shell/flags.js";
import { quoteCommand } from "../../shell/posix.js";
import { nodeTestConsole } from "./console.js";

/** From here on a pattern may hold the names of a test's groups, and a path is a glob. */
const FIRST_WITH_FULL_NAMES = 22;
const CHOOSES_TESTS = ["", "--", "watch", "test-name-pattern", "test-shard", "test-rerun-failures"];
/** A few tests never meet a threshold, and the user's report files are about the whole run. */
const ABOUT_ALL = [
  "test-coverage-lines",
  "test-coverage-branches",
  "test-coverage-functions",
  "test-reporter",
  "test-reporter-destination",
];

export const nodeTest: Runner = nodeRunner({
  name: "node-test",
  tool: "node:test",
  isNodeItself: true,
  argsAt(argv) {
    const at = programAt(argv, /^(?:node|tsx)(?:\.exe)?$/);
    return at !== undefined && argv.includes("--test", at) ? at + 1 : undefined;
  },
  usualWords: ["node", "--test"],
  flags: {
    values: [
      ...ABOUT_ALL,
      ...`conditions disable-warning env-file env-file-if-exists experimental-loader experimental-test-isolation import
      loader require test-concurrency test-coverage-exclude test-coverage-include test-global-setup test-isolation
      test-name-pattern test-rerun-failures test-shard test-skip-pattern test-timeout tsconfig`.split(/\s+/),
    ],
    letters: { C: "conditions", r: "require", h: "help", v: "version" },
  },
  runsNone: ["help", "version"],
  patternFlag: "--test-name-pattern",
  select,
  inOrder,
  junitNames: (file, names) => [{ className: "test", name: names.at(-1) ?? file }],
  console: nodeTestConsole,
});

/** Node takes every word after the first file for a file. */
function select({ tests, files, circumstances, inOrder }: Selection, given: Flag[]): string[] {
  const hasFullNames = Number.parseInt(circumstances[0]?.version ?? "", 10) >= FIRST_WITH_FULL_NAMES;
  const pattern = anyOf(
    tests.map(({ selector = [] }, at) => {
      const names = selector.slice(1).slice(0, circumstances[at]?.depth).map(escapeName);
      const end = circumstances[at]?.isStart && names.length === selector.length - 1 ? "" : "$";
      return names.length > 0 ? `^${hasFullNames ? names.join(" ") : names.at(-1)}${end}` : "";
    }),
  );
  const dropped = [
    ...CHOOSES_TESTS.slice(files.length > 0 ? 0 : 1),
    ...ABOUT_ALL,
    ...(inOrder ? ["test-concurrency"] : []),
  ];
  const kept = withoutFlags(given, ...dropped);
  return [
    ...flagWords(withoutFlags(kept, "")),
    ...(inOrder ? ["--test-concurrency=1"] : []),
    ...(pattern ? [`--test-name-pattern=${pattern}`] : []),
    ...flagWords(kept.filter(({ name }) => name === "")),
    ...files.map((file) => (hasFullNames ? file.replace(/[[*?]/g, "[$&]") : file)),
  ];
}

/** Node sorts the files. Each has a process of its own, so starting Node once more for the last one changes nothing. */
function inOrder(command: Command, { files }: Selection): Command {
  if (files.toSorted().at(-1) === files.at(-1) || process.platform === "win32") return command;
  const { argv } = command;
  const lines = [argv.slice(0, -1), [...argv.slice(0, -files.length), ...argv.slice(-1)]];
  return { ...command, argv: ["sh", "-c", lines.map((it) => quoteCommand({ argv: it })).join("; ")] };
}
