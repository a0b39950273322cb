import { groupBy } from "../../text/order.js";
import type { ReportFile } from "./failures.js";
import type { JUnitCase } from "./junit.js";

export interface Entry {
  file: ReportFile;
  testCase: JUnitCase;
  testClass: string;
  /** The same test in other files of the folder, where its outcome was no worse. */
  copies?: Entry[];
}

const SEVERITY = { failed: 3, flaky: 2, passed: 1, skipped: 0 };

/**
 * The same class and name in two files is one test, and its worst outcome counts. Repeats within a file stay separate.
 */
export function withoutCopies(entries: Entry[]): Entry[] {
  const fileOfClass = new Map<string, ReportFile>();
  let shared = false;
  let previous: Entry | undefined;
  for (const entry of entries) {
    if (entry.file === previous?.file && entry.testClass === previous.testClass) continue;
    previous = entry;
    shared ||= (fileOfClass.get(entry.testClass) ?? entry.file) !== entry.file;
    fileOfClass.set(entry.testClass, entry.file);
  }
  if (!shared) return entries;
  const worst = (copy: Entry[]): number =>
    copy.reduce((most, { testCase }) => Math.max(most, SEVERITY[testCase.state]), 0);
  const byTest = groupBy(entries, ({ testClass, testCase }) => `${testClass}\n${testCase.className}\n${testCase.name}`);
  return [...byTest.values()].flatMap((same) => {
    const kept = [...groupBy(same, ({ file }) => file).values()].reduce((a, b) => (worst(b) > worst(a) ? b : a));
    // A skipped copy does not show that the test ran in that file.
    kept[0].copies = same.filter(({ file, testCase }) => file !== kept[0].file && testCase.state !== "skipped");
    return kept;
  });
}

export type Repeat = [nth: number, of: number];

/** The tests whose name comes several times in one suite of one file. Only their position tells them apart. */
export function findRepeats(entries: Entry[]): Map<Entry, Repeat> {
  const nameOf = ({ file, testCase: { suite, className, name } }: Entry): string =>
    `${file.reportPath}\n${suite}\n${className}\n${name}`;
  const repeated = [...groupBy(entries, nameOf).values()].filter((same) => same.length > 1);
  return new Map(repeated.flatMap((same) => same.map((entry, at): [Entry, Repeat] => [entry, [at + 1, same.length]])));
}
