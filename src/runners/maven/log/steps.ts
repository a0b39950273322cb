import { checkKey } from "../../../model/tests.js";
import type { Reactor } from "../project/reactor.js";
import type { Step } from "./goal-failure.js";
import type { MavenLog } from "./maven-log.js";

export function stepOf(modulePath: string, { plugin, goal, execution }: Step): string | undefined {
  return plugin && checkKey(modulePath, plugin, `${goal}@${execution}`);
}

/** The goals that began, and did not say that they were skipped. */
export function stepsOfLog(reactor: Reactor, { steps, goalFailures }: MavenLog): string[] {
  return [...steps, ...goalFailures].flatMap((step) => {
    const named = reactor.withArtifactId(step.project ?? "");
    return (named.length > 0 ? named : [reactor.root]).flatMap(({ path }) => stepOf(path, step) ?? []);
  });
}
