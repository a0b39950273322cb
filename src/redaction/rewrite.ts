// Passes every string of a report or diagnosis through a rewriter. A field that is added later needs no entry here.
import type { Command } from "../model/command.js";
import type { Assertion } from "../model/report.js";
import { truncate } from "../text/clean.js";
import { MESSAGE_LIMIT } from "../text/headline.js";
import { BETWEEN_SIDES, rewriteDiff } from "./diff.js";

type Rewrite = (text: string) => string;

export interface Rewriter {
  text: Rewrite;
  /** For a path or a bare name, which must still lead to its file, class or meaning. */
  path: Rewrite;
  /** Gives as many lines as it gets. */
  lines(lines: string[]): string[];
  commandLine: Rewrite;
  command(command: Command): Command;
  /** For a finding's ID, wherever it stands. */
  id: Rewrite;
  /** Marks the parts that were already rewritten, and are too large to read twice. */
  isDone?(holder: string, key: string): boolean;
}

const BARE_NAME = /^[\p{L}\p{N}_$-]+(?:[./][\p{L}\p{N}_$./-]+)?$/u;

/**
 * A class name or a relative path is treated as a path. Some frameworks put a title there, which is treated as text.
 */
export function rewriteName(name: string, { text, path }: Rewriter): string {
  return BARE_NAME.test(name) ? path(name) : text(name);
}

/** The parts are rewritten as one text, so that each hidden value gets the same placeholder in all of them. */
export function rewriteAssertion<T extends Partial<Assertion>>(assertion: T, rewrite: Rewrite): T {
  const { left, right, expr } = assertion;
  const parts = [expr ?? "", left ?? "", right ?? ""];
  const together = rewrite(parts.join(BETWEEN_SIDES)).split(BETWEEN_SIDES);
  const [newExpr, newLeft, newRight] = together.length === parts.length ? together : parts.map((it) => rewrite(it));
  if (newExpr === parts[0] && newLeft === parts[1] && newRight === parts[2]) return assertion;
  return { ...assertion, left: left && newLeft, right: right && newRight, expr: expr && newExpr };
}

type Kind = "text" | "path" | "commandLine" | "script" | "id" | "brief" | "kept";

/** The kind of each field, by its key or as `holder.key`. Any other string goes through `rewriteName`. */
const KEYS: Record<Kind, string> = {
  text: "message name testName arguments cause key keyPrefix describe trace output logs text subject takesDown",
  path: `file path previousPath changedFiles cwd module modulePath reportPath pom buildFile
    modules.name repository.name confidenceReasons`,
  commandLine: "command reproduceCommand shCommand",
  script: "preparation",
  id: "findings.id flaky.id findingId findingIds",
  brief: "findings.message flaky.message rootCause",
  // Hashes, and fields that only whyfail reads, to find the project and its tests again.
  kept: "fingerprint aliases ignored sha headSha print projectRoot repositoryPrefix reportGlobs logPath selector",
};
const KINDS = new Map<string, Map<string, Kind>>();
for (const [kind, keys] of Object.entries(KEYS)) {
  for (const [key = "", holder = ""] of keys.split(/\s+/).map((it) => it.split(".").reverse()))
    KINDS.set(key, (KINDS.get(key) ?? new Map()).set(holder, kind));
}

function rewriteOfField(rewriter: Rewriter, holder: string, key: string): Rewrite {
  const kinds = KINDS.get(key);
  const kind = kinds?.get(holder) ?? kinds?.get("");
  if (kind === "kept") return (text) => text;
  // A placeholder may be longer than what it hides.
  if (kind === "brief") return (text) => truncate(rewriter.text(text), MESSAGE_LIMIT);
  if (kind === "script") return (text) => rewriter.command({ argv: ["-c", text] }).argv[1] as string;
  return kind ? rewriter[kind] : (text) => rewriteName(text, rewriter);
}

/** One key of one kind of record. */
interface Field {
  key: string;
  rewrite: Rewrite;
  isDone: boolean;
  /** In a list of findings or tests, most values are the same as in the item before. */
  last?: unknown;
  lastResult?: unknown;
}

/** `key` is the one that the value has in a report. What does not change is not copied. */
export function rewriteAll<T>(value: T, rewriter: Rewriter, key = ""): T {
  return createRewriteAll(rewriter)(value, key);
}

/** Like `rewriteAll`, for many values in turn. */
export function createRewriteAll(rewriter: Rewriter): <T>(value: T, key?: string) => T {
  const fields = new Map<string, Map<string, Field>>();
  // A finding and the list of tests share one test object, and must still share its copy.
  const copies = new Map<object, unknown>();

  function fieldsOf(holder: string): Map<string, Field> {
    if (!fields.has(holder)) fields.set(holder, new Map());
    return fields.get(holder) as Map<string, Field>;
  }

  function addField(holder: string, key: string): Field {
    const isDone = (holder === "assertion" && SIDES.includes(key)) || Boolean(rewriter.isDone?.(holder, key));
    const field = { key, rewrite: rewriteOfField(rewriter, holder, key), isDone, last: "", lastResult: "" };
    fieldsOf(holder).set(key, field);
    return field;
  }

  function visit(item: unknown, field: Field): unknown {
    if (item === field.last) return field.lastResult;
    if (field.isDone || !item || (typeof item !== "string" && typeof item !== "object")) return item;
    const result = typeof item === "string" ? field.rewrite(item) : visitObject(item, field);
    field.last = item;
    field.lastResult = result;
    return result;
  }

  function visitObject(item: object, field: Field): unknown {
    const result = copies.get(item) ?? (Array.isArray(item) ? visitList(item, field) : visitRecord(item, field.key));
    if (result !== item) copies.set(item, result);
    return result;
  }

  function visitList(list: unknown[], field: Field): unknown[] {
    if (field.key === "starts") return rewriter.command({ argv: list as string[] }).argv;
    // Evidence is rewritten as one text, since a secret may span several lines.
    const isText = field.key === "evidence" && typeof list[0] === "string";
    const items = isText ? rewriter.text(list.join("\n")).split("\n") : list.map((it) => visit(it, field));
    return items.length === list.length && items.every((it, at) => it === list[at]) ? list : items;
  }

  function visitRecord(record: object, holder: string): object {
    if ("argv" in record && Array.isArray(record.argv) && holder !== "tags") return rewriter.command(record as Command);
    const given = (holder === "assertion" ? rewriteAssertion(record, rewriter.text) : record) as Record<
      string,
      unknown
    >;
    const own = fieldsOf(holder);
    const special = holder === "hunks" ? HUNK : undefined;
    let copy: Record<string, unknown> | undefined;
    for (const key in given) {
      const old = given[key];
      if (old === undefined) continue;
      const item = special?.[key] ? special[key](given, rewriter) : visit(old, own.get(key) ?? addField(holder, key));
      if (item === old) continue;
      copy ??= { ...given };
      copy[key] = item;
    }
    return copy ?? given;
  }

  return <T>(value: T, key = "") => visit(value, fieldsOf("").get(key) ?? addField("", key)) as T;
}

const SIDES = ["left", "right", "expr"];

/** The lines above a hunk serve only to recognise its secrets, and are then dropped. */
const HUNK: Record<string, (hunk: Record<string, unknown>, rewriter: Rewriter) => unknown> = {
  diff: ({ diff, above }, { lines }) => rewriteDiff(String(diff), (above ?? []) as string[], lines),
  above: () => undefined,
};
