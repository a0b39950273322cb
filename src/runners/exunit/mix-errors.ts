import { diagnosticAt, isRaised, onlyRefersBack, raisedAt } from "../../languages/elixir.js";
import type { PrintedError } from "../../languages/printed-error.js";
import type { FailureKind } from "../../model/report.js";
import type { Output } from "./output.js";

/** An error that Mix or the compiler printed. */
export interface MixError extends PrintedError {
  kind: FailureKind;
}

export const COMPILATION_ERROR = /^== Compilation error in file .+ ==$/;
const ERLANG_ERROR = /^(\S{1,300}\.[ehxy]rl):(\d{1,9})(?::(\d{1,9}))?: (?!Warning: )(.+)$/;
const DEPENDENCY_LINES = 60;

/** Why Mix gave up before it had run all tests, if it said so. */
export function findMixErrors(output: Output): MixError[] {
  // Elixir 1.14 prints a compile error on stdout.
  const compilerAt = output.stdout.findLastIndex((line) => /^(?:== Compilation error |Finished in )/.test(line));
  const fromCompiler = COMPILATION_ERROR.test(output.stdout[compilerAt] ?? "") ? output.stdout.slice(compilerAt) : [];
  const lines = [...output.afterSuites(), ...fromCompiler];
  if (lines.some((line) => line.startsWith("Compilation failed due to warnings")))
    return diagnosticsIn(lines, "warning");
  const at = lines.findLastIndex((line) => line.startsWith("** ") && isRaised(line));
  const raised = fatalErrorAt(lines, at);
  if (!raised) return [];
  // From Elixir 1.15, each compile error is printed as it is found, and the exception may only say that there were
  // some.
  const compileErrors = raised.kind === "compile" ? diagnosticsIn(lines.slice(0, at), "error") : [];
  return compileErrors.length > 0 && onlyRefersBack(raised) ? compileErrors : [...compileErrors, raised];
}

/** Erlang's compiler prints its errors on stdout, and Mix then exits without a message. */
export function findErlangErrors({ stdout }: Output): MixError[] {
  return stdout.flatMap((text) => {
    const [, path, line, column, message = ""] = ERLANG_ERROR.exec(text) ?? [];
    if (!path) return [];
    const positions = [{ path, line: Number(line), column: Number(column) || undefined }];
    return { kind: "compile", message, positions, text };
  });
}

export function diagnosticsIn(lines: string[], severity: "error" | "warning"): MixError[] {
  const lead = severity === "warning" ? "warning, treated as an error: " : "";
  return lines
    .flatMap((_, at) => diagnosticAt(lines, at, severity) ?? [])
    .map((error) => ({ ...error, kind: "compile", message: lead + error.message }));
}

function fatalErrorAt(lines: string[], at: number): MixError | undefined {
  const raised = raisedAt(lines, at, (next) => /^(?:==|could not compile dependency )/.test(next));
  // `"mix test" failed` is only how `--raise` and aliases report failed tests.
  if (!raised || raised.message.includes('"mix test" failed')) return undefined;
  if (raised.type === "Mix" && /^.*dependenc(?:y|ies)/.test(raised.message)) {
    // The list of what is missing comes before the error.
    const list = lines
      .slice(Math.max(0, at - DEPENDENCY_LINES), at)
      .filter((line) => /^(?:\* | {2}(?:the|lock) )/.test(line));
    return { ...raised, kind: "dependency", message: [raised.message, ...list].join("\n") };
  }
  const wasCompiling =
    COMPILATION_ERROR.test(lines[at - 1] ?? "") ||
    /^(?:Compile|Syntax|TokenMissing|MismatchedDelimiter)Error$/.test(raised.type ?? "");
  return { ...raised, kind: wasCompiling ? "compile" : "build" };
}
