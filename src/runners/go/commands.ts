// Commands for some of a project's tests.
import { join, posix, resolve } from "node:path";
import escapeRegExp from "escape-string-regexp";
import type { Command } from "../../model/command.js";
import type { Finding, TestRef } from "../../model/report.js";
import type { Target } from "../../model/runner.js";
import { isOwnFolder } from "../../readers/locate/own-path.js";
import { flagWords, hasFlag, withoutFlags } from "../../shell/flags.js";
import { WhyfailError } from "../../system/errors.js";
import { folderWith, isFile, projectPath, statOf } from "../../system/files.js";
import { unique } from "../../text/order.js";
import { flagValue, type GoArguments, isOn, parseArguments } from "./arguments.js";
import { foldersNamedIn } from "./layout.js";
import { isBenchmark, namesAbove } from "./package-run.js";

// A test's `selector` is made of the markers below. Those that end in `=` are followed by a value.
/** Compiles and vets a package with its tests, and runs none of them. */
export const BUILD_ONLY = "build";
/** The test's package is not known. */
export const ANYWHERE = "anywhere";
/** The whole name of a Ginkgo spec. */
export const SPEC = "spec=";
/** The seed that `-shuffle=on` chose for the package. It is too large for a number. */
export const SHUFFLE = "shuffle=";

/** Flags to drop from a rerun: they overwrite the first run's files, print for a machine, or stop early. */
const NOT_REPEATED = "blockprofile coverprofile cpuprofile memprofile mutexprofile trace o json failfast shuffle".split(
  " ",
);
const SELECTING = ["run", "bench", "fuzz", "list"];

export function commandFor(projectRoot: string, target: Target, given?: Command): Command {
  const { module, tests, inOrder, once, seed, unseeded } = target;
  const folders = tests ? unique(tests.map(({ modulePath }) => modulePath)) : module ? [module] : [];
  const own = given && parseArguments(given) ? given : usualCommand(projectRoot, folders[0]);
  if (!module && !tests && seed === undefined) return given ?? own;
  const args = parseArguments(own) as GoArguments;
  const selectors = tests?.map(({ selector = [] }) => selector) ?? [];
  const valuesOf = (key: string): string[] =>
    selectors.flat().flatMap((it) => (it.startsWith(key) ? it.slice(key.length) : []));
  const isBuild = selectors[0]?.includes(BUILD_ONLY);
  const names = tests?.every(({ name }) => name) ? unique(tests.map(({ name }) => name)) : isBuild ? [] : undefined;
  // `-shuffle=on` would give another order each time, so only a seed is kept.
  const shuffle = unseeded ? "" : String(seed ?? valuesOf(SHUFFLE)[0] ?? flagValue(args, "shuffle"));
  const dropped = [
    ...NOT_REPEATED,
    ...(names ? SELECTING : []),
    ...(inOrder ? ["parallel"] : []),
    ...(once ? ["count"] : []),
  ];
  const flags = [
    // Any explicit `-count` turns off the test cache: https://pkg.go.dev/cmd/go#hdr-Testing_flags
    ...((flagValue(args, "count") && !once) || isBuild ? [] : ["-count=1"]),
    ...flagWords(withoutFlags(args.flags, ...dropped)),
    ...(isOn(args, "coverprofile") && !isOn(args, "cover") ? ["-cover"] : []),
    ...(/^-?\d+$/.test(shuffle) ? [`-shuffle=${shuffle}`] : []),
    ...(inOrder ? ["-parallel=1"] : []),
    ...(names ? selection(names) : []),
  ];
  // Files named on the command line make a package of their own.
  const keepsPackages =
    folders.length === 0 || selectors.flat().includes(ANYWHERE) || args.packages[0]?.endsWith(".go");
  const from = workFolderOf(projectRoot, own, args);
  const packages = keepsPackages ? args.packages : folders.map((it) => packageWord(projectRoot, from, it));
  // Ginkgo puts the suite's name before a spec's.
  const focus =
    valuesOf(SPEC).length === selectors.length ? valuesOf(SPEC).map((it) => `-ginkgo.focus= ${literally(it)}$`) : [];
  const ours = [...(names ? ["test.run"] : []), ...(focus.length > 0 ? ["ginkgo.focus"] : [])];
  const [custom, tail] = [withoutFlagsNamed(args.custom, ours), withoutFlagsNamed(args.tail, ours)];
  return { ...own, argv: [...args.head, ...flags, ...packages, ...focus, ...custom, ...tail] };
}

/** A finding's whole package, in the order in which it ran. */
export function packageCommand(
  projectRoot: string,
  { modulePath, detail }: Finding,
  given?: Command,
  seed?: number,
): Command {
  const selector = (detail.test ?? detail.ref)?.selector?.filter((it) => !it.startsWith(SPEC));
  return commandFor(projectRoot, { tests: [{ modulePath, testClass: "", name: "", selector }], seed }, given);
}

export function unfiltered(given: Command): Command {
  const args = parseArguments(given);
  if (!args || !hasFlag(args.flags, "run", "shuffle")) return given;
  const flags = flagWords(withoutFlags(args.flags, "run", "shuffle"));
  return { ...given, argv: [...args.head, ...flags, ...args.packages, ...args.custom, ...args.tail] };
}

/** A module in a subfolder is tested from there. `./...` does not reach into a workspace's modules. */
function usualCommand(projectRoot: string, folder = "."): Command {
  const home = projectPath(projectRoot, folderWith("go.mod", join(projectRoot, folder)) ?? projectRoot);
  if (!home.startsWith(".")) return { argv: ["go", "test", "./..."], cwd: home };
  const used = isFile(join(projectRoot, "go.mod")) ? [] : foldersNamedIn(join(projectRoot, "go.work"));
  const inside = used.filter((it) => it.startsWith("./"));
  return { argv: ["go", "test", ...(inside.length > 0 ? inside : ["."]).map((it) => `${it.replace(/\/$/, "")}/...`)] };
}

/** Drops the flags of these names, which would override or add to whyfail's selection. */
function withoutFlagsNamed(words: string[], names: string[]): string[] {
  const isOurs = (word = ""): boolean => word.startsWith("-") && names.includes(word.replace(/^--?/, ""));
  return words.filter((word, at) => !isOurs(word.split("=", 1)[0]) && !isOurs(words[at - 1]));
}

function selection(names: string[]): string[] {
  const [tests, benchmarks] = [names.filter((it) => !isBenchmark(it)), names.filter(isBenchmark)];
  return ["-run", patternOf(tests) || "^$", ...(benchmarks.length > 0 ? ["-bench", patternOf(benchmarks)] : [])];
}

/**
 * go splits `-run` at `|` and `/`, and matches each part against the same part of a test's name:
 * https://pkg.go.dev/cmd/go#hdr-Testing_flags
 */
function patternOf(names: string[]): string {
  // A test runs its subtests anyway, and leaving them out keeps the argument short.
  const all = new Set(names);
  const outermost = names.filter((name) => !namesAbove(name).some((it) => all.has(it)));
  return outermost.map((name) => `^${name.split("/").map(literally).join("$/^")}$`).join("|");
}

/** A dash needs no escape outside brackets, and people read these patterns. */
function literally(text: string): string {
  return text.split("-").map(escapeRegExp).join("-");
}

function packageWord(projectRoot: string, workFolder: string, modulePath: string): string {
  const folder = join(projectRoot, modulePath);
  // No such folder, so this is the import path of a package outside the project.
  if (!statOf(folder) && /^\w[\w-]*\./.test(modulePath)) return modulePath;
  const path = projectPath(workFolder, folder);
  return /^\.\.?(?:\/|$)/.test(path) ? path : `./${path}`;
}

export function workFolderOf(projectRoot: string, { cwd = "." }: Command, { folder }: GoArguments): string {
  return resolve(projectRoot, cwd, folder);
}

/** `calc`, `calc:TestAdd/small` or `TestAdd`. */
export function parseSelector(projectRoot: string, text: string): TestRef {
  const isName = (it: string): boolean => /^(?:Test|Example|Fuzz|Benchmark)\P{Cc}*$/u.test(it);
  const [folder = "", name = ""] = text.split(/:(.*)/s);
  if (isOwnFolder(projectRoot, folder) && (name === "" || isName(name)))
    return { modulePath: posix.normalize(`${folder}/.`), testClass: "", name };
  if (isName(text)) return { modulePath: ".", testClass: "", name: text, selector: [ANYWHERE] };
  throw new WhyfailError(
    `${JSON.stringify(text)} is not a package or test of this project`,
    "Give a package's folder, a test's name, or both, as calc:TestAdd/small.",
  );
}

export function requirePackage(projectRoot: string, folder: string): void {
  if (!isOwnFolder(projectRoot, folder))
    throw new WhyfailError(`there is no module ${folder}`, "Give the folder of a package of this project.");
}
