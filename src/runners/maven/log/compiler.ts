import type { Failure } from "../../../model/run.js";
import { compilerErrorFields } from "../../../readers/jvm/compiler-error.js";
import { findForeignFile } from "../../../readers/locate/foreign-path.js";
import { groupBy } from "../../../text/order.js";
import { stepCommand } from "../step-command.js";
import { type FailedStep, type LogContext, logFailure, passagesOf } from "./context.js";
import { COMPILER_POSITION } from "./passage-bounds.js";

interface CompilerError {
  path: string;
  line: number;
  column?: number;
  lines: string[];
}

/** One failure for each error of javac or the Kotlin compiler, though Maven prints each twice. */
export function compileFailures(context: LogContext, step: FailedStep): Failure[] {
  const { module } = step;
  const { mavenPhase: phase, reproduce } = stepCommand(context, step);
  return errorsOf(context, step).map(({ path, line, column, lines }) => {
    const found = findForeignFile(context.reactor.projectRoot, path, [module.path]);
    const message = lines.map((text) => text.trim()).join("; ");
    const own = compilerErrorFields({ path, line, column, message }, found, module.path);
    return logFailure(context, step, "compile", { mavenPhase: phase, reproduce, ...own });
  });
}

function errorsOf(context: LogContext, step: FailedStep): CompilerError[] {
  const closing = parseErrors(step.lines.map((line) => line.replace(/^(?:Compilation failure:? ?)+/, "")));
  const printed = (level: string): CompilerError[] =>
    passagesOf(context, step, "compiler").flatMap((passage) =>
      passage.level === level ? parseErrors(passage.lines) : [],
    );
  const failsOnWarnings = step.lines.some((line) => line.includes("-Werror"));
  const errors = closing.length > 0 ? closing : printed(failsOnWarnings ? "WARNING" : "ERROR");
  return [...groupBy(errors, ({ path, line, column, lines }) => `${path}:${line}:${column}:${lines[0]}`).values()].map(
    ([first]) => first,
  );
}

function parseErrors(lines: string[]): CompilerError[] {
  const errors: CompilerError[] = [];
  let isQuoting = false;
  let isAfterCarets = false;
  for (const text of lines) {
    const match = COMPILER_POSITION.exec(text);
    if (match) {
      const [position, path = "", line, column, plainLine, plainColumn] = match;
      isQuoting = false;
      errors.push({
        path,
        line: Number(line ?? plainLine),
        column: Number(column ?? plainColumn) || undefined,
        lines: [text.slice(position.length).replace(/ @ line \d+, column \d+\.$/, "")],
      });
    } else if (isAfterCarets && errors.at(-1)?.lines[0] === "") {
      // Eclipse's compiler quotes the source first, and gives the message below the carets.
      (errors.at(-1) as CompilerError).lines = [text];
    } else if (/^\s+[^\s^]/.test(text)) {
      // groovyc goes on to repeat the position and quote the source.
      isQuoting ||= text.startsWith(" @ line ");
      if (!isQuoting) errors.at(-1)?.lines.push(text);
    }
    isAfterCarets = /^\s*\^+$/.test(text);
  }
  // A position with no message is the heading of some other kind of report.
  return errors.filter(({ lines: message }) => /\p{L}/u.test(message.join("")));
}
