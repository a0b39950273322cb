import type { Failure } from "../../model/run.js";
import { baseName } from "../../text/paths.js";
import { nameOfMissingFile } from "../locate/foreign-path.js";
import { describePosition } from "../reports/failures.js";

interface CompilerError {
  /** As it was printed. */
  path: string;
  line: number;
  column?: number;
  message: string;
}

/** What a JVM compiler's error adds to the failure of its goal or task. `found` is the project's file for its path. */
export function compilerErrorFields(
  { path, line, column, message }: CompilerError,
  found: string | undefined,
  modulePath: string,
) {
  const file = found ?? nameOfMissingFile(path, modulePath);
  const position = describePosition({ line, column });
  return {
    testClass: file,
    testName: position,
    message,
    output: undefined,
    location: found ? { file: found, line, column } : undefined,
    printedLocation: found ? undefined : { file: path, line, column },
    idWords: [baseName(file), position, "compile"],
    identity: [file, message],
  } satisfies Partial<Failure>;
}
