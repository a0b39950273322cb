// Forwards the events of a Mocha runner. With --parallel, its tests are serialized copies that lack most methods:
// https://github.com/mochajs/mocha/blob/v11.8.0/lib/test.js#L91
const { describeError } = require("../errors.cjs");
const { lastOutput } = require("../output.cjs");
const { emit, emitLater, guarded } = require("../session.cjs");

const GROUP_HOOK = /^"(?:before|after) all" hook/;

/** Returns what to call once the run is over. */
function watchRunner(Mocha, runner, files, output) {
  const havePassed = new WeakSet();
  let current;
  /** The current test, once it has passed. That is reported with the next event, which saves a write for each test. */
  let passed;
  const place = (runnable) => ({ file: fileOf(runnable) ?? files[0], names: runnable.titlePath() });
  const groupOf = (hook) => ({ ...place(hook), names: hook.titlePath().slice(0, -1), isGroup: true });
  const done = (test, state, more) => {
    const isRetry = test.currentRetry?.() > 0 || undefined;
    return { type: "done", ...place(test), state, ms: test.duration, isRetry, ...more };
  };
  const failure = (error) => ({ errors: [describe(Mocha, error)], output: lastOutput(output.mark()) || undefined });
  // Prepended, to run before the reporter prints or changes the error.
  const listen = (name, listener) => runner.prependListener(name, guarded({ listener }).listener);
  const flush = () => {
    if (passed) emitLater(done(passed, "passed"));
    passed = undefined;
    current = undefined;
  };
  const on = (name, listener) =>
    listen(name, (...args) => {
      flush();
      listener(...args);
    });
  process.prependListener("exit", flush);

  listen("test", (test) => {
    output.mark();
    if (passed && passed.parent === test.parent && passed.file === test.file) {
      emit({ type: "next", ms: passed.duration, title: test.title });
      passed = undefined;
    } else {
      flush();
      emit({ type: "begin", ...place(test) });
    }
    current = test;
  });
  listen("pass", (test) => {
    havePassed.add(test);
    const wasRetried = test.currentRetry?.() > 0 || undefined;
    if (test === current && !wasRetried) passed = test;
    else emitLater(done(test, "passed", { wasRetried }));
  });
  on("pending", (test) => emitLater(done(test, "skipped")));
  on("retry", (test, error) => emit(done(test, "failed", failure(error))));
  listen("hook", (hook) => {
    if (!GROUP_HOOK.test(hook.title)) return;
    flush();
    output.mark();
    emit({ type: "begin", ...groupOf(hook) });
  });
  listen("hook end", (hook) => GROUP_HOOK.test(hook.title) && emitLater({ type: "done", ...groupOf(hook) }));
  on("fail", (runnable, error) => {
    if (runnable.type === "test") {
      // A test may fail after it has passed, as when it calls `done` twice.
      emit(done(runnable, "failed", { ...failure(error), ...(havePassed.has(runnable) && { isRetry: true }) }));
    } else if (runnable.type === "hook") {
      const lost = testsOf(runnable.parent).filter((it) => !it.state && !it.isPending());
      const takesDown = /^"after all"/.test(runnable.title) ? [] : lost.map((it) => it.titlePath());
      emit({ type: "broken", ...groupOf(runnable), ...failure(error), lost: takesDown });
    } else emit({ type: "unhandled", file: runnable.file, error: describe(Mocha, error) });
  });

  /** The tests of a suite that `--grep` selects. */
  function testsOf({ tests = [], suites = [] } = {}) {
    const selected = tests.filter((it) => (runner._grep?.test(it.fullTitle()) ?? true) !== Boolean(runner._invert));
    return [...selected, ...suites.flatMap(testsOf)];
  }

  return () => {
    flush();
    process.off("exit", flush);
    output.mark();
    emit({ type: "end", wasInterrupted: Boolean(runner._abort) });
  };
}

function fileOf(runnable) {
  return runnable && (runnable.file ?? fileOf(runnable.parent));
}

function describe({ utils, reporters: { Base } }, error) {
  if (!Base.showDiff?.(error)) return describeError(error);
  const areTexts = typeof error.actual === "string" && typeof error.expected === "string";
  const [actual, expected] = [error.actual, error.expected].map((it) => (areTexts ? it : utils.stringify(it)));
  return describeError(error, { actual, expected, diff: Base.generateDiff(actual, expected).replace(/^ {6}/gm, "") });
}

module.exports = { watchRunner };
//# sourceURL=node:whyfail/mocha-runner
