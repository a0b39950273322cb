import { javaFrames, outerClass } from "../../languages/jvm.js";
import type { TestRef } from "../../model/report.js";
import type { UnfinishedTest } from "../../model/run.js";
import type { MavenLog } from "./log/maven-log.js";
import { pluginByName } from "./plugins.js";
import type { MavenModule } from "./project/module.js";
import { createSources, type Sources } from "./project/sources.js";
import { classSelector } from "./report-commands.js";
import { type Build, testCommand } from "./reproduce.js";
import { isClassName } from "./test-class.js";

/** The frames under which JUnit 3, 4 and 5 and TestNG call a test, and not its set-up. */
const CALLS_TEST = /TestCase\.runTest\(|InvokeMethod\.evaluate\(|\.invokeTestMethods?\(/;
const CALLS_SET_UP = /\.invokeConfigurationMethod\(/;
/** Frames of a parameterized test, whose name in a report is its method's name plus a suffix. */
const HAS_ROWS = /TestTemplate|TestFactory|Parameterized|DataProvider|runners\.Suite/;

/**
 * The tests that were running when the build was stopped. The log gives the classes, and `threads` the methods and
 * lines.
 */
export function unfinishedTests(build: Build, log: MavenLog, threads: string[]): UnfinishedTest[] {
  const { reactor } = build;
  const sources = createSources(reactor);
  const logged = [...log.unfinished]
    .filter(([name]) => isClassName(name))
    .map(([testClass, project = ""]) => ({
      testClass,
      module: onlyOne(sources.withTestClass(testClass)) ?? reactor.withArtifactId(project)[0] ?? reactor.root,
    }));
  // An outer class is only waiting for its nested classes.
  const innermost = logged.filter((it) => !logged.some(({ testClass }) => testClass.startsWith(`${it.testClass}$`)));
  const running = innermost.length > 0 ? innermost : classesInThreads(sources, threads);
  return running.map(({ testClass, module }) => {
    const inTests = threads.filter((thread) => sources.testFrames(module, thread).length > 0);
    const named = inTests.filter((thread) =>
      [...javaFrames(thread)].some((it) => outerClass(it.className) === outerClass(testClass)),
    );
    // An inherited test has no frame of its own class.
    const own = named.length > 0 || running.length > 1 ? named : inTests;
    const thread = own.find((it) => CALLS_TEST.test(it)) ?? own[0] ?? "";
    const last = log.steps.findLast(({ project }) => project === module.name);
    const logPlugin = last?.plugin === "failsafe" ? "failsafe" : "surefire";
    const plugin = last ? logPlugin : pluginByName(testClass);
    return {
      ref: { ...refIn(sources, module, testClass, thread), selector: [plugin] },
      trace: [thread, ...own.filter((it) => it !== thread)].join("\n\n").trim() || undefined,
      location: sources.locate(module, thread),
      reproduce: testCommand(build, module, plugin, classSelector({ testClass, reportPath: "" })),
    };
  });
}

function refIn(sources: Sources, module: MavenModule, testClass: string, thread: string): TestRef {
  const ref = { modulePath: module.path, testClass, name: "", file: sources.testClassFile(module, testClass) };
  const call = thread.search(CALLS_TEST);
  const method =
    call < 0 || CALLS_SET_UP.test(thread)
      ? undefined
      : sources.testFrames(module, thread.slice(0, call)).at(-1)?.method;
  if (!method) return ref;
  return {
    ...ref,
    name: method,
    keyPrefix: HAS_ROWS.test(thread) ? [module.path, testClass, method].join("\n") : undefined,
  };
}

/** Finds the running classes in the thread dump, since the log names none under `-q` or with display names. */
function classesInThreads(sources: Sources, threads: string[]): { testClass: string; module: MavenModule }[] {
  const found = new Map<string, MavenModule>();
  for (const thread of threads.filter((it) => /\bat org\.(?:junit|testng)\./.test(it))) {
    const testClass = [...javaFrames(thread)].findLast(
      ({ className }) => sources.withTestClass(className).length > 0,
    )?.className;
    const module = testClass && sources.withTestClass(testClass)[0];
    if (module) found.set(testClass, module);
  }
  return [...found].map(([testClass, module]) => ({ testClass, module }));
}

function onlyOne<T>(items: T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}
