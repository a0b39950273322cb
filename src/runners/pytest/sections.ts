// Reads what pytest prints for one failure, in any `--tb` style.
import { pythonAssertion } from "../../languages/python.js";
import { isLibraryFile } from "../../readers/locate/locator.js";
import type { PythonError } from "../../readers/python/events.js";
import { errorInText } from "../../readers/python/session.js";

export interface Section {
  phase: "load" | "setup" | "call" | "teardown";
  /** The test's classes and name, joined by dots, or the file that did not load. */
  name: string;
  subtest?: string;
  text: string;
  problem: PythonError;
}

/** `ERROR at setup of TestCart.test_total[net]`, `[doctest] shop.total` or `TestCart.test_each (size=2)` */
const TITLE =
  /^(?:ERROR (?:at (setup|teardown) of|(collecting)) |\[doctest\] )?([^\s[]+(?:\[.*?\])?|.*?)(?: ([[(].*[\])]))?$/;
const CAPTURED = /^-+ (Captured .*?) -+$/m;
/** `/shop/cart.py:7: KeyError: 'net'`, or only its end. */
const ONE_LINE =
  /^(?:(.{1,500}?\.py):(\d+): )?(?:((?:\w+\.){0,20}(?:\w*(?:Error|Exception|Exit|Warning)|Failed))(?:: |$))?(.*)/;
const HOOK = /^(?:set_?up|tear_?down)(?:_?(?:class|module|method|function))?$/i;

export function sectionOf(title: string, whole: string, sourceOf: (path: string) => string): Section {
  const [, when, collecting, name = title, subtest] = TITLE.exec(title) ?? [];
  const phase = collecting || title === "conftest" ? "load" : ((when as "setup" | "teardown" | undefined) ?? "call");
  const end = whole.search(CAPTURED);
  const text = (end < 0 ? whole : whole.slice(0, end))
    .replace(/^\[gw\d+\] .*/, "")
    .replace(/^\n+/, "")
    .trimEnd();
  const output = end < 0 ? undefined : whole.slice(end).replace(new RegExp(CAPTURED, "gm"), "$1:");
  // The added title tells the traceback reader that this is pytest's format.
  const error = title.startsWith("[doctest]") ? doctestError(text) : errorInText(`___ test ___\n${text}`);
  const message = error.message?.replace(/^___ test ___\n/, "");
  // A fixture that is not found has no traceback.
  const [, path, line] = /^file (.*), line (\d+)$/m.exec(text) ?? [];
  const positions = [...(error.positions ?? []), ...(path ? [{ path, line: Number(line) }] : [])];
  const problem = {
    ...error,
    message,
    positions,
    trace: text,
    output,
    culprit: when ? culpritOf(error, text, sourceOf) : undefined,
  };
  return { phase, name, subtest, text, problem };
}

function doctestError(text: string): PythonError {
  const [, path, line] = /^(\S.*):(\d+): \w+$/m.exec(text) ?? [];
  const positions = path ? [{ path, line: Number(line) }] : [];
  if (text.includes("UNEXPECTED EXCEPTION")) {
    const error = errorInText(text);
    return { ...error, positions: [...(error.positions ?? []), ...positions] };
  }
  const start = Math.max(0, text.search(/^Expected\b/m));
  return { message: text.slice(start).split("\n\n", 1)[0], isAssertion: true, positions };
}

/** The outermost frame of a failed set-up or teardown is the fixture's. */
function culpritOf(
  { positions = [] }: PythonError,
  text: string,
  sourceOf: (path: string) => string,
): PythonError["culprit"] {
  const own = positions.findLast(({ path }) => !isLibraryFile(path));
  if (!own) return undefined;
  const after = (mark: string): string | undefined => /^\w+/.exec(text.split(mark)[1] ?? "")?.[0];
  const name =
    after(`${own.path}:${own.line}: in `) ??
    after(`${own.path}", line ${own.line}, in `) ??
    lastFunctionIn(text.split(`\n${own.path}:${own.line}: `, 1)[0] as string);
  const [before = "", body] = sourceOf(own.path).split(`def ${name}(`, 2);
  const decorators = body === undefined ? text : before.slice(Math.max(0, before.lastIndexOf("\n\n")));
  const scope = /scope=["'](\w+)/.exec(decorators)?.[1] ?? /(class|module)$/i.exec(name ?? "")?.[1]?.toLowerCase();
  return name
    ? { name: HOOK.test(name) ? name : `fixture ${name}`, path: own.path, scope: scope ?? "function" }
    : undefined;
}

/** The long style shows a frame's source from its `def` on. Nested functions are indented further. */
function lastFunctionIn(text: string): string | undefined {
  return [...text.matchAll(/^[> ] {3}(?:async )?def (\w+)/gm)].at(-1)?.[1];
}

/** A line of `--tb=line`, or the end of one in the summary. */
export function errorInLine(text: string): PythonError {
  const [, path, line, named, message = ""] = ONE_LINE.exec(text) ?? [];
  const type = named ?? (message.startsWith("assert ") ? "AssertionError" : undefined);
  const isAssertion = !type || /AssertionError$|^Failed$/.test(type);
  return {
    type,
    message: message || (type ? "" : "the output gives no reason"),
    isAssertion,
    assertion: type && isAssertion && !message.endsWith("...") ? pythonAssertion(message) : undefined,
    positions: path ? [{ path, line: Number(line) }] : [],
  };
}
