// One report for the jobs of a CI run: a failure that many jobs have is one finding.
import { mergeReports } from "../../compare/merge.js";
import type { Job } from "../../compare/merge-findings.js";
import type { CiSummary, Machine } from "../../model/ci-run.js";
import type { Finding, Report, Step } from "../../model/report.js";
import type { CiJob } from "../../providers/runs/model.js";
import { quoteCommand } from "../../shell/posix.js";
import { repositoryPrefix } from "../../system/files.js";
import { compareText, groupBy, unique } from "../../text/order.js";
import { type Examined, type ExaminedJob, isFailed } from "./examine-runs.js";
import { displayNames, onlyOn } from "./matrix.js";
import { diagnosticsOf, resultOf } from "./run-verdict.js";

interface Options {
  projectRoot: string;
  service: CiSummary["service"];
  /** The checkout's commit, where the run is expected to be of it. */
  head?: string;
  failOnFlaky?: boolean;
}

type NameOf = (job: CiJob) => string;

export function joinJobs(examined: Examined, options: Options): Report {
  const all = examined.runs.flatMap((run) => run.jobs);
  const names = displayNames(all);
  const nameOf: NameOf = (job) => names.get(job) ?? job.name;
  const told = examined.jobs.filter(
    ({ job, report }) => isFailed(job) || report.findings.length + report.flaky.length > 0,
  );
  const merged = merge(
    told.map(({ job, report }) => ({ name: nameOf(job), report })),
    options.projectRoot,
  );
  const steps: Step[] = [];

  function acrossJobs(list: "findings" | "flaky"): Finding[] {
    const sightings = told.flatMap((where) => where.report[list].map((finding) => ({ finding, where })));
    const byPrint = groupBy(sightings, ({ finding }) => finding.fingerprint);
    return merged[list].map((finding): Finding => {
      const seen = byPrint.get(finding.fingerprint) ?? [];
      const failing = unique(seen.map(({ where }) => where));
      const spared = [
        ...all.filter(({ state }) => state === "passed"),
        ...told.filter((it) => !failing.includes(it) && ranItsTests(it)).map(({ job }) => job),
      ];
      const states = seen.map((it) => it.finding.baseline);
      const step = seen[0]?.where.report.steps?.[seen[0].finding.detail.step ?? -1];
      if (step && !steps.includes(step)) steps.push(step);
      return {
        ...finding,
        jobs: failing.map(({ job }) => nameOf(job)).sort(compareText),
        baseline: (["new", "existing"] as const).find((state) => states.includes(state)),
        onlyOn:
          list === "flaky" || finding.infrastructure
            ? undefined
            : onlyOn(
                failing.map(({ job }) => job),
                spared,
              ),
        detail: { ...finding.detail, step: step && steps.indexOf(step), machines: failing.map(machineOf) },
      };
    });
  }

  const [findings, flaky] = [acrossJobs("findings"), acrossJobs("flaky")];
  const count = (state: Finding["baseline"]): number => findings.filter(({ baseline }) => baseline === state).length;
  const ci = summarize(examined, options.service);
  const diagnostics = diagnosticsOf(examined, nameOf, options.head);
  return {
    ...merged,
    result: resultOf(examined, findings.length + (options.failOnFlaky ? flaky.length : 0), diagnostics),
    ci,
    summary: { ...merged.summary, tests: { ...merged.summary.tests, flaky: flaky.length } },
    // Both services set `CI`, so a fix must pass with it.
    steps: steps.length > 0 ? steps.map((it) => ({ ...it, conditions: [...(it.conditions ?? []), "CI"] })) : undefined,
    findings,
    flaky,
    diagnostics,
    baseline: ci.baseBranch ? { new: count("new"), existing: count("existing"), fixed: 0 } : undefined,
    detail: { ...merged.detail, repositoryPrefix: repositoryPrefix(options.projectRoot) },
  };
}

/** With an empty report among them, no job at all is a report too, and a single job's findings are grouped anew. */
function merge(jobs: Job[], projectRoot: string): Report {
  const tests = { total: 0, passed: 0, failed: 0, skipped: 0, flaky: 0 };
  const empty: Report = {
    schemaVersion: 1,
    runner: jobs[0]?.report.runner ?? "generic",
    projectRoot,
    result: "passed",
    summary: { moduleCount: 0, reportCount: 0, findingCount: 0, tests },
    modules: [],
    findings: [],
    flaky: [],
    groups: [],
    diagnostics: [],
    detail: { tests: [], durationUs: 0 },
  };
  return mergeReports([{ name: "", report: empty }, ...jobs]);
}

function summarize({ runs, jobs }: Examined, service: CiSummary["service"]): CiSummary {
  const counted = runs.flatMap((run) => run.jobs).filter(({ state }) => state !== "skipped");
  const rerunCommands = [...groupBy(jobs.filter(mayPassNextTime), ({ run }) => run)].flatMap(([run, some]) =>
    run.rerun(some.map(({ job }) => job)).map((argv) => quoteCommand({ argv })),
  );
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

function ranItsTests({ report, missing }: ExaminedJob): boolean {
  return !missing && !report.cutShort && report.findings.every(({ detail }) => detail.scope === "test");
}

/** Its failures are all the infrastructure's, or flaky tests. */
function mayPassNextTime({ job, report, passedLater }: ExaminedJob): boolean {
  return isFailed(job) && !passedLater && report.findings.every(({ infrastructure }) => infrastructure);
}

function machineOf({ machine, run }: ExaminedJob): Machine {
  const isMerge = machine.commit && run.commit && !run.commit.startsWith(machine.commit);
  return isMerge ? { ...machine, head: run.commit } : { ...machine, commit: run.commit ?? machine.commit };
}
