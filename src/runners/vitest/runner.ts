import type { Runner } from "../../model/runner.js";
import { nodeRunner } from "../../readers/node/runner.js";
import { projectOf, SEPARATOR, type Selection } from "../../readers/node/selector.js";
import { argsAfter } from "../../readers/node/tool.js";
import { type Flag, flagWords, hasFlag, withoutFlags } from "../../shell/flags.js";
import { unique } from "../../text/order.js";
import { vitestConsole } from "./console.js";
import { inOrder } from "./order.js";

/** The flags that take no value. Vitest gives any other flag the word that follows it. */
const SWITCH =
  /^(?:|--|no-.*|watch|run|ui|open|coverage|isolate|globals|dom|file-parallelism|pass-with-no-tests|log-heap-usage|allow-only|hide-skipped-tests|detect-async-leaks|dangerously-ignore-unhandled-errors|expand-snapshot-diff|disable-console-intercept|typecheck|cache|print-console-trace|include-task-location|clear-screen|standalone|strict-tags|sequence\.(?:shuffle.*|concurrent)|.*\.(?:enabled|headless|only))$/;
const COMMAND = /^(?:run|watch|dev|related)$/;
const CHOOSES_TESTS = ["", "testNamePattern", "changed", "shard", "related", "mergeReports", "--"];
const NEVER_ENDS = ["watch", "dev", "ui", "open", "standalone"];
const SPREADS_FILES = ["fileParallelism", "maxWorkers", "minWorkers"];
const FIRST_WITH_SEPARATOR = 5;

export const vitest: Runner = nodeRunner({
  name: "vitest",
  tool: "Vitest",
  argsAt: argsAfter(/^vitest(?:@[^/]*|\.mjs|\.cmd)?$/),
  usualWords: ["vitest", "run"],
  flags: {
    values: ["config", "root", "dir", "project", "testNamePattern"],
    letters: { c: "config", r: "root", t: "testNamePattern", w: "watch", h: "help", v: "version" },
  },
  runsNone: ["help", "version", "listTags", "clearCache"],
  otherCommands: ["bench", "list", "init", "complete"],
  seedFlag: "sequence.seed",
  patternFlag: "-t",
  noBail: "--bail=0",
  select,
  inOrder,
  junitNames: (file, names) => [{ className: file, name: names.join(SEPARATOR) || file }],
  console: vitestConsole,
});

function select(selection: Selection, given: Flag[]): string[] {
  const { tests, files, hints } = selection;
  const pattern = selection.pattern(separatorOf(hints[0]?.version));
  const project = projectOf(selection);
  const isOneTest = tests.length === 1 && tests[0]?.key !== undefined;
  const dropped = [
    ...(project ? ["project"] : []),
    ...(isOneTest ? [] : ["bail"]),
    ...(selection.inOrder ? SPREADS_FILES : []),
  ];
  const kept = withoutFlags(asVitestReads(given), ...CHOOSES_TESTS, ...NEVER_ENDS, ...dropped);
  const lookalikes = unique(hints.flatMap((it) => it.lookalikes ?? [])).filter(
    (other) => !files.some((file) => file === other || file.endsWith(`/${other}`)),
  );
  const last = kept.at(-1);
  // Without `run`, Vitest would watch in a terminal. It also keeps a flag such as `--silent` from taking the file as
  // its value.
  const needsRun = !hasFlag(kept, "run") || (last?.value === undefined && !SWITCH.test(last?.name ?? ""));
  return [
    ...flagWords(kept),
    ...(needsRun ? [kept.length === 0 ? "run" : "--run"] : []),
    ...files,
    ...(pattern ? ["-t", pattern] : []),
    ...(project ? [`--project=${project}`] : []),
    ...lookalikes.map((file) => `--exclude=${file.replace(/[()[\]{}*?!+@|]/g, "\\$&")}`),
    ...(selection.inOrder && !hasFlag(kept, "noFileParallelism") ? ["--no-file-parallelism"] : []),
    // A few tests never meet a coverage threshold.
    ...(hints.some(({ covers }) => covers !== false) && !hasFlag(kept, "noCoverage") ? ["--no-coverage"] : []),
  ];
}

/** Joins each flag with its value, and names the subcommand as a flag would be. */
function asVitestReads(flags: Flag[]): Flag[] {
  const read: Flag[] = [];
  for (const flag of flags) {
    const { name, value = "", words } = flag;
    const last = read.at(-1);
    const isValue = last && last.value === undefined && (!SWITCH.test(last.name) || /^(?:true|false)$/.test(value));
    if (name === "" && isValue) Object.assign(last, { value, words: [...last.words, ...words] });
    else if (name === "" && COMMAND.test(value) && !read.some((it) => it.words[0] === it.value))
      read.push({ ...flag, name: value });
    else read.push({ ...flag });
  }
  return read;
}

function separatorOf(version: string | undefined): string {
  if (version === undefined) return `( |${SEPARATOR})`;
  return Number.parseInt(version, 10) < FIRST_WITH_SEPARATOR ? " " : SEPARATOR;
}
