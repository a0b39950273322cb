// Which of the repository's files are the test's own, and which it loads.

import { posix } from "node:path";
import type { Finding } from "../../../model/report.js";
import { readOrEmpty } from "../../../system/files.js";
import { memoize } from "../../../text/memoize.js";
import { groupBy, unique } from "../../../text/order.js";
import { type Block, blockAt, lineOfTest } from "./blocks.js";
import { createImportReader, INTERPRETED } from "./imports.js";
import { refOf } from "./plan.js";
import type { Repository } from "./repository.js";

/** `tests/helpers.py`, `pkg/testdata/a.json`, `conftest.py` */
const TEST_SUPPORT = /(?:^|\/)(?:(?:tests?|specs?|test_?data|__(?:tests|snapshots|mocks|fixtures)__)\/|conftest\.py$)/;
/** `test_cart.py`, `cart_test.go`, `cart.test.ts`, `CartTest.java`, `src/tests.rs` */
const TEST_CASES =
  /(?:^|\/)(?:test_[^/]*\.py|tests?\.(?:py|rs|[cm]?js))$|_test\.(?:py|go|exs)$|\.(?:test|spec)\.[cm]?[jt]sx?$|(?:Tests?|IT|Spec)\.(?:java|kt|scala|groovy)$/;
const SOURCE = /\.(?:py|[cm]?[jt]sx?|go|rs|exs?|java|kt|scala|groovy)$/;
/** Where all the helpers of all tests are compiled together, so that one which does not build stops every test. */
const COMPILED_TOGETHER = /\.(?:ex|java|kt|scala|groovy)$/;
const MOST_LOADED = 3000;

export type TestSources = ReturnType<typeof readTestSources>;

export const holdsTests = (path: string): boolean => TEST_CASES.test(path);
export const isSource = (path: string): boolean => SOURCE.test(path);

/** `files` are those of the present. All paths are relative to the repository. */
export function readTestSources({ root, folder }: Repository, files: string[], finding: Finding) {
  const all = new Set(files);
  const read = memoize((path: string): string => (all.has(path) ? readOrEmpty(posix.join(root, path)) : ""));
  const importsOf = createImportReader(files, read);
  const isNamedAsTest = (path: string): boolean =>
    holdsTests(path) || TEST_SUPPORT.test(posix.relative(`/${folder}`, `/${path}`));
  const ref = refOf(finding);
  const named = [ref?.file, finding.location?.file].flatMap((it) => (it ? posix.join(folder, it) : []));
  const declares = (path: string): boolean => lineOfTest(read(path), finding.testName) !== undefined;
  const nearby = (): string[] =>
    files.filter(
      (it) => isSource(it) && it.startsWith(posix.join(folder, finding.modulePath, "/").replace(/^\.\//, "")),
    );
  const file = !ref
    ? undefined
    : ref.file && all.has(named[0] ?? "")
      ? named[0]
      : (named.find(declares) ?? nearby().filter(isNamedAsTest).find(declares));
  const line = file && (lineOfTest(read(file), finding.testName, ref?.line) ?? ref?.line);
  const block: Block | undefined = file && line ? blockAt(read(file).split("\n"), line - 1) : undefined;

  /** The files themselves, and all that they load. */
  function closureOf(starts: string[], loadedBy = (path: string): string[] => importsOf(path).files): string[] {
    const found = new Set(starts);
    for (const path of found) for (const it of found.size < MOST_LOADED ? loadedBy(path) : []) found.add(it);
    return [...found];
  }

  const conftests = files.filter(
    (it) => posix.basename(it) === "conftest.py" && file?.startsWith(it.slice(0, -"conftest.py".length)),
  );
  const imported = closureOf([...(file ? [file] : []), ...conftests, ...named.filter((it) => all.has(it))]);
  // What the product's own code imports is part of it, even a module called `tests`.
  const product = new Set(closureOf(imported.filter((it) => !isNamedAsTest(it))));
  const isTestSide = (path: string): boolean => isNamedAsTest(path) && (path === file || !product.has(path));
  // A class or module is in the file of its name: `CartFixture.java`, `cart_fixture.ex`
  const compiledHelpers = groupBy(
    files.filter((it) => COMPILED_TOGETHER.test(it) && isTestSide(it)),
    (it) => posix.parse(it).name.replaceAll("_", "").toLowerCase(),
  );
  const helpersNamedIn = (path: string): string[] =>
    unique(read(path).match(/\b[A-Z]\w*/g) ?? []).flatMap((name) => compiledHelpers.get(name.toLowerCase()) ?? []);
  const used = new Set([...imported, ...closureOf(file ? [file] : [], helpersNamedIn)]);
  const ending = posix.extname(file ?? named[0] ?? "").replace(".exs", ".ex");
  // Count every source as loaded in a compiled language, or if the test imports none and so reaches them another way.
  const knowsImports = INTERPRETED.test(ending) && !imported.every(isTestSide);
  const sources = knowsImports
    ? []
    : files.filter((it) => !isTestSide(it) && (isSource(ending) ? it.endsWith(ending) : isSource(it)));
  const mentions = imported.map(read).join("\n");
  const data = files.filter(
    (it) => !isSource(it) && it.includes(".") && files.length < MOST_LOADED && mentions.includes(posix.basename(it)),
  );

  return {
    /** The file that declares the test, and its lines there. */
    file,
    block,
    name: finding.testName,
    read,
    isTestSide,
    /** Whether a file on the test side is the test's own, or may be one of its helpers or data. */
    isNeeded: (path: string): boolean =>
      used.has(path) || !(holdsTests(path) || (file && COMPILED_TOGETHER.test(path))),
    importsOf,
    closureOf,
    imported,
    loaded: unique([...imported, ...sources, ...data]),
    /** The project's sources that the test's file imports at once. */
    underTest:
      file && isTestSide(file) ? unique(importsOf(file).eager).filter((it) => isSource(it) && !isTestSide(it)) : [],
  };
}
