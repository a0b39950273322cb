// Collects each test file's events until it ends, since only then is it known which tests share a name or a set-up.
import { relative } from "node:path";
import { javascriptErrors } from "../../languages/javascript.js";
import { slashes } from "../../text/paths.js";
import type { Config, FileEvent, FileFailure, FileResult, RawError, RawTest, TestFile } from "./probe-events.js";
import { idOf } from "./results.js";

/** How the tools say that a worker process is gone. */
export const WORKER_DIED =
  /^(?:\w*Error: )?(?:Jest worker |A jest worker process|\[vitest-pool\]: Worker \w+ emitted|Worker exited|Channel closed)/;

type Begun = FileEvent & { type: "begin"; order: number };

export interface OpenFile extends FileResult {
  running: Begun[];
  /** The tool says when this file begins and ends. Mocha does not. */
  isTracked?: boolean;
  /** Its process has run all its tests. */
  isOver?: boolean;
  crash?: RawError;
}

export function trackFiles(config: () => Config, onResult: (result: FileResult) => void) {
  const open = new Map<string, OpenFile>();
  let begun = 0;
  let latest: OpenFile | undefined;

  function add(event: FileEvent): void {
    const { file: path, project, projectIndex } = event;
    const key = `${path}\n${project}\n${projectIndex}`;
    const place: TestFile = { file: path, project, projectIndex };
    const file = open.get(key) ?? { ...place, tests: [], broken: [], running: [] };
    open.set(key, file);
    if (event.type === "begin") latest = file;
    let result: FileResult | undefined;
    if (event.type === "file") file.isTracked = true;
    else if (event.type === "begin") file.running.push(Object.assign(event, { order: begun++ }));
    else if (event.type === "done" || event.type === "broken") {
      const id = idOf(event);
      const isGroup = event.type === "broken" || Boolean(event.isGroup);
      const at = file.running.findLastIndex((it) => Boolean(it.isGroup) === isGroup && idOf(it) === id);
      const [{ order = begun } = {}] = at < 0 ? [] : file.running.splice(at, 1);
      if (event.type === "done" && !isGroup) addTest(file.tests, Object.assign(event, { order }), event.isRetry);
      if (event.type === "broken") file.broken.push(event);
      // Mocha leaves a test whose `beforeEach` failed without an end.
      if (event.type === "broken") file.running = file.running.filter((it) => it.isGroup);
    } else if (event.type === "workerExit") {
      file.isOver = event.isOver;
      if (!event.isOver) file.crash = { message: `process.exit(${event.status}) was called`, stack: event.stack };
    } else result = event.type === "result" ? fromResult(file, event) : fromExit(file, event.failure, config());
    if (!result) return;
    open.delete(key);
    onResult(result);
  }

  function next({ ms, title }: { ms?: number; title: string }): void {
    const test = latest?.running.at(-1) as Begun;
    latest?.tests.push({ names: test.names, state: "passed", ms, order: test.order });
    test.names = test.names.with(-1, title);
    test.order = begun++;
  }

  /**
   * The files that never ended. Mocha runs all files in one process, so for it that is the file whose test began last.
   */
  function unfinished(hasEnded: boolean): OpenFile[] {
    const isRunning = (it: OpenFile): boolean => it.running.length > 0 || (it === latest && it.tests.length > 0);
    return [...open.values()].filter((it) => !it.isOver && (it.isTracked || (!hasEnded && isRunning(it))));
  }

  return { add, next, open, unfinished };
}

export function resultOf({ running, isTracked, isOver, crash, ...result }: OpenFile): FileResult {
  return result;
}

function addTest(tests: RawTest[], test: RawTest, isRetry = false): void {
  const at = isRetry ? tests.findLastIndex((it) => idOf(it) === idOf(test)) : -1;
  const [earlier] = at < 0 ? [] : tests.splice(at, 1);
  test.errors ??= earlier?.errors;
  tests.push(test);
}

function fromResult(file: OpenFile, result: FileResult): FileResult | undefined {
  const [error] = result.tests.length === 0 ? (result.broken[0]?.errors ?? []) : [];
  if (WORKER_DIED.test(error?.message ?? "")) {
    file.crash = error;
    return undefined;
  }
  const seen = new Map(file.tests.map((it) => [idOf(it), it]));
  for (const test of result.tests) {
    const { order, errors } = seen.get(idOf(test)) ?? {};
    Object.assign(test, { order, errors: test.errors ?? (test.wasRetried ? errors : undefined) });
  }
  return result;
}

/** node:test runs each file in its own process, and reports a file without tests as one test. */
function fromExit(file: OpenFile, failure: FileFailure | undefined, config: Config): FileResult | undefined {
  const hasTests = file.tests.length + file.running.length > 0;
  if (hasTests && !file.isOver) {
    const reason = failure?.signal ? `its process got ${failure.signal}` : failure?.error.message;
    file.crash ??= { message: reason };
    return undefined;
  }
  const result = resultOf(file);
  if (failure) return { ...result, broken: [...file.broken, brokenBy(failure)] };
  if (hasTests || file.isOver || config.isFiltered) return result;
  return { ...result, tests: [{ names: [slashes(relative(config.root ?? "", file.file))], state: "passed" }] };
}

function brokenBy({ late, printed = "", error, exitCode, signal }: FileFailure): FileResult["broken"][number] {
  const thrown = javascriptErrors(printed).at(-1);
  const ending = signal
    ? `its process got ${signal}`
    : exitCode
      ? `its process exited with ${exitCode}`
      : error.message;
  const errors: RawError[] = late.map((message) => ({ stack: message }));
  if (errors.length === 0) errors.push(thrown ? { stack: thrown.text, cause: thrown.rootCause } : { message: ending });
  return { names: [], errors, lost: [], output: printed || undefined };
}
