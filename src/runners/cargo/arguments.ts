// The command lines of `cargo test` and `cargo nextest run`.
import type { Command } from "../../model/command.js";
import { splitEnvPrefix } from "../../shell/env-prefix.js";
import { type Flag, type FlagTable, flagValues, hasFlag, parseFlags } from "../../shell/flags.js";
import { baseName } from "../../text/paths.js";

export interface CargoArguments {
  /** The program and rustup's `+toolchain`, after any `env A=1`. */
  head: string[];
  /** `test`, or `nextest run`. */
  subcommand: string[];
  /** cargo's own flags. A positional argument among them is a test filter. */
  cargo: Flag[];
  /** After `--`. */
  harness: Flag[];
  isNextest: boolean;
}

const SHARED_VALUES =
  `package features jobs exclude bin example test bench profile target target-dir manifest-path lockfile-path
  message-format color config Z C`.split(/\s+/);
const NEXTEST_VALUES =
  `filterset filter-expr cargo-profile test-threads build-jobs retries max-fail partition run-ignored
  status-level final-status-level failure-output success-output config-file tool-config-file archive-file workspace-remap
  extract-to no-tests show-progress stress-count stress-duration platform-filter`.split(/\s+/);
const LETTERS = { p: "package", F: "features", j: "jobs", q: "quiet", r: "release", h: "help" };
const CARGO_FLAGS: FlagTable = {
  values: [...SHARED_VALUES, ...NEXTEST_VALUES],
  letters: { ...LETTERS, E: "filterset", P: "profile" },
};
const HARNESS_FLAGS: FlagTable = {
  values: "test-threads skip color format logfile shuffle-seed Z".split(" "),
  letters: { q: "quiet", h: "help" },
};

export const PACKAGE_FLAGS = ["package", "workspace", "all", "exclude"];
export const TARGET_FLAGS = "lib bin bins example examples test tests bench benches all-targets doc".split(" ");

/** None for a command that runs neither. */
export function parseArguments(command: Command): CargoArguments | undefined {
  const { prefix, words } = splitEnvPrefix(command);
  if (!/^cargo(?:-nextest)?(?:\.exe)?$/.test(baseName(words[0] ?? ""))) return undefined;
  const start = words[1]?.startsWith("+") ? 2 : 1;
  const dashes = words.includes("--") ? words.indexOf("--") : words.length;
  const flags = cargoFlags(words.slice(start, dashes));
  const [first, second] = flags.filter(({ name }) => name === "");
  const isNextest = first?.value === "nextest" && ["run", "r"].includes(second?.value ?? "");
  if (!isNextest && !["test", "t"].includes(first?.value ?? "")) return undefined;
  return {
    head: [...prefix, ...words.slice(0, start)],
    subcommand: isNextest ? ["nextest", "run"] : ["test"],
    cargo: flags.filter((it) => it !== first && !(isNextest && it === second)),
    harness: parseFlags(words.slice(dashes + 1), HARNESS_FLAGS),
    isNextest,
  };
}

export function cargoFlags(words: string[]): Flag[] {
  return parseFlags(words, CARGO_FLAGS);
}

export function argvOf({ head, subcommand }: CargoArguments, cargo: string[], harness: string[]): string[] {
  return [...head, ...subcommand, ...cargo, ...(harness.length > 0 ? ["--", ...harness] : [])];
}

export function onlyLists({ cargo, harness }: CargoArguments): boolean {
  return hasFlag(cargo, "help") || hasFlag(harness, "list", "help");
}

export function featuresOf({ cargo }: CargoArguments): string[] {
  return flagValues(cargo, "features").flatMap((list) => list.split(/[ ,]/).filter(Boolean));
}

export function conditionsOf(args: CargoArguments): string[] {
  const { cargo, isNextest } = args;
  const profile =
    flagValues(cargo, isNextest ? "cargo-profile" : "profile").at(-1) ??
    (hasFlag(cargo, "release") ? "release" : "test");
  return [
    `profile=${profile}`,
    ...["all-features", "no-default-features"].filter((name) => hasFlag(cargo, name)),
    ...featuresOf(args)
      .sort()
      .map((name) => `feature=${baseName(name)}`),
    ...flagValues(cargo, "target").map((name) => `target=${name}`),
  ];
}
