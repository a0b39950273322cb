// Works out which modules passed, failed or were skipped.

import type { KnownDiagnostic } from "../../../model/diagnostics.js";
import type { Module } from "../../../model/report.js";
import { listSome } from "../../../text/clean.js";
import { groupBy } from "../../../text/order.js";
import { interpolate, type MavenModule } from "../project/module.js";
import type { Reactor } from "../project/reactor.js";
import { moduleOfGoal } from "./context.js";
import type { MavenLog } from "./maven-log.js";

export type ModuleStates = Map<MavenModule, Module["state"]>;

const NAMES_LISTED = 10;

export function moduleStates(reactor: Reactor, log: MavenLog): ModuleStates {
  const states: ModuleStates = new Map();
  const byTitle = groupBy(reactor.modules, (module) => interpolate(module, module.poms[0].name ?? "") || module.name);
  for (const { name, state } of log.summary) {
    // A row ends in the module's version where the reactor has several.
    const titled = byTitle.get(name) ?? byTitle.get(name.replace(/ \S+$/, "")) ?? [];
    const ran = ({ name: artifactId }: MavenModule): boolean => log.pluginsRun.has(artifactId);
    const module =
      titled.length > 1 ? titled.find((it) => !states.has(it) && ran(it) === (state !== "skipped")) : titled[0];
    if (module && states.get(module) !== "failed") states.set(module, state);
  }
  const failed = log.goalFailures.flatMap((goal) => moduleOfGoal(reactor, goal) ?? []);
  if (log.summary.length === 0) {
    // Maven prints no summary for a single module, or under `-q`.
    for (const module of reactor.modules) {
      if (log.outcome === "passed" && log.pluginsRun.has(module.name)) states.set(module, "passed");
      if (log.pluginsRun.size === 0 && failed.some((it) => reactor.upstreamOf(module).includes(it)))
        states.set(module, "skipped");
    }
  }
  for (const module of failed) states.set(module, "failed");
  return states;
}

export function skippedModules(reactor: Reactor, log: MavenLog, states: ModuleStates): KnownDiagnostic[] {
  const inState = (state: Module["state"]): MavenModule[] =>
    reactor.modules.filter((module) => states.get(module) === state);
  const warn = (what: string, names: string[]): KnownDiagnostic[] => {
    return names.length > 0 ? [{ code: "modules_skipped", message: `${what}: ${listSome(names, NAMES_LISTED)}` }] : [];
  };
  const skipped = inState("skipped").map(({ path }) => path);
  const rows = log.summary.filter(({ state }) => state === "skipped").map(({ name }) => name);
  const isQuiet = log.pluginsRun.size === 0 && log.summary.length === 0;
  const built = new Set(inState("failed").flatMap((module) => reactor.upstreamOf(module)));
  const unsure =
    isQuiet && inState("failed").length > 0
      ? inState(undefined).filter((it) => !built.has(it) && it !== reactor.root)
      : [];
  return [
    ...warn("skipped after the failure", rows.length > skipped.length ? rows : skipped),
    ...warn(
      "a quiet log does not show whether these were built",
      unsure.map(({ path }) => path),
    ),
  ];
}
