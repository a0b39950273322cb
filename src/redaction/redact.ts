import { memoizeText } from "../text/memoize.js";
import { createValueFinder, type TextKind } from "./known-values.js";
import { findLabelled } from "./labelled.js";
import { hideSpans, SECRET, type Span } from "./placeholders.js";
import { findShapes } from "./shapes.js";

export { redactCommand, secretsOfCommand, secretsOfEnvironment } from "./commands.js";
export { SECRET };

export interface Redact {
  (text: string): string;
  /** For a word of a command, which must still run. A known value stays if it is a plain word or a module's name. */
  word(word: string): string;
  /** For a path or a class. Only values that cannot be ordinary names are hidden. */
  path(path: string): string;
  /** For the lines of a file, which keep their numbers. A secret's name may be on an earlier line. */
  lines(lines: string[]): string[];
}

/**
 * Hides these values, secrets of known shapes, and whatever the text labels a secret. `names` are the modules' names.
 */
export function createRedactor(secrets: string[], names: string[] = []): Redact {
  const findValues = createValueFinder(secrets);
  const isName = new Set(names.flatMap((name) => name.split(/[/:]/)));
  const find = (text: string, kind: TextKind): Span[] =>
    findValues(text, kind)
      .filter((span) => kind === "prose" || !isName.has(text.slice(...span)))
      .concat(findShapes(text), kind === "name" ? [] : findLabelled(text));
  return Object.assign((text: string) => hideSpans(text, find(text, "prose")), {
    word: memoizeText((word) => hideSpans(word, find(word, "command"))),
    path: (path: string) => hideSpans(path, find(path, "name")),
    lines(lines: string[]) {
      const text = lines.join("\n");
      return lines.length > 0 ? hideSpans(text, find(text, "prose"), { keepsLines: true }).split("\n") : [];
    },
  });
}
