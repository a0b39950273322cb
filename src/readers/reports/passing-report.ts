import type { JUnitCase } from "./junit.js";

// Nearly every report of a large build is one suite that passed, as Surefire or Gradle writes it. Such a file is
// matched as a whole, with no events and no decoding. Whatever differs from that shape goes to the XML reader.

/** Printable ASCII that needs no decoding in an attribute. */
const PLAIN = "[ !#-%'-;=-~]*";
const BLANKS = "[ \\t\\r\\n]*";
const OTHER_ATTRIBUTES = `(?: (?!name=|package=|file=)[A-Za-z][\\w:]*="${PLAIN}")*`;
const HEAD = new RegExp(
  `<\\?xml version="1\\.0" encoding="UTF-8"\\?>${BLANKS}<testsuite${OTHER_ATTRIBUTES} name="(${PLAIN})"${OTHER_ATTRIBUTES}>${BLANKS}`,
  "y",
);
const COUNTS_FAILURES = / (?:errors|failures)="[1-9]/;
const PROPERTIES = new RegExp(
  `<properties(?:/>|>(?:${BLANKS}<property name="[^"<]*" value="[^"<]*"/>)*${BLANKS}</properties>)`,
  "y",
);
const TESTCASE = new RegExp(
  `${BLANKS}<testcase name="(${PLAIN})" classname="(${PLAIN})" time="([\\d.,]*)"(?:/>|>${BLANKS}</testcase>|(>))`,
  "y",
);
const OUTPUT_START = new RegExp(`${BLANKS}<system-(out|err)><!\\[CDATA\\[`, "y");
const TESTCASE_END = new RegExp(`${BLANKS}</testcase>`, "y");
const SUITE_END = new RegExp(`${BLANKS}</testsuite>${BLANKS}$`, "y");
const HEAD_BYTES = 512;

// The reports of a module repeat one list of properties, which is most of their bytes.
let lastProperties = Buffer.alloc(0);

/** The tests of a report with exactly that shape. Undefined for any other report. */
export function readPassingReport(bytes: Buffer): JUnitCase[] | undefined {
  const head = matchAt(HEAD, bytes.toString("latin1", 0, HEAD_BYTES), 0);
  if (!head || COUNTS_FAILURES.test(head[0])) return undefined;
  const suite = head[1] as string;
  const text = bytes.toString("latin1", afterProperties(bytes, head[0].length));
  const cases: JUnitCase[] = [];
  let at = 0;
  for (let match = matchAt(TESTCASE, text, at); match; match = matchAt(TESTCASE, text, at)) {
    at = TESTCASE.lastIndex;
    if (match[4]) {
      if (!matchAt(TESTCASE_END, text, afterOutput(text, at))) return undefined;
      at = TESTCASE_END.lastIndex;
    }
    const className = match[2] as string;
    const name = match[1] as string;
    cases.push({ suite, className, name, time: match[3], file: undefined, line: undefined, state: "passed" });
  }
  return matchAt(SUITE_END, text, afterOutput(text, at)) ? cases : undefined;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function afterProperties(bytes: Buffer, start: number): number {
  const end = start + lastProperties.length;
  if (end > start && end <= bytes.length && lastProperties.compare(bytes, start, end) === 0) return end;
  const length = matchAt(PROPERTIES, bytes.toString("latin1", start), 0)?.[0].length ?? 0;
  lastProperties = Buffer.from(bytes.subarray(start, start + length));
  return start + length;
}

function afterOutput(text: string, start: number): number {
  let at = start;
  for (let match = matchAt(OUTPUT_START, text, at); match; match = matchAt(OUTPUT_START, text, at)) {
    const end = text.indexOf("]]>", OUTPUT_START.lastIndex);
    const closer = match[1] === "out" ? "]]></system-out>" : "]]></system-err>";
    if (end < 0 || !text.startsWith(closer, end)) break;
    at = end + closer.length;
  }
  return at;
}
