import { posix } from "node:path";
import type { Command } from "../../model/command.js";
import type { TestRef } from "../../model/report.js";
import type { Target } from "../../model/runner.js";
import { isOwnFolder, isOwnPath } from "../../readers/locate/own-path.js";
import { type Flag, flagValues, flagWords, onlyFlags, withoutFlags } from "../../shell/flags.js";
import { WhyfailError } from "../../system/errors.js";
import { unique, uniqueFromEnd } from "../../text/order.js";
import { flagsOf, withoutLine } from "./arguments.js";
import { fileByFile } from "./in-order.js";

/** With more tests than this, the command names whole files and the probe selects the tests. */
const MOST_NAMES = 200;
/** Flags to drop from a rerun: they would select other tests, or stop early. */
const NOT_REPEATED = [
  ...["seed", "failed", "stale", "max-failures", "cover", "export-coverage", "force"],
  ...["slowest", "slowest-modules", "repeat-until-failure"],
];
/** Flags that change how a test runs, and not which tests run. */
const HOW_TO_RUN = ["timeout", "no-start", "trace", "max-cases", "preload-modules", "no-deps-check"];
// biome-ignore lint/suspicious/noControlCharactersInRegex: such a name could not be pasted
const PLAIN_NAME = /^[^\x00-\x1f]+$/;

/** A test's `selector` is its module as Erlang names it, then its name. A module's has the names of all its tests. */
export function commandFor(
  { module, tests, seed, inOrder }: Target,
  own: Command = { argv: ["mix", "test"] },
): Command {
  const flags = flagsOf(own);
  const chosen = tests ? filesOf(tests) : module && [posix.join(module, "test")];
  const paths = chosen ? chosen.map((path) => fromFolder(own, path)) : flagValues(flags, "");
  const goesByName = tests?.every(({ name }) => PLAIN_NAME.test(name)) && tests.length <= MOST_NAMES;
  const names = goesByName ? unique(tests?.map(({ name }) => name) ?? []) : [];
  const dropped = [
    ...NOT_REPEATED,
    ...(chosen ? ["partitions"] : []),
    ...(goesByName ? ["only"] : []),
    ...(inOrder ? ["max-cases"] : []),
  ];
  const argv = [
    ...own.argv.slice(0, 2),
    ...paths,
    ...names.flatMap((name) => ["--only", `test:${name}`]),
    ...flagWords(withoutFlags(flags, "", ...dropped)),
    ...(inOrder ? ["--max-cases", "1"] : []),
    // ExUnit shuffles before it filters, so with the same seed the remaining tests keep their order:
    // https://github.com/elixir-lang/elixir/blob/v1.19.0/lib/ex_unit/lib/ex_unit/runner.ex#L281
    ...seedWords(seed),
  ];
  return inOrder && tests && paths.length > 1 ? fileByFile({ ...own, argv }) : { ...own, argv };
}

/** A `mix test`, as it was run. */
export interface MixCall {
  command: Command;
  flags: Flag[];
  seed?: number;
}

/**
 * Selects by `file:line`, as users do. A test that shares its line, as in a loop or a `doctest`, is selected by name.
 */
export function testCommand(
  call: MixCall,
  test: { file: string; line: number; name: string; hasOwnLine: boolean; isSkipped: boolean },
): Command {
  const file = fromFolder(call.command, test.file);
  const goesByLine = test.hasOwnLine || !PLAIN_NAME.test(test.name);
  const selection = goesByLine ? [`${file}:${test.line}`] : [file, "--only", `test:${test.name}`];
  return narrowed(call, test.isSkipped ? [...selection, "--include", "skip"] : selection);
}

/** `setup_all` runs only if some test does, so the run's filters stay. */
export function moduleCommand(call: MixCall, path: string): Command {
  const file = fromFolder(call.command, path);
  const lines = flagValues(call.flags, "").filter((it) => it.startsWith(`${file}:`));
  return narrowed(call, [
    ...(lines.length > 0 ? lines : [file]),
    ...flagWords(onlyFlags(call.flags, "include", "only")),
  ]);
}

function narrowed({ command, flags, seed }: MixCall, selection: string[]): Command {
  const kept = flagWords(onlyFlags(flags, ...HOW_TO_RUN));
  return { ...command, argv: [...command.argv.slice(0, 2), ...selection, ...kept, ...seedWords(seed)] };
}

export function seedWords(seed: number | undefined): string[] {
  return seed === undefined ? [] : ["--seed", String(seed)];
}

function fromFolder({ cwd }: Command, path: string): string {
  return cwd ? posix.relative(cwd, path) : path;
}

/** Files in the order of their last tests, so that the last test's file comes last. */
function filesOf(tests: TestRef[]): string[] {
  return uniqueFromEnd(tests.flatMap(({ file }) => file ?? []));
}

/** The target's exact tests, for the probe. `--only test:NAME` would match that name in every module. */
export function testIdsOf({ tests }: Target = {}): { module: string; name: string }[] | undefined {
  if (!tests?.every(({ selector }) => selector)) return undefined;
  return tests.flatMap(({ selector: [module = "", ...names] = [] }) => names.map((name) => ({ module, name })));
}

export function parseSelector(projectRoot: string, text: string): TestRef {
  if (isOwnTest(projectRoot, text)) return { modulePath: ".", testClass: "", name: "", file: text };
  throw new WhyfailError(
    `${JSON.stringify(text)} is not a test file of this project`,
    "Give a path from the project's folder, as test/cart_test.exs:12.",
  );
}

/** Mix would evaluate any script that it is given, and follow a link out of the project, so both are refused. */
function isOwnTest(projectRoot: string, argument: string): boolean {
  const path = withoutLine(argument) || ".";
  if (argument.split("/").includes("..")) return false;
  return (path.endsWith("_test.exs") ? isOwnPath : isOwnFolder)(projectRoot, path);
}
