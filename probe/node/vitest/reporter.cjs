// A Vitest reporter that forwards each file's results.

const { lastOutput } = require("../output.cjs");
const session = require("../session.cjs");
const { withFrames } = require("./errors.cjs");

const { emit } = session;
const MOST_ERRORS = 100;

function createReporter(vitest) {
  const reported = new WeakSet();
  const printed = new Map();
  const takeOutput = ({ id }) => {
    const text = printed.get(id);
    printed.delete(id);
    return text;
  };
  const report = (module) => {
    reported.add(module);
    const groups = [module, ...module.children.allSuites()];
    emit({
      type: "result",
      ...placeOf(module),
      tests: Array.from(module.children.allTests(), (test) => describeTest(test, takeOutput(test))),
      broken: groups.flatMap((group) => describeGroup(group, takeOutput(group))),
    });
  };
  return {
    onInit: () => emit({ type: "config", ...describeConfig(vitest) }),
    onTestRunStart(specifications) {
      emit({ type: "plan", files: specifications.map(({ moduleId }) => moduleId) });
    },
    onTestModuleQueued: (module) => emit({ type: "file", ...placeOf(module) }),
    onUserConsoleLog({ taskId, content }) {
      // Copied through a Buffer, since a slice of a string would keep all that was printed in memory.
      printed.set(taskId, Buffer.from(lastOutput((printed.get(taskId) ?? "") + lastOutput(content))).toString());
    },
    onTestModuleEnd: report,
    onTestRunEnd(modules, errors, reason) {
      // Vitest does not announce every module's end. A module whose worker died stays pending.
      for (const module of modules)
        if (!reported.has(module) && !["pending", "queued"].includes(module.state())) report(module);
      const ignores = vitest.config.dangerouslyIgnoreUnhandledErrors;
      for (const error of errors)
        emit({
          type: "unhandled",
          file: error?.VITEST_TEST_PATH,
          error: withFrames(error, vitest.config.root),
          isIgnored: ignores,
        });
      emit({ type: "end", wasInterrupted: reason === "interrupted" });
      session.output.mark();
    },
  };
}

function describeConfig({ config, projects, version }) {
  const { root, coverage, sequence, testNamePattern, passWithNoTests, bail } = config;
  const shuffles = [{ config }, ...projects].some((it) => it.config.sequence.shuffle);
  const isRandom = shuffles || sequence.sequencer.name === "RandomSequencer";
  return {
    root,
    version,
    seed: isRandom ? Number(sequence.seed) : undefined,
    pattern: testNamePattern && { source: testNamePattern.source, flags: testNamePattern.flags },
    covers: coverage.enabled,
    hasProjects: projects.length > 1,
    allowsNoTests: passWithNoTests,
    bail: Number(bail ?? 0),
  };
}

function placeOf({ moduleId, project, task }) {
  return { file: moduleId, project: project.name, isTypes: task?.meta?.typecheck };
}

function namesOf(entity) {
  return entity.type === "module" ? [] : [...namesOf(entity.parent), entity.name];
}

function describeTest(test, output) {
  const { state, errors = [] } = test.result();
  const { duration, flaky } = test.diagnostic() ?? {};
  return {
    names: namesOf(test),
    state: state === "pending" || (state === "passed" && test.options?.fails) ? "skipped" : state,
    ms: duration,
    wasRetried: flaky || undefined,
    hook: test.task?.result?.hooks?.beforeEach === "run" ? "beforeEach" : undefined,
    ...(errors.length > 0 && { errors: describeErrors(errors, test), output }),
  };
}

/** A test that a failed hook kept from running has the state "skip" without the `pending` of a deliberate skip. */
function describeGroup(group, output) {
  const errors = describeErrors(group.errors(), group);
  if (errors.length === 0) return [];
  const tests = [...group.children.allTests()];
  const lost = tests.filter(({ task }) => task?.result?.state === "skip" && !task.result.pending);
  return [{ names: namesOf(group), errors, lost: lost.map(namesOf), output }];
}

function describeErrors(errors, { project }) {
  return errors.slice(0, MOST_ERRORS).map((error) => withFrames(error, project.config.root));
}

module.exports = { createReporter };
