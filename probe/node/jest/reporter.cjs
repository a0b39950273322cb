// A Jest reporter that forwards each file's and test's events.

const { readFileSync } = require("node:fs");
const { describeError } = require("../errors.cjs");
const { lastOutput } = require("../output.cjs");
const session = require("../session.cjs");

const { emit } = session;
const MOST_ERRORS = 100;

/**
 * The running test files. Jest gives a test case's events the context of its first project, so they are matched by
 * path.
 */
let open = [];

const listeners = {
  onRunStart: () => emit({ type: "plan", files: [] }),

  onTestFileStart(test) {
    open.push(test);
    emit({ type: "file", ...placeOf(test) });
  },

  onTestCaseStart({ path }, { ancestorTitles, title, mode }) {
    const test = open.find((it) => it.path === path);
    if (test && mode !== "skip" && mode !== "todo")
      emit({ type: "begin", ...placeOf(test), names: [...ancestorTitles, title] });
  },

  onTestCaseResult({ path }, result) {
    const test = open.find((it) => it.path === path);
    if (test) emit({ type: "done", ...placeOf(test), ...describeTest(result), isRetry: result.invocations > 1 });
  },

  onTestFileResult(test, { testResults, testExecError, numFailingTests, console: logs = [] }) {
    open = open.filter(({ path, context }) => path !== test.path || context !== test.context);
    const printed = testExecError || numFailingTests > 0 ? logs.map(({ message }) => lastOutput(message)) : [];
    emit({
      type: "result",
      ...placeOf(test),
      tests: withFailing(testResults, test.path).map(describeTest),
      broken: testExecError ? [{ names: [], errors: [describeError(testExecError)], lost: [] }] : [],
      output: lastOutput(printed.join("\n")) || undefined,
    });
  },

  onRunComplete(_contexts, { runExecError, wasInterrupted }) {
    if (runExecError) emit({ type: "unhandled", error: describeError(runExecError) });
    emit({ type: "end", wasInterrupted });
    session.output.mark();
  },
};

module.exports = class WhyfailReporter {
  constructor() {
    Object.assign(this, session.guarded(listeners));
  }
};

function placeOf({ path, context: { config } }) {
  const name = config.displayName?.name;
  const index = name ? 0 : session.projects.indexOf(config);
  return { file: path, project: name ?? "", projectIndex: index > 0 ? index : undefined };
}

/** Before Jest 30, results do not mark `test.failing`, so look for it in the source. */
function withFailing(results, path) {
  if (results.length === 0 || "failing" in results[0]) return results;
  try {
    const marked = [...readFileSync(path, "utf8").matchAll(/\.failing\(\s*(["'`])(.*?)\1\s*,/g)].map((it) => it[2]);
    return marked.length > 0 ? results.map((it) => ({ ...it, failing: marked.includes(it.title) })) : results;
  } catch {
    return results;
  }
}

function describeTest(result) {
  const { ancestorTitles, title, status, failing, duration, invocations, failureMessages, failureDetails } = result;
  const errors = failureMessages.slice(0, MOST_ERRORS).map((stack, at) => {
    const { message, cause, errors } = failureDetails?.[at] ?? {};
    // For a thrown value that is not an Error, the message already quotes the cause:
    // https://github.com/jestjs/jest/blob/v30.4.2/packages/jest-circus/src/utils.ts#L438
    return describeError({ stack: stack || message, errors, cause: /^thrown: /.test(message) ? undefined : cause });
  });
  return {
    names: [...ancestorTitles, title],
    state: (status === "passed" && !failing) || status === "failed" ? status : "skipped",
    ms: duration ?? undefined,
    wasRetried: (status === "passed" && invocations > 1) || undefined,
    errors: errors.length > 0 ? errors : undefined,
  };
}
