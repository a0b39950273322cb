// Keeps what a process prints, since some failures, such as a missed coverage threshold, reach no reporter.
const LONGEST_OUTPUT = 64 * 1024;
const LONGEST_TAIL = 512 * 1024;
const LATE_LOG = /Cannot log after tests are done|You are trying to .* (?:torn down|outside of the scope)/;

/** Hooks `_write` and not `write`, which tests and reporters replace. */
function watchOutput({ textOnly = false } = {}) {
  let tail = "";
  let late = "";
  const add = (chunk) => {
    if (textOnly && typeof chunk !== "string") return;
    const text = String(chunk);
    // A worker's late log arrives as bytes, and does not fail the run.
    if (text === chunk && late.length < LONGEST_OUTPUT && LATE_LOG.test(text)) late += text;
    else tail += text;
    if (tail.length > 2 * LONGEST_TAIL) tail = tail.slice(-LONGEST_TAIL);
  };
  for (const stream of [process.stdout, process.stderr]) {
    listen(stream, "_write", add);
    listen(stream, "_writev", (chunks) => {
      for (const { chunk } of chunks) add(chunk);
    });
  }
  return {
    /** Returns what was printed since the last mark. */
    mark() {
      const text = tail;
      tail = "";
      return text;
    },
    sinceMark: () => late + tail,
  };
}

function listen(stream, name, onData) {
  const method = stream[name];
  if (!method) return;
  function value(...args) {
    onData(args[0]);
    return method.apply(this, args);
  }
  Object.defineProperty(stream, name, { value, configurable: true, writable: true });
}

function lastOutput(text) {
  return text.length <= LONGEST_OUTPUT ? text : `[earlier output cut]\n${text.slice(-LONGEST_OUTPUT)}`;
}

module.exports = { watchOutput, lastOutput };
//# sourceURL=node:whyfail/output
