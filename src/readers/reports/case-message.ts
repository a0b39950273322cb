import { traceHeading } from "../../languages/jvm.js";
import { restoreControls } from "./controls.js";
import type { JUnitCase } from "./junit.js";

const MERE_LABEL = /^(?:fail(?:ed|ure)?|error|build error|runtime error|test fail(?:ed|ure)|collection failure)\.?$/i;
const BOILERPLATE = /^[ \t]*(?:=== (?:RUN|PAUSE|CONT)|--- (?:FAIL|PASS):|note: run with `RUST_BACKTRACE).*\n?/gm;

/** The `message` attribute, or if that is missing or only a label, the message in the element's body. */
export function caseMessage({ problem, name, output }: JUnitCase): string {
  const stated = problem?.message?.trim() ?? "";
  const isLabel = stated === "" || MERE_LABEL.test(stated) || isPositionAndName(stated, name);
  if (!isLabel) return restoreControls(stated);
  const body = bodyMessage(problem?.trace ?? "");
  // A message that really is "error" also stands at the head of its trace.
  if (stated && body.endsWith(`: ${stated}`)) return stated;
  return restoreControls(body || stated || problem?.type || bodyMessage(output ?? ""));
}

// Playwright: `example.spec.ts:10:5 the test's name`.
function isPositionAndName(message: string, name: string): boolean {
  return /^\S+:\d+:\d+ /.test(message) && name.endsWith(message.slice(message.indexOf(" ") + 1));
}

function bodyMessage(trace: string): string {
  const pytest = trace.match(/^E {3,}.*/gm);
  if (pytest) return pytest.map((line) => line.slice(1).trim()).join("\n");
  if (trace.startsWith("Traceback (most recent call last):")) return trace.match(/^\S.*/gm)?.at(-1) ?? "";
  return traceHeading(
    trace
      .replace(BOILERPLATE, "")
      .replace(/^[^\n›]*›.*─\n/, "")
      .trim(),
  );
}
