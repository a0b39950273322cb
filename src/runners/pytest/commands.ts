import { resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { Target } from "../../model/runner.js";
import { configMentions } from "../../readers/python/project.js";
import { narrowed } from "../../readers/python/wrappers.js";
import { argumentsStart } from "../../scripts/python-launcher.js";
import { type Flag, flagValues, hasFlag, parseFlags, withoutFlags } from "../../shell/flags.js";
import { statOf } from "../../system/files.js";
import { unique } from "../../text/order.js";
import { baseName } from "../../text/paths.js";
import { readSelector, type SelectorOptions } from "./selector.js";

const WORKERS = ["numprocesses", "maxprocesses", "dist", "tx"];
const SEEDS = ["randomly-seed", "random-order-seed"];
const RANDOM_ORDER = ["random-order", "random-order-bucket", "random-order-seed"];
/**
 * Flags to drop from a rerun: they would select tests again, stop early, or overwrite the run's reports. `-k` and `-m`
 * stay, since the test matches them and they may override the configuration.
 */
const DROPPED_VALUES = "maxfail junitxml junit-xml html report-log splits group shard-id num-shards".split(" ");
const DROPPED =
  "exitfirst lf last-failed ff failed-first nf new-first sw stepwise sw-skip stepwise-skip sw-reset stepwise-reset cache-clear testmon self-contained-html --".split(
    " ",
  );
const OTHER_VALUES =
  "keyword mark plugin config-file override-ini pythonwarnings report-chars rootdir confcutdir basetemp ignore ignore-glob deselect cov-config cov-report log-file tb".split(
    " ",
  );
const FLAGS = {
  values: [...WORKERS, ...SEEDS, "random-order-bucket", ...DROPPED_VALUES, ...OTHER_VALUES],
  letters: {
    n: "numprocesses",
    x: "exitfirst",
    k: "keyword",
    m: "mark",
    p: "plugin",
    c: "config-file",
    o: "override-ini",
    W: "pythonwarnings",
    r: "report-chars",
  },
};
/** With more ids than this, the command names their files and the probe selects. pytest is slow with many ids. */
const MOST_IDS = 200;

export function pytestStart(argv: string[]): number | undefined {
  return argumentsStart(argv, /^py\.?test(?:-[\d.]+)?$/);
}

export function commandFor(root: string, target: Target, own: Command): Command {
  const selectors = target.tests?.map(readSelector) ?? [];
  const traits = { ...selectors[0]?.traits, config: selectors.find((it) => it.traits.config)?.traits.config };
  const all = selectors.some(({ ids }) => ids.length === 0) ? [] : unique(selectors.flatMap((it) => it.ids));
  const ids = all.length > MOST_IDS ? unique(all.map((id) => id.split("::", 1)[0] as string)) : all;
  // pytest-random-order seeds `random` only when it is asked to shuffle. pytest-randomly always does.
  const isUnseeded = target.unseeded && !traits.shuffles;
  const seed = isUnseeded ? undefined : (target.seed ?? traits.seed?.value);
  if (ids.length === 0 && seed === undefined) return own;
  const flagsOf = (argv: string[]): Flag[] => parseFlags(argv.slice(pytestStart(argv)), FLAGS);
  const pathsIn = (flags: Flag[]): Flag[] => operandsOf(flags, traits, resolve(root, own.cwd ?? "."));

  return narrowed(own, root, {
    start: pytestStart,
    operands: (argv) => flagValues(pathsIn(flagsOf(argv)), ""),
    narrow(argv, keepsPaths) {
      const launcher = argv.slice(0, pytestStart(argv));
      const replaced = isUnseeded ? RANDOM_ORDER : seed === undefined ? [] : SEEDS;
      const given = withoutFlags(flagsOf(argv), ...replaced);
      const seeded = seed === undefined ? [] : [`${traits.seed?.flag ?? seedFlag(root, argv)}=${seed}`];
      if (ids.length === 0) return [...launcher, ...seeded, ...wordsOf(given, argv)];

      const paths = keepsPaths ? [] : pathsIn(given);
      const dropped = [...DROPPED, ...DROPPED_VALUES, ...(target.parallel ? [] : WORKERS)];
      const kept = wordsOf(
        withoutFlags(given, ...dropped).filter((it) => !paths.includes(it)),
        argv,
      );
      const hasWorkers = traits.isDistributed && (target.inOrder || keepsPaths || !hasFlag(given, "numprocesses"));
      const added = [
        ...(traits.config ?? []),
        // Turns off workers that the configuration asks for.
        ...(traits.needsWorker ? ["-n1"] : hasWorkers && !target.parallel ? ["-n0"] : []),
        // A log does not show the options, but only a doctest has a dotted name.
        ...(!traits.paths && ids.some((id) => /\.py::\w+\.[\w.]+$/.test(id)) ? ["--doctest-modules"] : []),
        // A few tests never meet a coverage threshold.
        ...(traits.measuresCoverage || hasFlag(given, "cov") ? ["--no-cov"] : []),
        ...(traits.stopsEarly && all.length > 1 ? ["--maxfail=0"] : []),
        ...seeded,
        ...(target.inOrder ? unshuffled(traits) : []),
      ].filter((word) => !(word.startsWith("--") && kept.includes(word)));
      // The ids come first, since an option such as --cov would take one for its value.
      return keepsPaths
        ? [...launcher, ...kept, ...added, "-k", keywordsOf(ids)]
        : [...launcher, ...ids, ...kept, ...added];
    },
  });
}

export function unfiltered(given: Command): Command {
  const start = pytestStart(given.argv);
  if (start === undefined) return given;
  const flags = withoutFlags(parseFlags(given.argv.slice(start), FLAGS), ...RANDOM_ORDER).filter(
    ({ name, value = "" }) => name !== "keyword" || /\bnot\b/.test(value),
  );
  const words = wordsOf(flags, given.argv).map((word) => word.replace(/(?<=^[^-].*\.py)::.*/s, ""));
  return { ...given, argv: [...given.argv.slice(0, start), ...words] };
}

/** The paths to look for tests in. Not every positional word is one, since it may be the value of a plugin's option. */
function operandsOf(flags: Flag[], { paths }: SelectorOptions, folder: string): Flag[] {
  const alone = flags.filter(({ name }, at) => name === "" && flags[at - 1]?.words.join() !== "--cov");
  const exists = (word: string): boolean => /\.py(?:::|$)|\/$/.test(word) || Boolean(statOf(resolve(folder, word)));
  const found = alone.filter(({ value = "" }) =>
    paths ? paths.includes(value) || value.includes("{") : exists(value),
  );
  // Since pytest 8.2, `@file` holds arguments. It may hold options too, so it stays unless it gave all the paths.
  return found.length > 0 || !paths?.length ? found : alone.filter(({ value }) => value?.startsWith("@"));
}

/** The flags' words, with `-vv` as the user wrote it and not as `-v -v`. */
function wordsOf(flags: Flag[], given: string[]): string[] {
  const words: string[] = [];
  for (const word of flags.flatMap((it) => it.words)) {
    const isClustered = /^-[vqsl]$/.test(word) && /^-[vqsl]+$/.test(words.at(-1) ?? "") && !given.includes(word);
    words.push(isClustered ? words.pop() + word.slice(1) : word);
  }
  return words;
}

/**
 * A `-k` expression, for when the paths cannot be changed. `-k` accepts few characters, so odd parameters are left out.
 */
function keywordsOf(ids: string[]): string {
  const each = ids.map((id) => {
    const [file = "", ...names] = id.replace(/\[.*[^\w.\]-].*/s, "").split("::");
    return [baseName(file), ...names].join(" and ");
  });
  return unique(each).join(" or ");
}

function unshuffled({ shuffles, seed }: SelectorOptions): string[] {
  return [
    ...(shuffles ? ["--randomly-dont-reorganize"] : []),
    ...(seed?.flag === "--random-order-seed" ? ["--random-order-bucket=none"] : []),
  ];
}

function seedFlag(root: string, args: string[]): string {
  const words = [...args, process.env.PYTEST_ADDOPTS].join(" ");
  const isRandomOrder = words.includes("--random-order") || configMentions(root, "--random-order");
  return isRandomOrder ? "--random-order-seed" : "--randomly-seed";
}
