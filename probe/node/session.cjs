// One run of a tool, and the file that its events go to. src/readers/node/probe-events.ts describes the events.
const { constants, openSync, readFileSync, writeSync } = require("node:fs");
const { join, resolve } = require("node:path");
const { isMainThread } = require("node:worker_threads");
const { describeError } = require("./errors.cjs");
const { isStartedByTest } = require("./nesting.cjs");
const { watchOutput } = require("./output.cjs");

/** Variables that a script often sets for its tests, and that hold no secret. */
const TEST_VARIABLES = ["NODE_OPTIONS", "NODE_ENV", "BABEL_ENV", "TZ", "TS_NODE_PROJECT", "TSX_TSCONFIG_PATH"];

const session = { id: process.pid, prepare, leaveEnvironment, launch, emit, emitLater, guarded, inOrder };
// Taken now, before a test can mock it.
const { stringify } = JSON;
const { env } = process;
let descriptor;
let ownFlag;
let waiting = "";
let output;

/** Returns whether to attach. It throws if the folder is gone, as when a daemon has kept an earlier run's variable. */
function prepare(tool, scratch, flag) {
  if (!isMainThread) return false;
  if (session.tool) return session.tool === tool;
  const settings = JSON.parse(readFileSync(join(scratch, "node-settings.json"), "utf8"));
  if (isStartedByTest(settings)) return false;
  const events = join(scratch, `${tool}-events`);
  descriptor = openSync(events, constants.O_WRONLY | constants.O_APPEND);
  Object.assign(session, { tool, settings: { ...settings, events } });
  ownFlag = flag;
  return true;
}

/** Restores the user's environment, so that tests see no difference and a tool that they start has no probe. */
function leaveEnvironment() {
  env.NODE_OPTIONS = userOptions();
  if (!env.NODE_OPTIONS) delete env.NODE_OPTIONS;
  if (session.settings.shim) env.PATH = env.PATH?.replace(`${session.settings.shim}:`, "");
  for (const name of ["WHYFAIL_NODE_SHIM", "WHYFAIL_LAST", "WHYFAIL_PYTHON"]) delete env[name];
}

function userOptions() {
  return (env.NODE_OPTIONS ?? "").replace(ownFlag, "").trim();
}

function launch(facts) {
  const variables = { ...env, NODE_OPTIONS: userOptions() || undefined };
  emit({
    type: "launch",
    cwd: process.cwd(),
    argv: process.argv.slice(1),
    execArgv: process.execArgv,
    env: Object.fromEntries(TEST_VARIABLES.map((name) => [name, variables[name]])),
    added: Object.keys(env).filter(
      (name) => !session.settings.variables.includes(name) && !TEST_VARIABLES.includes(name),
    ),
    ...facts,
  });
  if (output) return output;
  output = watchOutput();
  process.on("uncaughtExceptionMonitor", (error) => {
    if (process.listenerCount("uncaughtException") === 0) emit({ type: "fatal", error: describeError(error) });
  });
  process.on("exit", onExit);
  // Jest and Mocha set their status in a listener of their own, so ours has to come last.
  process.on("beforeExit", () => process.off("exit", onExit).on("exit", onExit));
  return output;
}

function onExit(status) {
  const { stack } = new Error("process.exit");
  emit({ type: "exit", status: Number(process.exitCode ?? status), stack, printed: output.sinceMark() });
}

/** Writes at once, since the process may die next, and in one call, since other processes share the file. */
function emit(event) {
  emitLater(event);
  try {
    if (descriptor !== undefined) writeSync(descriptor, waiting);
  } catch {
    // Stop reporting. Without its end event, the session can never count as a pass.
    descriptor = undefined;
  }
  waiting = "";
}

/** Queues an event to go out with the next one, which saves a write for each test. */
function emitLater(event) {
  event.session = session.id;
  waiting += `${stringify(event)}\n`;
}

/** Wraps listeners so that they never throw, which would fail the tool. After an error, reporting stops. */
function guarded(listeners) {
  const guard =
    (listener) =>
    (...args) => {
      try {
        listener(...args);
      } catch {
        descriptor = undefined;
      }
    };
  return Object.fromEntries(Object.entries(listeners).map(([name, listener]) => [name, guard(listener)]));
}

/** A sequencer that runs the files of `settings.last` after all others, in that order. */
function inOrder(Sequencer, pathOf) {
  const places = new Map(session.settings.last.map((file, at) => [file, at]));
  const placeOf = (item) => places.get(resolve(pathOf(item))) ?? -1;
  return class extends Sequencer {
    async sort(items) {
      return [...(await super.sort(items))].sort((a, b) => placeOf(a) - placeOf(b));
    }
  };
}

module.exports = session;
//# sourceURL=node:whyfail/session
