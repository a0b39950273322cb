// Listens to the stream that node:test's reporters read, by finding the root test, which is an async resource. An added
// --test-reporter would replace the default one, and needs a destination for each of the user's:
// https://nodejs.org/api/test.html#multiple-reporters
const { createHook } = require("node:async_hooks");
const { resolve } = require("node:path");
const { lastOutput, watchOutput } = require("../output.cjs");
const session = require("../session.cjs");
const { describe, watchTests } = require("./tests.cjs");

const { emit } = session;

module.exports = () => {
  const isChild = Boolean(process.env.NODE_TEST_CONTEXT);
  const runsTests =
    isChild || /test-isolation[= ]none/.test(`${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`);
  if (runsTests) leaveProcess();
  if (isChild) session.id = process.ppid;
  // A child writes its events to stdout as bytes, so only strings are the tests' output.
  const output = isChild ? watchOutput({ textOnly: true }) : session.launch();
  if (!isChild) emit({ type: "config", root: process.cwd(), version: process.versions.node, ...describeFlags() });
  onRoot((root) => {
    if (!isChild) watchFiles(root, output, runsTests);
    if (runsTests) watchTests(root, output, isChild ? process.argv[1] : undefined);
  });
};

/**
 * Hides the probe from the tests. From Node 24, a child also gets NODE_OPTIONS as flags, which `fork` would pass on.
 */
function leaveProcess() {
  session.leaveEnvironment();
  const { execArgv } = process;
  const at = execArgv.findIndex((word) => /\/whyfail-[\w-]+\/\.\.\/preload\.cjs$/.test(word));
  if (at >= 0) execArgv.splice(...(execArgv[at].startsWith("--require=") ? [at, 1] : [at - 1, 2]));
}

function describeFlags() {
  const flags = `${process.execArgv.join(" ")} ${process.env.NODE_OPTIONS}`;
  return { covers: /--experimental-test-coverage/.test(flags), isFiltered: /--test-(?:\w+-pattern|only)/.test(flags) };
}

/** The hook fires as the first test, usually the root, is constructed. No test begins before the next microtask. */
function onRoot(listener) {
  const hook = createHook({
    init(_id, type, _trigger, test) {
      if (type !== "Test") return;
      hook.disable();
      Promise.resolve()
        .then(() => listener(test.root))
        .catch(() => {});
    },
  }).enable();
}

/** The parent process sees each file as one test, which fails if the file's process does. */
function watchFiles({ reporter }, output, isOneProcess) {
  const printed = new Map();
  const late = [];
  const isFile = ({ nesting, name, file, line }) => nesting === 0 && line === 1 && resolve(name) === file;
  const hasOwnError = ({ details: { error } }) => error && error.failureType !== "subtestsFailed";
  const keep = ({ file, message }) =>
    printed.set(resolve(file), lastOutput((printed.get(resolve(file)) ?? "") + message));
  const listeners = {
    "test:stdout": keep,
    "test:stderr": keep,
    "test:dequeue": (test) => !isOneProcess && isFile(test) && emit({ type: "file", file: test.file }),
    "test:complete": (test) => isFile(test) && !hasOwnError(test) && emit({ type: "fileExit", file: test.file }),
    // Unlike `test:complete`, this comes after all of the file's output.
    "test:fail"(test) {
      if (!isFile(test) || !hasOwnError(test)) return;
      const {
        file,
        details: { error },
      } = test;
      const { exitCode, signal } = error;
      const failure = { exitCode, signal, error: describe(error), printed: printed.get(file), late: late.splice(0) };
      emit({ type: "fileExit", file, failure });
    },
    "test:diagnostic"({ nesting, message }) {
      if (/^(?:Error|Warning): /.test(message)) late.push(message);
      if (nesting > 0 || !message.startsWith("duration_ms ")) return;
      emit({ type: "end" });
      output.mark();
    },
  };
  for (const [name, listener] of Object.entries(session.guarded(listeners))) reporter.on(name, listener);
}
//# sourceURL=node:whyfail/node-test
