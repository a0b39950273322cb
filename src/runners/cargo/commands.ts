// Commands for some of a project's tests.
// A test's `selector` is the words that select its suite, then `--`, and then those that select it there.
import { join } from "node:path";
import type { Command } from "../../model/command.js";
import type { TestRef } from "../../model/report.js";
import type { Target } from "../../model/runner.js";
import { isOwnFolder } from "../../readers/locate/own-path.js";
import { type Flag, flagWords, hasFlag, withoutFlags } from "../../shell/flags.js";
import { WhyfailError } from "../../system/errors.js";
import { groupBy, unique } from "../../text/order.js";
import { argvOf, type CargoArguments, cargoFlags, PACKAGE_FLAGS, parseArguments, TARGET_FLAGS } from "./arguments.js";
import { packageNameIn } from "./manifests.js";

/** As a whole selector: build the tests, and run none. */
export const BUILD_ONLY = "--no-run";
/** In place of a filter: run the whole suite on one thread, so that libtest names the test that crashes. */
export const ONE_THREAD = "--test-threads=1";

const USUAL: Command = { argv: ["cargo", "test", "--no-fail-fast"] };
/** Flags to drop from a rerun: they print for a machine, or overwrite the first run's files. */
const NOT_REPEATED = ["message-format", "timings", "logfile"];
const FILTERING = ["", "exact", "skip", "filterset", "filter-expr", "partition"];

const wordsWithout = (flags: Flag[], names: string[]): string[] => flagWords(withoutFlags(flags, ...names));

export function commandFor(projectRoot: string, { module, tests, inOrder }: Target, given = USUAL): Command {
  if (!module && !tests) return given;
  const [own, args] = withArguments(given);
  if (!tests) return narrowed(own, args, ["-p", packageOf(projectRoot, module as string)], undefined);
  if (tests[0]?.selector?.[0] === BUILD_ONLY) return buildCommand(own, args);
  if (args.isNextest) return nextestCommand(own, args, tests);
  const suites = unique(tests.map((test) => JSON.stringify(suiteWordsOf(test)))).map((it): string[] => JSON.parse(it));
  // cargo cannot pair targets with packages, so tests from several suites select all targets of their packages.
  const words = suites.length === 1 ? (suites[0] as string[]) : packagesOf(suites);
  return narrowed(own, args, words, filtersOf(tests), inOrder || tests.some((it) => it.selector?.includes(ONE_THREAD)));
}

/** Runs all that `given` ran in the same process as this test. nextest has one process for each test. */
export function suiteCommand(test: TestRef | undefined, given = USUAL): Command {
  const [own, args] = withArguments(given);
  return test?.selector && !args.isNextest ? narrowed(own, args, suiteWordsOf(test), undefined) : given;
}

export function unfiltered(given: Command): Command {
  const [own, args] = withArguments(given);
  return { ...own, argv: argvOf(args, wordsWithout(args.cargo, [""]), wordsWithout(args.harness, ["", "exact"])) };
}

function withArguments(given: Command): [Command, CargoArguments] {
  const args = parseArguments(given);
  return args ? [given, args] : withArguments(USUAL);
}

function suiteWordsOf({ selector = [] }: TestRef): string[] {
  return selector.slice(0, selector.indexOf("--"));
}

function packagesOf(suites: string[][]): string[] {
  if (!suites.every(([first]) => first === "-p")) return ["--workspace"];
  return unique(suites.map(([, name]) => name as string)).flatMap((name) => ["-p", name]);
}

/** None for a whole suite. */
function filtersOf(tests: TestRef[]): string[] | undefined {
  const filters = tests.map(({ selector = [] }) => selector.slice(selector.indexOf("--") + 1));
  if (filters.some(([first = ONE_THREAD]) => first === ONE_THREAD)) return undefined;
  const names = tests.map(({ name }) => name);
  const groups = groupBy(filters, ([first]) => first === "--exact");
  const exact = (groups.get(true) ?? []).flatMap((words) => words.slice(1));
  const loose = groups.get(false) ?? [];
  if (loose.length === 0) return ["--exact", ...unique(exact)];
  const skips = unique(loose.flatMap((words) => words.slice(1))).filter(
    (word) => word !== "--skip" && !names.some((name) => name.includes(word)),
  );
  return [...unique([...exact, ...loose.map(([word]) => word as string)]), ...skips.flatMap((it) => ["--skip", it])];
}

function narrowed(
  own: Command,
  args: CargoArguments,
  words: string[],
  filters: string[] | undefined,
  inOrder = false,
): Command {
  const given = cargoFlags(words);
  const isOneSuite = hasFlag(given, ...TARGET_FLAGS);
  const dropped = [
    ...NOT_REPEATED,
    ...(hasFlag(given, ...PACKAGE_FLAGS) ? [...PACKAGE_FLAGS, "features"] : []),
    ...(isOneSuite ? TARGET_FLAGS : []),
    // If the user's packages stay, `--no-fail-fast` stays too: another package's target of this name may fail first.
    ...(isOneSuite && hasFlag(given, "package") ? ["no-fail-fast"] : []),
    ...(filters ? FILTERING : []),
    ...(inOrder ? ["test-threads"] : []),
  ];
  const harness = [...(inOrder ? [ONE_THREAD] : []), ...wordsWithout(args.harness, dropped), ...(filters ?? [])];
  return { ...own, argv: argvOf(args, [...wordsWithout(args.cargo, dropped), ...words], harness) };
}

/** A filterset selects tests without changing what is built: https://nexte.st/docs/filtersets/reference/ */
function nextestCommand(own: Command, args: CargoArguments, tests: TestRef[]): Command {
  const exactly = (text: string): string => `(=${text.replace(/[\\/),]/g, "\\$&")})`;
  const sets = tests.map(({ testClass, name }) =>
    [testClass && `binary_id${exactly(testClass)}`, name && `test${exactly(name)}`].filter(Boolean).join(" & "),
  );
  const dropped = [...NOT_REPEATED, ...FILTERING];
  const cargo = [...wordsWithout(args.cargo, dropped), "-E", unique(sets).join(" | ")];
  return { ...own, argv: argvOf(args, cargo, wordsWithout(args.harness, dropped)) };
}

/** cargo refuses `--doc` together with `--no-run`. */
function buildCommand(own: Command, args: CargoArguments): Command {
  const cargo = wordsWithout(args.cargo, [...NOT_REPEATED, "no-run", "no-fail-fast"]);
  return hasFlag(args.cargo, "doc") ? own : { ...own, argv: argvOf(args, [...cargo, BUILD_ONLY], []) };
}

/** By folder or by name. */
function packageOf(projectRoot: string, module: string): string {
  const name = (isOwnFolder(projectRoot, module) && packageNameIn(join(projectRoot, module))) || module;
  if (/^\w[\w-]*$/.test(name)) return name;
  throw new WhyfailError(`there is no module ${module}`, "Give the name or the folder of a package of this project.");
}

/** `tests::sums`, `codec tests::sums`, or `codec::plain round_trip`, as a finding's class and name. */
export function parseSelector(text: string): TestRef {
  const [, suite = "", packageName, kind = "test", target, name] =
    /^(?:((\w[\w-]*)(?:::(?:(bin|example|bench|doc)\/)?(\w[\w-]*))?)[ #])?([\p{L}\p{N}_][\p{L}\p{N}_:#]*)$/u.exec(
      text,
    ) ?? [];
  if (!name) {
    throw new WhyfailError(
      `${JSON.stringify(text)} is not the name of a test`,
      'Give its whole name, as "tests::sums", or its class before it, as "codec::plain round_trip".',
    );
  }
  const isDoc = kind === "doc";
  const targets = isDoc ? ["--doc"] : target ? [`--${kind}`, target] : [];
  const packages = packageName ? ["-p", packageName] : ["--workspace"];
  const selector = [...packages, ...targets, "--", ...(isDoc ? [] : ["--exact"]), name];
  return { modulePath: ".", testClass: suite, name, selector };
}
