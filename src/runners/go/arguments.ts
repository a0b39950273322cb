// The command lines of `go test` and of gotestsum, which passes its own on to `go test`.
import type { Command } from "../../model/command.js";
import { splitEnvPrefix } from "../../shell/env-prefix.js";
import { type Flag, type FlagTable, flagValues, flagWords, hasFlag, parseFlags } from "../../shell/flags.js";
import { baseName } from "../../text/paths.js";

export interface GoArguments {
  /** Up to `test`, and a `-C`, which must come first. */
  head: string[];
  /** The folder of `-C`, relative to the command's own. */
  folder: string;
  /** The flags in `GOFLAGS`. */
  defaults: Flag[];
  /** Their names lack the `test.` prefix. */
  flags: Flag[];
  /** Flags that the tests define. go reads no package after one: https://pkg.go.dev/cmd/go#hdr-Testing_flags */
  custom: string[];
  packages: string[];
  /** From `-args` on. */
  tail: string[];
  /** The command is gotestsum's, and these are the arguments of a `go test` that does the same. */
  isWrapped?: boolean;
}

const VALUES = `C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode coverpkg
  coverprofile cpu cpuprofile exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags installsuffix ldflags list memprofile
  memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run shuffle skip
  tags timeout toolexec trace vet`.split(/\s+/);
const SWITCHES = `a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race
  short trimpath v work x`.split(/\s+/);
const GO_FLAGS: FlagTable = { values: VALUES.flatMap((name) => [name, `test.${name}`]), oneDash: true };
const GOTESTSUM_FLAGS: FlagTable = {
  values: `format format-icons hide-summary jsonfile jsonfile-timing-events junitfile junitfile-project-name
    junitfile-testcase-classname junitfile-testsuite-name max-fails packages post-run-command rerun-fails-max-failures
    rerun-fails-report`.split(/\s+/),
  letters: { f: "format" },
};
const GO = /^go(?:1[\w.]*|tip)?(?:\.exe)?$/;
const GOTESTSUM = /^gotestsum(?:\.exe|@\S+)?$/;

/** None for a command that is neither `go test` nor gotestsum. */
export function parseArguments(command: Command): GoArguments | undefined {
  const { prefix, words, env } = splitEnvPrefix(command);
  const isGo = GO.test(baseName(words[0] ?? ""));
  const wrapper = isGo && ["run", "tool"].includes(words[1] ?? "") ? 2 : 0;
  if (GOTESTSUM.test(baseName(words[wrapper] ?? ""))) {
    const inner = goTestBehind(words.slice(wrapper + 1));
    const args = inner && parseArguments({ ...command, argv: [...prefix, ...inner] });
    return args && { ...args, packages: args.packages.length > 0 ? args.packages : ["./..."], isWrapped: true };
  }
  const early = isGo ? folderFlag(words.slice(1)) : undefined;
  const afterTest = 2 + (early?.words.length ?? 0);
  if (!isGo || words[afterTest - 1] !== "test") return undefined;

  const late = folderFlag(words.slice(afterTest));
  const start = afterTest + (late?.words.length ?? 0);
  const end = words.findIndex((word) => /^(?:--?args|--)$/.test(word));
  const args: GoArguments = {
    head: [...prefix, ...words.slice(0, start)],
    folder: (late ?? early)?.value ?? ".",
    defaults: goFlags((env.GOFLAGS ?? process.env.GOFLAGS ?? "").split(/\s+/)),
    flags: [],
    custom: [],
    packages: [],
    tail: end < 0 ? [] : words.slice(end),
  };
  for (const flag of goFlags(words.slice(start, end < 0 ? undefined : end))) {
    if (VALUES.includes(flag.name) || SWITCHES.includes(flag.name)) args.flags.push(flag);
    else (flag.name || args.custom.length > 0 ? args.custom : args.packages).push(...flag.words);
  }
  return args;
}

function goFlags(words: string[]): Flag[] {
  // With one dash, `-v=true` would read as a cluster of letters.
  const flags = parseFlags(
    words.map((word) => word.replace(/^(?=-\w=)/, "-")),
    GO_FLAGS,
  );
  return flags.map((flag) => ({ ...flag, name: flag.name.replace(/^test\./, "") }));
}

function folderFlag(words: string[]): Flag | undefined {
  return /^--?C(?:=|$)/.test(words[0] ?? "") ? goFlags(words.slice(0, 2))[0] : undefined;
}

/** The `go test` that does what gotestsum would. gotestsum adds `-json`, which the tests see as `-v`. */
function goTestBehind(words: string[]): string[] | undefined {
  const flags = parseFlags(words, GOTESTSUM_FLAGS);
  const passedOn = flagWords(flags.filter(({ name }) => name === ""));
  if (hasFlag(flags, "watch", "version", "help") || passedOn[0] === "tool") return undefined;
  if (hasFlag(flags, "raw-command")) return passedOn;
  const packages = flagValues(flags, "packages").flatMap((list) => list.split(/\s+/).filter(Boolean));
  return ["go", "test", ...(passedOn.includes("-v") ? [] : ["-v"]), ...packages, ...passedOn];
}

/** The last value given for a flag. A switch without a value gives `true`. */
export function flagValue({ defaults, flags }: GoArguments, name: string): string | undefined {
  const flag = [...defaults, ...flags].findLast((it) => it.name === name);
  return flag && (flag.value ?? "true");
}

export function isOn(args: GoArguments, ...names: string[]): boolean {
  return names.some((name) => !/^(?:|0|f|false)$/i.test(flagValue(args, name) ?? ""));
}

export function runsNoTests(args: GoArguments): boolean {
  return isOn(args, "c", "n", "list") || args.custom.some((word) => /^--?h(?:elp)?$/.test(word));
}

export function conditionsOf(args: GoArguments): string[] {
  const tags = (flagValue(args, "tags") ?? "").split(/[, ]/).filter(Boolean).sort();
  return [
    ...["race", "msan", "asan"].flatMap((name) => (isOn(args, name) ? `-${name}` : [])),
    ...tags.map((tag) => `-tags=${tag}`),
  ];
}
