import { type JUnitCase, microseconds } from "./junit.js";

/** The passed and skipped tests of one report, which are counted and not kept. */
export interface Tally {
  passed: number;
  skipped: number;
  durationUs: number;
  /** A hash of each test's name, including the tests that were kept. */
  hashes: number[];
}

/** Whether the test with this hash must be kept even though it did not fail. */
export type IsWanted = (nameHash: number) => boolean;

export interface CaseList {
  /** Every failure, the wanted tests, and the last test of each class. */
  cases: JUnitCase[];
  tally: Tally;
  add(testCase: JUnitCase): void;
}

/** Some tools give each test a class of its own. */
const MOST_CLASSES_KEPT = 50;

export function createCaseList(isWanted: IsWanted): CaseList {
  const cases: JUnitCase[] = [];
  const tally: Tally = { passed: 0, skipped: 0, durationUs: 0, hashes: [] };
  let spare: JUnitCase | undefined;
  let classesKept = 0;
  const add = (testCase: JUnitCase): void => {
    const nameHash = hashOf(testCase);
    tally.hashes.push(nameHash);
    const isSpare = !testCase.problem && !isWanted(nameHash);
    if (spare && isSpare && (spare.className === testCase.className || ++classesKept > MOST_CLASSES_KEPT)) {
      if (spare.state === "passed") tally.passed += 1;
      else tally.skipped += 1;
      tally.durationUs += microseconds(spare.time);
      cases[cases.length - 1] = testCase;
    } else {
      cases.push(testCase);
    }
    spare = isSpare ? testCase : undefined;
  };
  return { cases, tally, add };
}

const CLASS_SEED = 0x811c9dc5;
let lastClass = "";
let lastClassHash = CLASS_SEED;

/** Two names may have the same hash. That costs a second read of the file, and changes no result. */
function hashOf({ suite, className, name }: JUnitCase): number {
  const group = className || suite;
  if (group !== lastClass) [lastClass, lastClassHash] = [group, hash(group, CLASS_SEED)];
  return (lastClassHash >>> 12) * 2 ** 32 + (hash(name, lastClassHash) >>> 0);
}

function hash(text: string, seed: number): number {
  let value = seed;
  for (let at = 0; at < text.length; at += 1) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}

/** The hashes of tests that cannot just be counted: those in several reports, and those named like a failure. */
export function unsettledHashes(reports: Pick<CaseList, "cases" | "tally">[]): Set<number> {
  const unsettled = new Set<number>();
  if (reports.every(({ tally }) => tally.passed + tally.skipped === 0)) return unsettled;
  const repeated = repeatedIn(reports.map(({ tally }) => tally.hashes));
  if (repeated.size === 0) return unsettled;
  const firstTally = new Map<number, Tally>();
  for (const { cases, tally } of reports) {
    for (const nameHash of tally.hashes) {
      if (!repeated.has(nameHash)) continue;
      if ((firstTally.get(nameHash) ?? tally) !== tally) unsettled.add(nameHash);
      firstTally.set(nameHash, tally);
    }
    for (const testCase of cases)
      if (testCase.problem && repeated.has(hashOf(testCase))) unsettled.add(hashOf(testCase));
  }
  return unsettled;
}

/** Sorts the hashes, since a set of millions would take ten times the memory. */
function repeatedIn(lists: number[][]): Set<number> {
  const all = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const list of lists) {
    all.set(list, filled);
    filled += list.length;
  }
  all.sort();
  const repeated = new Set<number>();
  for (let at = 1; at < all.length; at += 1) if (all[at] === all[at - 1]) repeated.add(all[at] as number);
  return repeated;
}
