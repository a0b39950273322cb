import type { TestResult } from "../model/report.js";

/** The same order in every locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

type Positioned = Pick<TestResult, "file" | "line" | "name" | "testClass">;

export function compareTests(a: Positioned, b: Positioned): number {
  return (
    compareText(a.file ?? "", b.file ?? "") ||
    (a.line ?? 0) - (b.line ?? 0) ||
    compareText(a.name, b.name) ||
    compareText(a.testClass, b.testClass)
  );
}

/** Groups in order of first appearance. (`Map.groupBy` needs Node 21.) */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Keeps the last of equal items, where `unique` keeps the first. */
export function uniqueFromEnd<T>(items: T[]): T[] {
  return unique(items.toReversed()).reverse();
}

/** The index of the first line from `from` on that does not belong. */
export function blockEnd(lines: string[], from: number, belongs: (line: string, at: number) => boolean): number {
  let end = from;
  while (end < lines.length && belongs(lines[end] as string, end)) end += 1;
  return end;
}
