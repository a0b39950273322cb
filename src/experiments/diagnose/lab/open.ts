// Makes experiments for real: in a scratch copy, or in the project itself where no copy fails as the build did.
import { rmSync } from "node:fs";
import type { Command } from "../../../model/command.js";
import type { Report } from "../../../model/report.js";
import type { Run } from "../../../model/run.js";
import type { Project } from "../../../model/runner.js";
import { describeError } from "../../../system/errors.js";
import { execute } from "../../../system/execute.js";
import { makeScratchFolder } from "../../../system/scratch.js";
import { passedUnnamed } from "../../judge.js";
import { observe, type Watch } from "../../observe.js";
import { Halt, type History, type Lab, type Setup, type Trial } from "../model.js";
import { openLikelihood } from "./likelihood.js";
import { watchLimits } from "./limits.js";
import { hitAnother, needsSameWords, neighboursOf, outcomeOf, wordsOf } from "./outcome.js";
import { planOf, refOf, type Subject, scriptsOf, withVariables } from "./plan.js";
import type { Repository } from "./repository.js";
import { usualOrdersOf } from "./usual-order.js";
import { isOptional, variationsOf } from "./variations.js";
import { openWorkspace, type Workspace } from "./workspace.js";

/** An old revision may hang. It gets this many times as long as the slowest run, and at least the minimum. */
const TIME_LIMIT = { times: 10, leastMs: 120_000 };
const HASH_SEED = "PYTHONHASHSEED";

export interface LabRequest {
  watch: Watch & { deadline: number };
  /** A text says why there is none. */
  repository: Repository | string;
  install?: boolean;
  /** When the failing run began and ended. */
  during?: [number, number];
  lostVariables: string[];
  open(projectRoot: string): Project;
  conclude(run: Run): Report;
  /** Why a command must not be run, if so. */
  objection(command: Command): string | undefined;
}

export function openLab(subject: Subject, request: LabRequest): Lab & { close(): void } {
  const { finding, earlier, step } = subject;
  const stepCommand = step.command ?? subject.command;
  const { watch, repository, during } = request;
  const project = request.open(watch.projectRoot);
  const { signal, haltIfOver, halt } = watchLimits(watch);
  const { query, weighTests } = openLikelihood(watch.projectRoot, finding);
  const ref = refOf(finding);
  const failing = { ...process.env, ...subject.restored, ...stepCommand.env };
  const usual = usualOrdersOf(subject, ref, project);
  const isSerial = ref && project.isSerial?.(ref);
  let scratch: string | undefined;
  let workspace: Promise<Workspace> | undefined;
  let slowestMs = 0;

  async function openOnce(found: Repository): Promise<Workspace> {
    scratch = makeScratchFolder();
    const install = async (command: Command): Promise<boolean> =>
      (await execute(command, watch.projectRoot, { signal, onBytes: watch.onBytes })).exitStatus === 0;
    return openWorkspace({
      ...{ repository: found, scratch, finding, query, during, signal },
      command: { ...stepCommand, env: failing as Command["env"] },
      needsOf: (root) => project.copyNeeds?.(root, stepCommand, ref) ?? {},
      scripts: scriptsOf(subject, project),
      install: request.install ? install : undefined,
    });
  }
  function copy(): Promise<Workspace> | undefined {
    if (typeof repository !== "string")
      workspace ??= openOnce(repository).catch(halt("The project could not be copied"));
    return workspace;
  }

  function limitMs({ code }: Setup): number {
    // A hang is only the same failure under the same time limit.
    if (finding.failureKind === "timeout" && earlier.detail.maxTime) return earlier.detail.maxTime * 1000;
    return code ? Math.max(TIME_LIMIT.leastMs, TIME_LIMIT.times * slowestMs) : Number.POSITIVE_INFINITY;
  }

  async function attempt(setup: Setup, onStart: () => void): Promise<Trial> {
    const place = setup.place === "project" ? undefined : await copy();
    const { refusal, ifItFails } = (await place?.prepare(setup)) ?? {};
    if (refusal) return refusal;
    const { projectRoot } = place ?? watch;
    const own = place ? request.open(projectRoot) : project;
    const { command: planned, target, variables } = planOf(setup, subject, own);
    const objection = request.objection(planned);
    if (objection) return { outcome: "neither", reason: objection };
    const { command, unset } = withVariables(planned, variables);

    onStart();
    const started = Date.now();
    const deadline = Math.min(watch.deadline, started + limitMs(setup));
    const options = { target, keepTests: true, fresh: true };
    const run = await observe(
      { ...watch, projectRoot, deadline, unset },
      place?.moved(command, unset) ?? command,
      options,
    );
    if (run.invocation?.stoppedBy) haltIfOver();
    else slowestMs = Math.max(slowestMs, Date.now() - started);
    const again = request.conclude(run);
    const isSelected = setup.company.kind === "alone" && target !== undefined;
    const trial: Trial =
      isSelected && passedUnnamed(again)
        ? { outcome: "passed" }
        : outcomeOf(finding, earlier, again, place?.inCopy(setup));
    if (ifItFails && trial.outcome !== "passed") return ifItFails;
    const { company, code } = setup;
    const mayCollide =
      !code && !isSerial && (company.kind === "suite" || (company.kind === "among" && company.parallel));
    const collided = mayCollide && trial.outcome === "passed" && hitAnother(finding, earlier, again);
    const neighbours = ref && !code && neighboursOf(ref, again.detail.tests, own, weighTests);
    // Unless the tool shuffled, its order was the usual one, so the declared order need not be tried yet.
    const isUsual =
      company.kind === "usual" &&
      company.scope === "near" &&
      again.run?.seed === undefined &&
      usual.usualOrders.length > 1;
    return {
      ...(collided ? { outcome: "failed" } : trial),
      ...neighbours,
      ...(isUsual && { declaredBefore: undefined }),
    };
  }

  return {
    // A finding that was read from a log may be worded differently, so its message is not compared.
    words: earlier.run && needsSameWords(finding) ? wordsOf(finding) : undefined,
    cannotSelect: project.cannot?.select,
    ...usual,
    isSerial,
    optionalVariables: Object.keys(subject.restored).filter(isOptional),
    hashSeed:
      (ref?.file ?? finding.location?.file)?.endsWith(".py") && !/^\d/.test(failing[HASH_SEED] ?? "")
        ? HASH_SEED
        : undefined,
    lostVariables: request.lostVariables,
    async run(setup, onStart) {
      haltIfOver();
      return attempt(setup, onStart).catch((error) => {
        if (error instanceof Halt) throw error;
        haltIfOver(error);
        return { outcome: "neither", reason: describeError(error) };
      });
    },
    async variations() {
      const sources = (await copy())?.sources;
      const code = sources?.imported.map(sources.read).join("\n") ?? query;
      const particular = Object.keys(subject.restored);
      const seed = project.cannot?.seed ? undefined : step.seed;
      return variationsOf({ failing, now: process.env, particular, code, seed });
    },
    async history() {
      const history = (await copy())?.history;
      if (!history) return repository as string;
      const unreadable = halt("Git could not read the history");
      const halting: Partial<History> = {
        merged: (merge, parent) => history.merged(merge, parent).catch(unreadable),
        hunks: (from, to, tests) => history.hunks(from, to, tests).catch(unreadable),
        otherDependencies: (revision, hunks) => history.otherDependencies(revision, hunks).catch(unreadable),
      };
      return { ...history, ...halting };
    },
    close() {
      if (scratch) rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
