import { javaFrames, outerClass } from "../../languages/jvm.js";

const CLASS_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*$/u;
const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
/** JUnit 5 adds the parameters' types, and an index for each level of invocations: `halves(int, int)[2]`. */
const WITH_TYPES = /^([^.;[/<>]*[^\s.;[/<>])\((?:[\w$.[\]]+(?:, )?)*\)(?:\[\d+\])*$/u;

export function isClassName(name: string): boolean {
  return CLASS_NAME.test(name);
}

/** What stands for a failure of a class's set-up or clean-up. `--tests` cannot select it. */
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

/** The argument of `--tests` for a test that goes by `name`. JUnit 4 matches a method's name with its row attached. */
export function filterOf(testClass: string, name: string, method = methodOf(name)): string {
  if (!isClassName(testClass)) return "";
  if (!method) return testClass;
  return `${testClass}.${method}${name.startsWith(`${method}[`) && name.endsWith("]") ? "[*]" : ""}`;
}

/**
 * The same, where the test's source is at hand. `outermost` is the test, or the table of rows that holds it.
 * Spock selects a feature by its prose, in which a dot would end the class's name. A test of Kotest or ScalaTest is no
 * method, though one word looks like one, so only its class selects it.
 */
export function filterInSource(
  testClass: string,
  name: string,
  outermost: string,
  file: string | undefined,
  textOf: (file: string) => string,
): string {
  const method = methodOf(name);
  const declares = (...heads: string[]): boolean => heads.some((head) => textOf(file as string).includes(head));
  if (
    file?.endsWith(".groovy") &&
    outermost &&
    isClassName(testClass) &&
    declares(`"${outermost}"(`, `'${outermost}'(`)
  )
    return `${testClass}.${outermost.replace(/[.\p{C}]/gu, "*")}`;
  const isProse =
    method && /\.(?:kt|scala)$/.test(file ?? "") && !declares(`fun ${method}`, `fun \`${method}`, `def ${method}`);
  return filterOf(testClass, name, isProse ? "" : method);
}

/**
 * The method of a failed test that is known only by its display name: the one that the framework called by reflection.
 * That may as well be a set-up method or the maker of arguments, so only a call from the test's own runner counts.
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
