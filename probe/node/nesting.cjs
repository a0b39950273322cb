// Detects a test tool that was started by a test of any runner. Such a tool is not a step, so the probe stays out.
const { readFileSync } = require("node:fs");

/** Variables that are set inside a test: by our own probes, pytest, Jest, Vitest, node-tap and Playwright. */
const TEST_VARIABLES = [
  "WHYFAIL_IN_TEST",
  "PYTEST_CURRENT_TEST",
  "JEST_WORKER_ID",
  "VITEST_WORKER_ID",
  "TAP_CHILD_ID",
  "TEST_WORKER_INDEX",
];
/** The command lines of test processes that set no variable: Go, Cargo, Gradle, Maven, ExUnit, unittest and AVA. */
const TEST_PROCESS =
  /^\S*\.test |^\S*\/deps\/\w+-[\da-f]{16} |Gradle Test Executor|surefirebooter|beam\.smp .*\/mix test |^\S*python\S* .*(?:-m unittest|manage\.py test) |\/ava\/lib\/worker\//;

/** whyfail itself may run inside a test, so only variables that were set after it started count. */
function isStartedByTest({ variables, pid }) {
  if (process.moduleLoadList.includes("NativeModule test")) return true;
  return TEST_VARIABLES.some((name) => name in process.env && !variables.includes(name)) || hasTestAncestor(pid);
}

/** Searches the parent processes up to whyfail's own. It works only on Linux, where /proc makes it cheap. */
function hasTestAncestor(last) {
  try {
    for (let pid = process.ppid; pid > 1 && pid !== last; ) {
      if (TEST_PROCESS.test(readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " "))) return true;
      pid = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
    }
  } catch {}
  return false;
}

module.exports = { isStartedByTest };
//# sourceURL=node:whyfail/nesting
