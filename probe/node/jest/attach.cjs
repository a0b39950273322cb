// Adds our reporter to the configuration that Jest has read, because `--reporters` would replace the user's:
// https://github.com/jestjs/jest/blob/v30.4.2/packages/jest-core/src/cli/index.ts#L53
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
  // Before Jest 26 this is not a promise, and the probe does not attach.
  if (!read.then || argv.listTests || argv.showConfig || argv.clearCache) return read;
  session.leaveEnvironment();
  // Only Jest's command line parser sets `$0`, so its absence means a call through the API.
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
  // A rerun must not overwrite the files that the user's reporters wrote for the whole run.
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
