// Runs in the process of a test file, since Node's own events reach the parent late, or never if a test spins or exits.
const { inspect } = require("node:util");
const { describeError } = require("../errors.cjs");
const { lastOutput } = require("../output.cjs");
const { emit, emitLater, guarded } = require("../session.cjs");

/** Node's events do not name a test's group, so they only serve as a cue to look at the tree of tests. */
function watchTests(root, output, entry) {
  const begun = new WeakSet();
  const running = new Set();
  const nextOf = new WeakMap();
  const namesOf = (test) => (test.parent?.parent ? [...namesOf(test.parent), test.name] : [test.name]);
  const placeOf = (test) => ({
    file: entry ?? test.entryFile ?? test.loc?.file,
    names: namesOf(test),
    isGroup: isSuite(test) || undefined,
    // `--test-name-pattern` must match the outermost test for its subtests to run:
    // https://nodejs.org/api/test.html#filtering-tests-by-name
    depth: depthOf(test),
    line: !entry || test.loc?.file === entry ? test.loc?.line : undefined,
  });

  const waitingIn = (parent, name) => {
    const { subtests } = parent;
    let at = nextOf.get(parent) ?? 0;
    while (at < subtests.length && (begun.has(subtests[at]) || subtests[at].filtered)) at += 1;
    nextOf.set(parent, at);
    while (at < subtests.length && (subtests[at].name !== name || begun.has(subtests[at]))) at += 1;
    return subtests[at];
  };

  const onBegin = ({ name, nesting }) => {
    const parents = nesting === 0 ? [root] : [...running].filter((it) => it.nesting === nesting - 1);
    const test = parents.map((parent) => waitingIn(parent, name)).find(Boolean);
    if (!test) return;
    begun.add(test);
    if (running.size === nesting) output.mark();
    running.add(test);
    emit({ type: "begin", ...placeOf(test) });
  };

  const takeLost = (group) =>
    testsOf(group).filter((it) => !begun.has(it) && !it.skipped && !it.filtered && begun.add(it));

  const onEnd = () => {
    for (const test of [...running].reverse()) if (test.endTime !== null) end(test);
  };

  const end = (test) => {
    running.delete(test);
    const { error, passed, skipped, isTodo, expectFailure } = test;
    const isSkipped = skipped || isTodo || (expectFailure && passed);
    const isOwnFailure = !isSkipped && !passed && error?.failureType !== "subtestsFailed";
    const printed = () => lastOutput([output.mark(), ...test.diagnostics].join("\n").trim()) || undefined;
    const failure = isOwnFailure ? { errors: [describe(error)], output: printed() } : undefined;
    if (isSuite(test)) {
      if (failure) emit({ type: "broken", ...placeOf(test), ...failure, lost: takeLost(test).map(namesOf) });
      else emitLater({ type: "done", ...placeOf(test) });
      return;
    }
    const state = isSkipped ? "skipped" : passed ? "passed" : "failed";
    const hook = { before: "beforeAll", beforeEach: "beforeEach" }[/^failed running (\w+)/.exec(error?.message)?.[1]];
    const ms = Number(test.endTime - test.startTime) / 1e6;
    (passed ? emitLater : emit)({
      type: "done",
      ...placeOf(test),
      state,
      ms,
      hook,
      hasSubtests: test.subtests.length > 0 || undefined,
      ...failure,
    });
  };

  const on = (name, listener) => root.reporter.on(name, guarded({ listener }).listener);
  on("test:dequeue", onBegin);
  for (const name of ["test:complete", "test:pass", "test:fail"]) on(name, onEnd);
  // The `after` hook of a file is reported under the file's name.
  on("test:fail", ({ name, file, details }) => {
    if (name === file && details.error?.failureType === "hookFailed")
      emit({ type: "broken", file: entry ?? file, names: [], errors: [describe(details.error)], lost: [] });
  });
  process.on("exit", (status) => {
    onEnd();
    if (root.reported)
      for (const test of takeLost(root)) emitLater({ type: "done", ...placeOf(test), state: "invalid" });
    emit({ type: "workerExit", file: entry, status, stack: new Error("process.exit").stack, isOver: root.reported });
  });
}

function isSuite(test) {
  return test.reportedType === "suite";
}

function depthOf({ parent, nesting }) {
  return parent?.parent && !isSuite(parent) ? (depthOf(parent) ?? nesting) : undefined;
}

function testsOf(suite) {
  return suite.subtests.flatMap((it) => (isSuite(it) ? testsOf(it) : [it]));
}

/** Node wraps what a test threw in ERR_TEST_FAILURE. Its reporters print the inner error with all its properties. */
function describe(wrapper) {
  const error = wrapper?.code === "ERR_TEST_FAILURE" ? wrapper.cause : wrapper;
  if (typeof error !== "object" || error === null) return { message: String(error ?? wrapper?.message) };
  const compares = /^(?:deep|partialDeep)?(?:strict)?equal$|^==$/i.test(error.operator) || error.showDiff;
  const [actual, expected] = [error.actual, error.expected].map((it) => (compares ? inspect(it, { depth: 20 }) : null));
  return describeError(error, { actual, expected, printed: inspect(error, { depth: 5 }) });
}

module.exports = { watchTests, describe };
//# sourceURL=node:whyfail/node-test-tests
