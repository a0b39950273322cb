import type { TestResult } from "../../model/report.js";
import type { Runner } from "../../model/runner.js";
import { nodeRunner } from "../../readers/node/runner.js";
import type { Selection } from "../../readers/node/selector.js";
import { argsAfter } from "../../readers/node/tool.js";
import { type Flag, flagWords, withoutFlags } from "../../shell/flags.js";
import { mochaConsole } from "./console.js";

export const mocha: Runner = nodeRunner({
  name: "mocha",
  tool: "Mocha",
  argsAt: argsAfter(/^(?:_|ts-)?mocha(?:@[^/]*|\.js|\.cmd)?$/),
  usualWords: ["mocha"],
  flags: {
    values: `config exclude extension fgrep file global globals grep ignore import jobs loader node-option package
      reporter reporter-option reporter-options require retries slow spec timeout ui watch-files watch-ignore`.split(
      /\s+/,
    ),
    letters: {
      b: "bail",
      f: "fgrep",
      g: "grep",
      h: "help",
      i: "invert",
      j: "jobs",
      n: "node-option",
      O: "reporter-option",
      R: "reporter",
      r: "require",
      s: "slow",
      t: "timeout",
      u: "ui",
      V: "version",
      w: "watch",
    },
  },
  runsNone: ["help", "version", "list-interfaces", "list-reporters", "dry-run"],
  otherCommands: ["init"],
  patternFlag: "--grep",
  noBail: "--no-bail",
  select,
  // mocha-junit-reporter's defaults, and Mocha's own xunit reporter.
  junitNames: (_file, names) => [
    { className: names.at(-1) ?? "", name: names.join(" ") },
    { className: names.slice(0, -1).join(" "), name: names.at(-1) ?? "" },
  ],
  console: mochaConsole,
});

/**
 * All files share one process, and any may have root hooks or set globals. So the run's own files stay in the command.
 */
function select(selection: Selection, given: Flag[]): string[] {
  const { tests, files, isOwn, inOrder } = selection;
  const pattern = selection.pattern(" ");
  const keepsFiles = isOwn && (pattern !== undefined || tests.length === 1);
  const dropped = [
    ...(keepsFiles ? [] : ["", "spec"]),
    ...(pattern ? ["grep", "fgrep", "invert"] : []),
    ...(tests.length > 1 ? ["bail"] : []),
  ];
  const orders = tests.map((it) => (it as TestResult).order ?? 0);
  const isReordered = inOrder && files.length > 1 && orders.some((order, at) => order < (orders[at - 1] ?? 0));
  return [
    ...flagWords(withoutFlags(given, "watch", ...dropped)),
    ...(keepsFiles ? [] : files),
    ...(isReordered ? files.map((file) => `--file=${file}`) : []),
    ...(pattern ? ["--grep", pattern] : []),
    ...(inOrder ? ["--no-parallel"] : []),
  ];
}
