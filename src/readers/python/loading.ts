// Reports the test files that failed to load.
import type { TestRef } from "../../model/report.js";
import { plural } from "../../text/clean.js";
import { compareText, groupBy } from "../../text/order.js";
import { baseName } from "../../text/paths.js";
import { maskVolatile } from "../../text/volatile.js";
import { isLibraryFile } from "../locate/locator.js";
import { describePosition } from "../reports/failures.js";
import type { LoadFailed } from "./events.js";
import { problemOf, type Session } from "./session.js";

const FILES_LISTED = 5;

export interface LoadNames {
  tool: string;
  /** The tests that the failure kept from running. Unless it `failsAlone`, their command must keep the other files. */
  refOf(failed: LoadFailed, cwd: string, failsAlone: boolean): TestRef;
  junitNamesOf?(failed: LoadFailed): { className: string; name: string }[];
}

/** One problem for each cause: a broken module stops every test file that imports it. */
export function reportLoadFailures({ loadFailures, emit, locator, root, folder }: Session, names: LoadNames): void {
  const all = [...loadFailures.values()]
    .sort((a, b) => compareText(a.path ?? "", b.path ?? ""))
    .map((failed) => ({ failed, problem: problemOf(failed.problem) }));
  const causes = groupBy(all, ({ problem: { positions, message } }) =>
    JSON.stringify([
      locator.locate(positions) ?? positions?.find((it) => !isLibraryFile(it.path)),
      maskVolatile(message),
    ]),
  );
  for (const group of causes.values()) {
    const [{ failed, problem }] = group;
    const { type = "", message, positions } = problem;
    const kind = failed.problem.isSyntax ? "compile" : "error";
    const files = group.flatMap((it) => it.failed.path ?? []);
    const listed = files.slice(0, FILES_LISTED).join(", ") + (files.length > FILES_LISTED ? ", …" : "");
    const overridesFor = (cwd: string) => {
      const printed = folder ? undefined : positions?.find(({ path }) => !isLibraryFile(path));
      const location = locator.locate(positions, cwd) ?? (printed && { file: printed.path, line: printed.line });
      // An error without a line, such as two test files of one name, may need the other files. pytest's `Failed` never
      // does.
      const ref = names.refOf(failed, cwd, location !== undefined || type === "Failed");
      const file = location?.file ?? ref.file ?? names.tool;
      return {
        reportPath: ref.file ?? "",
        testClass: file,
        testName: location ? describePosition({ line: location.line }) : "",
        idWords: [baseName(file), location ? `line ${location.line}` : "load", kind],
        identity: [file, type, maskVolatile(message.replaceAll(root, ""))],
        junitNames: group.flatMap((it) => names.junitNamesOf?.(it.failed) ?? []),
        ref,
      };
    };
    const more = files.length > 1 ? `\n(${plural(files.length, "file")} did not load: ${listed})` : "";
    const node = { kind: "file" as const, path: [failed.path ?? "."] };
    emit({
      type: "problem",
      node,
      phase: "load",
      problem: { ...problem, kind, message: message + more, overridesFor },
    });
  }
}
