// Reads the list of failed tests that Surefire prints under "Results:".
import { classPaths, simpleName } from "../../../languages/jvm.js";
import type { Location } from "../../../model/report.js";
import type { FindFile } from "../../../readers/console/project-files.js";

/** A failed test as the log shows it. */
export interface LoggedTest {
  testClass: string;
  testName: string;
  failureKind: "failure" | "error";
  failureType?: string;
  message: string;
  trace?: string;
  location?: Location;
}

export const RESULTS_HEADING = /^(?:(Failures|Failed tests)|Errors|Tests in error):(?: {2,}|$)/;
// Up to 2.12: `method(pkg.Class): message`.
const OLD_ENTRY = /^ {2}([\w$]+(?:\[.{0,200}?\])?)\(([\w.$]+\.[\w$]+)\)(?:: (.*))?$/;
// Later: `Class>Base.method:10->helper:20 message`, with `»` before an exception's short name.
const ENTRY =
  /^ {2}((?:[a-z_]\w*\.)*[A-Z][\w$]*)(?:>([\w$]+))?(?:\.([\w$<>]+(?:\([^)]*\))?(?:\[[^\]]*\])?))?(?::(\d+))?(?:->\S+)?(?: (?:[»?] (\w+) ?)?(.*))?$/;

/** The end of a log may show nothing of the failed tests but this list. */
export function listedTests([heading = "", ...rest]: string[], find: FindFile): LoggedTest[] {
  const [title = "", isFailure] = RESULTS_HEADING.exec(heading) ?? [];
  const failureKind = isFailure ? "failure" : "error";
  const tests: LoggedTest[] = [];
  for (const raw of [`  ${heading.slice(title.length)}`, ...rest]) {
    const line = raw.replace(/^ {2}Run \d+: /, "  ");
    const test = parseEntry(line, find);
    const last = tests.at(-1);
    if (test) tests.push({ ...test, failureKind });
    else if (last && line.trim() && line !== "  PASS") last.message += `\n${line}`;
  }
  return tests;
}

function parseEntry(line: string, find: FindFile): Omit<LoggedTest, "failureKind"> | undefined {
  const old = OLD_ENTRY.exec(line);
  if (old) return { testClass: old[2] ?? "", testName: old[1] ?? "", message: old[3] ?? "" };
  const [, named, base, testName = "", at, thrown, message = ""] = ENTRY.exec(line) ?? [];
  if (!named || !(testName || thrown)) return undefined;
  const fileOf = (name: string): string | undefined =>
    classPaths(name)
      .map((path) => find(path))
      .find(Boolean);
  const folder = /(?:^|\/)src\/[^/]+\/[^/]+\/(.+)\/[^/]+$/.exec(fileOf(named) ?? "")?.[1];
  const file = at && fileOf(base ?? named);
  return {
    testClass: folder ? `${folder.replaceAll("/", ".")}.${simpleName(named)}` : named,
    testName,
    failureType: thrown,
    message,
    location: file ? { file, line: Number(at) } : undefined,
  };
}
