import { walkFiles } from "../../system/files.js";
import { unique } from "../../text/order.js";
import { isPhase } from "./phases.js";
import { PLUGINS, type TestPlugin } from "./plugins.js";
import { activeExecutions, parameterIn } from "./project/executions.js";
import { testSourceFolders } from "./project/folders.js";
import type { MavenModule } from "./project/module.js";

export interface TestExecution {
  id: string;
  phase: string;
}

const DEFAULTS = {
  surefire: { goal: "test", phase: "test", includes: ["Test*", "*Test", "*Tests", "*TestCase"] },
  failsafe: { goal: "integration-test", phase: "integration-test", includes: ["IT*", "*IT", "*ITCase"] },
};
const EXTENSION = /\.(?:java|class|kt|groovy|scala|\*)$/;
const DEFAULT_ID = "default-test";

/** The executions of a plugin that run tests in a module. */
export function testExecutions(module: MavenModule, plugin: TestPlugin): TestExecution[] {
  const { artifactId } = PLUGINS[plugin];
  const declared = activeExecutions(module, artifactId);
  const implied = plugin === "surefire" && !declared.some(({ id }) => id === DEFAULT_ID);
  const isSkipped = (id: string): boolean =>
    ["skip", "skipTests"].some((name) => parameterIn(module, artifactId, id, name)[0] === "true");
  return [...(implied ? [{ id: DEFAULT_ID, phase: undefined, goals: [] as string[] }] : []), ...declared]
    .filter(({ id, goals }) => (id === DEFAULT_ID || goals.includes(DEFAULTS[plugin].goal)) && !isSkipped(id))
    .map(({ id, phase = DEFAULTS[plugin].phase }) => ({ id, phase }))
    .filter(({ phase }) => isPhase(phase));
}

/**
 * The executions that the selected classes belong to. This matters because `-Dtest` runs a class in every execution.
 * Undefined if the classes do not all belong to the same executions, or the POM does not tell.
 */
export function ownersOf(
  module: MavenModule,
  plugin: TestPlugin,
  all: TestExecution[],
  selector: string,
): TestExecution[] | undefined {
  const parameter = (id: string, name: string): string[] => parameterIn(module, PLUGINS[plugin].artifactId, id, name);
  const rules = all.map(({ id }) => {
    const includes = parameter(id, "includes");
    const files = [
      ...parameter(id, "includesFile"),
      ...parameter(id, "excludesFile"),
      ...parameter(id, "suiteXmlFiles"),
    ];
    return {
      includes: includes.length > 0 ? includes : DEFAULTS[plugin].includes,
      excludes: parameter(id, "excludes"),
      files,
    };
  });
  if (
    rules.some(
      ({ includes, excludes, files }) => files.length > 0 || /%regex|\$\{/.test([...includes, ...excludes].join()),
    )
  )
    return undefined;
  const takes = rules.map(({ includes, excludes }) =>
    matcher([...includes, ...excludes.map((it) => it.replace(/^|(?<=,)\s*/g, "!"))]),
  );
  const classes = testSourceFolders(module)
    .flatMap((folder) => [...walkFiles(folder, () => true)])
    .map((path) => path.replace(EXTENSION, ""))
    .filter(matcher([selector.replace(/\$[^,#]*/g, "")]));
  // `Outer*` may also match a helper class, which no execution runs.
  const owners = classes.map((path) => all.filter((_, at) => takes[at]?.(path))).filter(({ length }) => length > 0);
  if (owners.length === 0) return all;
  return unique(owners.map((it) => JSON.stringify(it))).length === 1 ? owners[0] : undefined;
}

/**
 * Matches Surefire's patterns against a class's path without its extension:
 * https://maven.apache.org/surefire/maven-surefire-plugin/examples/inclusion-exclusion.html
 */
function matcher(lists: string[]): (path: string) => boolean {
  const patterns = lists.flatMap((list) => list.split(",")).map((it) => it.trim());
  const includes = patterns.filter((it) => it && !it.startsWith("!")).map(toRegExp);
  const excludes = patterns.filter((it) => it.startsWith("!") && !it.includes("#")).map((it) => toRegExp(it.slice(1)));
  return (path) => includes.some((it) => it.test(path)) && !excludes.some((it) => it.test(path));
}

function toRegExp(pattern: string): RegExp {
  const wildcards: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  const path = (pattern.split("#")[0] || "*").replace(EXTENSION, "").replaceAll(".", "/");
  return new RegExp(`(?:^|/)${path.replace(/\*\*\/?|[^\p{L}\p{N}_/]/gu, (it) => wildcards[it] ?? `\\${it}`)}$`);
}
