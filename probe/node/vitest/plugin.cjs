// The Vite plugin that adds our reporter and setup file to Vitest: https://vitest.dev/api/advanced/plugin

const { realpathSync, writeFileSync } = require("node:fs");
const session = require("../session.cjs");
const { createReporter } = require("./reporter.cjs");
const { watchTests } = require("./worker.cjs");

const setupFiles = new Map();
const attached = new WeakSet();

module.exports = {
  name: "whyfail",
  // Served from memory, since Vite may refuse to read a file outside the project.
  load: (id) => setupFiles.get(id),
  // Vitest calls this once for each project.
  configureVitest({ vitest }) {
    if (attached.has(vitest)) return;
    attached.add(vitest);
    try {
      session.onStart?.();
      attach(vitest);
    } catch {
      // On a full disk or an unknown Vitest, the tests still run.
    }
  },
};

function attach(vitest) {
  const { events, last, isRerun } = session.settings;
  const { config } = vitest;
  if (last) config.sequence.sequencer = session.inOrder(config.sequence.sequencer, ({ moduleId }) => moduleId);
  // A rerun must not overwrite the files that the user's reporters wrote for the whole run.
  if (isRerun) config.reporters = [["default", {}]];
  // First, so that it has a file's results even if another reporter ends the process.
  config.reporters.unshift(session.guarded(createReporter(vitest)));
  for (const [at, project] of vitest.projects.entries())
    if (runsInNode(project.config)) addSetupFile(project, `${events}-${session.id}-${at}.js`, events);
}

function runsInNode({ browser, pool }) {
  return !browser?.enabled && ["forks", "threads", "vmForks", "vmThreads"].includes(pool);
}

/** The file is outside node_modules, so that Vitest runs it again for each test file. */
function addSetupFile({ config, name }, path, events) {
  const source = `(${watchTests})(${JSON.stringify({ events, session: session.id, project: name })});\n`;
  writeFileSync(path, source);
  const id = realpathSync.native(path).replaceAll("\\", "/");
  setupFiles.set(id, source);
  config.setupFiles = [id, ...config.setupFiles];
}
