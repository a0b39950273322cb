export interface JavaFrame {
  className: string;
  method: string;
  fileName: string;
  line: number;
}

// A method's name may be prose, as in Spock and Kotlin, with dots and brackets. Maven puts a blank before the place.
const FRAME = /^[ \t]*at (\S[^\n]{0,600}?) ?\(([^():\n]{1,200}):(\d{1,9})\)/gm;
/** A class loader or module may come first: `app//`, `java.base@17/`. */
const PLAIN_CALL = /^(?:[^\s/(]*\/){0,2}([^\s/(]+)\.([^./(]{1,300})$/;

/** Lazily, because callers mostly want the first frame of the project's own. */
export function* javaFrames(trace: string): Generator<JavaFrame> {
  for (const [, call = "", fileName = "", line] of trace.matchAll(FRAME)) {
    const [className, method] = callInProse(call, fileName) ?? PLAIN_CALL.exec(call)?.slice(1) ?? [];
    if (className && method) yield { className, method, fileName, line: Number(line) };
  }
}

/** There only the file's name tells where the class's name ends. */
function callInProse(call: string, fileName: string): string[] | undefined {
  if (fileName.endsWith(".java")) return undefined;
  const stem = fileName.slice(0, fileName.lastIndexOf(".") + 1);
  const own = call.replace(/^app\/\//, "");
  const end = `.${own}`.indexOf(`.${stem}`) + stem.length - 1;
  const className = own.slice(0, end);
  return stem && end >= stem.length - 1 && /^[\w$.]+$/.test(className) ? [className, own.slice(end + 1)] : undefined;
}

/** Where a frame's source lies below a source root. */
export function framePath({ className, fileName }: JavaFrame): string {
  return className.slice(0, className.lastIndexOf(".") + 1).replaceAll(".", "/") + fileName;
}

/** The text of a trace before its first frame. */
export function traceHeading(trace: string): string {
  const end = trace.search(/\n[ \t]+(?:at \S|\.\.\. \d+ )/);
  return (end < 0 ? trace : trace.slice(0, end)).trim();
}

/** The innermost `Caused by`. Indented ones belong to suppressed exceptions. */
export function innermostCause(trace: string): string | undefined {
  const marker = "\nCaused by: ";
  // Searching forwards is much the faster way to learn that there is none.
  return trace.includes(marker) ? traceHeading(trace.slice(trace.lastIndexOf(marker) + marker.length)) : undefined;
}

export function simpleName(className: string): string {
  return className.slice(className.lastIndexOf(".") + 1);
}

export function outerClass(name: string): string {
  return name.replace(/\$.*/, "");
}
