// Tests that their titles do not identify: rows that are only numbered, and titles that change on each run.

import type { TestResult } from "../../model/report.js";
import { groupBy } from "../../text/order.js";
import { anyOf } from "../../text/patterns.js";
import type { RawTest } from "./probe-events.js";

const CHANGING = anyOf([
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/, // randomUUID()
  /\b[12]\d{12}\b/, // Date.now()
  /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.(?!000)\d{3}Z/, // toISOString()
  /\b0\.\d{14,18}\b/, // Math.random()
  /\b(?=[a-f]{0,9}\d)(?=\d{0,15}[a-f])[\da-f]{16,64}\b/, // randomBytes(8).toString("hex")
  /\/(?:tmp|T)\/\S+/, // mkdtemp
]);

const tables = new WeakMap<RawTest[], Map<string, RawTest[]>>();

export function mayChange({ names }: RawTest): boolean {
  return CHANGING.test(names.at(-1) ?? "");
}

/** The fixed start of a title that changes on each run. A value that is literal in the source does not change. */
export function steadyStart(title: string, source: string): string | undefined {
  const found = CHANGING.exec(title);
  return found && source && !source.includes(found[0]) ? title.slice(0, found.index) : undefined;
}

/**
 * Marks a test as a numbered row, since after a deletion the next row takes its number. `tests` are all of its file.
 */
export function rowOf({ names }: Pick<RawTest, "names">, tests: RawTest[], source: string): TestResult["row"] {
  const title = names.at(-1) ?? "";
  const start = steadyStart(title, source);
  if (start !== undefined) {
    const prefix = names.with(-1, start).join("\n");
    return { of: tests.filter((it) => it.names.join("\n").startsWith(prefix)).length };
  }
  const tableOf = (it: Pick<RawTest, "names">): string => it.names.join("\n").replace(/\d+/g, "#");
  if (!tables.has(tests)) tables.set(tests, groupBy(tests, tableOf));
  const rows = tables.get(tests)?.get(tableOf({ names })) ?? [];
  const number = Number(/\d+/.exec(title)?.[0]);
  const isAt = (at: number): boolean => rows[at]?.names.at(-1) === title;
  const isNumbered = (isAt(number) || isAt(number - 1)) && !source.includes(title);
  const hasTwin = isAt(0) && isAt(1);
  return rows.length > 1 && (isNumbered || hasTwin) ? { of: rows.length } : undefined;
}
