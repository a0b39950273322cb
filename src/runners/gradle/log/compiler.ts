// Reads the errors of javac and the Kotlin, Groovy and Scala compilers from a Gradle log.

import type { Failure } from "../../../model/run.js";
import { compilerErrorFields } from "../../../readers/jvm/compiler-error.js";
import { groupBy } from "../../../text/order.js";
import type { Build } from "../build.js";

export interface CompilerError {
  path: string;
  line: number;
  column?: number;
  message: string;
  isWarning: boolean;
}

/** Each has the groups `path`, `line` and `message`. Paths may hold spaces. */
const FORMS = [
  // javac: `/src/Cart.java:4: error: cannot find symbol`. The word for the severity follows the locale.
  /^(?<path>\S.{0,1000}?\.java):(?<line>\d+): (?<severity>[^:：]{1,30})[:：] ?(?<message>.*)/,
  // Kotlin and KSP: `e: file:///src/Cart.kt:4:9 Unresolved reference`
  /^(?<severity>[ew]): (?:\[ksp\] )?(?<path>.{1,1000}?\.(?:kts?|java)):(?<line>\d+)(?::(?<column>\d+))?:? (?<message>.*)/,
  // Kotlin before 1.8: `e: /src/Cart.kt: (4, 9): Unresolved reference`
  /^(?<severity>[ew]): (?<path>.{1,1000}?\.kts?): \((?<line>\d+), (?<column>\d+)\): (?<message>.*)/,
  // Groovy: `/src/Cart.groovy: 4: unexpected token`
  /^(?<path>\S.{0,1000}?\.groovy): (?<line>\d+): (?<message>.*)/,
  // Scala: `[Error] /src/Cart.scala:4:9: not found`
  /^\[(?<severity>Error|Warn)\] (?<path>.{1,1000}?\.scala):(?<line>\d+):(?:(?<column>\d+):)? (?<message>.*)/,
];

/** Gives each error once, although Gradle prints javac's twice. Warnings count only if they fail the build. */
export function compilerErrors(lines: string[]): CompilerError[] {
  const all: CompilerError[] = [];
  let details: { of: CompilerError; indent: number; sawCaret: boolean } | undefined;
  for (const text of lines) {
    const indent = text.search(/\S/);
    const trimmed = text.trim();
    const {
      path,
      line,
      column,
      message,
      severity = "",
    } = FORMS.map((it) => it.exec(trimmed)).find(Boolean)?.groups ?? {};
    if (path && message !== undefined) {
      const isWarning = /^(?:w|warn|note|警告|hinweis)/i.test(severity);
      all.push({ path, line: Number(line), column: Number(column) || undefined, message, isWarning });
      details = path.endsWith(".java") ? { of: all.at(-1) as CompilerError, indent, sawCaret: false } : undefined;
    } else if (details?.sawCaret && indent > details.indent) details.of.message += `; ${trimmed.replace(/: +/, ": ")}`;
    else if (details?.sawCaret) details = undefined;
    else if (details && trimmed === "^") {
      details.sawCaret = true;
      details.of.column = indent - details.indent + 1;
    }
  }
  const failsOnWarnings = lines.some((it) => it.includes("warnings found and -Werror specified"));
  const errors = all.filter(({ isWarning }) => !isWarning || failsOnWarnings);
  return [
    ...groupBy(errors, ({ path, line, column, message }) =>
      [path, line, column, message.split(";")[0]].join(),
    ).values(),
  ].map(([first]) => first);
}

export function compileFailure(build: Build, base: Failure, error: CompilerError): Failure {
  const found = build.filesOf(base.modulePath)(error.path);
  return { ...base, failureKind: "compile", ...compilerErrorFields(error, found, base.modulePath) };
}
