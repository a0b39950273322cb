import { join, resolve } from "node:path";
import type { TestRef } from "../../model/report.js";
import { WhyfailError } from "../../system/errors.js";
import { isFile } from "../../system/files.js";
import { readSource } from "../../system/read-text.js";
import { groupBy, unique } from "../../text/order.js";
import { slashes } from "../../text/paths.js";
import { PLUGINS, type TestPlugin } from "./plugins.js";
import { testSourceFolders } from "./project/folders.js";
import { type MavenModule, parameterValues } from "./project/module.js";
import type { Reactor } from "./project/reactor.js";
import { classSelector } from "./report-commands.js";
import { isClassName } from "./test-class.js";

// A class, a pattern or `Class#method`, but nothing that Maven would take for an option, a file or a property.
const TEST_SELECTOR = /^[\p{L}_*][\p{L}\p{N}_$.*#+[\]]*$/u;
const SOURCE_FILE = /^([^#]+)\.(?:java|kt|groovy|scala)(#.*)?$/;
/** Linux limits one argument to 128 KiB, and Maven passes this one on joined with others. */
const LONGEST_ARGUMENT = 100_000;
/** A method's name, and what frameworks put after it: its parameters' types, or the row of its arguments. */
const METHOD = /^([\p{L}_][\p{L}\p{N}_]*)(?:[({].*|(\[.*))?$/su;

/** A test's `selector` is its plugin, and then the value of `-Dtest` if the user gave one. */
export function parseSelector(reactor: Reactor, given: string): TestRef {
  const { modulePath = ".", text = given } = classOfFile(reactor, given) ?? {};
  if (!TEST_SELECTOR.test(text)) {
    throw new WhyfailError(
      `${JSON.stringify(given)} names no test`,
      "Give a class, such as CartTest, or CartTest#addsUp, or the path of a test's file.",
    );
  }
  const [testClass = "", name = ""] = text.split("#");
  return {
    modulePath,
    testClass,
    name,
    selector: [/IT(?:Case)?(?:[#$*]|$)/.test(text) ? "failsafe" : "surefire", text],
  };
}

function classOfFile(
  { projectRoot, modules }: Reactor,
  given: string,
): { modulePath: string; text: string } | undefined {
  const [, stem, method = ""] = SOURCE_FILE.exec(given) ?? [];
  if (!stem || !isFile(resolve(projectRoot, given.slice(0, given.length - method.length)))) return undefined;
  const path = slashes(resolve(projectRoot, stem));
  for (const module of modules) {
    const folder = testSourceFolders(module).find((it) => path.startsWith(`${slashes(it)}/`));
    if (folder) return { modulePath: module.path, text: path.slice(folder.length + 1).replaceAll("/", ".") + method };
  }
  return undefined;
}

/** The value of `-Dtest` for just these tests. If a method cannot be named for sure, its whole class runs. */
export function selectorOf(
  reactor: Reactor,
  module: MavenModule,
  plugin: TestPlugin,
  tests: TestRef[],
): string | undefined {
  const reporter = ["statelessTestsetReporter", "usePhrasedTestCaseMethodName"];
  const isPhrased = parameterValues(module, PLUGINS[plugin].artifactId, ...reporter).includes("true");
  const patterns = [...groupBy(tests, ({ selector, testClass }) => selector?.[1] ?? testClass)].map(([key, own]) => {
    const [{ selector, testClass, file }] = own;
    if (selector?.[1]) return key;
    const methods = own.map(methodsOf);
    if (
      isClassName(testClass) &&
      !isPhrased &&
      !methods.includes(undefined) &&
      !dependsOnOthers(reactor.projectRoot, file)
    )
      return `${testClass}#${unique(methods.flat()).join("+")}`;
    return classSelector({ testClass, reportPath: "" }, () => true);
  });
  const selector = patterns.includes(undefined) ? undefined : unique(patterns).join(",");
  if (!selector || Buffer.byteLength(selector) <= LONGEST_ARGUMENT) return selector;
  const classes = tests.map((test) => ({ ...test, name: "" }));
  return tests.some(({ name }) => name) ? selectorOf(reactor, module, plugin, classes) : undefined;
}

/**
 * `odd[1]` may be from JUnit 4, which needs `odd[*]`, or from TestNG, which needs `odd`, so both are given:
 * https://maven.apache.org/surefire/maven-surefire-plugin/examples/single-test.html
 */
function methodsOf({ name }: TestRef): string[] | undefined {
  const [, method, row] = METHOD.exec(name) ?? [];
  if (!method || method === "initializationError" || method === "executionError") return undefined;
  return row ? [method, `${method}[*]`] : [method];
}

/** TestNG refuses to run a method without the methods that it depends on. */
function dependsOnOthers(projectRoot: string, file: string | undefined): boolean {
  return file !== undefined && readSource(join(projectRoot, file)).includes("dependsOn");
}
