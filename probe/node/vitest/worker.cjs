/**
 * Runs in each worker as a setup file, made from this function's source text. Vitest delays a worker's events by 100
 * ms, so a reporter never learns of a test that spins or kills its process, nor of a failure just before it:
 * https://github.com/vitest-dev/vitest/blob/v4.1.11/packages/runner/src/run.ts#L524
 */
function watchTests({ events, session, project }) {
  const state = globalThis.__vitest_worker__;
  // Taken now, before a test can mock them.
  const { openSync, writeSync } = globalThis.process?.getBuiltinModule?.("node:fs") ?? {};
  const { stringify } = JSON;
  const { process } = globalThis;
  if (!state || !openSync) return;
  const descriptor = Symbol.for("whyfail.events");
  const running = new Set();
  const namesOf = (task) => (task && task !== task.file ? [...namesOf(task.suite), task.name] : []);
  const emit = (type, test, more) => {
    process[descriptor] ??= openSync(events, "a");
    const event = { session, type, file: test.file.filepath, project, names: namesOf(test), ...more };
    writeSync(process[descriptor], `${stringify(event)}\n`);
  };
  const brief = (error) => {
    const texts = ["name", "message", "stack", "expected", "actual", "diff"].map((key) => [key, error?.[key]]);
    return Object.fromEntries(texts.map(([key, text]) => [key, text?.slice?.(0, 65536)]));
  };
  const onCurrent = (task) => {
    for (const test of running) {
      const outcome = { pass: test.fails ? "skipped" : "passed", fail: "failed", skip: "skipped" }[test.result?.state];
      if (!outcome) continue;
      running.delete(test);
      emit("done", test, { state: outcome, errors: test.result.errors?.slice(0, 1).map(brief) });
    }
    if (task?.type !== "test") return;
    running.add(task);
    emit("begin", task);
  };
  let { current } = state;
  Object.defineProperty(state, "current", {
    configurable: true,
    enumerable: true,
    get: () => current,
    set(task) {
      current = task;
      try {
        onCurrent(task);
      } catch {
        // The reporter still gets the results.
      }
    },
  });
}

module.exports = { watchTests };
