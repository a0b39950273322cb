import type { Command } from "../../model/command.js";
import type { Runner } from "../../model/runner.js";
import { nodeRunner } from "../../readers/node/runner.js";
import { escapeName, joinPatterns, type Selection } from "../../readers/node/selector.js";
import { programAt } from "../../readers/node/tool.js";
import { type Flag, flagWords, withoutFlags } from "../../shell/flags.js";
import { quoteCommand } from "../../shell/posix.js";
import { nodeTestConsole } from "./console.js";

/** From this version, a pattern may include a test's groups, and a path is a glob. */
const FIRST_WITH_FULL_NAMES = 22;
const CHOOSES_TESTS = ["", "--", "watch", "test-name-pattern", "test-shard", "test-rerun-failures"];
/** Flags to drop from a rerun: a few tests never meet a threshold, and report files belong to the whole run. */
const WHOLE_RUN_FLAGS = [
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
      ...WHOLE_RUN_FLAGS,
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

/** Flags come first, since Node takes every word after the first file for a file. */
function select({ tests, files, hints, inOrder }: Selection, given: Flag[]): string[] {
  const hasFullNames = Number.parseInt(hints[0]?.version ?? "", 10) >= FIRST_WITH_FULL_NAMES;
  const pattern = joinPatterns(
    tests.map(({ selector = [] }, at) => {
      const names = selector.slice(1).slice(0, hints[at]?.depth).map(escapeName);
      const end = hints[at]?.isStart && names.length === selector.length - 1 ? "" : "$";
      return names.length > 0 ? `^${hasFullNames ? names.join(" ") : names.at(-1)}${end}` : "";
    }),
  );
  const dropped = [
    ...CHOOSES_TESTS.slice(files.length > 0 ? 0 : 1),
    ...WHOLE_RUN_FLAGS,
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

/** Node sorts the files, so the last one gets a second command. Each file has its own process either way. */
function inOrder(command: Command, { files }: Selection): Command {
  if (files.toSorted().at(-1) === files.at(-1) || process.platform === "win32") return command;
  const { argv } = command;
  const lines = [argv.slice(0, -1), [...argv.slice(0, -files.length), ...argv.slice(-1)]];
  return { ...command, argv: ["sh", "-c", lines.map((it) => quoteCommand({ argv: it })).join("; ")] };
}
