// Joins the jobs of a CI run into one report, where a failure that many jobs share is one finding.
import { mergeReports } from "../../compare/merge.js";
import type { Job } from "../../compare/merge-findings.js";
import type { CiSummary, Machine } from "../../model/ci-run.js";
import type { Finding, Report, Step } from "../../model/report.js";
import type { CiJob } from "../../providers/runs/model.js";
import { quoteCommand } from "../../shell/posix.js";
import { repositoryPrefix } from "../../system/files.js";
import { memoize } from "../../text/memoize.js";
import { groupBy } from "../../text/order.js";
import type { DistinctFinding } from "./distinct-findings.js";
import { type Examined, type ExaminedJob, isFailed } from "./examine-runs.js";
import { displayNames, onlyOn } from "./matrix.js";
import { diagnosticsOf, resultOf } from "./run-verdict.js";

interface Options {
  projectRoot: string;
  service: CiSummary["service"];
  /** The checkout's commit, if the run is expected to be of that commit. */
  head?: string;
  failOnFlaky?: boolean;
}

export function joinJobs(examined: Examined, options: Options): Report {
  const all = examined.runs.flatMap((run) => run.jobs);
  const names = displayNames(all);
  const nameOf = (job: CiJob): string => names.get(job) ?? job.name;
  const passed = all.filter(({ state }) => state === "passed");
  const steps = new Map<string, Step>();
  // Cached, since most findings of a run fail in the same set of jobs as others.
  const traitsOf = memoize((orders: string) => {
    const failing = orders.split(",").flatMap((order) => examined.jobs[Number(order)] ?? []);
    const unaffected = examined.jobs.filter((it) => it.ranItsTests && isFailed(it.job) && !failing.includes(it));
    const machines = new Map(failing.map(machineOf).map((it) => [JSON.stringify(it), it]));
    return {
      jobs: failing.map(({ job }) => nameOf(job)),
      onlyOn: onlyOn(
        failing.map(({ job }) => job),
        [...passed, ...unaffected.map(({ job }) => job)],
      ),
      machines: [...machines.values()],
    };
  });

  function findingOf({ list, finding, step, jobs: where }: DistinctFinding<ExaminedJob>): Finding {
    const { jobs, onlyOn, machines } = traitsOf(where.map(({ order }) => order).join());
    const key = JSON.stringify(step);
    // GitHub and GitLab both set `CI`, so a fix must pass with that variable set.
    if (step) steps.set(key, { ...step, conditions: [...(step.conditions ?? []), "CI"] });
    const detail = { ...finding.detail, step: step && [...steps.keys()].indexOf(key), machines };
    return { ...finding, jobs, onlyOn: list === "flaky" || finding.infrastructure ? undefined : onlyOn, detail };
  }

  const listed = groupBy(examined.findings, ({ list }) => list);
  const [failures = [], flakes = []] = [listed.get("findings"), listed.get("flaky")];
  const merged = merge(
    { projectRoot: options.projectRoot, findings: failures.map(findingOf), flaky: flakes.map(findingOf) },
    examined.jobs.filter(({ job }) => job.state !== "passed").map(({ job, report }) => ({ name: nameOf(job), report })),
  );
  const baselines = groupBy(failures, ({ finding }) => finding.fingerprint);
  const findings = merged.findings.map((it) => ({ ...it, baseline: baselines.get(it.fingerprint)?.shift()?.baseline }));
  const { flaky } = merged;
  const count = (state: Finding["baseline"]): number => findings.filter(({ baseline }) => baseline === state).length;
  const ci = summarize(examined, options.service);
  const diagnostics = diagnosticsOf(examined, nameOf, options.head);
  return {
    ...merged,
    result: resultOf(examined, findings.length + (options.failOnFlaky ? flaky.length : 0), diagnostics),
    ci,
    summary: { ...merged.summary, tests: { ...merged.summary.tests, flaky: flaky.length } },
    steps: steps.size > 0 ? [...steps.values()] : undefined,
    findings,
    flaky,
    diagnostics,
    baseline: ci.baseBranch ? { new: count("new"), existing: count("existing"), fixed: 0 } : undefined,
    detail: { ...merged.detail, repositoryPrefix: repositoryPrefix(options.projectRoot) },
  };
}

/** Gives the findings their final IDs and groups, and adds up the jobs' counts. */
function merge(found: Pick<Report, "projectRoot" | "findings" | "flaky">, jobs: Job[]): Report {
  const tests = { total: 0, passed: 0, failed: 0, skipped: 0, flaky: 0 };
  const empty: Report = {
    schemaVersion: 1,
    runner: jobs[0]?.report.runner ?? "generic",
    projectRoot: found.projectRoot,
    result: "passed",
    summary: { moduleCount: 0, reportCount: 0, findingCount: 0, tests },
    modules: [],
    findings: [],
    flaky: [],
    groups: [],
    diagnostics: [],
    detail: { tests: [], durationUs: 0 },
  };
  const summary = { ...empty.summary, findingCount: found.findings.length };
  return mergeReports([{ name: "", report: empty }, { name: "", report: { ...empty, ...found, summary } }, ...jobs]);
}

function summarize({ runs, jobs }: Examined, service: CiSummary["service"]): CiSummary {
  const counted = runs.flatMap((run) => run.jobs).filter(({ state }) => state !== "skipped");
  const rerunCommands = [
    ...groupBy(
      jobs.filter((it) => it.mayPassNextTime),
      ({ run }) => run,
    ),
  ].flatMap(([run, some]) => run.rerun(some.map(({ job }) => job)).map((argv) => quoteCommand({ argv })));
  return {
    service,
    commit: runs[0]?.commit,
    branch: runs[0]?.branch,
    baseBranch: jobs.find((it) => it.baseBranch)?.baseBranch,
    jobs: {
      total: counted.length,
      failed: counted.filter(isFailed).length,
      running: counted.filter(({ state }) => state === "running").length,
    },
    rerunCommands: rerunCommands.length > 0 ? rerunCommands : undefined,
  };
}

function machineOf({ machine, run }: ExaminedJob): Machine {
  const isMerge = machine.commit && run.commit && !run.commit.startsWith(machine.commit);
  return isMerge ? { ...machine, head: run.commit } : { ...machine, commit: run.commit ?? machine.commit };
}
