import { framePath, javaFrames, outerClass, simpleName } from "../../languages/jvm.js";
import type { Location } from "../../model/report.js";
import type { Failure } from "../../model/run.js";
import { isLibraryFile } from "../locate/locator.js";
import { mentionsIn } from "./located.js";

/**
 * A place to show for a failure that has none in the project: its test's frame, or else the first that its message
 * names.
 */
export function printedPlaceOf({ testClass, trace = "", message, scope }: Failure): Location | undefined {
  const name = simpleName(outerClass(testClass));
  for (const frame of javaFrames(trace))
    if (simpleName(outerClass(frame.className)) === name) return { file: framePath(frame), line: frame.line };
  const mentions = scope === "build" ? mentionsIn(message.slice(0, 2000)) : [];
  const named = mentions.find(({ path, line }) => line && !isLibraryFile(path));
  return named?.line ? { file: named.path, line: named.line, column: named.column } : undefined;
}
