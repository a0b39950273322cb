// Commands of unittest: `python -m unittest`, Django's `manage.py test`, and a test file that is run by itself.

import { dirname, join, resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { TestRef } from "../../model/report.js";
import type { Target } from "../../model/runner.js";
import { isDjangoProject, TEST_FOLDERS, usualLauncher } from "../../readers/python/project.js";
import { narrowed } from "../../readers/python/wrappers.js";
import { argumentsStart } from "../../scripts/python-launcher.js";
import { type Flag, flagValues, flagWords, parseFlags, withOptionalValues, withoutFlags } from "../../shell/flags.js";
import { WhyfailError } from "../../system/errors.js";
import { isFile, listFolder, readOrEmpty } from "../../system/files.js";
import { unique } from "../../text/order.js";

const DISCOVERY = ["start-directory", "pattern", "top-level-directory"];
const LETTERS = { s: "start-directory", p: "pattern", t: "top-level-directory", k: "keyword", f: "failfast" };
const FLAGS = { values: [...DISCOVERY, "keyword", "durations"], letters: LETTERS };
const DJANGO_FLAGS = {
  values: [...FLAGS.values, "verbosity", "settings", "pythonpath", "testrunner", "tag", "exclude-tag", "configuration"],
  letters: { ...LETTERS, v: "verbosity" },
};

interface Start {
  style: "module" | "django" | "file";
  /** Where the runner's own arguments begin. */
  at: number;
}

export function unittestStart({ argv, cwd = "." }: Command, root: string): Start | undefined {
  const module = argumentsStart(argv, /^unittest$/);
  if (module) return { style: "module", at: module };
  const django = argumentsStart(argv, /^(?:manage\.py|django-admin(?:\.py)?|django)$/);
  if (django) return argv[django] === "test" ? { style: "django", at: django + 1 } : undefined;
  const file = argumentsStart(argv, /^(?:test\w*|\w+_tests?)\.py$/);
  const callsMain =
    file && /unittest\.main\((?:verbosity=\d)?\)/.test(readOrEmpty(resolve(root, cwd, argv[file - 1] as string)));
  return callsMain ? { style: "file", at: file } : undefined;
}

export function usualCommand(root: string): Command {
  const python = usualLauncher(root, "python");
  if (isDjangoProject(root)) return { argv: [...python, "manage.py", "test"] };
  // Discovery only enters packages, so a test folder without `__init__.py` must be named.
  const folder = TEST_FOLDERS.find(
    (it) =>
      listFolder(join(root, it)).some(({ name }) => name.endsWith(".py")) && !isFile(join(root, it, "__init__.py")),
  );
  return { argv: [...python, "-m", "unittest", ...(folder ? ["discover", "-s", folder] : [])] };
}

export function isDottedName(text: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(text) && !text.includes("..");
}

function dottedNameOf({ selector, key, testClass, name }: TestRef): string | undefined {
  const [dotted] = selector ?? [key ?? [testClass, name].filter(Boolean).join(".")];
  return dotted && isDottedName(dotted) ? dotted : undefined;
}

/** unittest imports and calls whatever it is given, so a name must lead into a file of the project. */
function isImportable(dotted: string, folder: string): boolean {
  const names = dotted.split(".");
  return names.some((_, at) => {
    const path = join(folder, ...names.slice(0, at + 1));
    return isFile(`${path}.py`) || (names.length - at <= 3 && isFile(join(path, "__init__.py")));
  });
}

export function commandFor(root: string, { tests = [], seed, inOrder, parallel }: Target, own: Command): Command {
  const names = unique(tests.flatMap((it) => dottedNameOf(it) ?? []));
  const selects = tests.length > 0 && tests.every(dottedNameOf);
  if (!selects && seed === undefined) return own;
  const startOf = (argv: string[]): Start | undefined => unittestStart({ ...own, argv }, root);
  const flagsOf = (argv: string[]): Flag[] => {
    const { style, at } = startOf(argv) as Start;
    return withOptionalValues(parseFlags(argv.slice(at), style === "django" ? DJANGO_FLAGS : FLAGS), takesNumber);
  };

  return narrowed(own, root, {
    start: (argv) => startOf(argv)?.at,
    operands: (argv) => flagValues(flagsOf(argv), "", ...DISCOVERY),
    narrow(argv, keepsOperands) {
      const { style, at } = startOf(argv) as Start;
      const launcher = argv.slice(0, at);
      const seeded = style === "django" && seed !== undefined && !inOrder ? [`--shuffle=${seed}`] : [];
      const given = seed === undefined && !inOrder ? flagsOf(argv) : withoutFlags(flagsOf(argv), "shuffle");
      if (!selects) return [...launcher, ...flagWords(given), ...seeded];

      const kept = withoutFlags(given, "keyword", "failfast", ...(parallel ? [] : ["parallel"]));
      const [first] = flagValues(given, "");
      const discovers = style === "django" || (style === "module" && (first === undefined || first === "discover"));
      const script = launcher.find((word) => word.endsWith("manage.py")) ?? "manage.py";
      const folder = resolve(root, own.cwd ?? ".", dirname(script));
      if (keepsOperands || (discovers && !names.every((it) => isImportable(it, folder)))) {
        // Only discovery puts these tests' folder on sys.path, so select with `-k`. Without a star, that matches a
        // substring.
        const patterns = tests.map((it) =>
          it.name && it.keyPrefix === undefined ? `*${dottedNameOf(it)}` : `${dottedNameOf(it)}.`,
        );
        return [...launcher, ...flagWords(kept), ...unique(patterns).flatMap((it) => ["-k", it]), ...seeded];
      }
      // A file that is run directly names its tests without the module.
      const labels = style === "file" ? names.flatMap((it) => it.split(".").slice(1).join(".") || []) : names;
      return [...launcher, ...labels, ...flagWords(withoutFlags(kept, "", ...DISCOVERY)), ...seeded];
    },
  });
}

/** Django's `--parallel` and `--shuffle` may take a number. */
function takesNumber({ name }: Flag, word: string): boolean {
  return (name === "parallel" || name === "shuffle") && /^(?:\d+|auto)$/.test(word);
}

export function parseSelector(root: string, text: string): TestRef {
  const dotted = text.replace(/\.py$/, "").replaceAll("/", ".");
  const folders = [".", ...TEST_FOLDERS].map((it) => join(root, it));
  if (!isDottedName(dotted) || !folders.some((it) => isImportable(dotted, it))) {
    throw new WhyfailError(
      `${JSON.stringify(text)} is not a test of this project`,
      "Give a dotted name from the project's folder, as tests.test_cart.CartTests.test_total.",
    );
  }
  const name = /\.[A-Z]\w*\.(\w+)$/.exec(dotted)?.[1] ?? "";
  const testClass = name ? dotted.slice(0, -name.length - 1) : dotted;
  return {
    modulePath: ".",
    testClass,
    name,
    selector: [dotted],
    ...(name ? { key: dotted } : { keyPrefix: `${dotted}.` }),
  };
}
