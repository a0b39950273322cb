import type { Failure } from "../../../model/run.js";
import { findAll, readXmlTree, textAt } from "../../../readers/xml/tree.js";
import type { FailedStep, LogContext } from "../log/context.js";
import { type FileViolation, fileFailures, fileOf, reportNamedIn } from "./violation.js";

const REPORT = /For more details see: ?(.+\.xml)/;

/** One failure for each repeated block that PMD's CPD found, at its first copy. Only the XML report has the places. */
export function cpdFailures(context: LogContext, step: FailedStep): Failure[] {
  const report = reportNamedIn(context, step, REPORT);
  const duplications = report ? findAll(readXmlTree(report).root, "duplication") : [];
  const violations = duplications.flatMap((duplication): FileViolation[] => {
    const [first, ...others] = findAll(duplication, "file").map(({ attributes: { path = "", line, endline } }) => ({
      path,
      file: fileOf(context, step, path).file,
      line: Number(line) || 1,
      endLine: Number(endline) || undefined,
    }));
    if (!first) return [];
    const places = others.map(({ file, line }) => `${file}:${line}`).join(", ");
    const block = textAt(duplication, "codefragment");
    const message = `duplication: ${duplication.attributes.lines} lines are repeated in ${places}`;
    return [
      {
        ...first,
        rule: "duplication",
        message,
        output: block,
        identity: [...others.map(({ file }) => file), block ?? ""],
      },
    ];
  });
  return fileFailures(context, step, violations);
}
