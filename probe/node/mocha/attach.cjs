// Mocha allows only one reporter, so this listens to its runner instead.
const { describeError } = require("../errors.cjs");
const session = require("../session.cjs");
const { watchRunner } = require("./runner.cjs");

const { emit, emitLater } = session;

/** `main` is the module that exports Mocha, before it has loaded. */
module.exports = (main) => {
  main.load = function (...args) {
    delete this.load;
    this.load(...args);
    if (this.exports.prototype?.loadFilesAsync) wrap(this.exports);
  };
};

function wrap(Mocha) {
  const { loadFilesAsync, run } = Mocha.prototype;
  let watched;
  let output;
  let loading;
  let isRunning = false;

  /** A Mocha that a test creates is not watched. */
  const watches = (mocha) => {
    if (isRunning || mocha.options.dryRun || mocha.options.isWorker) return false;
    if (watched === mocha) return true;
    watched = mocha;
    session.leaveEnvironment();
    output = session.launch();
    emit({ type: "config", ...describeConfig(mocha) });
    // A rerun must not overwrite the files that the user's reporter wrote for the whole run.
    if (session.settings.isRerun) mocha.reporter("spec");
    mocha.suite.on("pre-require", (_context, file) => {
      loading = file;
      emit({ type: "begin", file, names: [], isGroup: true });
    });
    mocha.suite.on("post-require", (_context, file) => emitLater({ type: "done", file, names: [], isGroup: true }));
    return true;
  };

  Mocha.prototype.loadFilesAsync = function (...args) {
    const isWatched = watches(this);
    const loaded = loadFilesAsync.apply(this, args);
    if (!isWatched) return loaded;
    return loaded.catch((error) => {
      emit({ type: "broken", file: loading, names: [], errors: [describeError(error)], lost: [] });
      throw error;
    });
  };

  Mocha.prototype.run = function (done) {
    if (!watches(this)) return run.call(this, done);
    let finish;
    isRunning = true;
    const runner = run.call(this, (...results) => {
      isRunning = false;
      watched = undefined;
      finish();
      return done?.(...results);
    });
    finish = watchRunner(Mocha, runner, this.files, output);
    return runner;
  };
}

function describeConfig({ options: { grep, invert, bail } }) {
  return {
    root: process.cwd(),
    pattern: grep instanceof RegExp && !invert ? { source: grep.source, flags: grep.flags } : undefined,
    bail: bail ? 1 : 0,
  };
}
//# sourceURL=node:whyfail/mocha
