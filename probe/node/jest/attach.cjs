// `--reporters` would replace the user's reporters. So ours is added to the configuration that Jest has read.
const session = require("../session.cjs");

/** `core` is the module of @jest/core that holds `runCLI`, before it has loaded. */
module.exports = (core) => {
  const load = core.require;
  core.require = function (request) {
    const loaded = load.call(this, request);
    if (request !== "jest-config") return loaded;
    return { __proto__: loaded, readConfigs: (...args) => readConfigs(loaded, ...args) };
  };
};

function readConfigs(jestConfig, argv, ...rest) {
  const read = jestConfig.readConfigs(argv, ...rest);
  // Before Jest 26 it is no promise, and Jest is left alone.
  if (!read.then || argv.listTests || argv.showConfig || argv.clearCache) return read;
  session.leaveEnvironment();
  // Only its command line parser sets `$0`, and `runCLI` is called without it.
  session.output = session.launch({ takesArgs: Boolean(argv.$0) });
  return read.then((configs) => {
    try {
      return withReporter(configs);
    } catch {
      return configs;
    }
  });
}

function withReporter(read) {
  const { settings } = session;
  const globalConfig = { ...read.globalConfig };
  if (settings.last) {
    settings.sequencer = globalConfig.testSequencer;
    globalConfig.testSequencer = require.resolve("./sequencer.cjs");
  }
  // The files that the user's reporters wrote are about the whole run.
  if (settings.isRerun)
    Object.assign(globalConfig, { reporters: undefined, json: false, testResultsProcessor: undefined });
  globalConfig.reporters = [[require.resolve("./reporter.cjs"), {}], ...(globalConfig.reporters ?? [["default", {}]])];
  session.projects = read.configs;
  session.emit({ type: "config", ...describeConfig(read) });
  return { ...read, globalConfig: Object.freeze(globalConfig) };
}

function describeConfig({ globalConfig, configs }) {
  const { rootDir, seed, randomize, testNamePattern, collectCoverage } = globalConfig;
  return {
    root: rootDir,
    seed: randomize ? seed : undefined,
    pattern: testNamePattern ? { source: testNamePattern, flags: "i" } : undefined,
    covers: collectCoverage,
    hasProjects: configs.length > 1,
    allowsNoTests: globalConfig.passWithNoTests,
    bail: globalConfig.bail,
  };
}
