export interface JavaFrame {
  className: string;
  method: string;
  fileName: string;
  line: number;
}

// `\tat shop.Cart.total(Cart.java:12)`. In Spock and Kotlin a method's name may be a sentence, with dots and brackets.
// Maven puts a blank before the place.
const FRAME = /^[ \t]*at (\S[^\n]{0,600}?) ?\(([^():\n]{1,200}):(\d{1,9})\)/gm;
/** A class loader or module may come first: `app//`, `java.base@17/`. */
const PLAIN_CALL = /^(?:[^\s/(]*\/){0,2}([^\s/(]+)\.([^./(]{1,300})$/;
const QUALIFIED_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*$/u;

/** A generator, because most callers want only the first frame in the project. */
export function* javaFrames(trace: string): Generator<JavaFrame> {
  for (const [, call = "", fileName = "", line] of trace.matchAll(FRAME)) {
    const [className, method] = callInProse(call, fileName) ?? PLAIN_CALL.exec(call)?.slice(1) ?? [];
    if (className && method) yield { className, method, fileName, line: Number(line) };
  }
}

/** For a method whose name may hold dots, only the file's name shows where the class's name ends. */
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
  // `includes` comes first because it is much faster than `lastIndexOf` when there is no cause.
  return trace.includes(marker) ? traceHeading(trace.slice(trace.lastIndexOf(marker) + marker.length)) : undefined;
}

export function simpleName(className: string): string {
  return className.slice(className.lastIndexOf(".") + 1);
}

export function outerClass(name: string): string {
  return name.replace(/\$.*/, "");
}

/** Whether a name could be that of a class, with or without its package. */
export function isQualifiedName(name: string): boolean {
  return QUALIFIED_NAME.test(name);
}

/** No project has sources for the JDK's classes, which fill most of every trace. */
export function isPlatformClass(className: string): boolean {
  return /^(?:java|jdk|sun)\./.test(className);
}

/** The files that may hold a class, relative to a source root. */
export function classPaths(className: string): string[] {
  const stem = outerClass(className).replaceAll(".", "/");
  return [".java", ".kt", ".groovy", ".scala"].map((extension) => stem + extension);
}
