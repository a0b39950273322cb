// Makes `--tests` filters from test names: https://docs.gradle.org/current/userguide/java_testing.html#test_filtering
import { isQualifiedName, javaFrames, outerClass } from "../../languages/jvm.js";

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
/** JUnit 5 adds the parameters' types, and an index for each level of invocations: `halves(int, int)[2]`. */
const WITH_TYPES = /^([^.;[/<>]*[^\s.;[/<>])\((?:[\w$.[\]]+(?:, )?)*\)(?:\[\d+\])*$/u;

/** The names under which a class's failed set-up or clean-up is reported. `--tests` cannot select them. */
export function isPlaceholder(name: string): boolean {
  return ["initializationError", "executionError", "classMethod"].includes(name);
}

/** TestNG reports a configuration method that failed as if it were a test. */
export function isSetUp(name: string, trace?: string | null): boolean {
  return isPlaceholder(name) || (trace?.includes(".invokeConfigurationMethod(") ?? false);
}

/** The method that a test's name begins with. Empty where the name is prose, as a Spock feature's is. */
export function methodOf(name: string): string {
  const [bare = ""] = name.split("[", 1);
  return isPlaceholder(name) ? "" : (WITH_TYPES.exec(name)?.[1] ?? (IDENTIFIER.test(bare) ? bare : ""));
}

/** The `--tests` filter for a test. JUnit 4 includes the row in a method's name, so that needs `[*]`. */
export function filterOf(testClass: string, name: string, method = methodOf(name)): string {
  if (!isQualifiedName(testClass)) return "";
  if (!method) return testClass;
  return `${testClass}.${method}${name.startsWith(`${method}[`) && name.endsWith("]") ? "[*]" : ""}`;
}

/**
 * As `filterOf`, when the source is available. `outermost` is the test, or the table that holds its row. Spock selects
 * a feature by its title, in which a dot must become `*`. Kotest and ScalaTest tests are not methods, so only their
 * class can be selected.
 */
export function filterInSource(
  testClass: string,
  name: string,
  outermost: string,
  file: string | undefined,
  readSource: (file: string) => string,
): string {
  const method = methodOf(name);
  const declares = (...heads: string[]): boolean => heads.some((head) => readSource(file as string).includes(head));
  if (
    file?.endsWith(".groovy") &&
    outermost &&
    isQualifiedName(testClass) &&
    declares(`"${outermost}"(`, `'${outermost}'(`)
  )
    return `${testClass}.${outermost.replace(/[.\p{C}]/gu, "*")}`;
  const isProse =
    method && /\.(?:kt|scala)$/.test(file ?? "") && !declares(`fun ${method}`, `fun \`${method}`, `def ${method}`);
  return filterOf(testClass, name, isProse ? "" : method);
}

/**
 * The method of a failed test that has only a display name: the outermost frame of its class in the trace. There is
 * none if the framework was calling a set-up or clean-up method.
 */
export function methodInTrace(testClass: string, trace: string): string {
  const [own = ""] = trace.split("\nCaused by: ", 1);
  if (/invoke(?:Before|After)|intercept(?:Before|After)|Run(?:Befores|Afters)\.invoke/.test(own)) return "";
  const outermost = [...javaFrames(own)].findLast(({ className }) => outerClass(className) === outerClass(testClass));
  return outermost?.className === testClass && !/[$<]/.test(outermost.method) ? outermost.method : "";
}

/** Finds the same test in another run. */
export function testKey(task: string, testClass: string, name: string): string {
  return [task, testClass, name].join("\n");
}
