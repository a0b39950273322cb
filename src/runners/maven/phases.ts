import { declaresPlugin, type MavenModule } from "./project/module.js";
import type { Reactor } from "./project/reactor.js";

const LIFECYCLE = `validate initialize generate-sources process-sources generate-resources process-resources compile
  process-classes generate-test-sources process-test-sources generate-test-resources process-test-resources test-compile
  process-test-classes test prepare-package package pre-integration-test integration-test post-integration-test verify
  install deploy`.split(/\s+/);

export function isPhase(word: string): boolean {
  return LIFECYCLE.includes(word);
}

export function isBefore(phase: string, other: string): boolean {
  return LIFECYCLE.includes(phase) && LIFECYCLE.indexOf(phase) < LIFECYCLE.indexOf(other);
}

export function phaseBefore(phase: string): string | undefined {
  return LIFECYCLE[LIFECYCLE.indexOf(phase) - 1];
}

export function runsTests(phase: string): boolean {
  return LIFECYCLE.includes(phase) && !isBefore(phase, "test");
}

/**
 * The earliest phase, from `phase` on, at which a module can use the modules it depends on. Before `compile` Maven
 * cannot resolve them, and before `package` they are only folders of classes:
 * https://github.com/apache/maven/blob/maven-3.9.11/maven-core/src/main/java/org/apache/maven/ReactorReader.java#L140
 */
export function earliestPhase(reactor: Reactor, module: MavenModule, phase: string): string {
  const needed = reactor.upstreamTraits(module, usableAfter);
  if (needed.length === 0) return phase;
  const compiled = phase.includes("test") ? "test-compile" : "compile";
  const least = needed.includes("package") ? "package" : compiled;
  return isBefore(phase, least) ? least : phase;
}

/** How far a module must be built for others to use it. */
function usableAfter(module: MavenModule): string[] {
  const { packaging } = module.poms[0];
  if (packaging === "pom") return [];
  const isRepacked = ["maven-shade-plugin", "moditect-maven-plugin"].some((id) => declaresPlugin(module, id));
  return [packaging === "maven-plugin" || isRepacked ? "package" : "compile"];
}
